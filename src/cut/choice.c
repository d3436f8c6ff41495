// The general rung of the ladder is tried, then higher ones until the loop is
// gone. If that guard declines anything outside the loop, lower rungs get a
// turn, and win only by saving a rewrite: they carry over to fewer inputs. If
// instead it lets the pattern fire, it may be missing the first laps, and a
// higher rung wins by leaving fewer ops.
#include "cut/choice.h"

/// When a loop comes back in another shape, a guard is added for that. Past
/// this many, the shapes are likely to differ in what does not matter, and
/// guards that are akin become one.
static const size_t separateLimit = 3;
/// Shapes to cover before a higher rung is tried. Each costs a run.
static const int shapeLimit = 12;

/// A guard that just misses can leave a loop that has no proof, and that takes
/// minutes and gigabytes to reach the user's limits. So a run first gets only
/// `fewSteps`, plus some times those in which the loop was proved. Steps past
/// `proofSteps` are left out of that, as they were most likely patience.
static const uint64_t fewSteps = 10000, proofFactor = 10, proofSteps = 10000;

typedef struct Chooser {
  const FpChoiceOptions *options;
  const FpCutPoint *point;
  size_t general; ///< The rung.
  bool waiting;   ///< For a run. Until it is made, no other is asked for.
} Chooser;

void fpChoiceRelease(FpChoice *choice) {
  fpGuardsDestroy(choice->guards);
  choice->guards = NULL;
}

static FpChoice emptyChoice(const FpCutPoint *point) {
  return (FpChoice){point, fpGuardsCreate(), {.verdict = FpCutNotRun}};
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

/// The first of `guards` that could be widened to stand for `guard` too.
static FpGuard *findAkin(FpGuards *guards, const FpGuard *guard) {
  bool areTooMany = guards->list.count >= separateLimit;
  FP_EACH (known, guards->list) {
    if (!fpEqual(known->pattern, guard->pattern))
      continue;
    bool oneHoldsOther = fpShapeImplies(&guard->shape, &known->shape) ||
                         fpShapeImplies(&known->shape, &guard->shape);
    if (oneHoldsOther || (areTooMany && areAkin(&known->shape, &guard->shape)))
      return known;
  }
  return NULL;
}

/// Makes `guards` cover a rung of `point`: by widening a guard that is akin, or
/// else by adding it.
static void cover(FpGuards *guards, const FpCutPoint *point, size_t rung) {
  FpGuards *derived = fpLadderRung(point, rung);
  FP_EACH (guard, derived->list) {
    FpGuard *akin = findAkin(guards, guard);
    if (akin) {
      fpShapeIntersect(&akin->shape, &guard->shape);
    } else {
      FP_PUSH(guards->list, *guard);
      *guard = (FpGuard){0};
    }
  }
  fpGuardsDestroy(derived);
}

static const FpFinding *findOverBudget(const FpCutRun *run) {
  const FpFinding *mishap = run ? fpCutRunCrashOrLimit(run) : NULL;
  return mishap && mishap->kind == FpKindOverBudget ? mishap : NULL;
}

bool fpChoiceWasStoppedEarly(const FpChoice *choice) {
  const FpFinding *limit = findOverBudget(choice->effect.run);
  return limit && fpStringsContain(&limit->patterns, choice->point->pattern);
}

void fpChoiceMeasure(const FpChoiceOptions *options, FpChoice *choice) {
  FpText file = {0};
  fpGuardPrintVersion(&file);
  fpTextAdd(&file, options->before);
  fpGuardsPrint(choice->guards, &file);
  fpTextAdd(&file, options->after);
  FpCutRequest request = {.guards = file.data, .patient = options->patient};
  // A limit would end the patience too.
  if (!options->fullLimits && !options->patient)
    request.maxSteps =
        fewSteps + proofFactor * FP_MIN(options->loop->steps, proofSteps);
  choice->effect.run = fpCutRunsAsk(options->runs, request);
  if (findOverBudget(choice->effect.run) && !fpChoiceWasStoppedEarly(choice)) {
    // The command has long work of its own.
    request.maxSteps = 0;
    choice->effect.run = fpCutRunsAsk(options->runs, request);
  }
  choice->effect =
      fpCutJudge(options->runs, choice->effect.run,
                 (FpCutSubject){options->loop, choice->point->pattern,
                                choice->guards, options->countBefore});
  fpTextRelease(&file);
}

/// Returns whether the choice has an effect to go by.
static bool measure(Chooser *chooser, FpChoice *choice) {
  if (!chooser->waiting)
    fpChoiceMeasure(chooser->options, choice);
  chooser->waiting |= !choice->effect.run;
  return !chooser->waiting;
}

/// A pattern may count on a fold, or on a better pattern, to have dealt with an
/// op. If one crashes or sticks on the op that was declined, it is declined
/// too.
static bool coverMishap(FpChoice *choice) {
  const FpFinding *mishap = fpCutRunCrashOrLimit(choice->effect.run);
  if (!mishap || mishap->kind == FpKindOverBudget || !mishap->patterns.count ||
      !fpEqual(mishap->root, choice->point->root))
    return false;
  const char *pattern = mishap->patterns.items[0];
  FP_EACH (guard, choice->guards->list)
    if (fpEqual(guard->pattern, pattern))
      return false;
  for (size_t i = 0, count = choice->guards->list.count; i < count; ++i) {
    const FpGuard *model = &choice->guards->list.items[i];
    if (!fpEqual(model->pattern, choice->point->pattern))
      continue;
    FpGuard twin = {.name = fpGuardMakeName(pattern, mishap->root),
                    .pattern = fpCopy(pattern),
                    .shape = fpShapeCopy(&model->shape)};
    FP_PUSH(choice->guards->list, twin);
  }
  return true;
}

static void dropIdleGuards(const Chooser *chooser, FpChoice *choice) {
  FpGuard *guards = choice->guards->list.items;
  const uint64_t *uses = choice->effect.run->uses.items;
  size_t kept = 0;
  for (size_t i = 0; i < choice->guards->list.count; ++i)
    if (uses[chooser->options->countBefore + i]) {
      FpGuard idle = guards[kept];
      guards[kept++] = guards[i];
      guards[i] = idle;
    }
  fpGuardsTruncate(choice->guards, kept);
}

/// Covers the shapes in which the loop has come back, each as far from its own
/// general rung as `rung` is from ours.
static void coverComeback(const Chooser *chooser, size_t rung,
                          FpChoice *choice) {
  const FpFinding *again =
      fpCutRunFind(choice->effect.run, chooser->options->loop);
  ptrdiff_t steps = (ptrdiff_t)rung - (ptrdiff_t)chooser->general;
  FP_EACH (point, again->cutPoints)
    if (fpEqual(point->pattern, chooser->point->pattern) &&
        fpLadderHeight(point))
      cover(choice->guards, point, fpLadderFromGeneral(point, steps));
}

static FpChoice tryRung(Chooser *chooser, size_t rung) {
  FpChoice choice = emptyChoice(chooser->point);
  cover(choice.guards, chooser->point, rung);

  const FpCutRun *last = NULL;
  for (int shapes = 1; measure(chooser, &choice); ++shapes) {
    if (choice.effect.run == last || shapes == shapeLimit)
      break;
    last = choice.effect.run;
    if (coverMishap(&choice))
      continue;
    if (choice.effect.verdict != FpCutSameLoop)
      break;
    coverComeback(chooser, rung, &choice);
  }

  // A run that was stopped may not have come to a guard's op.
  if (choice.effect.verdict == FpCutEnds)
    dropIdleGuards(chooser, &choice);
  return choice;
}

static FpChoice tryBuiltin(Chooser *chooser) {
  FpChoice choice = emptyChoice(chooser->point);
  const FpBuiltin *builtin = fpLadderBuiltin(chooser->point);
  if (chooser->options->builtins && builtin &&
      fpGuardsAddBuiltin(choice.guards, builtin->name))
    measure(chooser, &choice);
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
static bool savesRewrites(const FpCutEffect *rival, const FpCutEffect *best) {
  return rival->verdict == best->verdict && rival->fired > best->fired &&
         (best->places == 1 || rival->places < best->places);
}

static void tryNarrower(Chooser *chooser, size_t rung, FpChoice *best) {
  FpChoice rival = tryRung(chooser, rung);
  const FpCutEffect *effect = &rival.effect;
  bool wins = effect->verdict < best->effect.verdict ||
              (fpCutWorks(effect) && savesRewrites(effect, &best->effect));
  // Where the rival declines less and saves nothing, the pattern fails anyway.
  if (!wins && effect->verdict == best->effect.verdict)
    best->effect.elsewhere = FP_MIN(best->effect.elsewhere, effect->elsewhere);
  keep(best, &rival, wins);
}

/// Locations do not show a harmless use that is right beside the loop, or that
/// has none. Returns how often the pattern fires under a guard with exact types
/// if that saves a rewrite, else 0.
static uint64_t probeNarrowly(Chooser *chooser, const FpCutEffect *best) {
  bool mayHideUse =
      best->verdict == FpCutEnds && !best->elsewhere && best->declined > 1;
  if (!chooser->general || !mayHideUse)
    return 0;

  // The bottom rung fits only one step of the lap.
  size_t exact = chooser->general > 1 ? 1 : 0;
  FpChoice probe = tryRung(chooser, exact);
  uint64_t fired = savesRewrites(&probe.effect, best) ? probe.effect.fired : 0;
  fpChoiceRelease(&probe);
  return fired;
}

/// Whether a narrower guard could do better than `best`, which declines outside
/// the loop. If the two narrowest save nothing, those between will not either.
static bool narrowingMayHelp(Chooser *chooser, FpCutEffect *best) {
  uint64_t elsewhere = best->elsewhere;
  bool helps = false;
  for (size_t above = FP_MIN(chooser->general, 2); above > 0 && !helps;
       --above) {
    FpChoice probe = tryRung(chooser, above - 1);
    helps = probe.effect.verdict != best->verdict ||
            savesRewrites(&probe.effect, best);
    elsewhere = FP_MIN(elsewhere, probe.effect.elsewhere);
    fpChoiceRelease(&probe);
  }
  best->elsewhere = helps ? best->elsewhere : elsewhere;
  return helps;
}

/// Whether the pattern is still at it, with or without a proof.
static bool goesOn(const FpChoice *choice) {
  if (choice->effect.verdict != FpCutLimit)
    return choice->effect.verdict == FpCutSameLoop;
  const FpFinding *mishap = fpCutRunCrashOrLimit(choice->effect.run);
  return mishap && fpStringsContain(&mishap->patterns, choice->point->pattern);
}

static void tryBroader(Chooser *chooser, size_t rung, FpChoice *best) {
  FpChoice rival = tryRung(chooser, rung);
  const FpCutEffect *a = &rival.effect, *b = &best->effect;
  keep(best, &rival,
       a->verdict == FpCutEnds && !a->elsewhere &&
           (a->warnings == b->warnings ? a->run->opsLeft < b->run->opsLeft
                                       : a->warnings < b->warnings));
}

/// Goes up from the general rung while the loop goes on. Returns the first rung
/// that was not tried.
static size_t climb(Chooser *chooser, FpChoice *best) {
  size_t rung = chooser->general;
  for (bool loops = true; loops && rung < fpLadderHeight(chooser->point);
       ++rung) {
    FpChoice rival = tryRung(chooser, rung);
    loops = goesOn(&rival);
    keep(best, &rival, !loops || rival.effect.verdict <= best->effect.verdict);
  }
  return rung;
}

static bool mayMissFirstLaps(const FpCutEffect *effect) {
  return effect->verdict == FpCutEnds && effect->fired && !effect->elsewhere;
}

static void chooseDerived(Chooser *chooser, bool refine, FpChoice *best) {
  const FpCutEffect *effect = &best->effect;
  size_t untried = climb(chooser, best);

  // The top rung names the root alone, which a few ops are not worth.
  for (size_t rung = untried;
       refine && rung + 1 < fpLadderHeight(chooser->point); ++rung)
    if (mayMissFirstLaps(effect))
      tryBroader(chooser, rung, best);

  bool declinesTooMuch = refine && fpCutWorks(effect) && effect->elsewhere;
  if (declinesTooMuch && !narrowingMayHelp(chooser, &best->effect))
    return;

  uint64_t reachable = refine ? probeNarrowly(chooser, effect) : 0;
  for (size_t above = chooser->general; above > 0; --above) {
    bool costsRewrites =
        fpCutWorks(effect) && (effect->elsewhere || effect->fired < reachable);
    if (effect->verdict == FpCutFails || (refine && costsRewrites))
      tryNarrower(chooser, above - 1, best);
  }
}

FpChoice fpChoose(const FpChoiceOptions *options, const FpCutPoint *point,
                  bool refine) {
  Chooser chooser = {options, point, fpLadderGeneral(point), false};
  FpChoice best = tryBuiltin(&chooser);
  if (!fpCutWorks(&best.effect) || (!point->builtin && !best.effect.declined))
    chooseDerived(&chooser, refine, &best);
  if (chooser.waiting)
    best.effect = (FpCutEffect){.verdict = FpCutNotRun};
  return best;
}
