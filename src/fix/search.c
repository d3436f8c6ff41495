// The search has three phases:
//
// 1. Descend. Rank the cut points of a loop, and take the best. If another loop
//    then appears, do the same for that; at a dead end take the next best.
// 2. Review. A run that another loop stopped says little of a guard's cost. So
//    with several loops each is ranked again, with the others cut, and dropped
//    if the others' guards end it too.
// 3. Measure what leaving each pattern out would cost instead.
#include "fix/search.h"

#include "support/hash.h"

#include <inttypes.h>

/// A command that fails for its own reasons makes every way a dead end, and
/// there are exponentially many.
static const size_t deadEndLimit = 4;

static void releaseRanking(FpRound *round) {
  FP_EACH (choice, round->ranking)
    fpChoiceRelease(choice);
  FP_RELEASE(round->ranking);
}

static void dropRound(FpSearch *search, size_t index) {
  FpRound *rounds = search->rounds.items;
  releaseRanking(&rounds[index]);
  fpFindingDestroy(rounds[index].loop);
  for (--search->rounds.count; index < search->rounds.count; ++index)
    rounds[index] = rounds[index + 1];
}

static void dropRounds(FpSearch *search) {
  while (search->rounds.count)
    dropRound(search, search->rounds.count - 1);
  FP_RELEASE(search->rounds);
}

void fpSearchRelease(FpSearch *search) {
  dropRounds(search);
  fpTrialRelease(&search->first);
  fpRunnerRelease(&search->runner);
}

/// A guard file with the choices of all rounds but one.
static char *printOthers(const FpSearch *search, size_t except) {
  FpText file = {0};
  fpGuardPrintVersion(&file);
  for (size_t i = 0; i < search->rounds.count; ++i)
    if (i != except)
      FP_EACH (guard, fpRoundChosen(&search->rounds.items[i])->guards->list)
        fpGuardPrint(guard, &file);
  return fpTextTake(&file);
}

/// A guard that leaves the rest of the input alone comes before the count of
/// ops, because declining a lowering elsewhere would lower that count.
static bool isCheaper(const FpChoice *a, const FpChoice *b) {
  const FpTrial *x = &a->trial, *y = &b->trial;
  if (!fpChoiceCuts(a) || !fpChoiceCuts(b))
    return x->verdict < y->verdict;
  const uint64_t keys[][2] = {
      {x->loops, y->loops},
      {!x->declined, !y->declined},
      {x->warnings, y->warnings},
      {a->elsewhere > 0, b->elsewhere > 0},
      {x->opsLeft, y->opsLeft},
      {a->elsewhere, b->elsewhere},
      {a->guards->list.count, b->guards->list.count},
      {!a->guards->list.items->builtin, !b->guards->list.items->builtin},
  };
  for (size_t i = 0; i < FP_LENGTH(keys); ++i)
    if (keys[i][0] != keys[i][1])
      return keys[i][0] < keys[i][1];
  return false;
}

/// Ranks the cut points of a round's loop, with the choices of all other rounds
/// in force. Ties stay in the order of the lap.
static FpRound rankOnce(FpSearch *search, size_t index, FpFinding *loop) {
  FpRound round = {.loop = loop};
  char *others = printOthers(search, index);
  const FpChoiceOptions options = {loop, others, search->builtins};
  bool found = false;
  FP_EACH (cut, loop->cuts) {
    if (found && search->maxCuts && round.ranking.count >= search->maxCuts)
      break;
    FP_PUSH(round.ranking, fpChoose(&search->runner, &options, cut));
    found |= fpChoiceCuts(&round.ranking.items[round.ranking.count - 1]);
  }
  fpFree(others);

  FpChoice *choices = round.ranking.items;
  for (size_t i = 0; i < round.ranking.count; ++i) {
    FpChoice choice = choices[i];
    choice.elsewhere = FP_MIN(choice.elsewhere,
                              fpTrialElsewhere(&search->runner, &choice.trial));
    size_t at = i;
    for (; at && isCheaper(&choice, &choices[at - 1]); --at)
      choices[at] = choices[at - 1];
    choices[at] = choice;
  }
  return round;
}

/// If hasty runs gave no flawless guard, the full limits may.
static FpRound rank(FpSearch *search, size_t index, FpFinding *loop) {
  search->runner.cutShort = false;
  FpRound round = rankOnce(search, index, loop);
  const FpChoice *best = round.ranking.items;
  if (!search->runner.cutShort || (fpChoiceCuts(best) && !best->elsewhere))
    return round;
  search->runner.hasty = false;
  releaseRanking(&round);
  return rankOnce(search, index, loop);
}

/// A lap that was not watched closely has no cuts. Its roots are all there is
/// to go by.
static void cutAtRoots(FpFinding *loop) {
  FP_EACH (step, loop->lap) {
    bool wanted = step->pattern && step->root;
    FP_EACH (cut, loop->cuts)
      wanted &= !fpEqual(cut->pattern, step->pattern) ||
                !fpEqual(cut->root, step->root);
    if (!wanted)
      continue;
    FpCondition named = {.test = FpTestName, .names = {&step->root, 1, 1}};
    FpGuard guard = {.name = fpGuardMakeName(step->pattern, step->root),
                     .pattern = step->pattern,
                     .shape.conditions = {&named, 1, 1}};
    FpText file = {0};
    fpGuardPrintVersion(&file);
    fpGuardPrint(&guard, &file);
    FpCut cut = {.pattern = fpCopy(step->pattern), .root = fpCopy(step->root)};
    FP_PUSH(cut.guards, fpTextTake(&file));
    FP_PUSH(loop->cuts, cut);
    fpFree(guard.name);
  }
}

/// Takes the first loop out of a trial that has one.
static FpFinding *takeLoop(const FpRunner *runner, FpTrial *trial) {
  FpFinding **findings = trial->report.findings.items;
  size_t index = 0;
  while (!fpRunnerIsLoop(runner, findings[index]))
    ++index;
  FpFinding *loop = findings[index];
  findings[index] = findings[--trial->report.findings.count];
  if (!loop->cuts.count)
    cutAtRoots(loop);
  return loop;
}

static bool canGoOn(const FpRound *round) {
  return round->chosen < round->ranking.count &&
         fpChoiceCuts(fpRoundChosen(round));
}

/// Moves to the next best choice of the latest round that has one. If none has,
/// changes nothing and returns false.
static bool backtrack(FpSearch *search) {
  for (size_t i = search->rounds.count - 1; i--;) {
    FpRound next = search->rounds.items[i];
    ++next.chosen;
    if (!canGoOn(&next))
      continue;
    search->rounds.items[i] = next;
    while (search->rounds.count > i + 1)
      dropRound(search, search->rounds.count - 1);
    return true;
  }
  return false;
}

static bool descend(FpSearch *search) {
  size_t deadEnds = 0;
  for (FpTrial *trial = &search->first; trial->verdict != FpVerdictEnds;) {
    search->tooManyLoops = search->rounds.count == FpFixLoopLimit;
    if (search->tooManyLoops)
      return false;
    FpRound round =
        rank(search, search->rounds.count, takeLoop(&search->runner, trial));
    FP_PUSH(search->rounds, round);
    if (!canGoOn(&round) && (++deadEnds > deadEndLimit || !backtrack(search)))
      return false;
    trial =
        &fpRoundChosen(&search->rounds.items[search->rounds.count - 1])->trial;
  }
  return true;
}

static bool endsWithout(FpSearch *search, size_t index) {
  char *others = printOthers(search, index);
  FpTrial trial =
      fpTrialRun(&search->runner, &(FpTrialOptions){.guards = others});
  bool ends = trial.verdict == FpVerdictEnds;
  fpTrialRelease(&trial);
  fpFree(others);
  return ends;
}

static void review(FpSearch *search) {
  if (search->rounds.count == 1)
    return;
  for (size_t i = 0; i < search->rounds.count && search->rounds.count > 1;)
    if (endsWithout(search, i))
      dropRound(search, i);
    else
      ++i;
  for (size_t i = 0; i < search->rounds.count; ++i) {
    FpRound *round = &search->rounds.items[i];
    FpRound again = rank(search, i, round->loop);
    bool ends = fpRoundChosen(&again)->trial.verdict == FpVerdictEnds;
    releaseRanking(ends ? round : &again);
    if (ends)
      *round = again;
  }
}

static void measureBlunt(FpSearch *search, size_t index) {
  const FpRound *round = &search->rounds.items[index];
  char *others = printOthers(search, index);
  FP_EACH (choice, round->ranking)
    if (choice->trial.verdict == FpVerdictEnds)
      choice->blunt = fpTrialRun(
          &search->runner, &(FpTrialOptions){.guards = others,
                                             .loop = round->loop,
                                             .pattern = choice->cut->pattern,
                                             .blunt = true});
  fpFree(others);
}

/// Warnings about a guard go by its name, so each gets its own.
static void numberNamesakes(FpSearch *search) {
  FpMap counts = {0};
  FP_EACH (round, search->rounds)
    FP_EACH (guard, fpRoundChosen(round)->guards->list) {
      uint64_t count = ++*fpMapAt(&counts, fpHashString(guard->name));
      if (count == 1 || guard->builtin)
        continue;
      char *name = fpFormat("%s-%" PRIu64, guard->name, count);
      fpFree(guard->name);
      guard->name = name;
    }
  fpMapRelease(&counts);
}

void fpSearchStart(FpSearch *search) {
  search->first = fpTrialRun(&search->runner, &(FpTrialOptions){0});
}

bool fpSearchCut(FpSearch *search) {
  search->runner.hasty = true;
  if (!descend(search))
    return false;
  review(search);
  numberNamesakes(search);
  for (size_t i = 0; i < search->rounds.count; ++i)
    measureBlunt(search, i);
  return !fpRunnerAborted(&search->runner);
}
