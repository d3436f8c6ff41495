// Turns events into a trace, lets loop_search.c look for a loop in it, and puts
// the finding together at the end.
#include "detect/detector.h"

#include "detect/last_iterations.h"
#include "detect/loop_search.h"

#include <inttypes.h>

/// A cap this high was meant as none, and would not be reached in a day.
#define UNREACHABLE_CAP (INT64_C(1) << 36)
/// Without outer iterations, "still firing" means within this many events.
enum { RecentEvents = 64 };
enum { MaxBusiest = 8, MaxMade = 32 };

struct FpDetector {
  // Of the op being visited, which a step may erase.
  MlirOperation op;
  MlirIdentifier root;
  MlirLocation location;
  bool heard; ///< The listener spoke since the visit or the last attempt.
  size_t madeCount;

  uint64_t steps, iterations, iterationStartedAt;
  uint64_t resumedAt; ///< Steps before then do not count against the limit.
  uint64_t wakeAt;    ///< Visits before this length of the trace are routine.
  FpDetectorOptions options;
  FpTrace trace;
  FpLoopSearch search;
  FpLastIterations *lastIterations; ///< Null until one is near the cap.
  FpLimit limit;
  bool accountWanted;
  /// For the limit or the account: how far the last search has come.
  enum { LastSearch, LastLap, LastDone } last;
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
  fpLoopSearchStart(&detector->search, &detector->trace);
  return detector;
}

void fpDetectorDestroy(FpDetector *detector) {
  if (!detector)
    return;
  fpLoopSearchRelease(&detector->search);
  fpLastIterationsDestroy(detector->lastIterations);
  fpTraceRelease(&detector->trace);
  fpFindingDestroy(detector->verdict);
  fpFree(detector);
}

static void record(FpDetector *detector, const void *pattern, MlirOperation op,
                   bool failed) {
  const char *root = op.ptr ? mlirIdentifierStr(detector->root).data : NULL;
  FpEvent *event = fpTraceAdd(&detector->trace, pattern, root, failed);
  event->location = detector->location;
  event->silent = !detector->heard;
  if (failed) {
    event->made.count = 0;
    for (size_t i = 0; i < detector->madeCount; ++i)
      FP_PUSH(event->made, mlirIdentifierStr(detector->made[i]).data);
  }
  detector->heard = false;
  detector->madeCount = 0;
  if (detector->search.phase != FpPhaseIdle) {
    fpLoopSearchEvent(&detector->search, op);
    if (detector->search.phase != FpPhaseWait)
      detector->wakeAt = 0;
  }
}

static void lookAtIteration(FpDetector *detector) {
  const FpIrGetters *getters = detector->options.getters;
  FpScope scope = fpScopeFind(getters, detector->options.region);
  if (!scope.region.ptr)
    return;
  if (!detector->lastIterations)
    detector->lastIterations = FP_NEW(FpLastIterations);
  fpLastIterationsLook(detector->lastIterations, getters,
                       fpScopeTrim(getters, scope));
  fpLoopSearchRecordAtCap(&detector->search, fpScopeTrim(getters, scope),
                          detector->steps);
  detector->wakeAt = 0;
}

void fpDetectorIteration(FpDetector *detector) {
  if (detector->verdict || !detector->iterations++)
    return;
  record(detector, NULL, (MlirOperation){NULL}, false);
  detector->iterationStartedAt = detector->trace.length;
  if (fpLastIterationsIsNear(detector->iterations,
                             detector->options.maxIterations))
    lookAtIteration(detector);
}

static void describeWork(FpDetector *detector, FpFinding *finding) {
  FpTrace *trace = &detector->trace;
  FpEvent *busiest = NULL;
  FP_EACH (event, trace->distinct) {
    if (!event->root)
      continue;
    fpCountsAdd(&finding->busiest, fpTraceName(trace, event),
                (int64_t)event->count);
    if (!busiest || event->count > busiest->count)
      busiest = event;
  }
  fpCountsKeepTop(&finding->busiest, MaxBusiest);
  if (busiest && !finding->touched.count)
    fpReadPlaces(detector->options.getters, busiest->location, 1,
                 &finding->touched);
}

static FpFinding *overBudget(FpDetector *detector) {
  FpTrace *trace = &detector->trace;
  FpFinding *finding = fpFindingCreate(FpKindOverBudget);
  if (fpPatienceIsEndless(&detector->search.patience))
    FP_PUSH(finding->notes,
            fpFormat("It looks like the loop %s, which the baseline says will "
                     "end. It had not ended by this limit.",
                     fpFindingId(detector->search.suspect).text));
  fpFindingSetLimit(finding, detector->limit);
  describeWork(detector, finding);
  fpLoopSearchTakeLap(&detector->search, finding);
  // The busiest that were still at work in the second half of the run.
  FP_EACH (entry, finding->busiest)
    FP_EACH (event, trace->distinct)
      if (event->root && 2 * event->lastEvent > trace->length &&
          fpEqual(fpTraceName(trace, event), entry->name))
        fpStringsAddOnce(&finding->patterns, entry->name);
  if (!finding->patterns.count && finding->busiest.count)
    fpStringsAdd(&finding->patterns, finding->busiest.items[0].name);
  return finding;
}

/// Adds what every finding has. `op` is any live op of the run, or null.
static void complete(FpDetector *detector, FpFinding *finding,
                     MlirOperation op) {
  const FpIrGetters *getters = detector->options.getters;
  FpScope scope = fpRunScope(&detector->options, op);
  // Every function of a module may have a finding, so none may read all others.
  if (detector->search.alone || (finding->kind == FpKindIterationLimit &&
                                 !detector->search.samples.count))
    scope = fpScopeTrim(getters, scope);
  finding->steps = detector->steps;
  FP_EACH (sample, detector->search.samples)
    if (sample->step < detector->steps)
      FP_PUSH(finding->samples, *sample);
  FpIrSize size = {.step = detector->steps};
  if (scope.region.ptr && fpScopeMeasure(getters, &scope, UINT64_MAX, &size))
    FP_PUSH(finding->samples, size);
  if (!finding->function)
    finding->function = op.ptr ? fpSymbolPath(getters, op) : NULL;
  if (!finding->function)
    finding->function = fpSymbolPath(getters, scope.owner);
  fpFindingAddPlace(getters,
                    scope.owner.ptr ? mlirOperationGetLocation(scope.owner)
                                    : (MlirLocation){NULL},
                    finding);
}

/// Before a limit or an account comes a search for a proof, and if that fails,
/// one lap is recorded. Returns whether both are over.
static bool advanceLastSearch(FpDetector *detector) {
  FpLoopSearch *search = &detector->search;
  if (detector->last == LastSearch && !search->urgent) {
    detector->last = LastLap;
    fpLoopSearchRecordLap(search);
  }
  return detector->last == LastDone || !search->urgent;
}

static void tellAccount(FpDetector *detector, MlirOperation op) {
  FpFinding *account = overBudget(detector);
  complete(detector, account, op);
  detector->options.tell(detector->options.user, FpNewsAccount, account);
  fpFindingDestroy(account);
  detector->accountWanted = false;
}

__attribute__((noinline)) static bool visitSlowly(FpDetector *detector,
                                                  MlirOperation op) {
  if (detector->verdict)
    return true;
  FpLoopSearch *search = &detector->search;
  uint64_t maxSteps = search->liftsStepLimit ? 0 : detector->options.maxSteps;
  uint64_t counted = detector->steps - detector->resumedAt;
  bool spent = maxSteps && counted > maxSteps;
  if (spent && !detector->limit.by)
    detector->limit = (FpLimit){FpEndedBySteps, (double)maxSteps};
  if (!spent && detector->trace.length >= search->wakeAt)
    detector->verdict = fpLoopSearchVisit(search, op, detector->steps);
  if (!detector->verdict && detector->limit.by)
    detector->verdict = fpLoopSearchStopWaiting(search);

  bool isAsked = detector->limit.by || detector->accountWanted;
  if (!detector->verdict && isAsked && (spent || advanceLastSearch(detector))) {
    if (detector->limit.by)
      detector->verdict = overBudget(detector);
    else
      tellAccount(detector, op);
  }
  if (detector->verdict)
    complete(detector, detector->verdict, op);

  detector->wakeAt = detector->verdict || isAsked ? 0 : search->wakeAt;
  // There are at least as many events as steps, so this is never too late.
  if (maxSteps && !spent && maxSteps - counted < UINT32_MAX)
    detector->wakeAt = FP_MIN(detector->wakeAt,
                              detector->trace.length + maxSteps - counted + 1);
  return detector->verdict != NULL;
}

bool fpDetectorIsDue(const FpDetector *detector) {
  return detector->trace.length >= detector->wakeAt;
}

void fpDetectorVisitRoutinely(FpDetector *detector, MlirOperation op,
                              MlirIdentifier name, MlirLocation location) {
  ++detector->search.visits;
  detector->op = op;
  detector->root = name;
  detector->location = location;
  detector->heard = false;
  detector->madeCount = 0;
}

bool fpDetectorVisit(FpDetector *detector, MlirOperation op) {
  fpDetectorVisitRoutinely(detector, op, mlirOperationGetName(op),
                           mlirOperationGetLocation(op));
  return fpDetectorIsDue(detector) && visitSlowly(detector, op);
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
    fpLoopSearchInserted(&detector->search, op);
}

void fpDetectorErased(FpDetector *detector) { detector->heard = true; }

void fpDetectorChanged(FpDetector *detector) { detector->heard = true; }

bool fpDetectorHeard(const FpDetector *detector) { return detector->heard; }

/// Starts the last search, or ends it if it was asked for `again`.
static void hurry(FpDetector *detector, bool again) {
  detector->wakeAt = 0;
  detector->last = again ? LastDone : LastSearch;
  if (!again)
    fpLoopSearchHurry(&detector->search);
}

void fpDetectorLimit(FpDetector *detector, FpLimit limit) {
  hurry(detector, detector->limit.by);
  if (!detector->limit.by)
    detector->limit = limit;
}

void fpDetectorAskForAccount(FpDetector *detector) {
  if (detector->limit.by)
    return;
  hurry(detector, detector->accountWanted);
  detector->accountWanted = true;
}

uint64_t fpDetectorSteps(const FpDetector *detector) { return detector->steps; }

static FpLimit capOf(const FpDetectorOptions *options, bool iterations) {
  if (iterations)
    return (FpLimit){FpEndedByIterationCap, (double)options->maxIterations};
  return (FpLimit){FpEndedByRewriteCap, (double)options->maxRewrites};
}

/// The lap that was recorded has expressions and guards, which a list of the
/// last steps lacks.
static void takeRecordedLap(FpFinding *recorded, FpFinding *finding) {
  if (!recorded || finding->direction != FpDirectionRound)
    return;
  FpFinding listed = *finding;
  finding->cutPoints = recorded->cutPoints;
  recorded->cutPoints = listed.cutPoints;
  if (recorded->lap.count != listed.lap.count)
    return;
  finding->lap = recorded->lap;
  recorded->lap = listed.lap;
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
    if (detector->lastIterations)
      lookAtIteration(detector);
    fpLastIterationsDescribe(detector->lastIterations ? detector->lastIterations
                                                      : &(FpLastIterations){0},
                             &detector->trace,
                             byIterations
                                 ? detector->iterationStartedAt
                                 : length - FP_MIN(length, RecentEvents),
                             finding);
    describeWork(detector, finding);
    takeRecordedLap(detector->search.unproved, finding);
  }
  fpFindingSetLimit(finding, capOf(options, byIterations));
  return finding;
}

FpFinding *fpDetectorFinish(FpDetector *detector, bool converged) {
  FpFinding *finding = detector->verdict;
  detector->verdict = NULL;
  if (finding)
    return finding;
  fpLoopSearchDropSuspicion(&detector->search);
  finding = iterationLimit(detector, converged);
  if (finding)
    complete(detector, finding, (MlirOperation){NULL});
  return finding;
}

const char *fpDetectorRoot(const FpDetector *detector) {
  return mlirIdentifierStr(detector->root).data;
}

void fpDetectorResume(FpDetector *detector) {
  fpLoopSearchRelease(&detector->search);
  fpTraceRelease(&detector->trace);
  detector->search = (FpLoopSearch){0};
  detector->trace = (FpTrace){.options = &detector->options};
  fpLoopSearchStart(&detector->search, &detector->trace);
  detector->limit = (FpLimit){0};
  detector->accountWanted = false;
  detector->resumedAt = detector->steps;
  detector->wakeAt = detector->iterationStartedAt = 0;
}
