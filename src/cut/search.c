// The search has two phases:
//
// 1. Descend. Take the first cut point of a loop that works. If another loop
//    then appears, do the same for that; at a dead end take the next one.
// 2. Rank. A run that another loop stopped says little of a guard's cost. So
//    only now are all cut points of each loop tried, with the other loops cut.
//    A loop that the others' guards end too is dropped.
//
// Most runs have no patience, so each loop is confirmed by a run that has.
#include "cut/search.h"

#include "support/hash.h"

#include <inttypes.h>
#include <string.h>

/// A command that fails for its own reasons makes every way a dead end, and
/// there are exponentially many.
static const size_t deadEndLimit = 4;
/// Refining a guard takes several runs, so only this many of the best get it.
static const size_t refinedLimit = 3;

static void releaseRanking(FpLoopCuts *cuts) {
  FP_EACH (choice, cuts->ranking)
    fpChoiceRelease(choice);
  FP_RELEASE(cuts->ranking);
}

static void dropLoop(FpCutSearch *search, size_t index) {
  FpLoopCuts *loops = search->loops.items;
  releaseRanking(&loops[index]);
  for (--search->loops.count; index < search->loops.count; ++index)
    loops[index] = loops[index + 1];
}

static void truncateLoops(FpCutSearch *search, size_t count) {
  while (search->loops.count > count)
    dropLoop(search, search->loops.count - 1);
}

void fpCutSearchRelease(FpCutSearch *search) {
  truncateLoops(search, 0);
  FP_RELEASE(search->loops);
  fpCutRunsRelease(&search->runs);
}

/// Adds the chosen guards of the loops from `first` up to `end`, and returns
/// how many they are.
static size_t printLoops(const FpCutSearch *search, size_t first, size_t end,
                         FpText *out) {
  size_t count = 0;
  for (size_t i = first; i < end; ++i)
    FP_EACH (guard, fpLoopCutsChosen(&search->loops.items[i])->guards->list) {
      fpGuardPrint(guard, out);
      ++count;
    }
  return count;
}

char *fpCutSearchPrint(const FpCutSearch *search, size_t except) {
  FpText file = {0};
  fpGuardPrintVersion(&file);
  size_t count = 0;
  for (size_t i = 0; i < search->loops.count; ++i)
    count += i == except ? 0 : printLoops(search, i, i + 1, &file);
  if (!count)
    fpTextRelease(&file);
  return file.data;
}

/// For the choices for one loop, with the other loops up to `end` in force.
static FpChoiceOptions optionsFor(FpCutSearch *search, size_t index,
                                  size_t end) {
  FpText before = {0}, after = {0};
  size_t count = printLoops(search, 0, index, &before);
  printLoops(search, index + 1, end, &after);
  return (FpChoiceOptions){.runs = &search->runs,
                           .loop = search->loops.items[index].loop,
                           .before = fpTextTake(&before),
                           .after = fpTextTake(&after),
                           .countBefore = count,
                           .builtins = search->builtins,
                           .patient = search->patient,
                           .fullLimits = search->fullLimits};
}

static void releaseOptions(FpChoiceOptions *options) {
  fpFree(options->before);
  fpFree(options->after);
}

/// Chooses anew at the cut of each of `count` choices, whose runs are made side
/// by side.
static void chooseAll(const FpChoiceOptions *options, FpChoice *choices,
                      size_t count, bool refine) {
  do
    for (size_t i = 0; i < count; ++i) {
      fpChoiceRelease(&choices[i]);
      choices[i] = fpChoose(options, choices[i].point, refine);
    }
  while (fpCutRunsMake(options->runs));
}

static void putBuiltinsFirst(FpCutPoints *points) {
  for (size_t i = 0, front = 0; i < points->count; ++i) {
    FpCutPoint point = points->items[i];
    if (!fpLadderBuiltin(&point))
      continue;
    memmove(points->items + front + 1, points->items + front,
            (i - front) * sizeof point);
    points->items[front++] = point;
  }
}

static void prepareCuts(const FpCutSearch *search, FpFinding *loop) {
  if (!loop->cutPoints.count)
    fpLadderAddTops(loop);
  if (search->builtins)
    putBuiltinsFirst(&loop->cutPoints);
}

/// The first loop of a run that has one.
static FpFinding *firstLoop(const FpCutSearch *search, const FpCutRun *run) {
  FpFinding **finding = run->report.findings.items;
  while (!fpCutRunsIsLoop(&search->runs, *finding))
    ++finding;
  return *finding;
}

/// Whether the choice only led to a loop of mostly the same patterns.
static bool divertsOnly(const FpCutSearch *search, const FpLoopCuts *cuts,
                        const FpChoice *choice) {
  if (choice->effect.verdict != FpCutOtherLoop)
    return false;
  const FpStrings *next = &firstLoop(search, choice->effect.run)->patterns;
  size_t shared = 0;
  FP_EACH (pattern, *next)
    shared += fpStringsContain(&cuts->loop->patterns, *pattern);
  return 2 * shared > next->count;
}

/// Moves a loop on to its next cut point that works. Those that only divert
/// the loop come up in a second pass. Returns false if there is none.
static bool advance(FpCutSearch *search, size_t index) {
  FpLoopCuts *cuts = &search->loops.items[index];
  const FpCutPoints *points = &cuts->loop->cutPoints;
  FpChoiceOptions options = optionsFor(search, index, index);
  bool found = false;
  for (; !found && cuts->next < 2 * points->count; ++cuts->next) {
    bool secondPass = cuts->next >= points->count;
    size_t at = cuts->next % points->count;
    if (!secondPass) {
      FP_PUSH(cuts->ranking, (FpChoice){.point = &points->items[at]});
      chooseAll(&options, &cuts->ranking.items[at], 1, false);
    }
    const FpChoice *choice = &cuts->ranking.items[at];
    search->stoppedEarly |= fpChoiceWasStoppedEarly(choice);
    found = fpCutWorks(&choice->effect) &&
            divertsOnly(search, cuts, choice) == secondPass;
    cuts->chosen = found ? at : cuts->chosen;
  }
  releaseOptions(&options);
  return found;
}

/// Advances the latest loop before the last that can, and drops those after.
static bool backtrack(FpCutSearch *search) {
  for (size_t i = search->loops.count - 1; i--;)
    if (advance(search, i)) {
      truncateLoops(search, i + 1);
      return true;
    }
  return false;
}

/// Whether `loop`, which the chosen guards led to, outlasts the patience.
static bool confirm(FpCutSearch *search, const FpFinding *loop) {
  char *guards = fpCutSearchPrint(search, SIZE_MAX);
  const FpCutRun *run = fpCutRunsGet(
      &search->runs, (FpCutRequest){.guards = guards, .patient = true});
  fpFree(guards);
  return run && fpCutRunFind(run, loop);
}

static bool descend(FpCutSearch *search) {
  truncateLoops(search, 0);
  size_t deadEnds = 0;
  for (FpCutEffect effect = search->first; effect.verdict != FpCutEnds;) {
    size_t index = search->loops.count;
    FpFinding *loop = firstLoop(search, effect.run);
    if (index && !search->patient && !confirm(search, loop)) {
      // Something in this command takes long and ends, so all runs must wait.
      search->patient = true;
      return descend(search);
    }
    search->tooManyLoops = index == FpCutLoopLimit;
    if (search->tooManyLoops)
      return false;
    prepareCuts(search, loop);
    FP_PUSH(search->loops, (FpLoopCuts){.loop = loop});
    if (!advance(search, index) &&
        (++deadEnds > deadEndLimit || !backtrack(search)))
      return false;
    effect =
        fpLoopCutsChosen(&search->loops.items[search->loops.count - 1])->effect;
  }
  return true;
}

/// A guard that leaves the rest of the input alone comes before the count of
/// ops, because declining a lowering elsewhere would lower that count.
static bool isCheaper(const FpChoice *a, const FpChoice *b) {
  const FpCutEffect *x = &a->effect, *y = &b->effect;
  if (x->verdict != FpCutEnds || y->verdict != FpCutEnds)
    return x->verdict < y->verdict;
  const uint64_t keys[][2] = {
      {x->warnings, y->warnings},
      {!fpChoiceIsBuiltin(a), !fpChoiceIsBuiltin(b)},
      {x->elsewhere > 0, y->elsewhere > 0},
      {x->run->opsLeft, y->run->opsLeft},
      {x->elsewhere, y->elsewhere},
      {a->guards->list.count, b->guards->list.count},
  };
  for (size_t i = 0; i < FP_LENGTH(keys); ++i)
    if (keys[i][0] != keys[i][1])
      return keys[i][0] < keys[i][1];
  return false;
}

/// Ties stay in their order.
static void sortChoices(FpChoice *choices, size_t count) {
  for (size_t i = 1; i < count; ++i) {
    FpChoice choice = choices[i];
    size_t at = i;
    for (; at && isCheaper(&choice, &choices[at - 1]); --at)
      choices[at] = choices[at - 1];
    choices[at] = choice;
  }
}

/// Tries the cut points of one loop with all other loops in force, and takes
/// the cheapest with which the command ends.
static void rank(FpCutSearch *search, size_t index) {
  FpLoopCuts *cuts = &search->loops.items[index];
  const FpCutPoints *points = &cuts->loop->cutPoints;
  FpLoopCuts ranked = {.loop = cuts->loop};
  for (size_t i = 0; i < points->count; ++i)
    if (!search->maxCuts || i < search->maxCuts || i <= cuts->chosen)
      FP_PUSH(ranked.ranking, (FpChoice){.point = &points->items[i]});
  FpChoice *choices = ranked.ranking.items;
  size_t count = ranked.ranking.count;

  FpChoiceOptions options = optionsFor(search, index, search->loops.count);
  chooseAll(&options, choices, count, false);
  sortChoices(choices, count);
  // Nothing that is derived could beat a built-in guard.
  if (count && !fpChoiceIsBuiltin(choices))
    chooseAll(&options, choices, FP_MIN(count, refinedLimit), true);
  sortChoices(choices, count);
  releaseOptions(&options);

  FP_EACH (choice, ranked.ranking)
    search->stoppedEarly |=
        fpChoiceWasStoppedEarly(choice) && choices->effect.elsewhere;
  bool ends = count && choices->effect.verdict == FpCutEnds;
  if (!ends) {
    // What was chosen here for an earlier loop is still the best.
    FpChoice *kept = fpLoopCutsChosen(cuts), first = *kept;
    kept->guards = NULL;
    for (size_t i = count; i--;)
      if (fpEqual(choices[i].point->pattern, first.point->pattern) &&
          fpEqual(choices[i].point->root, first.point->root)) {
        fpChoiceRelease(&choices[i]);
        choices[i] = choices[--ranked.ranking.count];
      }
    // Its own run may have met a later loop, which has been cut since.
    first.effect.verdict = FpCutEnds;
    FP_PUSH(ranked.ranking, first);
    sortChoices(ranked.ranking.items, ranked.ranking.count);
  }
  releaseRanking(cuts);
  *cuts = ranked;
}

static FpCutEffect effectWithout(FpCutSearch *search, size_t index) {
  char *others = fpCutSearchPrint(search, index);
  const FpCutRun *run =
      fpCutRunsAsk(&search->runs, (FpCutRequest){.guards = others,
                                                 .patient = search->patient});
  fpFree(others);
  return fpCutJudge(&search->runs, run, (FpCutSubject){0});
}

/// Drops each loop without whose guards the command ends. Returns if any went.
static bool dropNeedless(FpCutSearch *search) {
  size_t before = search->loops.count;
  for (size_t i = 0; i < before; ++i)
    effectWithout(search, i);
  for (size_t i = 0; i < search->loops.count;) {
    FpCutVerdict verdict = effectWithout(search, i).verdict;
    if (verdict == FpCutEnds)
      dropLoop(search, i);
    else if (verdict != FpCutNotRun || !fpCutRunsMake(&search->runs))
      ++i;
  }
  // A loop may have come only of a guard that is gone. Its entry then takes
  // over the one that the run meets without it.
  for (size_t i = 0; i < search->loops.count && search->loops.count < before;
       ++i) {
    FpLoopCuts *cuts = &search->loops.items[i];
    FpCutEffect without = effectWithout(search, i);
    if (!without.loops || fpCutRunFind(without.run, cuts->loop))
      continue;
    FpFinding *loop = firstLoop(search, without.run);
    prepareCuts(search, loop);
    cuts->loop = loop;
  }
  return search->loops.count < before;
}

void fpCutSearchMeasure(FpCutSearch *search) {
  for (size_t i = 0; i < search->loops.count; ++i) {
    FpChoice *chosen = fpLoopCutsChosen(&search->loops.items[i]), now = *chosen;
    fpCutSearchTry(search, i, &now);
    // Refining may have shown that some declines cost nothing.
    now.effect.elsewhere =
        FP_MIN(now.effect.elsewhere, chosen->effect.elsewhere);
    if (now.effect.verdict == FpCutEnds)
      *chosen = now;
  }
}

void fpCutSearchLeaveOut(FpCutSearch *search) {
  do
    for (size_t i = 0; i < search->loops.count; ++i) {
      FpLoopCuts *cuts = &search->loops.items[i];
      char *others = fpCutSearchPrint(search, i);
      FpCutRequest request = {.guards = others,
                              .leftOut = fpLoopCutsChosen(cuts)->point->pattern,
                              .patient = search->patient};
      cuts->leftOut =
          fpCutJudge(&search->runs, fpCutRunsAsk(&search->runs, request),
                     (FpCutSubject){.loop = cuts->loop});
      fpFree(others);
    }
  while (fpCutRunsMake(&search->runs));
}

void fpCutSearchTry(FpCutSearch *search, size_t index, FpChoice *choice) {
  FpChoiceOptions options = optionsFor(search, index, search->loops.count);
  do
    fpChoiceMeasure(&options, choice);
  while (fpCutRunsMake(&search->runs));
  releaseOptions(&options);
}

FpChoice fpCutSearchDerive(FpCutSearch *search, size_t index) {
  FpChoiceOptions options = optionsFor(search, index, search->loops.count);
  options.builtins = false;
  FpChoice choice = {.point =
                         fpLoopCutsChosen(&search->loops.items[index])->point};
  chooseAll(&options, &choice, 1, true);
  releaseOptions(&options);
  return choice;
}

/// Warnings about a guard go by its name, so each gets its own.
static void numberNamesakes(FpCutSearch *search) {
  FpMap counts = {0};
  FP_EACH (cuts, search->loops)
    FP_EACH (guard, fpLoopCutsChosen(cuts)->guards->list) {
      uint64_t count = ++*fpMapAt(&counts, fpHashString(guard->name));
      if (count == 1 || guard->builtin)
        continue;
      char *name = fpFormat("%s-%" PRIu64, guard->name, count);
      fpFree(guard->name);
      guard->name = name;
    }
  fpMapRelease(&counts);
}

void fpCutSearchStart(FpCutSearch *search) {
  const FpCutRun *run =
      fpCutRunsGet(&search->runs, (FpCutRequest){.patient = true});
  search->first = fpCutJudge(&search->runs, run, (FpCutSubject){0});
}

static bool descendAndRank(FpCutSearch *search) {
  if (!descend(search))
    return false;
  search->stoppedEarly = false;
  if (search->isWorthRanking && !search->isWorthRanking(search->runs.user))
    return true;
  dropNeedless(search);
  do
    for (size_t i = search->loops.count; i--;)
      if (!search->isWorthRanking ||
          !fpChoiceIsBuiltin(fpLoopCutsChosen(&search->loops.items[i])))
        rank(search, i);
  while (dropNeedless(search));
  return true;
}

bool fpCutSearchCut(FpCutSearch *search) {
  bool ends = descendAndRank(search);
  // If short runs gave no flawless guard, the full limits may.
  search->fullLimits = search->stoppedEarly;
  if (search->fullLimits)
    ends = descendAndRank(search);
  if (ends)
    numberNamesakes(search);
  return ends && !search->runs.halted;
}
