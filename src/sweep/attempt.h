// Commands that show something from outside, in a fresh process.
//
// The user's own command with {} is one. For a set that a suite has reached,
// there is the process that reached it with another input, and a replay of its
// pass.
#ifndef FP_SWEEP_ATTEMPT_H
#define FP_SWEEP_ATTEMPT_H

#include "sweep/state.h"

/// A command and its input, ready to be run or saved. It owns all.
typedef struct FpAttempt {
  char **command; ///< With FP_INPUT_MARKER.
  FpText input;
  uint32_t linesBefore; ///< That were put before the text that it was made for.
  FpStrings declined;
  bool isBytecode;
  bool usesScript; ///< It names the sweep's `replayScript`.
  /// The user did not type it. So it may fail to start, and may write no file.
  bool isGuess;
  bool mayIgnoreInput; ///< It is a guess, and no opt tool.
} FpAttempt;

#define FP_NOT_MLIR ") this is not MLIR (\n"

typedef FP_VECTOR(FpAttempt) FpAttempts;

/// The user's command on `text`. `leftOut` is as in names.h, and may be null.
FpAttempt fpAttemptOnText(const FpSweep *sweep, const char *text,
                          const FpStrings *leftOut);
FpAttempt fpAttemptOnInput(const FpSweep *sweep, const FpInput *input,
                           const FpStrings *leftOut);

/// All that may bring a seed or a program before the set, the most direct
/// first.
FpAttempts fpListAttempts(const FpSweep *sweep, const FpSweptSet *set,
                          const char *text, const FpPlacement *placement,
                          const FpStrings *leftOut);

/// All that may reach the set again, with its `dialects` loaded.
FpAttempts fpListStarts(const FpSweep *sweep, const FpSweptSet *set);

/// Makes the compiler load `dialects` when it reads the attempt's input.
void fpAttemptLoadDialects(FpAttempt *attempt, const FpStrings *dialects);

/// Fills in `options` for the attempt. Returns false if it was not run, or was
/// broken off at the deadline. Release `trial` either way. If the command
/// crashed or timed out, there is a finding and a hit for that.
bool fpAttemptRun(FpSweep *sweep, const FpAttempt *attempt,
                  FpTrialOptions options, FpTrial *trial);

/// Whether a trial with tallies got past the point at which a server gave up
/// with `wanted`.
bool fpWentFurther(const FpTrial *trial, const FpFinding *wanted);

/// Moves the finding's places from the attempt's input, which was at `from`, to
/// the text that it was made for, which starts at `firstLine` of the file `to`.
void fpAttemptRelocate(const FpAttempt *attempt, const char *from,
                       const char *to, uint32_t firstLine, FpFinding *finding);

void fpAttemptRelease(FpAttempt *attempt);
void fpAttemptsRelease(FpAttempts *attempts);

#endif
