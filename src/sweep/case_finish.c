#include "sweep/case_finish.h"

#include "reduce/shrink.h"
#include "support/clock.h"
#include "sweep/case_confirm.h"
#include "sweep/save.h"
#include "sweep/smallest_set.h"

typedef struct Reduction {
  FpCompiler *compiler;
  const FpCase *known;
  FpLikeness least;
} Reduction;

static FpShrinkAnswer stillHappens(const char *text, void *user) {
  const Reduction *reduction = user;
  FpCompiler *compiler = reduction->compiler;
  const FpCase *known = reduction->known;
  FpInput input = fpInputWithText(&compiler->inputs.items[known->input], text);
  bool kept = fpCaseRecurs(compiler, known, &input,
                           (FpCompileOptions){.subset = &known->subset},
                           reduction->least);
  fpInputRelease(&input);
  return kept                         ? FpShrinkKept
         : fpCompilerHalted(compiler) ? FpShrinkStop
                                      : FpShrinkLost;
}

/// A smaller input with the finding; all zeros if none was found.
static FpInput reduce(Reduction *reduction) {
  FpCompiler *compiler = reduction->compiler;
  const FpCase *known = reduction->known;
  const FpInput *input = &compiler->inputs.items[known->input];
  FpInput reduced = {0};
  // A smaller input that passes a limit on steps may well end.
  if (!compiler->options->reduceTries || fpIsSlow(known->finding) ||
      known->finding->kind == FpKindOverBudget)
    return reduced;
  FpCompilerRun run;
  FpHit *hit =
      fpCaseRun(compiler, known, input,
                (FpCompileOptions){.subset = &known->subset, .capture = true},
                FpLikenessSimpler, &run);
  char *ir = !hit ? NULL : hit->ir ? hit->ir : run.trial.watch.ir;
  if (ir) {
    fpRemoveScript(ir);
    FpShrinkOptions options = {.touched = &hit->finding->touched,
                               .test = stillHappens,
                               .user = reduction,
                               .maxTries = compiler->options->reduceTries};
    FpShrinkResult result = {0};
    FpText error = {0};
    // A few ops are invalid without their locations.
    if (fpShrinkIr(ir, run.trial.path, &options, &result, &error) &&
        !result.text) {
      options.locations = true;
      fpShrinkIr(ir, run.trial.path, &options, &result, &error);
    }
    // With no op gone, the input is easier to read as it was written.
    if (result.text && result.progress.ops < result.progress.opsBefore)
      reduced = fpInputWithText(input, result.text);
    fpFree(result.text);
    fpTextRelease(&error);
  }
  fpCompileRelease(&run);
  return reduced;
}

/// Whether the reduced input has it with patience too.
static bool holdsOn(FpCompiler *compiler, const FpCase *known,
                    const FpInput *reduced, const FpSubset *subset,
                    FpLikeness least) {
  return fpCaseRecurs(compiler, known, reduced,
                      (FpCompileOptions){.subset = subset, .patient = true},
                      least);
}

/// The reader never sees the program that was first generated, so the finding
/// should describe the reduced one.
static void moveTo(FpSweep *sweep, FpCase *known, FpInput reduced) {
  FpCompilerRun run;
  FpHit *hit = fpCaseRun(&sweep->compiler, known, &reduced,
                         (FpCompileOptions){.subset = &known->subset},
                         FpLikenessSame, &run);
  if (hit)
    fpCaseAdopt(known, &reduced, &run, hit, false);
  fpCompileRelease(&run);
  known->input = fpSweepAddInput(sweep, reduced);
}

/// The whole set may have a latent loop after all, on the reduced input.
static void retryWhole(FpCompiler *compiler, FpCase *known, FpInput *reduced) {
  bool written = known->stage == FpStageTrial && compiler->options->programs;
  bool wasGenerated = reduced->generated;
  reduced->generated |= written;
  if (!holdsOn(compiler, known, reduced, NULL, FpLikenessSame)) {
    reduced->generated = wasGenerated;
  } else if (known->stage == FpStageTrial && !written) {
    fpStringsAdd(&known->finding->notes,
                 "the whole set does have it on the reduced input: add that "
                 "to the inputs, and it will fail the sweep");
  } else {
    known->stage = reduced->generated ? FpStageGenerated : FpStageWhole;
    fpSubsetRelease(&known->subset);
  }
}

/// The test takes the smallest set if that will do. Declining is only a way to
/// search, though, so what needs none is saved without.
static void saveWhole(FpCompiler *compiler, FpCase *known,
                      const FpInput *input) {
  const FpStrings *names = &known->finding->smallestSet;
  FpSubset subset = fpSubsetOfNames(&compiler->sets, names, NULL);
  if (compiler->mode == FpDeliverByDecline || !names->count ||
      !fpCaseRecurs(compiler, known, input,
                    (FpCompileOptions){.subset = &subset}, FpLikenessSimpler))
    fpSubsetRelease(&subset);
  fpSaveFinding(compiler, known, input, &subset);
  fpSubsetRelease(&subset);
}

void fpCaseFinish(FpSweep *sweep, FpCase *known, double seconds) {
  FpCompiler *compiler = &sweep->compiler;
  double deadline = compiler->deadline;
  bool confirmed = known->state != FpCaseMet;
  const FpAcceptedIds *baseline =
      &compiler->options->outputs->baseline.entries.accepted;
  bool accepted = fpFindingIsAccepted(known->finding, baseline);
  Reduction reduction = {compiler, known,
                         fpCaseIsWhole(known) ? FpLikenessSame
                                              : FpLikenessSimpler};
  FpInput reduced = {0};
  // An accepted loop needs no files, but the whole set may yet have it.
  if (confirmed && (!accepted || known->stage == FpStagePastWhole)) {
    compiler->deadline = seconds ? fpNow() + seconds : deadline;
    reduced = reduce(&reduction);
    compiler->deadline = deadline;
  }
  if (reduced.text &&
      !holdsOn(compiler, known, &reduced, &known->subset, reduction.least))
    fpInputRelease(&reduced);
  if (reduced.text && !fpCaseIsWhole(known))
    retryWhole(compiler, known, &reduced);
  if (reduced.text && reduced.generated) {
    moveTo(sweep, known, reduced);
    reduced = (FpInput){0};
  }
  // If it needs our cuts even then, no set of the user's patterns has it.
  bool cut = fpSubsetHasCuts(&known->subset);
  if (cut && (known->state == FpCaseNarrowed || !known->finding->generated)) {
    known->state = FpCaseDropped;
    fpInputRelease(&reduced);
    return;
  }
  if (cut)
    fpStringsAdd(&known->finding->notes,
                 "it was met while other loops were cut, and there was no time "
                 "to see if it needs that");
  else if (known->state == FpCaseNarrowed && !fpCaseIsWhole(known) &&
           !fpIsSlow(known->finding))
    fpCaseFindHiders(sweep, known);
  if (confirmed)
    known->state = FpCaseSaved;
  fpCaseClassify(sweep, known);
  accepted = fpFindingIsAccepted(known->finding, baseline);
  const FpInput *input =
      reduced.text ? &reduced : &compiler->inputs.items[known->input];
  if (!accepted && fpCaseIsWhole(known))
    saveWhole(compiler, known, input);
  else if (!accepted)
    fpSaveFinding(compiler, known, input, &known->subset);
  fpInputRelease(&reduced);
}
