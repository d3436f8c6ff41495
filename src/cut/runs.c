#include "cut/runs.h"

#include "support/hash.h"

static const FpField declinesFields[] = {
    FP_FIELD(FpCutDeclines, patterns, fpStringsSchema),
    FP_FIELD(FpCutDeclines, function, fpStringSchema),
    FP_FIELD(FpCutDeclines, places, fpPlacesSchema),
    {0},
};
static const FpSchema declinesType = FP_RECORD(FpCutDeclines, declinesFields);
static const FpSchema declinesListType = FP_LIST(declinesType);
static const FpField runFields[] = {
    FP_FIELD(FpCutRun, report, fpReportSchema),
    FP_FIELD(FpCutRun, alsoLoopsIn, fpStringsSchema),
    FP_FIELD(FpCutRun, status, fpUint32Schema),
    FP_FIELD(FpCutRun, signal, fpUint32Schema),
    FP_FIELD(FpCutRun, timedOut, fpFlagSchema),
    FP_FIELD(FpCutRun, error, fpStringSchema),
    FP_FIELD(FpCutRun, opsLeft, fpUint64Schema),
    FP_FIELD(FpCutRun, printedIr, fpFlagSchema),
    FP_FIELD(FpCutRun, outputHash, fpUint64Schema),
    FP_FIELD(FpCutRun, fired, fpCountsSchema),
    FP_FIELD(FpCutRun, uses, fpNumbersSchema),
    FP_FIELD(FpCutRun, declines, declinesListType),
    {0},
};
const FpSchema fpCutRunSchema = FP_RECORD(FpCutRun, runFields);

void fpCutRunRelease(FpCutRun *run) { fpRecordRelease(&fpCutRunSchema, run); }

FpFinding *fpCutRunFind(const FpCutRun *run, const FpFinding *loop) {
  FP_EACH (finding, run->report.findings)
    if (fpSameId(*finding, loop))
      return *finding;
  return NULL;
}

const FpFinding *fpCutRunCrashOrLimit(const FpCutRun *run) {
  FP_EACH (finding, run->report.findings)
    if ((*finding)->kind == FpKindCrash || fpKindIsLimit((*finding)->kind))
      return *finding;
  return NULL;
}

void fpCutRunsRelease(FpCutRuns *runs) {
  FP_EACH (request, runs->requests) {
    fpFree((char *)request->guards);
    fpFree((char *)request->leftOut);
  }
  FP_EACH (run, runs->results) {
    fpCutRunRelease(*run);
    fpFree(*run);
  }
  FP_RELEASE(runs->requests);
  FP_RELEASE(runs->results);
  fpMapRelease(&runs->places);
  fpMapRelease(&runs->functions);
  fpMapRelease(&runs->unplaced);
}

bool fpCutRunsIsLoop(const FpCutRuns *runs, const FpFinding *finding) {
  return fpKindIsLoop(finding->kind) || finding->failsPass ||
         (runs->strict && finding->kind == FpKindIterationLimit);
}

uint64_t fpCutPlaceKey(const char *function, const FpPlace *place) {
  const char *name = place ? place->file : function;
  return fpHashMix(fpHashString(name ? name : ""),
                   place ? (uint64_t)place->line << 32 | place->column : 0);
}

bool fpCutRunsLoopAt(const FpCutRuns *runs, const char *function,
                     const FpPlace *place) {
  uint64_t whole = fpCutPlaceKey(function, NULL);
  return place ? fpMapFind(&runs->places, fpCutPlaceKey(function, place)) ||
                     fpMapFind(&runs->unplaced, whole)
               : fpMapFind(&runs->functions, whole) != NULL;
}

static void noteLoops(FpCutRuns *runs, const FpCutRun *run) {
  FP_EACH (finding, run->report.findings) {
    const FpFinding *loop = *finding;
    if (!fpCutRunsIsLoop(runs, loop))
      continue;
    fpMapAt(&runs->functions, fpCutPlaceKey(loop->function, NULL));
    fpMapAt(&runs->places, fpCutPlaceKey(NULL, &loop->place));
    FP_EACH (place, loop->touched)
      fpMapAt(&runs->places, fpCutPlaceKey(NULL, place));
  }
  FP_EACH (function, run->alsoLoopsIn) {
    fpMapAt(&runs->functions, fpCutPlaceKey(*function, NULL));
    fpMapAt(&runs->unplaced, fpCutPlaceKey(*function, NULL));
  }
}

/// Whether the run at `index` is, or will be, the answer to `wanted`. Patience
/// and the limit on steps make no difference to a run that was never stopped.
static bool answers(const FpCutRuns *runs, size_t index, FpCutRequest wanted) {
  const FpCutRequest *made = &runs->requests.items[index];
  if (!fpEqual(made->guards, wanted.guards) ||
      !fpEqual(made->leftOut, wanted.leftOut))
    return false;
  if (made->patient >= wanted.patient &&
      (!made->maxSteps || made->maxSteps == wanted.maxSteps))
    return true;
  if (index >= runs->results.count)
    return false;
  FP_EACH (finding, runs->results.items[index]->report.findings)
    if ((*finding)->kind == FpKindOverBudget ||
        (wanted.patient && fpKindIsLoop((*finding)->kind)))
      return false;
  return true;
}

const FpCutRun *fpCutRunsAsk(FpCutRuns *runs, FpCutRequest request) {
  for (size_t i = 0; i < runs->requests.count; ++i)
    if (answers(runs, i, request))
      return i < runs->results.count ? runs->results.items[i] : NULL;
  request.guards = fpCopy(request.guards);
  request.leftOut = fpCopy(request.leftOut);
  FP_PUSH(runs->requests, request);
  return NULL;
}

static void keepResult(FpCutRuns *runs, FpCutRun result) {
  FpCutRun *kept = FP_NEW(FpCutRun);
  *kept = result;
  noteLoops(runs, kept);
  FP_PUSH(runs->results, kept);
}

void fpCutRunsTell(FpCutRuns *runs, FpCutRequest request, FpCutRun result) {
  fpCutRunsAsk(runs, request);
  keepResult(runs, result);
}

bool fpCutRunsMake(FpCutRuns *runs) {
  size_t first = runs->results.count, count = runs->requests.count - first;
  if (runs->halted || !count)
    return false;
  FpCutRun *results = fpAllocate(count, sizeof *results);
  runs->halted =
      !runs->runner(runs->requests.items + first, results, count, runs->user);
  for (size_t i = 0; i < count; ++i)
    if (runs->halted)
      fpCutRunRelease(&results[i]);
    else
      keepResult(runs, results[i]);
  fpFree(results);
  return !runs->halted;
}

const FpCutRun *fpCutRunsGet(FpCutRuns *runs, FpCutRequest request) {
  const FpCutRun *run = fpCutRunsAsk(runs, request);
  return run || !fpCutRunsMake(runs) ? run : fpCutRunsAsk(runs, request);
}
