// A small input that has one of the command's loops, and a command to run on
// it: the user's own with its input file replaced, or else a replay.
#ifndef FP_REPRODUCE_LOOP_INPUT_H
#define FP_REPRODUCE_LOOP_INPUT_H

#include "reduce/retest.h"
#include "reproduce/replay.h"

typedef struct FpLoopInput {
  char *text; ///< In generic form. Null if there is no loop input.
  FpText why; ///< Why there is none.
  const FpReplay *replay;
  bool reduced; ///< Nothing was left to take out.
  /// Of the user's command, with the IR before the looping pass. May be null.
  const FpHit *hit;
  char *script; ///< Where a replay finds fpReplayScript.

  char *guards; ///< For the command's other loops, or null.
  FpId id;
  FpTrial capture;
  FpReplays replays;
  FpRetest retest;
} FpLoopInput;

/// Takes `guards`. Unless `smallest`, a large input is reduced only for a short
/// while, and a small one not at all. Release `loopInput`, and do not move it.
void fpLoopInputFind(FpLoopInput *loopInput, FpTrials *trials,
                     char *const *command, const FpFinding *loop, char *guards,
                     bool smallest);
void fpLoopInputRelease(FpLoopInput *loopInput);

/// The finding that `text` has under the user's own limits and patience, if it
/// is the loop input's. It lives until the next call.
FpFinding *fpLoopInputConfirm(FpLoopInput *loopInput, const char *text);

/// A new string: the loop input in custom form, if the compiler can print it
/// and it still has its loop that way. Otherwise null.
char *fpPrintCustomForm(FpLoopInput *loopInput, char *const *command);

#endif
