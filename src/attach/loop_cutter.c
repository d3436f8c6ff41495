// A guard cannot be tried out here, as `fix` does, for the run cannot be taken
// back. So the guards that decline least come first, and all stay in force.
#include "attach/loop_cutter.h"

#include "attach/agent.h"
#include "guard/ladder.h"

#include <inttypes.h>

/// A loop that comes back with the same patterns is mostly on other shapes, and
/// gets another narrow guard. After this many, the guards are widened.
enum { CutsBeforeWidening = 8 };
/// Ends a run whose loop dodges every guard.
enum { MaxCuts = 256 };

static FpGuards *parseGuard(const FpAppliedCut *cut) {
  FpGuardSource source = {cut->builtin ? cut->builtin : cut->pattern,
                          cut->guard};
  return fpGuardsFromSources(&(FpGuardSources){.items = &source, .count = 1});
}

static size_t findFirstCut(const FpLoopCutter *cutter, const FpFinding *loop) {
  FP_EACH (live, *cutter)
    if (fpStringsContain(&loop->patterns, live->loop->cut.pattern))
      return live->first;
  return cutter->count;
}

static bool sharesRoot(const FpFinding *a, const FpFinding *b) {
  FP_EACH (step, a->lap)
    FP_EACH (other, b->lap)
      if (fpEqual(step->root, other->root))
        return true;
  return false;
}

/// Whether `later` is `loop` again, or what its cut has left of it: some of its
/// patterns, on a kind of op and in a function that it had.
static bool isWithin(const FpFinding *later, const FpFinding *loop) {
  if (fpSameId(later, loop))
    return true;
  FP_EACH (pattern, later->patterns)
    if (!fpStringsContain(&loop->patterns, *pattern))
      return false;

  bool inSameFunction =
      fpEqual(later->function, loop->function) ||
      (later->function &&
       fpStringsContain(&loop->cut.functions, later->function));
  return inSameFunction && sharesRoot(later, loop);
}

bool fpLoopCutterKnows(const FpLoopCutter *cutter, const FpFinding *finding) {
  FP_EACH (live, *cutter)
    if (fpKindIsLoop(finding->kind) && isWithin(finding, live->loop))
      return true;
  return false;
}

static bool wasTried(const FpLoopCutter *cutter, const FpAppliedCut *wanted) {
  FP_EACH (live, *cutter)
    if (fpEqual(live->loop->cut.pattern, wanted->pattern) &&
        fpEqual(live->loop->cut.builtin, wanted->builtin) &&
        fpEqual(live->loop->cut.guard, wanted->guard))
      return true;
  return false;
}

/// The lowest rung that is worth trying. A loop that came back
/// with other patterns has dodged a guard, and would dodge the next as narrow.
static size_t lowestRung(const FpLoopCutter *cutter, const FpFinding *loop,
                         const FpCutPoint *step) {
  size_t first = findFirstCut(cutter, loop), cuts = 0, useless = 0, dodges = 0;
  FP_EACH (live, *cutter)
    if (live->first == first) {
      ++cuts;
      useless += !live->loop->cut.declined;
      dodges += !fpSameId(live->loop, loop);
    }
  return FP_MAX(useless + cuts / CutsBeforeWidening,
                dodges ? fpLadderGeneral(step) + dodges - 1 : 0);
}

/// Which steps to cut first. One that makes no op mostly just tidies up after
/// the others, which would go round without it.
typedef enum Rank { RankCutBefore, RankMakesOps, RankTidies, RankCount } Rank;

static Rank rankOf(const FpLoopCutter *cutter, const FpCutPoint *step,
                   FpDetector *detector) {
  FP_EACH (live, *cutter)
    if (fpEqual(live->loop->cut.pattern, step->pattern))
      return RankCutBefore;
  return fpDetectorMakesOps(detector, step->pattern) ? RankMakesOps
                                                     : RankTidies;
}

/// The result borrows its strings. It has no pattern if all were tried.
static FpAppliedCut choose(const FpLoopCutter *cutter, const FpFinding *loop,
                           FpDetector *detector) {
  FP_EACH (step, loop->cutPoints) {
    FpAppliedCut cut = {
        .pattern = step->pattern, .root = step->root, .builtin = step->builtin};
    if (step->builtin && !wasTried(cutter, &cut))
      return cut;
  }
  for (Rank rank = 0; rank < RankCount; ++rank)
    FP_EACH (step, loop->cutPoints) {
      size_t count = fpLadderHeight(step);
      if (!count || rankOf(cutter, step, detector) != rank)
        continue;
      size_t lowest = lowestRung(cutter, loop, step);
      for (size_t i = FP_MIN(lowest, count - 1); i < count; ++i) {
        FpAppliedCut cut = {.pattern = step->pattern,
                            .root = step->root,
                            .guard = step->guards.items[i]};
        if (!wasTried(cutter, &cut))
          return cut;
      }
    }
  return (FpAppliedCut){0};
}

/// Adds a later cut of the same loop to its warning, and destroys `later`.
static void addLaterCut(FpFinding *loop, FpFinding *later) {
  FpAppliedCut *first = &loop->cut, *next = &later->cut;
  FP_EACH (entry, next->leftBehind)
    fpCountsAdd(&first->leftBehind, entry->name, entry->count);
  first->seconds += next->seconds;
  FP_EACH (function, next->functions)
    fpStringsAddOnce(&first->functions, *function);
  if (next->declined)
    FP_PUSH(loop->notes,
            fpFormat("It came back in another form, and %s on %s was declined "
                     "there too, %" PRIu64 " time%s.",
                     next->pattern, next->root, next->declined,
                     next->declined == 1 ? "" : "s"));
  fpFindingDestroy(later);
}

/// The loop at `index`, with those that came later and are the same loop. Any
/// other stays apart, since a baseline may not know it.
static FpFinding *takeLoop(FpLoopCutter *cutter, size_t index) {
  FpFinding *loop = cutter->items[index].loop;
  cutter->items[index].loop = NULL;
  FP_EACH (live, *cutter)
    if (live->loop && isWithin(live->loop, loop)) {
      addLaterCut(loop, live->loop);
      live->loop = NULL;
    }
  return loop;
}

/// A lap that came back was taken on trust, so the first one is reported.
static FpFinding *giveUp(FpLoopCutter *cutter, FpFinding *loop,
                         const char *cause) {
  size_t first = findFirstCut(cutter, loop);
  if (first < cutter->count && isWithin(loop, cutter->items[first].loop)) {
    fpFindingDestroy(loop);
    loop = takeLoop(cutter, first);
    FP_PUSH(loop->notes,
            fpFormat("%s on %s was declined, but the rewriting went on.",
                     loop->cut.pattern, loop->cut.root));
    fpFree(loop->cut.pattern);
    loop->cut.pattern = NULL;
  }
  loop->cutsFailed = true;
  FP_PUSH(loop->notes, fpFormat("%s, since %s.",
                                fpAgent.options.fix ? "--fix gave up"
                                                    : "It could not be cut",
                                cause));
  return loop;
}

FpFinding *fpLoopCutterCut(FpLoopCutter *cutter, FpFinding *loop,
                           FpDetector *detector, FpPatternTable *table) {
  if (fpDetectorPassedLimit(detector))
    return giveUp(cutter, loop, "the driver run had passed a limit");
  // The compiler's printer would overflow its stack, or fill the memory.
  if (loop->typesNest)
    return giveUp(cutter, loop, "the laps have nested its types too deeply");
  FpAppliedCut chosen = choose(cutter, loop, detector), *cut = &loop->cut;
  if (!chosen.pattern || cutter->count == MaxCuts)
    return giveUp(cutter, loop, "it had no more guards to try");
  cut->pattern = fpCopy(chosen.pattern);
  cut->root = fpCopy(chosen.root);
  cut->builtin = fpCopy(chosen.builtin);
  cut->guard = fpCopy(chosen.guard);
  fpDetectorDescribeLaps(detector, loop);
  FpLiveCut live = {loop, parseGuard(cut), findFirstCut(cutter, loop)};
  FP_PUSH(*cutter, live);
  fpPatternTableAddCut(table, live.guards, cut);
  fpDetectorResume(detector, cut->pattern);
  return NULL;
}

FpFinding *fpLoopCutterTake(FpLoopCutter *cutter) {
  FP_EACH (live, *cutter)
    if (live->loop)
      return takeLoop(cutter, (size_t)(live - cutter->items));
  return NULL;
}

void fpLoopCutterRelease(FpLoopCutter *cutter) {
  FP_EACH (live, *cutter) {
    fpFindingDestroy(live->loop);
    fpGuardsDestroy(live->guards);
  }
  FP_RELEASE(*cutter);
}
