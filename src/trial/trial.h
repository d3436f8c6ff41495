// A trial: one watched run of the user's command, made to learn something. It
// prints nothing, leaves no process behind, and has a file of its own for the
// command's -o option.
#ifndef FP_TRIAL_TRIAL_H
#define FP_TRIAL_TRIAL_H

#include "support/command.h"
#include "trial/stdin.h"
#include "watch/watch.h"

/// What a series of trials shares. Set the first fields, and zero the rest.
typedef struct FpTrials {
  FpWatchOptions watch; ///< The user's limits, guards and timeout. Borrowed.
  bool passStdin;       ///< Give each trial our standard input, not none.
  uint64_t jobs;        ///< How many fpJobsRun runs at a time; 0 means 1.

  uint64_t count; ///< Trials so far.
  FpReport met;   ///< The hosts that they met, watched or not. No findings.
  /// After one of these, or a signal, nothing more is run.
  FpText error;
  int spawnError;
  char *folder; ///< Temporary.
  FpStdin input;
} FpTrials;

/// Makes the folder. Until the release, a signal only halts the series: see
/// fpInterrupt. Returns false if it is halted. Release it either way.
bool fpTrialsStart(FpTrials *trials);
void fpTrialsRelease(FpTrials *trials);

bool fpTrialsHalted(const FpTrials *trials);

/// Prints why the series failed, and returns the exit status for that; 0 if it
/// did not. `program` is the command's first word.
int fpTrialsComplain(const FpTrials *trials, const char *program);

/// How one trial differs from the others. All is borrowed.
typedef struct FpTrialOptions {
  char *const *command;
  /// If set, it is saved to a file, which FP_INPUT_MARKER then stands for.
  const FpText *input;
  const char *inputName; ///< That file gets its extension. May be null.
  const char *guards;    ///< A guard file's text, on top of the user's guards.
  FpStrings declined;    ///< As in FpWatchOptions.
  /// Each holds if it is not 0, and lower than the user's own.
  uint64_t maxSteps;
  double stuckAfter, timeout;
  /// Wait for a suspected loop to end, as `run` does. A search does not.
  bool patient;
  bool keepGoing, tally;
  /// The command is not the user's, so a missing program only fails the trial.
  bool isGuess;
  FpCaptureMode capture;
  const struct FpRecorder *recorder; ///< These two are as in FpWatchOptions.
  bool discardsWrites;
  bool keepOutput;   ///< Fill FpTrial's `output`.
  bool writesOutput; ///< The command gets the user's own -o file.
  /// If set, the trial ends at the first hit for which it holds.
  bool (*endsAt)(const FpHit *hit, void *user);
  void *user;
} FpTrialOptions;

typedef enum FpTrialEnd {
  FpTrialNotRun, ///< The series is halted, or a guess could not start.
  FpTrialSucceeded,
  FpTrialFailed,  ///< With a status other than 0.
  FpTrialCrashed, ///< By a signal, though a shell may have passed that on.
  FpTrialTimedOut,
} FpTrialEnd;

typedef struct FpTrial {
  FpTrialEnd end;
  int status; ///< As a shell would give it.
  int signal; ///< The one that it crashed by, or 0.
  FpWatchResult watch;
  char *path;    ///< Where the input was. The file is gone.
  FpText log;    ///< Its stderr; of a flood, the start and the end.
  FpText output; ///< Its stdout, and what it wrote to its -o file.
} FpTrial;

/// Returns false if it was not run. Release `trial` either way.
bool fpTrialRun(FpTrials *trials, const FpTrialOptions *options,
                FpTrial *trial);
void fpTrialRelease(FpTrial *trial);

/// A new string: fpExcerpt of its log, with `name` for the input's path.
char *fpTrialExcerpt(const FpTrial *trial, const char *name);

/// A new string: the first line with "error:" in it, or else the last line,
/// where Python puts its exception. It may be empty.
char *fpExcerpt(const char *log);

#endif
