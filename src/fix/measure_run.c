// Turns a trial into what the search for guards ranks by.
#include "fix/runner.h"

#include "program/lexer.h"
#include "support/hash.h"

static uint64_t hashScope(int process, const char *path, size_t length) {
  return fpHashMix(XXH3_64bits(path, length), (uint64_t)process);
}

/// Whether `counted` has the symbol path, or a symbol around it.
static bool isCovered(const FpMap *counted, int process, const char *path) {
  size_t length = strlen(path);
  for (size_t end = 0; end <= length; ++end)
    if ((!end || end == length || fpStartsWith(path + end, "::")) &&
        fpMapFind(counted, hashScope(process, path, end)))
      return true;
  return false;
}

/// Each function of each process counts as the last driver run over it left it.
static uint64_t countOpsAfterDrivers(const FpWatchResult *result) {
  FpMap counted = {0};
  uint64_t ops = 0;
  for (size_t i = result->tallies.count; i--;) {
    const FpTally *tally = &result->tallies.items[i];
    const char *path = tally->function ? tally->function : "";
    if (!tally->opsLeft || isCovered(&counted, tally->process, path))
      continue;
    ops += tally->opsLeft;
    fpMapAt(&counted, hashScope(tally->process, path, strlen(path)));
  }
  fpMapRelease(&counted);
  return ops;
}

static void measureOutput(const FpTrial *trial, FpCutRun *run) {
  const FpText *output = &trial->output;
  const char *text = fpTextGet(output);
  bool binary = strlen(text) < output->length;
  run->opsLeft = binary ? 0 : fpCountPrintedOps(text);
  run->printedIr = run->opsLeft;
  if (!run->printedIr)
    run->opsLeft = countOpsAfterDrivers(&trial->watch);
  // Locations name the input, whose path differs from run to run.
  char *plain =
      binary || !trial->path ? NULL : fpReplaceAll(text, trial->path, "");
  run->outputHash =
      plain ? fpHashString(plain) : XXH3_64bits(text, output->length);
  run->outputHash >>= 1; // JSON's integers are signed.
  fpFree(plain);
}

void fpMeasureRun(FpFixRunner *runner, FpTrial *trial, FpCutRun *run) {
  FpWatchResult *watch = &trial->watch;
  run->status = (uint32_t)trial->status;
  run->signal = (uint32_t)trial->signal;
  run->timedOut = trial->end == FpTrialTimedOut;
  run->error = trial->status ? fpTrialExcerpt(trial, "<input>") : NULL;
  measureOutput(trial, run);
  FP_EACH (hit, watch->hits) {
    if (!fpEqual(hit->function, hit->finding->function))
      fpStringsAddOnce(&run->alsoLoopsIn, hit->function ? hit->function : "");
    FP_EACH (file, hit->files)
      fpStringsAddOnce(&runner->files, *file);
  }
  FpGuards *own = fpGuardsFromSources(&runner->trials.watch.guards);
  for (size_t i = fpGuardsCount(own); i < watch->guardUses.count; ++i)
    FP_PUSH(run->uses, watch->guardUses.items[i].declined);
  fpGuardsDestroy(own);
  FP_EACH (tally, watch->tallies)
    fpTallyAddToRun(tally, run);
  run->report = watch->report;
  watch->report = (FpReport){0};
}
