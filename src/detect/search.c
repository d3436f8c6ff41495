// Snapshots cost as much as the IR is large, so they are rationed.
//
// 1. At checkpoints, which double, look for a period in the trace.
// 2. Scout a few laps. A loop soon has nothing to work on but what it made
//    itself; a sweep over old ops does not, and gets no snapshot until the run
//    has done far more work than one costs.
// 3. Probe: compare snapshots whole laps apart (probe.c, proof.c). A probe that
//    fails must be paid off in work before the next.
// 4. Witness one more lap, for the report.
//
// Work is counted in visits and events, never in time, so that a run gets the
// same verdict at the same step on any machine.
#include "detect/search.h"

#include "finding/lap.h"
#include "support/hash.h"

/// Most driver runs are over before the first checkpoint.
enum { FirstCheckpoint = 32, LongestWait = 1 << 21 };
/// An event costs the driver about as much as this many visits.
enum { WorkPerEvent = 4 };
/// Work that pays for one entry of a snapshot; this sets the overhead.
enum { WorkPerEntry = 32 };
/// Entries for each unit of work, once scouting has seen a closed lap.
enum { EntriesWhenClosed = 4 };
/// Such a lap is also worth a look for IR that repeats only every few laps.
enum { SnapshotsWhenClosed = 5 };
/// A snapshot this small is as good as free.
enum { FreeEntries = 128 };
enum { MinScoutedEvents = 8, RetryFactor = 8 };
/// From here on a run is long enough for its size to be worth a whole walk.
enum { LongRun = 1 << 20 };
/// `everyStep` forgets its fingerprints when it has this many.
enum { MaxStates = 1 << 18 };
enum { MaxSamples = 256 };

/// Growth may repeat only every few laps. Probes try these strides in turn.
static const unsigned lapsPerStride[] = {1, 1, 2, 6, 1, 12, 60};

FpScope fpRunScope(const FpDetectorOptions *options, MlirOperation op) {
  return fpScopeFind(options->doors,
                     options->region.ptr
                         ? options->region
                         : fpRegionAround(options->doors, op, options->anchor));
}

void fpSearchStart(FpSearch *search, const FpTrace *trace) {
  search->trace = trace;
  search->symbols.doors = trace->options->doors;
  search->checkpointAt = FirstCheckpoint;
  search->wakeAt = trace->options->everyStep ? 0 : FirstCheckpoint;
}

static uint64_t workDone(const FpSearch *search) {
  return search->visits + search->insertions +
         WorkPerEvent * search->trace->length;
}

static void rest(FpSearch *search) {
  fpMapRelease(&search->recent);
  fpProbeRelease(&search->probe);
  fpWitnessDestroy(search->witness);
  fpFindingDestroy(search->proved);
  search->witness = NULL;
  search->proved = NULL;
  search->phase = FpPhaseIdle;
  search->urgent = false;
  search->wakeAt = search->trace->options->everyStep ? 0 : search->checkpointAt;
}

void fpSearchRelease(FpSearch *search) {
  rest(search);
  fpSymbolsRelease(&search->symbols);
  fpMapRelease(&search->states);
  fpFindingDestroy(search->capped);
  FP_RELEASE(search->samples);
}

static void backOff(FpSearch *search) {
  const FpProof *proof = &search->probe.proof;
  if (proof->samples > 1 && proof->older.entries.count != proof->firstSize)
    ++search->misfits;
  if (search->probe.cost > FreeEntries * proof->samples ||
      proof->samples > FirstCheckpoint)
    search->owed = workDone(search) + WorkPerEntry * search->probe.cost;
  rest(search);
}

static void addSample(FpSearch *search, FpSample size, uint64_t steps) {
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
static bool measure(FpSearch *search, uint64_t limit, uint64_t steps) {
  FpSample size;
  if (!fpScopeMeasure(search->symbols.doors, &search->scope, limit, &size))
    return false;
  if (!search->knownSize)
    search->knownSize = size.ops + size.functions + 1;
  addSample(search, size, steps);
  return true;
}

/// Whether the driver's own caps will end a loop of the latest lap.
static bool capsWillEnd(const FpSearch *search) {
  const FpDetectorOptions *options = search->trace->options;
  bool counted = false;
  for (size_t i = 0; i < search->period; ++i) {
    const FpMove *move = fpTraceBack(search->trace, i);
    if (!move->root)
      return options->maxIterations != FP_NO_CAP;
    counted |= move->pattern && !move->failed;
  }
  return counted && options->maxRewrites != FP_NO_CAP;
}

static void startProbe(FpSearch *search, uint64_t stride, uint64_t allowance) {
  fpMapRelease(&search->recent);
  fpProbeStart(&search->probe, search->period, stride, allowance,
               search->trace->length, search->visits);
  search->phase = FpPhaseProbe;
  search->wakeAt = 0;
}

/// `bonus` is entries to spend on a longer cycle, beyond those that work paid
/// for.
static void startUsualProbe(FpSearch *search, uint64_t bonus) {
  uint64_t stride = search->period *
                    lapsPerStride[search->misfits % FP_LENGTH(lapsPerStride)];
  startProbe(search, stride <= search->trace->length ? stride : search->period,
             search->urgent
                 ? 0
                 : bonus + FreeEntries + workDone(search) / WorkPerEntry);
}

static void checkpoint(FpSearch *search, uint64_t steps) {
  uint64_t now = search->trace->length, work = workDone(search);
  bool lavish = search->urgent || search->trace->options->everyStep;
  search->checkpointAt = now + FP_MIN(FP_MAX(now, 1), LongestWait);
  uint64_t affordable = now >= LongRun && !search->knownSize
                            ? UINT64_MAX
                            : FreeEntries + work / WorkPerEntry;
  // A walk that gave up is not tried again until it can go much further.
  if (affordable / RetryFactor >= search->gaveUpAt &&
      !measure(search, affordable, steps))
    search->gaveUpAt = affordable;
  search->period =
      lavish || work >= search->owed ? fpTracePeriod(search->trace) : 0;
  if (!search->period || (search->capped && capsWillEnd(search))) {
    rest(search);
  } else if (lavish ||
             (search->knownSize && work >= WorkPerEntry * search->knownSize)) {
    startUsualProbe(search, 0);
  } else {
    uint64_t half = FP_MAX(2 * search->period, MinScoutedEvents);
    search->phase = FpPhaseScout;
    search->scoutFrom = now + half;
    search->wakeAt = search->scoutUntil = now + 2 * half;
  }
}

static void endScouting(FpSearch *search, uint64_t steps) {
  if (measure(search, FreeEntries + EntriesWhenClosed * workDone(search),
              steps))
    startUsualProbe(search, SnapshotsWhenClosed * search->knownSize);
  else
    rest(search);
}

/// Starts a probe at the first repeat of a fingerprint.
static void hashStep(FpSearch *search) {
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
    startProbe(search, distance, 0);
}

static bool succeedsSomewhere(const FpFinding *finding) {
  FP_EACH (step, finding->lap)
    if (step->outcome != FpOutcomeFailedDirty)
      return true;
  return false;
}

static FpFinding *conclude(FpSearch *search) {
  FpFinding *finding = search->proved;
  search->proved = NULL;
  fpFindingShortenLap(finding);
  if (!succeedsSomewhere(finding))
    finding->kind = FpKindNoProgress;
  if (capsWillEnd(search)) {
    fpFindingDestroy(search->capped);
    search->capped = finding;
    finding = NULL;
  }
  rest(search);
  return finding;
}

FpFinding *fpSearchVisit(FpSearch *search, MlirOperation op, uint64_t steps) {
  const FpDetectorOptions *options = search->trace->options;
  uint64_t now = search->trace->length;
  if (!options->region.ptr || !search->scope.region.ptr) {
    FpScope scope = fpRunScope(options, op);
    if (scope.region.ptr != search->scope.region.ptr && search->phase)
      backOff(search);
    search->scope = scope;
    if (!scope.region.ptr) {
      search->urgent = false;
      return NULL;
    }
  }
  if (options->everyStep)
    hashStep(search);
  if (search->phase == FpPhaseIdle && now >= search->checkpointAt)
    checkpoint(search, steps);
  if (search->phase == FpPhaseScout && now >= search->scoutUntil)
    endScouting(search, steps);
  FpProbe *probe = &search->probe;
  if (search->phase == FpPhaseProbe && !probe->taken && now >= probe->dueAt) {
    // Several events can pass between two visits. Any phase of the lap will do.
    probe->firstAt += probe->proof.samples ? 0 : now - probe->dueAt;
    if (probe->proof.samples && now != probe->dueAt) {
      backOff(search);
      return NULL;
    }
    probe->dueAt = now;
    fpProbeSnapshot(probe, &search->symbols, &search->scope);
    addSample(search, probe->proof.newer.size, steps);
  }
  if (search->phase == FpPhaseWitness && fpWitnessVisit(search->witness, op))
    return conclude(search);
  return NULL;
}

static void judge(FpSearch *search, MlirOperation root) {
  FpProbeState state = fpProbeJudge(&search->probe, root.ptr, search->visits);
  if (state == FpProbeRefuted) {
    backOff(search);
  } else if (state == FpProbeProved) {
    search->proved = fpFindingCreate(FpKindCycle);
    fpProbeDescribe(&search->probe, search->proved);
    fpProbeRelease(&search->probe);
    search->witness =
        fpWitnessCreate(search->trace, search->period, &search->symbols,
                        &search->scope, search->proved);
    search->phase = FpPhaseWitness;
  }
}

void fpSearchEvent(FpSearch *search, MlirOperation root) {
  const FpTrace *trace = search->trace;
  if (fpTraceBack(trace, 0) != fpTraceBack(trace, search->period)) {
    backOff(search);
  } else if (search->phase == FpPhaseWitness) {
    fpWitnessEvent(search->witness);
  } else if (search->phase == FpPhaseProbe) {
    if (search->probe.taken)
      judge(search, root);
  } else if (root.ptr && !(*fpMapAt(&search->recent, fpKey(root.ptr)))++ &&
             trace->length > search->scoutFrom) {
    rest(search);
  }
}

void fpSearchInserted(FpSearch *search, MlirOperation op) {
  if (search->phase == FpPhaseScout)
    ++*fpMapAt(&search->recent, fpKey(op.ptr));
  else if (search->phase == FpPhaseWitness)
    fpWitnessInserted(search->witness, op);
}

void fpSearchHurry(FpSearch *search) {
  if (search->phase == FpPhaseScout)
    rest(search);
  search->urgent = true;
  search->wakeAt = search->checkpointAt = 0;
}
