// A cut comes with derived guards, narrowest first. The first general one is
// tried, then broader ones until the loop is gone. If that declines anything
// outside the loop, narrower ones get a turn, and win only by saving a rewrite:
// they carry over to fewer inputs. If instead it lets the pattern fire, it may
// be missing the first laps, and a broader one wins by leaving fewer ops.
#include "fix/choice.h"

#include <string.h>

/// When a loop comes back in another shape, a guard is added for that. Past
/// this many, the shapes are likely to differ in what does not matter, and
/// guards that are akin become one.
static const size_t separateLimit = 3;
/// Shapes to cover before a broader level is tried. Each costs a run.
static const int shapeLimit = 12;

typedef struct Chooser {
  FpRunner *runner;
  const FpChoiceOptions *options;
  const FpCut *cut;
} Chooser;

void fpChoiceRelease(FpChoice *choice) {
  fpGuardsDestroy(choice->guards);
  choice->guards = NULL;
  fpTrialRelease(&choice->trial);
  fpTrialRelease(&choice->blunt);
}

static FpChoice emptyChoice(const FpCut *cut) {
  return (FpChoice){.cut = cut,
                    .guards = fpGuardsCreate(),
                    .trial.verdict = FpVerdictAborted,
                    .blunt.verdict = FpVerdictAborted};
}

static FpGuards *parseDerived(FpRunner *runner, const char *text) {
  FpGuards *guards = fpGuardsCreate();
  fpGuardsParse(guards, "<derived>", text, strlen(text), &runner->error);
  return guards;
}

/// The index of the cut's first general guard.
static ptrdiff_t findGeneral(FpRunner *runner, const FpCut *cut) {
  ptrdiff_t index = 0;
  for (; index + 1 < (ptrdiff_t)cut->guards.count; ++index) {
    FpGuards *guards = parseDerived(runner, cut->guards.items[index]);
    bool general = fpGuardsCount(guards) && fpGuardIsGeneral(guards, 0);
    fpGuardsDestroy(guards);
    if (general)
      break;
  }
  return index;
}

static bool isAboutSameOp(const FpShape *a, const FpShape *b) {
  return a->conditions.count && b->conditions.count &&
         fpConditionEqual(a->conditions.items, b->conditions.items);
}

/// Whether the roots, and an op next to them, are alike. What such shapes have
/// in common is still a shape.
static bool areAkin(const FpShape *a, const FpShape *b) {
  if (!isAboutSameOp(a, b))
    return false;
  FP_EACH (child, a->children) {
    const FpShape *twin = fpShapeFindChild(b, child->step, child->index);
    if (twin && child->step != FpStepParent && isAboutSameOp(child, twin))
      return true;
  }
  return !a->children.count && !b->children.count;
}

/// Makes `guards` cover the cut's guard that is `breadth` levels broader than
/// its general one: by widening a guard that is akin, or else by adding it.
static void cover(FpRunner *runner, FpGuards *guards, const FpCut *cut,
                  ptrdiff_t breadth) {
  ptrdiff_t index = findGeneral(runner, cut) + breadth;
  index = FP_MAX(0, FP_MIN(index, (ptrdiff_t)cut->guards.count - 1));
  FpGuards *derived = parseDerived(runner, cut->guards.items[index]);
  FP_EACH (guard, derived->list) {
    FpGuard *akin = NULL;
    FP_EACH (known, guards->list)
      if (!akin && fpEqual(known->pattern, guard->pattern) &&
          (fpShapeImplies(&guard->shape, &known->shape) ||
           fpShapeImplies(&known->shape, &guard->shape) ||
           (guards->list.count >= separateLimit &&
            areAkin(&known->shape, &guard->shape))))
        akin = known;
    if (akin) {
      fpShapeIntersect(&akin->shape, &guard->shape);
    } else {
      FP_PUSH(guards->list, *guard);
      *guard = (FpGuard){0};
    }
  }
  fpGuardsDestroy(derived);
}

static char *printFile(const Chooser *chooser, const FpGuards *guards) {
  FpText file = {0};
  fpTextAdd(&file, chooser->options->others);
  FP_EACH (guard, guards->list)
    fpGuardPrint(guard, &file);
  return fpTextTake(&file);
}

static void runChoice(const Chooser *chooser, const char *file,
                      FpChoice *choice) {
  fpTrialRelease(&choice->trial);
  choice->trial = fpTrialRun(
      chooser->runner, &(FpTrialOptions){.guards = file,
                                         .onTrial = choice->guards,
                                         .loop = chooser->options->loop,
                                         .pattern = chooser->cut->pattern});
  choice->elsewhere = fpTrialElsewhere(chooser->runner, &choice->trial);
}

/// A pattern may count on a fold, or on a better pattern, to have dealt with an
/// op. If one crashes or sticks on the op that was declined, it is declined
/// too.
static bool coverMishap(const Chooser *chooser, FpChoice *choice) {
  const FpFinding *mishap = fpTrialMishap(&choice->trial);
  if (!mishap || mishap->kind == FpKindOverBudget || !mishap->patterns.count ||
      !fpEqual(mishap->root, chooser->cut->root))
    return false;
  const char *pattern = mishap->patterns.items[0];
  FP_EACH (guard, choice->guards->list)
    if (fpEqual(guard->pattern, pattern))
      return false;
  for (size_t i = 0, count = choice->guards->list.count; i < count; ++i) {
    const FpGuard *model = &choice->guards->list.items[i];
    if (!fpEqual(model->pattern, chooser->cut->pattern))
      continue;
    FpGuard twin = {.name = fpGuardMakeName(pattern, mishap->root),
                    .pattern = fpCopy(pattern),
                    .shape = fpShapeCopy(&model->shape)};
    FP_PUSH(choice->guards->list, twin);
  }
  return true;
}

static void dropIdleGuards(FpChoice *choice) {
  FpGuard *guards = choice->guards->list.items;
  size_t kept = 0;
  for (size_t i = 0; i < choice->trial.uses.count; ++i)
    if (choice->trial.uses.items[i]) {
      FpGuard idle = guards[kept];
      guards[kept++] = guards[i];
      guards[i] = idle;
    }
  if (kept)
    fpGuardsTruncate(choice->guards, kept);
}

/// Tries one level. While the loop comes back in another shape, that is covered
/// too.
static FpChoice tryLevel(const Chooser *chooser, ptrdiff_t breadth) {
  FpChoice choice = emptyChoice(chooser->cut);
  cover(chooser->runner, choice.guards, chooser->cut, breadth);
  char *tried = NULL;
  for (int i = 0; i < shapeLimit; ++i) {
    char *file = printFile(chooser, choice.guards);
    bool changed = !fpEqual(file, tried);
    fpFree(tried);
    tried = file;
    if (!changed)
      break;
    runChoice(chooser, file, &choice);
    if (coverMishap(chooser, &choice))
      continue;
    if (choice.trial.verdict != FpVerdictSameLoop)
      break;
    FP_EACH (cut, fpTrialFind(&choice.trial, chooser->options->loop)->cuts)
      if (fpEqual(cut->pattern, chooser->cut->pattern) && cut->guards.count)
        cover(chooser->runner, choice.guards, cut, breadth);
  }
  fpFree(tried);
  // A run that was stopped may not have come to a guard's op.
  if (choice.trial.verdict == FpVerdictEnds)
    dropIdleGuards(&choice);
  return choice;
}

static FpChoice tryBuiltin(const Chooser *chooser) {
  FpChoice choice = emptyChoice(chooser->cut);
  if (chooser->options->builtins && chooser->cut->builtin &&
      fpGuardsAddBuiltin(choice.guards, chooser->cut->builtin)) {
    char *file = printFile(chooser, choice.guards);
    runChoice(chooser, file, &choice);
    fpFree(file);
  }
  return choice;
}

/// Leaves the winner in `best`, and releases the other.
static void keep(FpChoice *best, FpChoice *rival, bool rivalWins) {
  fpChoiceRelease(rivalWins ? best : rival);
  if (rivalWins)
    *best = *rival;
}

/// Whether the pattern fires more under `rival` because that declines less, and
/// not because it lets the first laps through. Without distinct locations the
/// two cannot be told apart, and the rewrite gets the benefit of the doubt.
static bool savesRewrites(const FpTrial *rival, const FpTrial *best) {
  uint64_t places = fpTrialPlaces(best);
  return rival->verdict == best->verdict && rival->fired > best->fired &&
         (places == 1 || fpTrialPlaces(rival) < places);
}

static void tryNarrower(const Chooser *chooser, ptrdiff_t breadth,
                        FpChoice *best) {
  FpChoice rival = tryLevel(chooser, breadth);
  // That run may have shown more places to be in the loop.
  best->elsewhere =
      FP_MIN(best->elsewhere, fpTrialElsewhere(chooser->runner, &best->trial));
  bool wins =
      rival.trial.verdict < best->trial.verdict ||
      (fpChoiceCuts(&rival) && savesRewrites(&rival.trial, &best->trial));
  // Where the rival declines less and saves nothing, the pattern fails anyway.
  if (!wins && rival.trial.verdict == best->trial.verdict)
    best->elsewhere = FP_MIN(best->elsewhere, rival.elsewhere);
  keep(best, &rival, wins);
}

/// Locations do not show a harmless use that is right beside the loop, or that
/// has none. Returns how often the pattern fires under a guard with exact types
/// if that saves a rewrite, else 0.
static uint64_t probeNarrowly(const Chooser *chooser, ptrdiff_t general,
                              const FpChoice *best) {
  if (!general || best->trial.verdict != FpVerdictEnds || best->elsewhere ||
      best->trial.declined < 2)
    return 0;
  // The very narrowest fits only one step of the lap.
  FpChoice probe = tryLevel(chooser, (general > 1) - general);
  uint64_t fired =
      savesRewrites(&probe.trial, &best->trial) ? probe.trial.fired : 0;
  fpChoiceRelease(&probe);
  return fired;
}

/// Whether the pattern is still at it, with or without a proof.
static bool goesOn(const Chooser *chooser, const FpTrial *trial) {
  const FpFinding *mishap = fpTrialMishap(trial);
  return trial->verdict == FpVerdictSameLoop ||
         (trial->verdict == FpVerdictLimit && mishap &&
          fpStringsContain(&mishap->patterns, chooser->cut->pattern));
}

static void tryBroader(const Chooser *chooser, ptrdiff_t breadth,
                       FpChoice *best) {
  FpChoice rival = tryLevel(chooser, breadth);
  keep(best, &rival,
       rival.trial.verdict == FpVerdictEnds && !rival.elsewhere &&
           (rival.trial.warnings == best->trial.warnings
                ? rival.trial.opsLeft < best->trial.opsLeft
                : rival.trial.warnings < best->trial.warnings));
}

FpChoice fpChoose(FpRunner *runner, const FpChoiceOptions *options,
                  const FpCut *cut) {
  const Chooser chooser = {runner, options, cut};
  FpChoice best = tryBuiltin(&chooser);
  if (fpChoiceCuts(&best))
    return best;

  ptrdiff_t general = findGeneral(runner, cut), next = general;
  ptrdiff_t count = (ptrdiff_t)cut->guards.count;
  for (bool more = true; more && next < count; ++next) {
    FpChoice rival = tryLevel(&chooser, next - general);
    more = goesOn(&chooser, &rival.trial);
    keep(&best, &rival, !more || rival.trial.verdict < best.trial.verdict);
  }
  // The last level names the root alone, which a few ops are not worth.
  for (; next < count - 1; ++next)
    if (best.trial.verdict == FpVerdictEnds && best.trial.fired &&
        !best.elsewhere)
      tryBroader(&chooser, next - general, &best);
  uint64_t reachable = probeNarrowly(&chooser, general, &best);
  for (ptrdiff_t i = general; i--;)
    if (fpChoiceCuts(&best) ? best.elsewhere || best.trial.fired < reachable
                            : best.trial.verdict == FpVerdictFails)
      tryNarrower(&chooser, i - general, &best);
  return best;
}
