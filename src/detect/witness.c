#include "detect/witness.h"

#include "detect/diff.h"
#include "guard/derive.h"

/// Steps that get expressions and diffs. Each costs a snapshot, and a report
/// has room for no more.
enum { DescribedSteps = 12 };
/// Steps that guards and places are taken from.
enum { StudiedSteps = 1024 };
enum { MaxPlaces = 64, PlacesPerOp = 8, OperandsPerOp = 8 };

struct FpWitness {
  const FpTrace *trace;
  FpSymbols *symbols;
  FpScope scope;
  FpFinding *finding;
  uint64_t startsAt, endsAt; ///< The recorded lap, as lengths of the trace.

  FpReader reader;
  FpDescriber describer;
  FpDeriver *deriver;
  FpDiffer differ;
  bool started;
  size_t keptLetters;

  // Of the op being visited.
  MlirOperation op;
  char *before;
  MlirOperation user;
  intptr_t userOperand;
  FP_VECTOR(MlirLocation) locations;

  /// Of the last step, whose effect shows only at the next visit.
  struct {
    bool open;
    size_t index;
    MlirOperation root, user;
    intptr_t userOperand;
  } last;
  FP_VECTOR(MlirOperation) made; ///< Since the last visit.
};

/// How many events from now the lap next starts with its earliest move. Where
/// that move comes several times, the first of a row of them is taken.
static size_t eventsUntilStart(const FpTrace *trace, size_t period) {
  size_t best = 0;
  const FpMove *earliest = NULL;
  for (size_t i = 0; i < period; ++i) {
    const FpMove *move = fpTraceBack(trace, period - 1 - i);
    const FpMove *previous = fpTraceBack(trace, (period - i) % period);
    if (move->root && move != previous && (!earliest || move < earliest)) {
      earliest = move;
      best = i;
    }
  }
  return best;
}

FpWitness *fpWitnessCreate(const FpTrace *trace, size_t period,
                           FpSymbols *symbols, const FpScope *scope,
                           FpFinding *finding) {
  FpWitness *witness = FP_NEW(FpWitness);
  witness->trace = trace;
  witness->symbols = symbols;
  witness->scope = *scope;
  witness->finding = finding;
  witness->startsAt = trace->length + period + eventsUntilStart(trace, period);
  witness->endsAt = witness->startsAt + period;
  witness->reader.doors = symbols->doors;
  witness->describer.reader = &witness->reader;
  witness->differ.describer = &witness->describer;
  witness->deriver = fpDeriverCreate(&witness->reader);
  return witness;
}

void fpWitnessDestroy(FpWitness *witness) {
  if (!witness)
    return;
  fpDeriverDestroy(witness->deriver);
  fpDifferRelease(&witness->differ);
  fpDescriberRelease(&witness->describer);
  fpReaderRelease(&witness->reader);
  fpFree(witness->before);
  FP_RELEASE(witness->locations);
  FP_RELEASE(witness->made);
  fpFree(witness);
}

void fpWitnessInserted(FpWitness *witness, MlirOperation op) {
  fpDescriberMade(&witness->describer, op);
  fpDeriverInserted(witness->deriver, op);
  fpDifferInvolve(&witness->differ, op);
  FP_PUSH(witness->made, op);
}

static bool isAlive(const FpWitness *witness, MlirOperation op) {
  const FpEntry *entry = fpSnapshotFind(&witness->differ.snapshot, op.ptr);
  return entry && entry->name;
}

/// What stands where the last step's root stood.
static char *describeAfter(FpWitness *witness) {
  FpDescriber *describer = &witness->describer;
  MlirOperation root = witness->last.root, user = witness->last.user;
  bool rootLives = isAlive(witness, root), userLives = isAlive(witness, user);
  // A new op may have taken the address of either.
  FP_EACH (op, witness->made) {
    rootLives &= op->ptr != root.ptr;
    userLives &= op->ptr != user.ptr;
  }
  if (userLives &&
      witness->last.userOperand < mlirOperationGetNumOperands(user)) {
    MlirValue value = mlirOperationGetOperand(user, witness->last.userOperand);
    if (!rootLives || fpDefiningOp(value).ptr != root.ptr)
      return fpDescribeValue(describer, value);
  }
  if (rootLives)
    return fpDescribeOp(describer, root);
  for (size_t i = witness->made.count; i--;)
    if (isAlive(witness, witness->made.items[i]))
      return fpDescribeOp(describer, witness->made.items[i]);
  return fpCopy("nothing");
}

static void closeStep(FpWitness *witness) {
  FpFinding *finding = witness->finding;
  FpLapStep *step = &finding->lap.items[witness->last.index];
  FpFingerprint before = witness->differ.snapshot.fingerprint;
  step->diff =
      fpDifferAdvance(&witness->differ, witness->symbols, &witness->scope);
  step->after = describeAfter(witness);
  witness->keptLetters = witness->describer.letters.count;
  if (step->outcome == FpOutcomeRewrote &&
      fpFingerprintEqual(before, witness->differ.snapshot.fingerprint))
    step->outcome = FpOutcomeNoChange;
  witness->last.open = false;
}

static void study(FpWitness *witness, MlirOperation op) {
  fpDeriverVisit(witness->deriver, op);
  witness->locations.count = 0;
  FP_PUSH(witness->locations, mlirOperationGetLocation(op));
  for (intptr_t i = 0;
       i < FP_MIN(mlirOperationGetNumOperands(op), OperandsPerOp); ++i) {
    MlirOperation source = fpDefiningOp(mlirOperationGetOperand(op, i));
    if (source.ptr)
      FP_PUSH(witness->locations, mlirOperationGetLocation(source));
  }
}

static void findUser(FpWitness *witness, MlirOperation op) {
  witness->user.ptr = NULL;
  if (!mlirOperationGetNumResults(op))
    return;
  MlirOpOperand use = mlirValueGetFirstUse(mlirOperationGetResult(op, 0));
  if (use.ptr) {
    witness->user = mlirOpOperandGetOwner(use);
    witness->userOperand = mlirOpOperandGetOperandNumber(use);
  }
}

bool fpWitnessVisit(FpWitness *witness, MlirOperation op) {
  FpFinding *finding = witness->finding;
  uint64_t now = witness->trace->length;
  if (witness->last.open)
    closeStep(witness);
  witness->made.count = 0;
  if (now >= witness->endsAt) {
    fpDeriverFinish(witness->deriver, &finding->cuts);
    return true;
  }
  witness->op = op;
  findUser(witness, op);
  if (now < witness->startsAt || finding->lap.count >= StudiedSteps)
    return false;
  if (!witness->started)
    fpFree(
        fpDifferAdvance(&witness->differ, witness->symbols, &witness->scope));
  witness->started = true;
  study(witness, op);
  fpFree(witness->before);
  witness->before = NULL;
  if (finding->lap.count < DescribedSteps) {
    // Letters go only to the values of ops that are rewritten.
    witness->describer.letters.count = witness->keptLetters;
    witness->before = fpDescribeOp(&witness->describer, op);
  }
  return false;
}

void fpFindingAddStep(FpFinding *finding, const FpTrace *trace, FpMove *move) {
  const char *name = fpTraceName(trace, move);
  FP_PUSH(finding->lap,
          (FpLapStep){.pattern = fpCopy(name),
                      .root = fpCopy(move->root),
                      .outcome = move->failed ? FpOutcomeFailedDirty
                                              : FpOutcomeRewrote});
  fpStringsAddOnce(&finding->patterns, name);
  FP_EACH (made, move->made)
    fpCountsAdd(&finding->made, *made, 1);
}

static void addPlaces(FpWitness *witness) {
  FpFinding *finding = witness->finding;
  FP_EACH (location, witness->locations)
    if (finding->touched.count < MaxPlaces)
      fpReadPlaces(witness->reader.doors, *location, PlacesPerOp,
                   &finding->touched);
}

void fpWitnessEvent(FpWitness *witness) {
  const FpTrace *trace = witness->trace;
  FpFinding *finding = witness->finding;
  FpMove *move = fpTraceBack(trace, 0);
  if (!move->root || trace->length > witness->endsAt)
    return;
  fpDifferInvolve(&witness->differ, witness->op);
  fpDifferInvolve(&witness->differ, witness->user);
  if (trace->length <= witness->startsAt)
    return;
  fpFindingAddStep(finding, trace, move);
  if (finding->lap.count > StudiedSteps)
    return;
  fpDeriverStep(witness->deriver, fpTraceName(trace, move));
  addPlaces(witness);
  if (!witness->before || witness->last.open)
    return;
  finding->lap.items[finding->lap.count - 1].before = witness->before;
  witness->before = NULL;
  witness->keptLetters = witness->describer.letters.count;
  witness->last.open = true;
  witness->last.index = finding->lap.count - 1;
  witness->last.root = witness->op;
  witness->last.user = witness->user;
  witness->last.userOperand = witness->userOperand;
}
