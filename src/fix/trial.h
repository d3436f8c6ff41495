// One run of the command with some guards, and what it cost.
#ifndef FP_FIX_TRIAL_H
#define FP_FIX_TRIAL_H

#include "fix/stdin.h"
#include "guard/guard.h"
#include "support/map.h"
#include "watch/watch.h"

/// Best first.
typedef enum FpVerdict {
  FpVerdictEnds,
  FpVerdictOtherLoop,
  FpVerdictSameLoop,
  FpVerdictLimit,   ///< It was stopped without proof of a loop.
  FpVerdictFails,   ///< It ended, with a status other than 0.
  FpVerdictUnused,  ///< It ended, but not because of the guard.
  FpVerdictAborted, ///< See FpRunner.
} FpVerdict;

/// Hashes of where a guard declined. `place` is 0 if the op has no location.
typedef struct FpSite {
  uint64_t function, place;
} FpSite;

typedef struct FpTrial {
  FpVerdict verdict;
  FpReport report;
  int status; ///< As from waitpid.
  bool timedOut;
  char *errors; ///< The end of the command's stderr, if it failed.
  size_t loops, warnings;
  uint64_t opsLeft; ///< 0 if no greedy driver ran.
  /// What became of the pattern on trial.
  uint64_t fired, declined;
  /// How often each guard on trial declined. Unlike the other counts, these
  /// include what happens outside the greedy driver.
  FP_VECTOR(uint64_t) uses;
  FP_VECTOR(FpSite) sites;
} FpTrial;

/// What all runs share. Set the first fields, and zero the rest.
typedef struct FpRunner {
  FpWatchOptions watch;
  char *const *command;
  bool strict; ///< A run that only the driver's own cap ends is a loop too.
  /// Called before each run. `what` lasts as long as the call.
  void (*progress)(size_t run, const char *what);

  size_t runs;
  /// Whether guards get a short run first, and whether one outran that.
  bool hasty, cutShort;
  /// After one of these three, nothing more is run.
  FpText error;
  int spawnError, interrupt;

  FpStdin input;
  char *folder;
  /// Where loops were met: places, the functions that hold them, and functions
  /// whose loop has no known place.
  FpMap places, functions, unplaced;
} FpRunner;

typedef struct FpTrialOptions {
  const char *guards; ///< A guard file's text, to add to the user's; or null.
  const FpGuards *onTrial; ///< Those at the end of that text, or null.
  const FpFinding *loop;   ///< The loop that it should end, or null.
  const char *pattern;     ///< The pattern on trial, or null.
  bool blunt;              ///< Decline that pattern everywhere.
  bool final;              ///< Run as `run` would, and measure nothing.
} FpTrialOptions;

FpTrial fpTrialRun(FpRunner *runner, const FpTrialOptions *options);
void fpTrialRelease(FpTrial *trial);

/// Whether `finding` is one to cut.
bool fpRunnerIsLoop(const FpRunner *runner, const FpFinding *finding);
bool fpRunnerAborted(const FpRunner *runner);
void fpRunnerRelease(FpRunner *runner);

/// The trial's own finding of `loop`, or null.
const FpFinding *fpTrialFind(const FpTrial *trial, const FpFinding *loop);

/// The finding of a crash or a limit in which the run ended, or null.
const FpFinding *fpTrialMishap(const FpTrial *trial);

/// In how many places the guards declined.
uint64_t fpTrialPlaces(const FpTrial *trial);
/// In how many places they declined that are in no loop met so far.
uint64_t fpTrialElsewhere(const FpRunner *runner, const FpTrial *trial);

#endif
