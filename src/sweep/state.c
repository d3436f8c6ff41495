#include "sweep/state.h"

#include "support/clock.h"
#include "sweep/first_inputs.h"
#include "trial/interrupt.h"

static const FpField inputFields[] = {
    FP_FIELD(FpInputResult, input, fpUint64Schema),
    FP_FIELD(FpInputResult, end, fpUint32Schema),
    FP_FIELD(FpInputResult, cause, fpStringSchema),
    {0},
};
static const FpSchema inputType = FP_RECORD(FpInputResult, inputFields),
                      inputsType = FP_LIST(inputType);

static const FpField newsFields[] = {
    FP_FIELD(FpJobNews, sets, fpSetsSchema),
    FP_FIELD(FpJobNews, baseSets, fpSetsSchema),
    FP_FIELD(FpJobNews, store, fpStoreSchema),
    FP_FIELD(FpJobNews, inputs, inputsType),
    FP_FIELD(FpJobNews, corpusTaken, fpNumbersSchema),
    FP_FIELD(FpJobNews, runs, fpUint64Schema),
    FP_FIELD(FpJobNews, programs, fpUint64Schema),
    FP_FIELD(FpJobNews, subsets, fpUint64Schema),
    FP_FIELD(FpJobNews, compared, fpUint64Schema),
    FP_FIELD(FpJobNews, supply, fpUint32Schema),
    FP_FIELD(FpJobNews, verdict, fpUint32Schema),
    FP_FIELD(FpJobNews, confirmed, fpFindingPointerSchema),
    {0},
};
const FpSchema fpJobNewsSchema = FP_RECORD(FpJobNews, newsFields);

bool fpSweepIsSettled(const FpSweep *sweep) {
  return sweep->isSettled && *sweep->isSettled;
}

const char *fpWhyUnfinished(const FpSweep *sweep) {
  if (fpTrialsHalted(&sweep->trials))
    return "the sweep was cut short";
  return fpSweepIsSettled(sweep) ? "the sweep stopped at a new loop"
                                 : "the time was up";
}

bool fpSweepHalted(const FpSweep *sweep) {
  return fpTrialsHalted(&sweep->trials) || fpSweepIsSettled(sweep) ||
         (sweep->deadline && fpNow() >= sweep->deadline);
}

size_t fpSweepTake(FpSweep *sweep, FpJobNews *news) {
  FP_EACH (result, news->inputs) {
    FpInput *input = &sweep->inputs.items[result->input];
    if (result->end <= input->end)
      continue;
    input->end = result->end;
    fpFree(input->cause);
    input->cause = fpCopy(result->cause);
  }

  FP_EACH (number, news->corpusTaken)
    sweep->corpus.items[*number].isTaken = true;

  FpReport *report = &sweep->report;
  report->runs += news->runs;
  report->compared += news->compared;
  report->searched.subsets += news->subsets;
  report->generated.programs += news->programs;
  FP_EACH (set, news->sets.list)
    report->generated.valid += set->programs;
  return fpStoreMerge(&sweep->store, &news->store);
}

void fpForgetCut(FpFinding *finding) {
  fpRecordRelease(&fpAppliedCutSchema, &finding->cut);
  finding->accepted = finding->cutsFailed = finding->endsCompile = false;
}

void fpSweepAddExample(const FpSweep *sweep, FpStore *store, FpExample example,
                       bool ours) {
  fpForgetCut(example.finding);
  const FpInput *input =
      example.input ? &sweep->inputs.items[example.input - 1] : NULL;
  const char *text =
      input && !input->isBytecode ? input->text.data : example.text;
  if (text && !sweep->savesNothing && example.onBase != FpOnBaseSame &&
      !fpStoreFind(store, example.finding) &&
      !fpStoreFind(&sweep->store, example.finding))
    fpSaveFirstInput(sweep, example.finding, text);

  const char *label = example.isGenerated ? "<generated>" : "";
  if (input)
    label = input->label;
  else if (example.path)
    label = example.path;
  else if (example.finding->inputs.count)
    label = example.finding->inputs.items[example.finding->inputs.count - 1];
  fpStoreAdd(store, example, ours ? label : NULL);
}

char *fpSweepCheckId(const FpSweep *sweep, const FpInput *input) {
  const FpSweepOptions *options = sweep->options;
  char *files =
      fpFormat("%s\n%s", input->path, options->list ? options->list : "");
  char *id = fpCheckId(&options->watch, options->command, files);
  fpFree(files);
  return id;
}
