// 1. Hash the IR at the start of each round, until a hash comes again.
// 2. Record the next rounds pass by pass, until it comes once more.
// 3. From then on, check that it keeps coming and that passes keep changing it.
//
// The op's own attributes are left out of that hash, because an enclosing pass
// may count its rounds there. What the inner passes set in them is hashed.
#include "detect/pass_cycle.h"

#include "detect/diff.h"
#include "ir/walk.h"
#include "support/clock.h"
#include "support/hash.h"

#include <mlir-c/BuiltinAttributes.h>

/// We cannot see the pipeline's own cap. Those in use are about 10.
enum { RoundsForALoop = 1000 };
/// Hashes are forgotten when there are this many, so that memory stays flat.
enum { MostStates = 1 << 16 };

struct FpPassCycle {
  MlirOperation op;
  double patience;
  FpFreshSymbols symbols;
  uint64_t rounds;
  uint64_t left;  ///< The contents as the last pass on `op` left them, or 0.
  uint64_t marks; ///< The attributes that this round's passes set on `op`.
  FpMap states;   ///< From a hash to the round that it started.

  // Once a hash has come again:
  uint64_t period, state, stateRound;
  double deadline; ///< By fpThreadTime. Our own time moves it on.
  FpFinding *finding;
  bool confirmed;
  /// The latest rounds in which a pass replaced an op, and changed the IR.
  uint64_t replacedIn, changedIn;
  FpReader reader;
  FpDescriber describer;
};

FpPassCycle *fpPassCycleCreate(const FpIrGetters *getters, MlirOperation op,
                               uint64_t rounds, double patience) {
  FpPassCycle *cycle = FP_NEW(FpPassCycle);
  *cycle = (FpPassCycle){.op = op,
                         .patience = patience,
                         .rounds = rounds,
                         .symbols.getters = getters,
                         .reader.getters = getters,
                         .describer.reader = &cycle->reader};
  return cycle;
}

static void forget(FpPassCycle *cycle) {
  fpMapClear(&cycle->states);
  fpFindingDestroy(cycle->finding);
  cycle->finding = NULL;
  cycle->confirmed = false;
  cycle->period = 0;
}

void fpPassCycleDestroy(FpPassCycle *cycle) {
  if (!cycle)
    return;
  forget(cycle);
  fpMapRelease(&cycle->states);
  fpFreshSymbolsRelease(&cycle->symbols);
  fpDescriberRelease(&cycle->describer);
  fpReaderRelease(&cycle->reader);
  fpFree(cycle);
}

/// With `symbols` that are scanned, those made since count by their definition.
static uint64_t hashContents(FpFreshSymbols *symbols, bool scan,
                             MlirOperation op) {
  const FpIrGetters *getters = symbols->getters;
  uint64_t hash = 0;
  for (intptr_t i = 0; i < mlirOperationGetNumRegions(op); ++i) {
    MlirRegion region = getters->region(getters, op, i);
    if (scan)
      fpSymbolsScan(symbols, &(FpScope){.region = region});
    hash = fpHashMix(hash, fpFingerprintRegion(symbols, region).low);
  }
  return hash | 1;
}

static void suspect(FpPassCycle *cycle, uint64_t state, uint64_t period) {
  const FpIrGetters *getters = cycle->reader.getters;
  cycle->period = period;
  cycle->state = state;
  cycle->stateRound = cycle->rounds;
  cycle->deadline = fpThreadTime() + cycle->patience;
  FpFinding *finding = cycle->finding = fpFindingCreate(FpKindPassCycle);
  finding->root = fpCopy(fpOpName(cycle->op));
  finding->function = fpSymbolPath(getters, cycle->op);
  finding->lapsPerRepeat = period;
  fpFindingAddPlace(getters, mlirOperationGetLocation(cycle->op), finding);
}

static FpFinding *conclude(FpPassCycle *cycle, bool stopped) {
  FpFinding *finding = cycle->finding;
  finding->rounds = cycle->rounds - stopped;
  finding->stopped = stopped;
  cycle->finding = NULL;
  forget(cycle);
  return finding;
}

FpFinding *fpPassCycleRound(FpPassCycle *cycle) {
  double start = fpThreadTime();
  uint64_t state =
      fpHashMix(hashContents(&cycle->symbols, true, cycle->op), cycle->marks);
  cycle->deadline += fpThreadTime() - start;
  cycle->marks = 0;
  ++cycle->rounds;
  if (cycle->period && (cycle->rounds - cycle->stateRound) % cycle->period)
    return NULL;
  if (cycle->period && state == cycle->state) {
    cycle->confirmed = cycle->finding->passes.count;
    bool endless = cycle->confirmed && cycle->rounds > RoundsForALoop &&
                   cycle->replacedIn + cycle->period >= cycle->rounds &&
                   fpThreadTime() >= cycle->deadline;
    return endless ? conclude(cycle, true) : NULL;
  }
  if (cycle->period || cycle->states.count == MostStates)
    forget(cycle);
  uint64_t *round = fpMapAt(&cycle->states, state);
  if (*round)
    suspect(cycle, state, cycle->rounds - *round);
  *round = cycle->rounds;
  return NULL;
}

FpFinding *fpPassCycleFinish(FpPassCycle *cycle) {
  return cycle->confirmed && cycle->changedIn == cycle->rounds
             ? conclude(cycle, false)
             : NULL;
}

bool fpPassCycleWatches(const FpPassCycle *cycle, MlirOperation op) {
  while (cycle->period && op.ptr && op.ptr != cycle->op.ptr)
    op = mlirOperationGetParentOperation(op);
  return op.ptr == cycle->op.ptr;
}

static FpIrBeforePass readIr(FpPassCycle *cycle, MlirOperation op) {
  const FpIrGetters *getters = cycle->reader.getters;
  FpIrBeforePass ir = {.op = op,
                       .contents = hashContents(
                           &(FpFreshSymbols){.getters = getters}, false, op),
                       .attributes = fpOpDictionaries(getters, op)};
  if (!cycle->period)
    return ir;
  FpWalk walk = fpWalkOp(getters, op);
  for (FpWalkEvent event; (event = fpWalkStep(&walk)) != FpWalkDone;) {
    if (event != FpWalkOp)
      continue;
    ir.addresses = fpHashMix(ir.addresses, fpKey(walk.op.ptr));
    if (cycle->rounds < cycle->stateRound + cycle->period)
      FP_PUSH(ir.lines, fpDescribeLine(&cycle->describer, walk.op));
  }
  fpWalkRelease(&walk);
  return ir;
}

/// Nested ops may be on other threads, whose time is not on our clock.
static FpIrBeforePass readIrOffTheClock(FpPassCycle *cycle, MlirOperation op) {
  double start = fpThreadTime();
  FpIrBeforePass ir = readIr(cycle, op);
  if (op.ptr == cycle->op.ptr)
    cycle->deadline += fpThreadTime() - start;
  return ir;
}

FpIrBeforePass fpPassCycleBefore(FpPassCycle *cycle, MlirOperation op) {
  FpIrBeforePass ir = readIrOffTheClock(cycle, op);
  // If the enclosing pass changes the IR too, it may well be undoing the work.
  if (op.ptr == cycle->op.ptr && cycle->left && cycle->left != ir.contents)
    forget(cycle);
  return ir;
}

/// A sum, so that the entries which two ops share cancel out.
static uint64_t sumEntries(FpDictionaries dictionaries) {
  FpAttributes all = fpListEntries(dictionaries);
  uint64_t sum = 0;
  FP_EACH (entry, all)
    sum += fpHashMix(fpKey(entry->name.ptr), fpKey(entry->attribute.ptr));
  FP_RELEASE(all);
  return sum;
}

/// A pass on many functions, or in several rounds, is shown by its first diff.
static void record(FpFinding *finding, const char *name,
                   const FpIrBeforePass *before, const FpIrBeforePass *after) {
  if (fpStringsContain(&finding->passes, name))
    return;
  fpStringsAdd(&finding->passes, name);
  FP_PUSH(finding->passDiffs, fpDiffLines(&before->lines, &after->lines));
}

void fpPassCycleAfter(FpPassCycle *cycle, const FpIrBeforePass *before,
                      const char *name) {
  FpIrBeforePass after = readIrOffTheClock(cycle, before->op);
  if (after.op.ptr == cycle->op.ptr) {
    cycle->left = after.contents;
    cycle->marks = fpHashMix(cycle->marks, sumEntries(after.attributes) -
                                               sumEntries(before->attributes));
  }
  bool changed =
      after.contents != before->contents ||
      after.attributes.stored.ptr != before->attributes.stored.ptr ||
      after.attributes.properties.ptr != before->attributes.properties.ptr;
  // MLIR's own pipeline takes an op that was replaced by its like for a change.
  if (cycle->period && name &&
      (changed || after.addresses != before->addresses)) {
    cycle->replacedIn = cycle->rounds;
    cycle->changedIn = changed ? cycle->rounds : cycle->changedIn;
    if (after.lines.count)
      record(cycle->finding, name, before, &after);
  }
  fpStringsRelease(&after.lines);
}
