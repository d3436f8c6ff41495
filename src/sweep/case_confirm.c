#include "sweep/case_confirm.h"

FpCase fpCaseFromOccurrence(const FpSweep *sweep, size_t entry, size_t index) {
  const FpOccurrence *occurrence =
      &sweep->hitList.entries.items[entry].occurrences.items[index];
  FpCase known = {.entry = entry,
                  .stage = occurrence->stage,
                  .rank = occurrence->rank,
                  .steps = fpKindIsLoop(occurrence->finding->kind)
                               ? occurrence->finding->steps
                               : 0,
                  .finding = fpFindingCopy(occurrence->finding),
                  .input = occurrence->input,
                  .subset = fpSubsetCopy(&occurrence->subset)};
  fpCaseClassify(sweep, &known);
  return known;
}

/// A program may also have its self-use from the user's input. The lap tells.
static bool lapUsesOwnResult(const FpFinding *finding) {
  FP_EACH (step, finding->lap)
    if (step->usesItself)
      return true;
  return false;
}

void fpCaseClassify(const FpSweep *sweep, FpCase *known) {
  const FpInput *input = &sweep->compiler.inputs.items[known->input];
  FpFinding *finding = known->finding;
  finding->latent = !fpCaseIsWhole(known);
  finding->generated = input->generated;
  finding->selfUse = input->generated && fpKindIsLoop(finding->kind) &&
                     (input->selfUse || lapUsesOwnResult(finding));
  finding->rank = known->rank;
}

/// Runs the case as `run` would.
static bool happens(FpCompiler *compiler, FpCase *known, const FpSubset *subset,
                    FpLikeness least) {
  const FpInput *input = &compiler->inputs.items[known->input];
  FpCompilerRun run;
  FpHit *hit = fpCaseRun(compiler, known, input,
                         (FpCompileOptions){.subset = subset, .patient = true},
                         least, &run);
  // A limit that comes before the patience is over leaves the verdict standing.
  bool stands =
      !hit && fpKindIsLoop(known->finding->kind) &&
      run.trial.end == FpTrialTimedOut &&
      fpCaseRecurs(compiler, known, input, (FpCompileOptions){.subset = subset},
                   FpLikenessSame);
  // Left to run, the user's own input may come to something else.
  FP_EACH (other, run.trial.watch.hits)
    if (!hit && !stands && known->stage == FpStageWhole &&
        other->finding->kind != FpKindIterationLimit)
      hit = other;
  if (hit) {
    fpCaseAdopt(known, input, &run, hit, true);
    fpListFired(compiler, &run, &known->fired);
  }
  fpCompileRelease(&run);
  return hit || stands;
}

static FpCaseState confirmOccurrence(FpCompiler *compiler, FpCase *known) {
  const FpInput *input = &compiler->inputs.items[known->input];
  // The cuts may have made no difference to this program.
  if (input->generated && fpSubsetHasCuts(&known->subset) &&
      happens(compiler, known, NULL, FpLikenessSimpler)) {
    fpSubsetRelease(&known->subset);
    return FpCaseConfirmed;
  }
  // If a hasty verdict stopped the driver, a real loop may come after it.
  FpKind kind = known->finding->kind;
  bool hasty = fpCaseIsWhole(known) && fpKindIsLoop(kind);
  if (happens(compiler, known, &known->subset,
              hasty ? FpLikenessOtherLoop : FpLikenessSimpler))
    return FpCaseConfirmed;
  // The search's own step limit is no limit of the user's, and a file of many
  // inputs may just be slow.
  bool ends = input->generated || kind == FpKindOverBudget ||
              kind == FpKindTimeout ||
              (fpKindIsLoop(kind) &&
               fpCaseRecurs(compiler, known, input,
                            (FpCompileOptions){.subset = &known->subset},
                            FpLikenessSimpler));
  return fpCompilerHalted(compiler) ? FpCaseMet
         : ends                     ? FpCaseDropped
                                    : FpCaseOnlyShared;
}

void fpCaseConfirm(FpSweep *sweep, FpCase *known) {
  size_t entry = known->entry;
  size_t count = sweep->hitList.entries.items[entry].occurrences.count;
  for (size_t i = 0; i < count && !fpCompilerHalted(&sweep->compiler); ++i) {
    FpCase other = fpCaseFromOccurrence(sweep, entry, i);
    other.state = confirmOccurrence(&sweep->compiler, &other);
    bool confirmed = other.state == FpCaseConfirmed;
    bool best = confirmed &&
                (fpCaseIsWhole(&other) || other.stage == FpStagePastWhole ||
                 other.stage == FpStageTrial);
    if (!i || (confirmed && known->state != FpCaseConfirmed) ||
        (best && fpCaseIsWhole(&other))) {
      FpCase old = *known;
      *known = other;
      other = old;
    }
    fpRecordRelease(&fpCaseSchema, &other);
    if (best)
      break;
  }
  fpCaseClassify(sweep, known);
}
