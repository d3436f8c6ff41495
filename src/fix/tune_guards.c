// Fits derived guards to the loop's neighbours.
#include "fix/check_guards.h"

#include "report/console.h"
#include "report/printable.h"

/// Neighbours to narrow for and to widen for, and conditions to test in full
/// for each. A full test takes a run for every neighbour.
static const size_t neighbourLimit = 3, conditionLimit = 4;

typedef struct Adjuster {
  FpNeighbourhood *neighbourhood;
  FpCutSearch *search;
  size_t index;
  FpChoice *choice;
  FpNeighbourResults results; ///< Of the choice's guards.
  FpText *out;
} Adjuster;

/// The choice's guards, with one more condition.
typedef struct Candidate {
  FpGuards *guards;
  FpShape added; ///< A path, with that condition at its end.
  FpTest test;
} Candidate;
typedef FP_VECTOR(Candidate) Candidates;

static size_t countHarmed(const FpNeighbourResults *results) {
  return fpCountFate(results, FpNeighbourChanged) +
         fpCountFate(results, FpNeighbourBroken);
}

/// Takes `guards` and `results`, and keeps them if the user's command ends with
/// those guards and, with `sameOutput`, prints what it did.
static bool adopt(Adjuster *adjuster, FpGuards *guards,
                  FpNeighbourResults results, bool sameOutput) {
  FpChoice *choice = adjuster->choice, rival = {choice->point, guards, {0}};
  fpCutSearchTry(adjuster->search, adjuster->index, &rival);
  const FpCutEffect *now = &rival.effect, *before = &choice->effect;
  bool good =
      now->verdict == FpCutEnds && now->warnings <= before->warnings &&
      (!sameOutput || (now->run->outputHash == before->run->outputHash &&
                       now->fired >= before->fired));
  fpChoiceRelease(good ? choice : &rival);
  fpNeighbourResultsRelease(good ? &adjuster->results : &results);
  if (good) {
    *choice = rival;
    adjuster->results = results;
  }
  return good;
}

/// Lists each condition of `shape` as a path from the root. `path` leads to
/// `end`, which stands for `shape`.
static void listConditions(const FpShape *shape, const FpShape *path,
                           FpShape *end, Candidates *candidates) {
  const FpCondition *name = fpShapeFindTest(shape, FpTestName);
  FP_EACH (condition, shape->conditions) {
    FP_PUSH(end->conditions, *condition);
    FP_PUSH(*candidates,
            (Candidate){.added = fpShapeCopy(path), .test = condition->test});
    // What is said of an op makes sense only with its name.
    end->conditions.count -= condition != name;
  }
  FP_EACH (child, shape->children) {
    FpShape next = {.step = child->step, .index = child->index};
    end->children.items = &next;
    end->children.count = 1;
    listConditions(child, path, &next, candidates);
    end->children.items = NULL;
    end->children.count = 0;
  }
  FP_RELEASE(end->conditions);
}

/// Gives the candidate the guards that result if its condition is added to each
/// that `source` is a narrower form of. Returns whether any has changed.
static bool applyCondition(const FpGuards *guards, const FpShape *source,
                           Candidate *candidate) {
  candidate->guards = fpGuardsCopy(guards);
  bool changed = false;
  FP_EACH (guard, candidate->guards->list)
    if (fpShapeImplies(source, &guard->shape) &&
        !fpShapeImplies(&guard->shape, &candidate->added)) {
      fpShapeUnite(&guard->shape, &candidate->added);
      changed = true;
    }
  return changed;
}

/// Whether the condition is about neither an exact type nor the root's setting.
static bool carriesOver(const Candidate *candidate) {
  const FpShape *added = &candidate->added;
  return candidate->test != FpTestType && candidate->test != FpTestArgument &&
         candidate->test != FpTestUseCount &&
         !fpShapeFindChild(added, FpStepEveryUser, 0) &&
         !fpShapeFindChild(added, FpStepParent, 0);
}

static void releaseCandidate(Candidate *candidate) {
  fpGuardsDestroy(candidate->guards);
  fpShapeRelease(&candidate->added);
}

/// The conditions of the cut's narrower guards, one at a time, with attribute
/// values first. Those that tie a guard to one input come only with `all`.
static Candidates listCandidates(const FpChoice *choice, bool all) {
  Candidates kept = {0};
  size_t attributes = 0;
  for (size_t above = fpLadderGeneral(choice->point); above > 0; --above) {
    FpGuards *derived = fpLadderRung(choice->point, above - 1);
    FP_EACH (source, derived->list) {
      Candidates listed = {0};
      FpShape path = {.step = FpStepRoot};
      listConditions(&source->shape, &path, &path, &listed);
      FP_EACH (candidate, listed) {
        bool wanted = (all || carriesOver(candidate)) &&
                      applyCondition(choice->guards, &source->shape, candidate);
        FP_EACH (known, kept)
          wanted &= !fpShapeImplies(&known->added, &candidate->added);
        if (!wanted) {
          releaseCandidate(candidate);
          continue;
        }
        FP_PUSH(kept, *candidate);
        if (candidate->test != FpTestAttribute)
          continue;
        memmove(kept.items + attributes + 1, kept.items + attributes,
                (kept.count - 1 - attributes) * sizeof *candidate);
        kept.items[attributes++] = *candidate;
      }
      FP_RELEASE(listed);
    }
    fpGuardsDestroy(derived);
  }
  return kept;
}

/// Counts the neighbours that were cured, and now loop or end otherwise. A
/// guard that lets the first laps through cures them too, but leaves a mess.
static size_t countLost(const FpNeighbourResults *before,
                        const FpNeighbourResults *now) {
  size_t lost = 0;
  for (size_t i = 0; i < before->count; ++i)
    lost += before->items[i].fate == FpNeighbourCured &&
            (now->items[i].fate != FpNeighbourCured ||
             now->items[i].run.outputHash != before->items[i].run.outputHash);
  return lost;
}

static void addOccasion(Adjuster *adjuster, size_t program) {
  fpTextAdd(adjuster->out, ", for the one with ");
  fpAddPrintableLines(adjuster->out,
                      adjuster->neighbourhood->programs.items[program].change);
}

static void noteNarrowing(Adjuster *adjuster, size_t program,
                          const FpShape *added) {
  FpText lines = {0};
  fpGuardPrint(&(FpGuard){.name = "", .pattern = "", .shape = *added}, &lines);
  fpTextTruncate(&lines, lines.length - 1);
  fpTextFormat(adjuster->out, "  narrowed to `%s`",
               strrchr(lines.data, '\n') + strlen("\n  "));
  addOccasion(adjuster, program);
  fpTextRelease(&lines);
}

/// Adds the condition that spares `program` and leaves the most loops cured. To
/// keep a neighbour compiling is worth any loss; to keep its output as it was
/// is worth as many loops as outputs are saved.
static void narrowFor(Adjuster *adjuster, size_t program) {
  bool broken = adjuster->results.items[program].fate == FpNeighbourBroken;
  Candidates candidates = listCandidates(adjuster->choice, broken);
  FpNeighbourResults probes = {0}, best = {0};
  FP_EACH (candidate, candidates)
    FP_PUSH(probes, (FpNeighbourResult){.guards = candidate->guards,
                                        .program = program});
  fpNeighbourhoodTest(adjuster->neighbourhood, &probes);

  Candidate *winner = NULL;
  size_t harmed = countHarmed(&adjuster->results), fewestLost = SIZE_MAX;
  for (size_t i = 0, tested = 0; i < candidates.count && i < probes.count &&
                                 tested < conditionLimit && fewestLost;
       ++i) {
    if (probes.items[i].fate != FpNeighbourUnchanged)
      continue;
    ++tested;
    FpNeighbourResults results = fpNeighbourhoodTestAll(
        adjuster->neighbourhood, candidates.items[i].guards);
    size_t lost = countLost(&adjuster->results, &results);
    size_t saved = harmed - FP_MIN(harmed, countHarmed(&results));
    bool wins = saved && lost < fewestLost && (broken || lost <= saved);
    fpNeighbourResultsRelease(wins ? &best : &results);
    if (wins) {
      best = results;
      winner = &candidates.items[i];
      fewestLost = lost;
    }
  }
  if (winner && adopt(adjuster, fpGuardsCopy(winner->guards), best, !broken))
    noteNarrowing(adjuster, program, &winner->added);
  fpNeighbourResultsRelease(&probes);
  FP_EACH (candidate, candidates)
    releaseCandidate(candidate);
  FP_RELEASE(candidates);
}

/// Whether `shape` still names all the ops and modes that `before` did.
static bool keepsOutline(const FpShape *shape, const FpShape *before) {
  FP_EACH (condition, before->conditions)
    if ((condition->test == FpTestName || condition->test == FpTestRoot ||
         condition->test == FpTestUsesItself ||
         fpConditionIsMode(before, condition)) &&
        !fpShapeImplies(shape, &(FpShape){.conditions = {condition, 1, 1}}))
      return false;
  FP_EACH (child, before->children) {
    const FpShape *twin = fpShapeFindChild(shape, child->step, child->index);
    if (!keepsOutline(twin ? twin : &(FpShape){0}, child))
      return false;
  }
  return true;
}

/// Drops from a guard the details in which `cut` differs. Returns if any went.
static bool widenTo(FpGuards *guards, const FpCutPoint *cut) {
  FpGuards *derived = fpLadderRung(cut, fpLadderGeneral(cut));
  bool widened = false;
  FP_EACH (other, derived->list)
    FP_EACH (guard, guards->list)
      if (fpEqual(guard->pattern, other->pattern) &&
          keepsOutline(&other->shape, &guard->shape) &&
          !fpShapeImplies(&other->shape, &guard->shape)) {
        fpShapeIntersect(&guard->shape, &other->shape);
        widened = true;
      }
  fpGuardsDestroy(derived);
  return widened;
}

/// Returns whether there was anything to try.
static bool widenFor(Adjuster *adjuster, size_t program) {
  FpGuards *guards = fpGuardsCopy(adjuster->choice->guards);
  bool widened = false;
  FP_EACH (finding, adjuster->results.items[program].run.report.findings)
    FP_EACH (cut, (*finding)->cutPoints)
      widened |= cut->guards.count && widenTo(guards, cut);
  FpNeighbourResults results = {0};
  if (widened)
    results = fpNeighbourhoodTestAll(adjuster->neighbourhood, guards);
  if (fpCountFate(&results, FpNeighbourCured) <=
          fpCountFate(&adjuster->results, FpNeighbourCured) ||
      countHarmed(&results) > countHarmed(&adjuster->results)) {
    fpNeighbourResultsRelease(&results);
    fpGuardsDestroy(guards);
  } else if (adopt(adjuster, guards, results, true)) {
    fpTextAdd(adjuster->out, "  widened");
    addOccasion(adjuster, program);
  }
  return widened;
}

void fpAdjustChoice(FpNeighbourhood *neighbourhood, FpCutSearch *search,
                    size_t index, FpChoice *choice, FpText *out) {
  Adjuster adjuster = {neighbourhood,
                       search,
                       index,
                       choice,
                       fpNeighbourhoodTestAll(neighbourhood, choice->guards),
                       out};
  size_t count = fpChoiceIsBuiltin(choice) ? 0 : adjuster.results.count;
  for (size_t i = 0, tried = 0;
       i < count && i < adjuster.results.count && tried < neighbourLimit; ++i)
    if (adjuster.results.items[i].fate == FpNeighbourLooping)
      tried += widenFor(&adjuster, i);
  const FpNeighbourFate gravestFirst[] = {FpNeighbourBroken,
                                          FpNeighbourChanged};
  for (size_t fate = 0; fate < FP_LENGTH(gravestFirst); ++fate)
    for (size_t i = 0, tried = 0; i < count && tried < neighbourLimit; ++i)
      if (adjuster.results.items[i].fate == gravestFirst[fate]) {
        narrowFor(&adjuster, i);
        ++tried;
      }
  fpRenderNeighbours(neighbourhood, &adjuster.results, out);
  fpNeighbourResultsRelease(&adjuster.results);
}
