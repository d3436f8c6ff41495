// Runs the user's command on one text after another, to see which of them still
// have the finding that the first one had.
#ifndef FP_REDUCE_RETEST_H
#define FP_REDUCE_RETEST_H

#include "reduce/shrink.h"
#include "trial/likeness.h"
#include "trial/trial.h"

/// Set the first fields, which are borrowed, and zero the rest.
typedef struct FpRetest {
  FpTrials *trials;      ///< Started.
  char *const *command;  ///< With FP_INPUT_MARKER in it.
  const char *inputName; ///< The user's file.
  const char *wantedId;  ///< Which finding to follow; null for the gravest.
  bool isGuess;          ///< As in FpTrialOptions.
  bool anyLoop;          ///< Any confirmed loop will do in its place.
  /// Try every text as `run` would. By default tries are quick to judge.
  bool thorough;

  FpTrial first;           ///< From fpRetestStart.
  const FpFinding *target; ///< In `first`.
  FpTrial last;            ///< The latest try.
  FpFinding *found;        ///< In `last`, if that try was kept.
  uint64_t otherLoops;     ///< Tries that were lost, but had some other loop.
  bool keepGoing;          ///< Other loops may come before the target.
  double timeout;
} FpRetest;

/// Runs the command on the user's input, which may be in any form. Returns
/// whether that gave a `target`. Release `retest` either way.
bool fpRetestStart(FpRetest *retest, const FpText *input);
void fpRetestRelease(FpRetest *retest);

/// How `input` is tried, for a caller that changes a field or two.
FpTrialOptions fpRetestOptions(const FpRetest *retest, const FpText *input);
FpShrinkAnswer fpRetestWith(FpRetest *retest, const FpTrialOptions *options);

FpShrinkAnswer fpRetestTry(FpRetest *retest, const char *text);
/// The same under the user's own limits and patience.
FpShrinkAnswer fpRetestConfirm(FpRetest *retest, const char *text);

/// Calls `attempt`, which shrinks an input and confirms the result. If that is
/// lost, quick tries have misled it, so it is called again with thorough ones.
FpShrinkAnswer fpRetestUntilConfirmed(FpRetest *retest,
                                      FpShrinkAnswer (*attempt)(void *user),
                                      void *user);

/// The hit in `trial` that counts as the target, or null.
FpHit *fpRetestHit(const FpRetest *retest, const FpTrial *trial);

/// `retest` was started on `input`. Of `options` it takes the limits and
/// `progress`, which also hears of the input in generic form. Returns false if
/// there is no result, with the cause in `cause` unless the trials are halted.
/// Otherwise `options->locations` tells whether the result has them.
bool fpShrinkInput(FpRetest *retest, const FpText *input,
                   FpShrinkOptions *options, FpShrinkResult *result,
                   FpText *cause);

#endif
