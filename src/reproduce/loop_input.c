#include "reproduce/loop_input.h"

#include "program/lexer.h"
#include "reduce/retest.h"
#include "report/console.h"
#include "support/file.h"

#include <inttypes.h>

/// Neighbours of an input this small mostly differ near the loop.
static const uint64_t fewOps = 40;
/// Most of an input goes in the first few tries.
static const uint64_t quickTries = 40;
/// So that a slow compiler still gets to the end.
static const double longestReduction = 300;

/// Makes the loop input's guards the user's own, for the time of some trials.
static FpGuardSources addGuards(FpTrials *trials, char *guards) {
  FpGuardSources own = trials->watch.guards, all = {0};
  FP_EACH (source, own)
    FP_PUSH(all, *source);
  if (guards)
    FP_PUSH(all, (FpGuardSource){"<other loops>", guards});
  trials->watch.guards = all;
  return own;
}

static void restoreGuards(FpTrials *trials, FpGuardSources own) {
  FP_RELEASE(trials->watch.guards);
  trials->watch.guards = own;
}

static void showProgress(const FpShrinkProgress *progress, const char *best,
                         void *user) {
  (void)best, (void)user;
  if (progress->tries)
    fpProgress("reducing the input: %" PRIu64 " ops", progress->ops);
}

typedef struct Reduction {
  FpLoopInput *loopInput;
  const FpText *input;
  bool smallest;
} Reduction;

/// Only the smallest input is saved, and so needs to be confirmed.
static FpShrinkAnswer shrink(void *user) {
  const Reduction *reduction = user;
  FpLoopInput *loopInput = reduction->loopInput;
  const FpText *input = reduction->input;
  bool smallest = reduction->smallest;
  const FpHit *first =
      fpRetestHit(&loopInput->retest, &loopInput->retest.first);
  bool small =
      fpCountPrintedOps(first->ir ? first->ir : fpTextGet(input)) <= fewOps;
  FpShrinkOptions options = {.progress = showProgress,
                             .maxTries = smallest ? 0
                                         : small  ? 1
                                                  : quickTries,
                             .maxSeconds = longestReduction};
  FpShrinkResult result = {0};
  fpTextTruncate(&loopInput->why, 0);
  FpText cause = {0};
  if (!fpShrinkInput(&loopInput->retest, input, &options, &result, &cause))
    fpTextFormat(&loopInput->why, "the input cannot be varied %s",
                 first->ir ? fpTextGet(&cause)
                           : "unless it is in generic form, because no pass "
                             "ran that could print it");
  fpTextRelease(&cause);

  fpFree(loopInput->text);
  loopInput->text = result.text;
  loopInput->reduced = result.complete;
  if (!result.text || !smallest)
    return FpShrinkStop;
  return fpRetestConfirm(&loopInput->retest, result.text);
}

static void tryReplay(FpLoopInput *loopInput, FpTrials *trials,
                      const FpReplay *replay, bool smallest) {
  FpText input = {0}, unreadable = {0};
  const char *name = replay->ownFile ? replay->ownFile : "input.mlir";
  if (replay->ownFile)
    fpFileRead(name, FP_LARGEST_FILE, &input, &unreadable);
  else
    fpAddReproducer(loopInput->hit, &input);
  fpRetestRelease(&loopInput->retest);
  loopInput->retest = (FpRetest){.trials = trials,
                                 .command = replay->command,
                                 .inputName = name,
                                 .isGuess = true,
                                 .wantedId = loopInput->id.text};
  loopInput->replay = replay;
  if (fpRetestStart(&loopInput->retest, &input))
    fpRetestUntilConfirmed(&loopInput->retest, shrink,
                           &(Reduction){loopInput, &input, smallest});
  fpTextRelease(&input);
  fpTextRelease(&unreadable);
}

void fpLoopInputFind(FpLoopInput *loopInput, FpTrials *trials,
                     char *const *command, const FpFinding *loop, char *guards,
                     bool smallest) {
  *loopInput = (FpLoopInput){.guards = guards,
                             .id = fpFindingId(loop),
                             .script = fpWriteReplayScript(trials)};
  FpGuardSources own = addGuards(trials, guards);
  fpProgress("looking for the loop's input");
  FpTrialOptions options = {.command = command,
                            .patient = true,
                            .keepGoing = true,
                            .capture = FpCaptureLoopingPass};
  if (fpTrialRun(trials, &options, &loopInput->capture))
    loopInput->hit = fpFindHit(&loopInput->capture.watch, loop, FpLikenessSame);
  if (loopInput->hit)
    fpReplaysList(loopInput->hit, command, loopInput->script,
                  &loopInput->replays);
  fpTextAdd(
      &loopInput->why,
      !loopInput->hit ? "the loop did not come again by itself"
      : loopInput->replays.count
          ? "no replay of the input has the loop"
          : "the command names no input file, and nothing replays its pass");
  // The user's own input and command come first. A stand-in's file is not
  // theirs.
  FP_EACH (replay, loopInput->replays)
    if (!loopInput->text && replay->ownFile &&
        !fpStartsWith(replay->ownFile, trials->folder))
      tryReplay(loopInput, trials, replay, smallest);
  FP_EACH (replay, loopInput->replays)
    if (!loopInput->text && !replay->ownFile)
      tryReplay(loopInput, trials, replay, smallest);
  restoreGuards(trials, own);
}

FpFinding *fpLoopInputConfirm(FpLoopInput *loopInput, const char *text) {
  FpTrials *trials = loopInput->retest.trials;
  FpGuardSources own = addGuards(trials, loopInput->guards);
  fpRetestConfirm(&loopInput->retest, text);
  restoreGuards(trials, own);
  return loopInput->retest.found;
}

void fpLoopInputRelease(FpLoopInput *loopInput) {
  fpFree(loopInput->text);
  fpFree(loopInput->script);
  fpFree(loopInput->guards);
  fpTextRelease(&loopInput->why);
  fpRetestRelease(&loopInput->retest);
  fpReplaysRelease(&loopInput->replays);
  fpTrialRelease(&loopInput->capture);
}
