// Snapshots cost as much as the IR is large, so they are rationed.
//
// 1. At checkpoints, each half as late again as the last, look for a period in
// the trace.
// 2. Watch the roots of a few laps. A loop soon has nothing to work on but what
//    it made itself, and its lap is then called closed. A sweep over old ops is
//    not, and gets no snapshot until the run has done far more work than one
//    costs.
// 3. Attempt a proof: compare snapshots whole laps apart. An attempt that fails
//    must be paid off in work before the next on the same lap.
// 4. Record one more lap, for the report.
// 5. Wait. If the trace keeps its period until the wait is over, and the laps
//    move on to no op that they had left alone, that is the verdict.
//
// Up to the wait, work is counted in visits and events, never in time, so that
// a run is suspected at the same step on any machine.
#include "detect/loop_search.h"

#include "support/hash.h"

#include <inttypes.h>

/// Most driver runs are over before the first checkpoint.
enum { FirstCheckpoint = 32, LongestWait = 1 << 21 };
/// An event costs the driver about as much as this many visits.
enum { WorkPerEvent = 4 };
/// Work that pays for one entry of a snapshot; this sets the overhead.
enum { WorkPerEntry = 32 };
/// Entries for each unit of work, for a closed lap.
enum { EntriesWhenClosed = 4 };
/// Such a lap is also worth a look for IR that repeats only every few laps.
enum { SnapshotsWhenClosed = 5 };
/// A snapshot this small is as good as free.
enum { FreeEntries = 128 };
enum { MinWatchedRoots = 8, RetryFactor = 8 };
/// From here on a run is long enough for its size to be worth a whole walk.
enum { LongRun = 1 << 20 };
/// `everyStep` forgets its fingerprints when it has this many.
enum { MaxStates = 1 << 18 };
enum { MaxSamples = 256 };

/// Growth may repeat only every few laps. Attempts try these strides in turn.
static const unsigned lapsPerStride[] = {1, 1, 2, 6, 1, 12, 60};

FpScope fpRunScope(const FpDetectorOptions *options, MlirOperation op) {
  return fpScopeFind(options->getters,
                     options->region.ptr ? options->region
                                         : fpRegionAround(options->getters, op,
                                                          options->anchor));
}

void fpLoopSearchStart(FpLoopSearch *search, const FpTrace *trace) {
  search->trace = trace;
  search->symbols.getters = trace->options->getters;
  search->checkpointAt = FirstCheckpoint;
  search->wakeAt = trace->options->everyStep ? 0 : FirstCheckpoint;
}

static uint64_t workDone(const FpLoopSearch *search) {
  return search->visits + search->insertions +
         WorkPerEvent * search->trace->length;
}

static void dropAttempt(FpLoopSearch *search) {
  fpProofAttemptDestroy(search->attempt);
  search->attempt = NULL;
}

static void rest(FpLoopSearch *search) {
  fpMapRelease(&search->recent);
  fpMapRelease(&search->leftAlone);
  dropAttempt(search);
  fpPatienceStop(&search->patience);
  fpLapRecorderDestroy(search->recorder);
  fpFindingDestroy(search->suspect);
  search->recorder = NULL;
  search->suspect = NULL;
  search->phase = FpPhaseIdle;
  search->urgent = search->suspicionTold = false;
  search->wakeAt = search->trace->options->everyStep ? 0 : search->checkpointAt;
}

void fpLoopSearchRelease(FpLoopSearch *search) {
  if (search->phase != FpPhaseIdle)
    rest(search);
  fpFreshSymbolsRelease(&search->symbols);
  fpMapRelease(&search->states);
  fpMapRelease(&search->nextAttempts);
  fpFindingDestroy(search->capped);
  fpFindingDestroy(search->unproved);
  FP_RELEASE(search->samples);
}

void fpLoopSearchDropSuspicion(FpLoopSearch *search) {
  const FpDetectorOptions *options = search->trace->options;
  if (search->suspicionTold)
    options->tell(options->user, FpNewsAllClear, search->suspect);
  search->suspicionTold = false;
}

static void backOff(FpLoopSearch *search) {
  fpLoopSearchDropSuspicion(search);
  if (search->alone) {
    // The symbols that were left out must not come back as fresh ones.
    fpFreshSymbolsRelease(&search->symbols);
    search->symbols = (FpFreshSymbols){.getters = search->symbols.getters};
    search->scope = (FpScope){0};
    search->alone = false;
  } else if (search->firstScan && search->symbols.definitions.count) {
    // It was bound to fail: its first snapshot took fresh symbols for old ones.
  } else if (search->attempt) {
    const FpSnapshotSeries *series = &search->attempt->series;
    if (series->samples > 1 && series->older.entries.count != series->firstSize)
      ++search->irregularAttempts;
    if (search->attempt->cost > FreeEntries * series->samples ||
        series->samples > FirstCheckpoint)
      *fpMapAt(&search->nextAttempts, search->lapKey) =
          workDone(search) + WorkPerEntry * search->attempt->cost;
  }
  rest(search);
}

static void addSample(FpLoopSearch *search, FpIrSize size, uint64_t steps) {
  size.step = steps;
  size_t count = search->samples.count;
  if (count && search->samples.items[count - 1].step == steps)
    return;
  if (count == MaxSamples) {
    for (size_t i = 0; i < count / 2; ++i)
      search->samples.items[i] = search->samples.items[2 * i];
    search->samples.count /= 2;
  }
  FP_PUSH(search->samples, size);
}

/// Whether the scope has at most `limit` ops.
static bool measure(FpLoopSearch *search, uint64_t limit, uint64_t steps) {
  FpIrSize size;
  if (!fpScopeMeasure(search->symbols.getters, &search->scope, limit, &size))
    return false;
  if (!search->knownSize)
    search->knownSize = size.ops + size.functions + 1;
  addSample(search, size, steps);
  return true;
}

/// Whether the driver's own caps will end a loop of the latest lap.
static bool capsWillEnd(const FpLoopSearch *search) {
  const FpDetectorOptions *options = search->trace->options;
  bool counted = false;
  for (size_t i = 0; i < search->period; ++i) {
    const FpEvent *event = fpTraceBack(search->trace, i);
    if (!event->root)
      return options->maxIterations != FP_NO_CAP;
    counted |= event->pattern && !event->failed;
  }
  return counted && options->maxRewrites != FP_NO_CAP;
}

static void startAttempt(FpLoopSearch *search, uint64_t stride,
                         uint64_t allowance) {
  fpMapRelease(&search->recent);
  search->attempt = fpProofAttemptCreate(search->period, stride, allowance,
                                         search->trace->length, search->visits);
  search->firstScan = !search->symbols.started;
  search->phase = FpPhaseCompare;
  search->wakeAt = 0;
}

/// `bonus` is entries to spend on a longer cycle, beyond those that work paid
/// for.
static void startUsualAttempt(FpLoopSearch *search, uint64_t bonus) {
  uint64_t stride =
      search->period *
      lapsPerStride[search->irregularAttempts % FP_LENGTH(lapsPerStride)];
  startAttempt(
      search, stride <= search->trace->length ? stride : search->period,
      search->urgent ? 0
                     : bonus + FreeEntries + workDone(search) / WorkPerEntry);
}

static void startWatchingRoots(FpLoopSearch *search) {
  uint64_t half = FP_MAX(2 * search->period, MinWatchedRoots);
  search->phase = FpPhaseWatchRoots;
  search->freshRootsFrom = search->trace->length + half;
  search->wakeAt = search->watchRootsUntil = search->freshRootsFrom + half;
}

static void startRecording(FpLoopSearch *search, FpFinding *suspect) {
  search->suspect = suspect;
  search->recorder = fpLapRecorderCreate(
      search->trace, search->period, &search->symbols, &search->scope, suspect);
  search->phase = FpPhaseRecord;
  search->wakeAt = 0;
}

/// Laps with the same events count as one, in whatever order and number, or a
/// lap that lengthens would be new at every checkpoint.
static bool mayAttempt(FpLoopSearch *search) {
  const FpTrace *trace = search->trace;
  search->lapKey = 0;
  FP_EACH (event, trace->distinct)
    if (event->lastEvent + search->period > trace->length)
      search->lapKey = fpHashMix(search->lapKey,
                                 (uint64_t)(event - trace->distinct.items) + 1);
  const uint64_t *nextAt = fpMapFind(&search->nextAttempts, search->lapKey);
  return !nextAt || workDone(search) >= *nextAt;
}

/// If thousands of functions have one loop, none may read all the others. So a
/// loop that this process has confirmed before gets one attempt without them.
static void leaveOutSiblings(FpLoopSearch *search) {
  const FpTrace *trace = search->trace;
  if (search->triedAlone || !search->scope.table.ptr ||
      fpScopeTrim(search->symbols.getters, search->scope).table.ptr)
    return;
  FpFinding lap = {.kind = FpKindCycle};
  FP_EACH (event, trace->distinct)
    if (event->root && event->lastEvent + search->period > trace->length)
      fpStringsAddOnce(&lap.patterns, fpTraceName(trace, event));
  search->alone = search->triedAlone =
      fpLoopHasOutlasted(&lap, trace->options->patience);
  if (search->alone)
    search->scope.table.ptr = NULL;
  fpStringsRelease(&lap.patterns);
}

static void checkpoint(FpLoopSearch *search, uint64_t steps) {
  uint64_t now = search->trace->length, work = workDone(search);
  bool atAnyCost = search->urgent || search->trace->options->everyStep;
  search->checkpointAt =
      now + FP_MIN(FP_MAX(now / 2, FirstCheckpoint), LongestWait);
  uint64_t affordable = now >= LongRun && !search->knownSize
                            ? UINT64_MAX
                            : FreeEntries + work / WorkPerEntry;
  // A walk that gave up is not tried again until it can go much further.
  if (affordable / RetryFactor >= search->gaveUpAt &&
      !measure(search, affordable, steps))
    search->gaveUpAt = affordable;
  search->period = fpTracePeriod(search->trace);
  bool worthwhile = search->period &&
                    !(search->capped && capsWillEnd(search)) &&
                    (mayAttempt(search) || atAnyCost);
  if (worthwhile)
    leaveOutSiblings(search);
  if (!worthwhile) {
    rest(search);
  } else if (atAnyCost ||
             (search->knownSize && work >= WorkPerEntry * search->knownSize)) {
    startUsualAttempt(search, 0);
  } else {
    startWatchingRoots(search);
  }
}

static void endWatchingRoots(FpLoopSearch *search, uint64_t steps) {
  if (measure(search, FreeEntries + EntriesWhenClosed * workDone(search),
              steps))
    startUsualAttempt(search, SnapshotsWhenClosed * search->knownSize);
  else
    rest(search);
}

/// Starts an attempt at the first repeat of a fingerprint.
static void hashStep(FpLoopSearch *search) {
  const FpTrace *trace = search->trace;
  if (trace->length == search->hashedAt && search->states.count)
    return;
  search->hashedAt = trace->length;
  FpFingerprint state = fpScopeFingerprint(&search->symbols, &search->scope);
  if (search->states.count == MaxStates)
    fpMapClear(&search->states);
  uint64_t *seenAt = fpMapAt(&search->states, fpHashMix(state.low, state.high));
  uint64_t distance = *seenAt ? trace->length + 1 - *seenAt : 0;
  *seenAt = trace->length + 1;
  if (search->phase != FpPhaseIdle || !distance ||
      distance >= fpTraceKept(trace) || trace->length >= search->checkpointAt)
    return;
  search->period = fpTraceShortestLap(trace, distance);
  if (!search->capped || !capsWillEnd(search))
    startAttempt(search, distance, 0);
}

static bool succeedsSomewhere(const FpFinding *finding) {
  FP_EACH (step, finding->lap)
    if (step->outcome != FpOutcomeFailedDirty)
      return true;
  return false;
}

static FpFinding *takeSuspect(FpLoopSearch *search) {
  FpFinding *finding = search->suspect;
  search->suspect = NULL;
  rest(search);
  return finding;
}

static uint64_t hookCalls(const FpLoopSearch *search) {
  return search->visits + search->insertions + search->trace->length;
}

static FpFinding *endRecording(FpLoopSearch *search) {
  const FpDetectorOptions *options = search->trace->options;
  FpSuspect suspect = {search->suspect, fpLapRecorderTraits(search->recorder)};
  fpLapRecorderDestroy(search->recorder);
  search->recorder = NULL;
  size_t steps = search->suspect->lap.count;
  fpFindingShortenLap(search->suspect);
  if (search->suspect->kind == FpKindOverBudget) {
    fpFindingDestroy(search->unproved);
    search->unproved = takeSuspect(search);
    return NULL;
  }

  search->lapsPerPeriod = steps / FP_MAX(search->suspect->lap.count, 1);
  if (!succeedsSomewhere(search->suspect))
    search->suspect->kind = FpKindNoProgress;
  if (capsWillEnd(search)) {
    fpFindingDestroy(search->capped);
    search->capped = takeSuspect(search);
    return NULL;
  }
  bool isHasty =
      options->isHasty && options->isHasty(search->suspect->function);
  if (!fpPatienceStart(&search->patience, &suspect,
                       isHasty ? 0 : options->patience, options->knownToEnd))
    return takeSuspect(search);
  search->liftsStepLimit = options->isHasty;
  search->phase = FpPhaseWait;
  search->urgent = false;
  search->callsBeforeWait = hookCalls(search);
  search->waitBeganAt = search->trace->length;
  return NULL;
}

static FpWaitProgress progressOfWait(const FpLoopSearch *search) {
  uint64_t events = search->trace->length - search->waitBeganAt;
  return (FpWaitProgress){
      .hookCalls = hookCalls(search) - search->callsBeforeWait,
      .steps = events,
      .laps = events / search->period * search->lapsPerPeriod};
}

static char *describeOvertime(const FpPatience *patience) {
  if (patience->state == FpWaitForBound)
    return fpFormat("An op of the lap carries the integer %" PRIu64
                    ", which the laps may be counting up to. They get that "
                    "many more turns to end, within %g seconds and %d MiB.",
                    patience->bound, fpPatienceLongest(patience),
                    FpMostOvertimeMiB);
  return fpFormat("The steps are slow, so there have been few laps. They get "
                  "up to %g seconds to end.",
                  fpPatienceLongest(patience));
}

static void tellSuspicion(FpLoopSearch *search, uint64_t steps) {
  const FpDetectorOptions *options = search->trace->options;
  FpFinding *suspect = search->suspect;
  search->suspicionTold = true;
  suspect->steps = steps;
  fpFindingAddPlace(options->getters, (MlirLocation){NULL}, suspect);
  FP_PUSH(suspect->notes, describeOvertime(&search->patience));
  options->tell(options->user, FpNewsSuspicion, suspect);
  fpStringsRelease(&suspect->notes);
}

/// Hands over the suspect, with any doubt that the wait has left.
static FpFinding *endWait(FpLoopSearch *search) {
  uint64_t bound = search->patience.bound;
  if (progressOfWait(search).laps < bound && search->suspicionTold)
    FP_PUSH(search->suspect->notes,
            fpFormat("An op of the lap carries the integer %" PRIu64
                     ". If the laps count up to that, they would have ended "
                     "with more patience.",
                     bound));
  return takeSuspect(search);
}

static FpFinding *keepWaiting(FpLoopSearch *search, uint64_t steps) {
  FpWaitState state = fpPatienceLook(&search->patience, progressOfWait(search));
  if (state == FpWaitOver)
    return endWait(search);
  if (state != FpWaitPatient && !search->suspicionTold &&
      search->trace->options->tell)
    tellSuspicion(search, steps);
  search->wakeAt = search->trace->length + search->patience.interval;
  return NULL;
}

FpFinding *fpLoopSearchStopWaiting(FpLoopSearch *search) {
  return search->phase == FpPhaseWait && !fpPatienceIsEndless(&search->patience)
             ? endWait(search)
             : NULL;
}

/// The period of the later steps, if it has held for a good part of them; or 0.
static size_t steadyPeriod(const FpTrace *trace) {
  const size_t leastShare = 4;
  size_t period = fpTracePeriod(trace);
  return period && leastShare * fpTraceRunLength(trace, period) >=
                       fpTraceKept(trace)
             ? period
             : 0;
}

void fpLoopSearchRecordLap(FpLoopSearch *search) {
  // Each of its steps takes a snapshot, and the run may well be healthy.
  const uint64_t mostOps = 100000;
  size_t sizes = search->samples.count;
  bool isAffordable = sizes && search->samples.items[sizes - 1].ops <= mostOps;
  if (search->suspect || !search->scope.region.ptr || !isAffordable)
    return;

  rest(search);
  search->period = steadyPeriod(search->trace);
  search->urgent = search->period;
  if (search->period)
    startRecording(search, fpFindingCreate(FpKindOverBudget));
}

void fpLoopSearchRecordAtCap(FpLoopSearch *search, FpScope scope,
                             uint64_t steps) {
  const uint64_t mostOps = 20000;
  if (search->phase != FpPhaseIdle || search->capped || search->unproved)
    return;
  search->scope = scope;
  search->period = fpTracePeriod(search->trace);
  if (search->period && measure(search, mostOps, steps))
    startRecording(search, fpFindingCreate(FpKindOverBudget));
}

void fpLoopSearchTakeLap(FpLoopSearch *search, FpFinding *finding) {
  FpFinding *lap = search->unproved;
  search->unproved = NULL;
  if (!lap) {
    lap = fpFindingCreate(FpKindOverBudget);
    for (size_t back = steadyPeriod(search->trace); back--;)
      if (fpTraceBack(search->trace, back)->root)
        fpFindingAddStep(lap, search->trace, fpTraceBack(search->trace, back));
    fpFindingShortenLap(lap);
  }
  finding->lap = lap->lap;
  lap->lap = (FpLap){0};
  fpFindingDestroy(lap);
}

/// Returns true once a lap is recorded.
static bool look(FpLoopSearch *search, MlirOperation op, uint64_t steps) {
  const FpDetectorOptions *options = search->trace->options;
  uint64_t now = search->trace->length;
  if (!options->region.ptr || !search->scope.region.ptr) {
    FpScope scope = fpRunScope(options, op);
    if (scope.region.ptr != search->scope.region.ptr && search->phase)
      backOff(search);
    search->scope = scope;
    if (search->alone)
      search->scope.table.ptr = NULL;
    if (!scope.region.ptr) {
      search->urgent = false;
      return false;
    }
  }
  if (options->everyStep)
    hashStep(search);
  if (search->phase == FpPhaseIdle && now >= search->checkpointAt)
    checkpoint(search, steps);
  if (search->phase == FpPhaseWatchRoots && now >= search->watchRootsUntil)
    endWatchingRoots(search, steps);
  FpProofAttempt *attempt = search->attempt;
  if (search->phase == FpPhaseCompare && !attempt->taken &&
      now >= attempt->dueAt) {
    // Several events can pass between two visits. Any phase of the lap will do.
    attempt->firstAt += attempt->series.samples ? 0 : now - attempt->dueAt;
    if (attempt->series.samples && now != attempt->dueAt) {
      backOff(search);
      return false;
    }
    attempt->dueAt = now;
    fpProofAttemptSnapshot(attempt, &search->symbols, &search->scope);
    addSample(search, attempt->series.newer.size, steps);
  }
  return search->phase == FpPhaseRecord &&
         fpLapRecorderVisit(search->recorder, op);
}

FpFinding *fpLoopSearchVisit(FpLoopSearch *search, MlirOperation op,
                             uint64_t steps) {
  if (search->phase == FpPhaseWait)
    return keepWaiting(search, steps);
  double began = fpOwnTimeBegin();
  bool recorded = look(search, op, steps);
  fpOwnTimeEnd(began);
  return recorded ? endRecording(search) : NULL;
}

static void judge(FpLoopSearch *search, MlirOperation root) {
  FpAttemptState state =
      fpProofAttemptJudge(search->attempt, root.ptr, search->visits);
  if (state == FpAttemptRefuted) {
    backOff(search);
  } else if (state == FpAttemptProved) {
    FpFinding *suspect = fpFindingCreate(FpKindCycle);
    fpProofAttemptDescribe(search->attempt, suspect);
    fpSeriesListUntouched(&search->attempt->series, &search->leftAlone);
    dropAttempt(search);
    startRecording(search, suspect);
  }
}

/// A sound pattern that has finished with one op goes on to the next, and the
/// trace alone does not show that.
static bool hasMovedOn(const FpLoopSearch *search, MlirOperation root) {
  const uint64_t *isOld = fpMapFind(&search->leftAlone, fpKey(root.ptr));
  return isOld && *isOld;
}

void fpLoopSearchEvent(FpLoopSearch *search, MlirOperation root) {
  const FpTrace *trace = search->trace;
  if (fpTraceBack(trace, 0) != fpTraceBack(trace, search->period) ||
      hasMovedOn(search, root)) {
    backOff(search);
  } else if (search->phase == FpPhaseRecord) {
    fpLapRecorderEvent(search->recorder);
  } else if (search->phase == FpPhaseCompare) {
    if (search->attempt->taken)
      judge(search, root);
  } else if (search->phase == FpPhaseWatchRoots && root.ptr &&
             !(*fpMapAt(&search->recent, fpKey(root.ptr)))++ &&
             trace->length > search->freshRootsFrom) {
    rest(search);
  }
}

void fpLoopSearchInserted(FpLoopSearch *search, MlirOperation op) {
  uint64_t *isOld = fpMapFind(&search->leftAlone, fpKey(op.ptr));
  if (isOld)
    *isOld = false;

  if (search->phase == FpPhaseWatchRoots)
    ++*fpMapAt(&search->recent, fpKey(op.ptr));
  else if (search->phase == FpPhaseCompare)
    fpProofAttemptInserted(search->attempt, op);
  else if (search->phase == FpPhaseRecord)
    fpLapRecorderInserted(search->recorder, op);
}

void fpLoopSearchHurry(FpLoopSearch *search) {
  if (search->phase == FpPhaseWait)
    return;
  if (search->phase == FpPhaseWatchRoots)
    rest(search);
  search->urgent = true;
  search->wakeAt = search->checkpointAt = 0;
}
