// Turns events into a trace, lets search.c look for a loop in it, and puts the
// finding together at the end.
#include "detect/detector.h"

#include "detect/ending.h"
#include "detect/search.h"

#include <inttypes.h>

/// A cap this high was meant as none, and would not be reached in a day.
#define UNREACHABLE_CAP (INT64_C(1) << 36)
/// Without outer iterations, "still firing" means within this many events.
enum { RecentEvents = 64 };
/// Every function of a module may earn a warning, so none may read all others.
enum { MaxSiblingsForWarning = 256 };
enum { MaxBusiest = 8, MaxMade = 32 };

struct FpDetector {
  // Of the op being visited, which a step may erase.
  MlirOperation op;
  MlirIdentifier root;
  MlirLocation location;
  bool heard; ///< The listener spoke since the visit or the last attempt.
  size_t madeCount;

  uint64_t steps, iterations, iterationStartedAt;
  uint64_t wakeAt; ///< Visits before this length of the trace are routine.
  FpDetectorOptions options;
  FpTrace trace;
  FpSearch search;
  FpEnding ending;
  char *limit;
  FpFinding *verdict;
  MlirIdentifier made[MaxMade];
};

static int64_t effectiveCap(int64_t cap) {
  return cap < 0 || cap >= UNREACHABLE_CAP ? FP_NO_CAP : cap;
}

FpDetector *fpDetectorCreate(const FpDetectorOptions *options) {
  FpDetector *detector = FP_NEW(FpDetector);
  detector->options = *options;
  detector->options.maxIterations = effectiveCap(options->maxIterations);
  detector->options.maxRewrites = effectiveCap(options->maxRewrites);
  detector->trace.options = &detector->options;
  fpSearchStart(&detector->search, &detector->trace);
  return detector;
}

void fpDetectorDestroy(FpDetector *detector) {
  if (!detector)
    return;
  fpSearchRelease(&detector->search);
  fpEndingRelease(&detector->ending);
  fpTraceRelease(&detector->trace);
  fpFindingDestroy(detector->verdict);
  fpFree(detector->limit);
  fpFree(detector);
}

static void record(FpDetector *detector, const void *pattern, MlirOperation op,
                   bool failed) {
  const char *root = op.ptr ? mlirIdentifierStr(detector->root).data : NULL;
  FpMove *move = fpTraceAdd(&detector->trace, pattern, root, failed);
  move->location = detector->location;
  move->silent = !detector->heard;
  if (failed) {
    move->made.count = 0;
    for (size_t i = 0; i < detector->madeCount; ++i)
      FP_PUSH(move->made, mlirIdentifierStr(detector->made[i]).data);
  }
  detector->heard = false;
  detector->madeCount = 0;
  if (detector->search.phase != FpPhaseIdle) {
    fpSearchEvent(&detector->search, op);
    detector->wakeAt = 0;
  }
}

static void lookAtEnding(FpDetector *detector) {
  const FpDoors *doors = detector->options.doors;
  FpScope scope = fpScopeFind(doors, detector->options.region);
  if (scope.region.ptr)
    fpEndingLook(&detector->ending, doors,
                 fpScopeTrim(doors, scope, MaxSiblingsForWarning));
}

void fpDetectorIteration(FpDetector *detector) {
  if (detector->verdict || !detector->iterations++)
    return;
  record(detector, NULL, (MlirOperation){NULL}, false);
  detector->iterationStartedAt = detector->trace.length;
  if (fpEndingIsNear(detector->iterations, detector->options.maxIterations))
    lookAtEnding(detector);
}

static void describeWork(FpDetector *detector, FpFinding *finding) {
  FpTrace *trace = &detector->trace;
  FpMove *busiest = NULL;
  FP_EACH (move, trace->moves) {
    if (!move->root)
      continue;
    fpCountsAdd(&finding->busiest, fpTraceName(trace, move),
                (int64_t)move->count);
    if (!busiest || move->count > busiest->count)
      busiest = move;
  }
  fpCountsSort(&finding->busiest);
  while (finding->busiest.count > MaxBusiest)
    fpFree(finding->busiest.items[--finding->busiest.count].name);
  if (busiest && !finding->touched.count)
    fpReadPlaces(detector->options.doors, busiest->location, 1,
                 &finding->touched);
}

static FpFinding *overBudget(FpDetector *detector) {
  FpTrace *trace = &detector->trace;
  FpFinding *finding = fpFindingCreate(FpKindOverBudget);
  finding->limit = fpCopy(detector->limit);
  describeWork(detector, finding);
  // The busiest that were still at work in the second half of the run.
  FP_EACH (entry, finding->busiest)
    FP_EACH (move, trace->moves)
      if (move->root && 2 * move->lastEvent > trace->length &&
          fpEqual(fpTraceName(trace, move), entry->name))
        fpStringsAddOnce(&finding->patterns, entry->name);
  return finding;
}

/// Adds what every finding has. `op` is any live op of the run, or null.
static void complete(FpDetector *detector, FpFinding *finding,
                     MlirOperation op) {
  const FpDoors *doors = detector->options.doors;
  FpScope scope = fpRunScope(&detector->options, op);
  if (finding->kind == FpKindIterationLimit && !detector->search.samples.count)
    scope = fpScopeTrim(doors, scope, MaxSiblingsForWarning);
  finding->steps = detector->steps;
  FP_EACH (sample, detector->search.samples)
    if (sample->step < detector->steps)
      FP_PUSH(finding->samples, *sample);
  FpSample size = {.step = detector->steps};
  if (scope.region.ptr && fpScopeMeasure(doors, &scope, UINT64_MAX, &size))
    FP_PUSH(finding->samples, size);
  if (!finding->function)
    finding->function = op.ptr ? fpSymbolPath(doors, op) : NULL;
  if (!finding->function)
    finding->function = fpSymbolPath(doors, scope.owner);
  fpFindingAddPlace(doors,
                    scope.owner.ptr ? mlirOperationGetLocation(scope.owner)
                                    : (MlirLocation){NULL},
                    finding);
}

__attribute__((noinline)) static bool visitSlowly(FpDetector *detector,
                                                  MlirOperation op) {
  if (detector->verdict)
    return true;
  FpSearch *search = &detector->search;
  uint64_t maxSteps = detector->options.maxSteps;
  bool spent = maxSteps && detector->steps > maxSteps;
  if (spent && !detector->limit)
    detector->limit = fpFormat("the limit of %" PRIu64 " steps", maxSteps);
  if (!spent && detector->trace.length >= search->wakeAt)
    detector->verdict = fpSearchVisit(search, op, detector->steps);
  if (!detector->verdict && detector->limit && (spent || !search->urgent))
    detector->verdict = overBudget(detector);
  if (detector->verdict)
    complete(detector, detector->verdict, op);
  detector->wakeAt = detector->verdict || detector->limit ? 0 : search->wakeAt;
  // There are at least as many events as steps, so this is never too late.
  if (maxSteps && !spent && maxSteps - detector->steps < UINT32_MAX)
    detector->wakeAt =
        FP_MIN(detector->wakeAt,
               detector->trace.length + maxSteps - detector->steps + 1);
  return detector->verdict != NULL;
}

bool fpDetectorVisit(FpDetector *detector, MlirOperation op) {
  ++detector->search.visits;
  detector->op = op;
  detector->root = mlirOperationGetName(op);
  detector->location = mlirOperationGetLocation(op);
  detector->heard = false;
  detector->madeCount = 0;
  return detector->trace.length >= detector->wakeAt &&
         visitSlowly(detector, op);
}

void fpDetectorSucceeded(FpDetector *detector, const void *pattern) {
  if (detector->verdict)
    return;
  ++detector->steps;
  record(detector, pattern, detector->op, false);
}

void fpDetectorFailed(FpDetector *detector, const void *pattern) {
  if (detector->heard && !detector->verdict)
    record(detector, pattern, detector->op, true);
}

void fpDetectorInserted(FpDetector *detector, MlirOperation op) {
  detector->heard = true;
  ++detector->search.insertions;
  if (detector->madeCount < MaxMade)
    detector->made[detector->madeCount++] = mlirOperationGetName(op);
  if (detector->search.phase != FpPhaseIdle)
    fpSearchInserted(&detector->search, op);
}

void fpDetectorErased(FpDetector *detector) { detector->heard = true; }

void fpDetectorChanged(FpDetector *detector) { detector->heard = true; }

bool fpDetectorHeard(const FpDetector *detector) { return detector->heard; }

void fpDetectorLimit(FpDetector *detector, const char *limit) {
  detector->wakeAt = 0;
  if (detector->limit) {
    detector->search.urgent = false;
    return;
  }
  detector->limit = fpCopy(limit);
  fpSearchHurry(&detector->search);
}

uint64_t fpDetectorSteps(const FpDetector *detector) { return detector->steps; }

static char *describeCap(const FpDetectorOptions *options, bool iterations) {
  int64_t cap = iterations ? options->maxIterations : options->maxRewrites;
  return fpFormat("its cap of %" PRId64 " %s%s", cap,
                  iterations ? "iteration" : "rewrite", cap == 1 ? "" : "s");
}

/// The warning for a run that gave up at a cap, or that only a cap could end.
static FpFinding *iterationLimit(FpDetector *detector, bool converged) {
  const FpDetectorOptions *options = &detector->options;
  FpFinding *finding = detector->search.capped;
  bool byIterations = !converged && options->region.ptr;
  if (!finding && (converged || (byIterations ? options->maxIterations
                                              : options->maxRewrites) < 0))
    return NULL;
  detector->search.capped = NULL;
  if (finding) {
    finding->kind = FpKindIterationLimit;
    finding->direction = FpDirectionRound;
    byIterations = options->maxRewrites == FP_NO_CAP;
  } else {
    finding = fpFindingCreate(FpKindIterationLimit);
    uint64_t length = detector->trace.length;
    if (detector->ending.seen.count)
      lookAtEnding(detector);
    fpEndingDescribe(&detector->ending, &detector->trace,
                     byIterations ? detector->iterationStartedAt
                                  : length - FP_MIN(length, RecentEvents),
                     finding);
    describeWork(detector, finding);
  }
  finding->limit = describeCap(options, byIterations);
  return finding;
}

FpFinding *fpDetectorFinish(FpDetector *detector, bool converged) {
  FpFinding *finding = detector->verdict;
  detector->verdict = NULL;
  if (finding)
    return finding;
  finding = iterationLimit(detector, converged);
  if (finding)
    complete(detector, finding, (MlirOperation){NULL});
  return finding;
}
