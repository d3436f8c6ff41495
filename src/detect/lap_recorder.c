#include "detect/lap_recorder.h"

#include "detect/diff.h"
#include "guard/derive.h"

/// Steps that get expressions and diffs. Each costs a snapshot, and a report
/// has room for no more.
enum { DescribedSteps = 12 };
/// Steps that guards and places are taken from.
enum { StudiedSteps = 1024 };
enum { MaxPlaces = 64, PlacesPerOp = 8, OperandsPerOp = 8 };

struct FpLapRecorder {
  const FpTrace *trace;
  FpFreshSymbols *symbols;
  FpScope scope;
  FpFinding *finding;
  uint64_t startsAt, endsAt; ///< The recorded lap, as lengths of the trace.

  FpReader reader;
  FpDescriber describer;
  FpDeriver *deriver;
  FpDiffer differ;
  bool started;
  bool isOnOneKind; ///< Then only types may tell its steps apart.
  size_t keptLetters;
  FpLapTraits traits;

  // Of the op being visited.
  MlirOperation op;
  char *before;
  bool usesItself;
  MlirOperation user;
  intptr_t userOperand;
  FP_VECTOR(MlirLocation) locations;
  FpStepOps stepOps;

  /// Of the last step, whose effect shows only at the next visit.
  struct {
    bool open;
    size_t index;
    MlirOperation root, user;
    intptr_t userOperand;
  } last;
  FP_VECTOR(MlirOperation) made; ///< Since the last visit.
};

/// How many events from now the lap next starts with its earliest event. Where
/// that event comes several times, the first of a row of them is taken.
static size_t eventsUntilStart(const FpTrace *trace, size_t period) {
  size_t best = 0;
  const FpEvent *earliest = NULL;
  for (size_t i = 0; i < period; ++i) {
    const FpEvent *event = fpTraceBack(trace, period - 1 - i);
    const FpEvent *previous = fpTraceBack(trace, (period - i) % period);
    if (event->root && event != previous && (!earliest || event < earliest)) {
      earliest = event;
      best = i;
    }
  }
  return best;
}

static bool hasStepsOnOneKind(const FpTrace *trace, size_t period) {
  const FpEvent *first = fpTraceBack(trace, 0);
  bool hasOthers = false;
  for (size_t i = 1; i < period; ++i) {
    if (fpTraceBack(trace, i)->root != first->root)
      return false;
    hasOthers |= fpTraceBack(trace, i) != first;
  }
  return hasOthers;
}

/// Whether `op` makes another type of its first operand, which an op of its own
/// kind has made.
static bool convertsTwice(MlirOperation op) {
  if (!mlirOperationGetNumOperands(op) || !mlirOperationGetNumResults(op))
    return false;
  MlirValue source = mlirOperationGetOperand(op, 0);
  MlirOperation maker = fpDefiningOp(source);
  return maker.ptr && fpOpName(maker) == fpOpName(op) &&
         mlirValueGetType(source).ptr !=
             mlirValueGetType(mlirOperationGetResult(op, 0)).ptr;
}

FpLapRecorder *fpLapRecorderCreate(const FpTrace *trace, size_t period,
                                   FpFreshSymbols *symbols,
                                   const FpScope *scope, FpFinding *finding) {
  FpLapRecorder *recorder = FP_NEW(FpLapRecorder);
  recorder->trace = trace;
  recorder->symbols = symbols;
  recorder->scope = *scope;
  recorder->finding = finding;
  recorder->startsAt = trace->length + period + eventsUntilStart(trace, period);
  recorder->endsAt = recorder->startsAt + period;
  recorder->isOnOneKind = hasStepsOnOneKind(trace, period);
  recorder->reader.getters = symbols->getters;
  recorder->describer.reader = &recorder->reader;
  recorder->differ.describer = &recorder->describer;
  recorder->deriver = fpDeriverCreate(&recorder->reader);
  return recorder;
}

void fpLapRecorderDestroy(FpLapRecorder *recorder) {
  if (!recorder)
    return;
  fpDeriverDestroy(recorder->deriver);
  fpDifferRelease(&recorder->differ);
  fpDescriberRelease(&recorder->describer);
  fpReaderRelease(&recorder->reader);
  fpFree(recorder->before);
  FP_RELEASE(recorder->locations);
  FP_RELEASE(recorder->stepOps);
  FP_RELEASE(recorder->made);
  fpFree(recorder);
}

void fpLapRecorderInserted(FpLapRecorder *recorder, MlirOperation op) {
  fpDescriberMade(&recorder->describer, op);
  fpDeriverInserted(recorder->deriver, op);
  fpDifferInvolve(&recorder->differ, op);
  FP_PUSH(recorder->made, op);
}

static bool isAlive(const FpLapRecorder *recorder, MlirOperation op) {
  const FpSnapshotEntry *entry =
      fpSnapshotFind(&recorder->differ.snapshot, op.ptr);
  return entry && entry->name;
}

/// What stands where the last step's root stood.
static char *describeAfter(FpLapRecorder *recorder) {
  FpDescriber *describer = &recorder->describer;
  MlirOperation root = recorder->last.root, user = recorder->last.user;
  bool rootLives = isAlive(recorder, root), userLives = isAlive(recorder, user);
  // A new op may have taken the address of either.
  FP_EACH (op, recorder->made) {
    rootLives &= op->ptr != root.ptr;
    userLives &= op->ptr != user.ptr;
  }
  if (userLives &&
      recorder->last.userOperand < mlirOperationGetNumOperands(user)) {
    MlirValue value = mlirOperationGetOperand(user, recorder->last.userOperand);
    if (!rootLives || fpDefiningOp(value).ptr != root.ptr)
      return fpDescribeValue(describer, value);
  }
  if (rootLives)
    return fpDescribeOp(describer, root);
  for (size_t i = recorder->made.count; i--;)
    if (isAlive(recorder, recorder->made.items[i]))
      return fpDescribeOp(describer, recorder->made.items[i]);
  return fpCopy("nothing");
}

/// For a step whose root reads the same afterwards. It changed an attribute, a
/// type or another op, none of which an expression shows.
static void describeByDiff(FpLapStep *step) {
  char *removed, *added;
  fpDiffFirstChange(step->diff, &removed, &added);
  fpFree(step->after);
  if (removed && added) {
    fpFree(step->before);
    step->before = removed;
    step->after = added;
    return;
  }
  step->after =
      added     ? fpFormat("%s, and a new %s", step->before, added)
      : removed ? fpFormat("%s, without %s", step->before, removed)
                : fpFormat("%s, with a change in or around it", step->before);
  fpFree(removed);
  fpFree(added);
}

static void closeStep(FpLapRecorder *recorder) {
  FpFinding *finding = recorder->finding;
  FpLapStep *step = &finding->lap.items[recorder->last.index];
  FpFingerprint before = recorder->differ.snapshot.fingerprint;
  step->diff =
      fpDifferAdvance(&recorder->differ, recorder->symbols, &recorder->scope);
  step->after = describeAfter(recorder);
  recorder->keptLetters = recorder->describer.letters.count;
  bool changed =
      !fpFingerprintEqual(before, recorder->differ.snapshot.fingerprint);
  if (changed && fpEqual(step->before, step->after))
    describeByDiff(step);
  if (!changed && step->outcome == FpOutcomeRewrote)
    step->outcome = FpOutcomeNoChange;
  recorder->last.open = false;
}

static void study(FpLapRecorder *recorder, MlirOperation op) {
  fpDeriverVisit(recorder->deriver, op);
  fpStepOpsRead(&recorder->stepOps, recorder->reader.getters, op);
  recorder->locations.count = 0;
  FP_PUSH(recorder->locations, mlirOperationGetLocation(op));
  for (intptr_t i = 0;
       i < FP_MIN(mlirOperationGetNumOperands(op), OperandsPerOp); ++i) {
    MlirOperation source = fpDefiningOp(mlirOperationGetOperand(op, i));
    if (source.ptr)
      FP_PUSH(recorder->locations, mlirOperationGetLocation(source));
  }
}

static void findUser(FpLapRecorder *recorder, MlirOperation op) {
  recorder->user.ptr = NULL;
  if (!mlirOperationGetNumResults(op))
    return;
  MlirOpOperand use = mlirValueGetFirstUse(mlirOperationGetResult(op, 0));
  if (use.ptr) {
    recorder->user = mlirOpOperandGetOwner(use);
    recorder->userOperand = mlirOpOperandGetOperandNumber(use);
  }
}

bool fpLapRecorderVisit(FpLapRecorder *recorder, MlirOperation op) {
  FpFinding *finding = recorder->finding;
  uint64_t now = recorder->trace->length;
  if (recorder->last.open)
    closeStep(recorder);
  recorder->made.count = 0;
  if (now >= recorder->endsAt) {
    fpDeriverFinish(recorder->deriver, &finding->cutPoints);
    return true;
  }
  recorder->op = op;
  findUser(recorder, op);
  recorder->describer.showsTypes |=
      now < recorder->startsAt && recorder->isOnOneKind && convertsTwice(op);
  if (now < recorder->startsAt || finding->lap.count >= StudiedSteps)
    return false;
  if (!recorder->started)
    fpFree(fpDifferAdvance(&recorder->differ, recorder->symbols,
                           &recorder->scope));
  recorder->started = true;
  study(recorder, op);
  // Until a step follows, it is not known which op the lap starts on.
  if (!finding->lap.count) {
    fpFree(finding->function);
    finding->function = fpSymbolPath(recorder->reader.getters, op);
    fpFree(finding->op);
    finding->op = fpDescribeSignature(&recorder->reader, op);
  }
  fpFree(recorder->before);
  recorder->before = NULL;
  if (finding->lap.count < DescribedSteps) {
    // Letters go only to the values of ops that are rewritten.
    recorder->describer.letters.count = recorder->keptLetters;
    recorder->describer.metRoot = false;
    recorder->before = fpDescribeOp(&recorder->describer, op);
    recorder->usesItself = recorder->describer.metRoot;
  }
  return false;
}

FpLapTraits fpLapRecorderTraits(const FpLapRecorder *recorder) {
  return recorder->traits;
}

void fpFindingAddStep(FpFinding *finding, const FpTrace *trace,
                      FpEvent *event) {
  const char *name = fpTraceName(trace, event);
  FP_PUSH(finding->lap,
          (FpLapStep){.pattern = fpCopy(name),
                      .root = fpCopy(event->root),
                      .outcome = event->failed ? FpOutcomeFailedDirty
                                               : FpOutcomeRewrote});
  fpStringsAddOnce(&finding->patterns, name);
  FP_EACH (made, event->made)
    fpCountsAdd(&finding->made, *made, 1);
}

static void addPlaces(FpLapRecorder *recorder) {
  FpFinding *finding = recorder->finding;
  FP_EACH (location, recorder->locations)
    if (finding->touched.count < MaxPlaces)
      fpReadPlaces(recorder->reader.getters, *location, PlacesPerOp,
                   &finding->touched);
}

void fpLapRecorderEvent(FpLapRecorder *recorder) {
  const FpTrace *trace = recorder->trace;
  FpFinding *finding = recorder->finding;
  FpEvent *event = fpTraceBack(trace, 0);
  if (!event->root || trace->length > recorder->endsAt)
    return;
  fpDifferInvolve(&recorder->differ, recorder->op);
  fpDifferInvolve(&recorder->differ, recorder->user);
  if (trace->length <= recorder->startsAt)
    return;
  fpFindingAddStep(finding, trace, event);
  if (finding->lap.count > StudiedSteps)
    return;
  fpDeriverStep(recorder->deriver, fpTraceName(trace, event));
  addPlaces(recorder);
  fpLapTraitsAdd(&recorder->traits, &recorder->reader, &recorder->stepOps);
  if (!recorder->before || recorder->last.open)
    return;
  finding->lap.items[finding->lap.count - 1].before = recorder->before;
  finding->lap.items[finding->lap.count - 1].usesItself = recorder->usesItself;
  recorder->before = NULL;
  recorder->keptLetters = recorder->describer.letters.count;
  recorder->last.open = true;
  recorder->last.index = finding->lap.count - 1;
  recorder->last.root = recorder->op;
  recorder->last.user = recorder->user;
  recorder->last.userOperand = recorder->userOperand;
}
