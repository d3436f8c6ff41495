#include "sweep/sweep_state.h"

#include "protocol/options.h"

bool fpSweepOwns(const FpSweep *sweep, uint64_t number) {
  const FpSweepOptions *options = sweep->compiler.options;
  return number % options->shardCount == options->shard;
}

size_t fpSweepAddInput(FpSweep *sweep, FpInput input) {
  FP_PUSH(sweep->compiler.inputs, input);
  FP_PUSH(sweep->facts.inputs, (FpKnownInput){0});
  return sweep->compiler.inputs.count - 1;
}

char *fpSweepCheckId(const FpSweep *sweep, size_t input) {
  const FpSweepOptions *options = sweep->compiler.options;
  char *files = fpFormat("%s\n%s", sweep->compiler.inputs.items[input].path,
                         options->list ? options->list : "");
  char *id = fpCheckId(&options->watch, options->command, files);
  fpFree(files);
  return id;
}

static void recordHit(FpSweep *sweep, const FpInput *input,
                      FpOccurrence occurrence, uint64_t sequence, bool ours) {
  const char *label = input->generated ? FP_GENERATED_LABEL : input->label;
  // Under --time shards drift apart, so none can count on another.
  ours |= sweep->compiler.options->seconds != 0;
  FpHitListEntry *entry =
      fpHitListCount(&sweep->hitList, occurrence.finding, ours ? label : NULL);
  if (input->selfUse && occurrence.stage == FpStageGenerated)
    occurrence.stage = FpStageSelfUse;
  // The user's inputs are numbered smallest first.
  occurrence.rank = fpOccurrenceRank(
      occurrence.stage, input->generated ? input->size : occurrence.input,
      sequence);
  if (!fpEntryWants(entry, occurrence.rank))
    return;
  if (input->generated)
    occurrence.input =
        fpSweepAddInput(sweep, fpInputWithText(input, input->text));
  occurrence.finding = fpFindingCopy(occurrence.finding);
  occurrence.subset = fpSubsetCopy(&occurrence.subset);
  fpEntryAdd(entry, occurrence);
}

void fpSweepRecord(FpSweep *sweep, const FpInputs *inputs,
                   const FpSubsetResult *outcome, FpStage stage,
                   uint64_t sequence, bool ours) {
  sweep->report.runs += ours ? outcome->runs : 0;
  fpCoverageAdd(&sweep->coverage, outcome, inputs == &sweep->compiler.inputs);
  FP_EACH (hit, outcome->hits)
    recordHit(sweep, &inputs->items[hit->input],
              (FpOccurrence){.finding = hit->finding,
                             .subset = outcome->subset,
                             .input = hit->input,
                             .stage = stage},
              sequence, ours);
}

void fpSweepRelease(FpSweep *sweep) {
  fpTrialsRelease(&sweep->compiler.trials);
  fpInputsRelease(&sweep->compiler.inputs);
  fpStringsRelease(&sweep->compiler.sets);
  fpFactsRelease(&sweep->facts);
  fpHitListRelease(&sweep->hitList);
  fpCoverageRelease(&sweep->coverage);
  fpReportRelease(&sweep->report);
}
