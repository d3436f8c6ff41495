#include "reduce/retest.h"

#include "report/console.h"
#include "support/clock.h"

/// A try is given up after this multiple of the time that the whole input took
/// to show its loop, plus some seconds for a busy machine.
enum { TimeoutFactor = 4, TimeoutSlack = 10 };

/// Every kept try of a stuck pattern costs this many seconds.
enum { QuickStuckAfter = 1 };

static int gravity(const FpFinding *finding) {
  return fpKindIsLoop(finding->kind) ? 2
                                     : finding->kind != FpKindIterationLimit;
}

FpTrialOptions fpRetestOptions(const FpRetest *retest, const FpText *input) {
  bool quick = retest->target && !retest->thorough;
  return (FpTrialOptions){
      .command = retest->command,
      .input = input,
      .inputName = retest->inputName,
      .keepGoing = retest->keepGoing,
      .isGuess = retest->isGuess,
      .timeout = retest->timeout,
      .patient = !quick,
      .stuckAfter =
          quick && retest->target->kind == FpKindStuck ? QuickStuckAfter : 0};
}

bool fpRetestStart(FpRetest *retest, const FpText *input) {
  retest->keepGoing = retest->wantedId;
  FpTrialOptions options = fpRetestOptions(retest, input);
  options.capture = FpCaptureFirstPass;
  double start = fpNow();
  if (!fpTrialRun(retest->trials, &options, &retest->first))
    return false;
  if (!retest->trials->watch.timeout)
    retest->timeout = TimeoutFactor * (fpNow() - start) + TimeoutSlack;
  FP_EACH (finding, retest->first.watch.report.findings)
    if (retest->wantedId
            ? fpEqual(retest->wantedId, fpFindingId(*finding).text)
            : !retest->target || gravity(*finding) > gravity(retest->target))
      retest->target = *finding;
  return retest->target;
}

void fpRetestRelease(FpRetest *retest) {
  fpTrialRelease(&retest->first);
  fpTrialRelease(&retest->last);
}

FpHit *fpRetestHit(const FpRetest *retest, const FpTrial *trial) {
  return fpFindHit(&trial->watch, retest->target,
                   retest->anyLoop ? FpLikenessOtherLoop : FpLikenessSame);
}

FpShrinkAnswer fpRetestWith(FpRetest *retest, const FpTrialOptions *options) {
  retest->found = NULL;
  fpTrialRelease(&retest->last);
  if (!fpTrialRun(retest->trials, options, &retest->last))
    return FpShrinkStop;
  FpHit *hit = fpRetestHit(retest, &retest->last);
  if (hit) {
    retest->found = hit->finding;
    return FpShrinkKept;
  }
  FP_EACH (finding, retest->last.watch.report.findings)
    retest->otherLoops += fpKindIsLoop((*finding)->kind);
  return FpShrinkLost;
}

FpShrinkAnswer fpRetestTry(FpRetest *retest, const char *text) {
  FpText input = fpTextView(text);
  FpTrialOptions options = fpRetestOptions(retest, &input);
  return fpRetestWith(retest, &options);
}

FpShrinkAnswer fpRetestConfirm(FpRetest *retest, const char *text) {
  bool thorough = retest->thorough;
  retest->thorough = true;
  FpShrinkAnswer answer = fpRetestTry(retest, text);
  retest->thorough = thorough;
  return answer;
}

FpShrinkAnswer fpRetestUntilConfirmed(FpRetest *retest,
                                      FpShrinkAnswer (*attempt)(void *user),
                                      void *user) {
  FpShrinkAnswer answer = attempt(user);
  if (answer != FpShrinkLost || retest->thorough)
    return answer;

  fpNote("the smallest input ends if it is given time; starting again, with "
         "the full patience and limits for each try");
  retest->thorough = true;
  return attempt(user);
}
