#include "detect/in_place_folds.h"

#include "finding/name.h"
#include "guard/derive.h"
#include "ir/describe.h"
#include "ir/fingerprint.h"

#include <inttypes.h>

/// Folds before an op is looked at, and repeats before a loop is suspected.
enum { UsualFolds = 16, MinRepeats = 512 };

uint64_t fpFoldedOpState(const FpIrGetters *getters, MlirOperation op) {
  return fpFingerprintOp(getters, op).low;
}

static FpFinding *describe(const FpIrGetters *getters, uint64_t maxSteps,
                           const FpInPlaceFolds *folding, FpKind kind) {
  MlirOperation op = folding->op;
  FpFinding *finding = fpFindingCreate(kind);
  char *name = fpFormat(FP_FOLD_PREFIX "%s", fpOpName(op));
  FP_PUSH(finding->patterns, name);
  finding->steps = folding->folds;
  finding->function = fpSymbolPath(getters, op);
  fpFindingAddPlace(getters, mlirOperationGetLocation(op), finding);
  fpStringsAdd(&finding->notes,
               "This is outside the greedy driver: OpBuilder::tryFold folds an "
               "op again for as long as it is folded in place.");
  if (kind == FpKindOverBudget) {
    fpFindingSetLimit(finding, (FpLimit){FpEndedBySteps, (double)maxSteps});
    fpCountsAdd(&finding->busiest, name, (int64_t)folding->folds);
    return finding;
  }
  FpReader reader = {.getters = getters};
  FpDescriber describer = {.reader = &reader};
  finding->lapsPerRepeat =
      (folding->folds - folding->anchoredAt) / folding->repeats;
  FpLapStep step = {.pattern = fpCopy(name), .root = fpCopy(fpOpName(op))};
  if (finding->lapsPerRepeat == 1) {
    step.outcome = FpOutcomeNoChange;
    step.before = fpDescribeOp(&describer, op);
    step.after = fpCopy(step.before);
  }
  FP_PUSH(finding->lap, step);
  FpDeriver *deriver = fpDeriverCreate(&reader);
  fpDeriverVisit(deriver, op);
  fpDeriverStep(deriver, name);
  fpDeriverFinish(deriver, &finding->cutPoints);
  fpDeriverDestroy(deriver);
  fpDescriberRelease(&describer);
  fpReaderRelease(&reader);
  return finding;
}

/// The ops beside it may not be fit to read, so only the op itself counts.
static FpLapTraits readTraits(const FpIrGetters *getters, MlirOperation op) {
  FpReader reader = {.getters = getters};
  FpOpRemains remains = fpOpRemains(getters, op);
  FpLapTraits traits = {0};
  fpLapTraitsAdd(&traits, &reader, &(FpStepOps){&remains, 1, 1});
  fpReaderRelease(&reader);
  return traits;
}

/// Brent's cycle search on the op's state.
static void searchForCycle(FpInPlaceFolds *folding,
                           const FpIrGetters *getters) {
  uint64_t state = fpFoldedOpState(getters, folding->op);
  if (state == folding->anchor) {
    ++folding->repeats;
  } else if (folding->folds >=
             2 * folding->anchoredAt * (folding->repeats + 1)) {
    folding->anchor = state;
    folding->anchoredAt = folding->folds;
    folding->repeats = 0;
  }
}

static FpFinding *takeSuspect(FpInPlaceFolds *folding) {
  FpFinding *finding = folding->suspect;
  finding->steps = folding->folds;
  folding->suspect = NULL;
  folding->repeats = 0;
  folding->anchoredAt = folding->folds;
  fpPatienceStop(&folding->patience);
  return finding;
}

/// Looks at the op and the clock only now and then, whole cycles apart.
static FpFinding *keepWaiting(FpInPlaceFolds *folding,
                              const FpIrGetters *getters) {
  if (folding->folds < folding->lookAt)
    return NULL;
  if (fpFoldedOpState(getters, folding->op) != folding->anchor) {
    fpInPlaceFoldsRelease(folding);
    return NULL;
  }
  // Outside a driver, a fold costs as much as several calls of a hook in one.
  const uint64_t callsPerFold = 4;
  uint64_t folds = folding->folds - folding->suspectedAt;
  FpWaitProgress progress = {callsPerFold * folds, folds, folds};
  if (fpPatienceLook(&folding->patience, progress) == FpWaitOver)
    return takeSuspect(folding);
  folding->lookAt +=
      folding->patience.interval * folding->suspect->lapsPerRepeat;
  return NULL;
}

FpFinding *fpInPlaceFoldsNote(FpInPlaceFolds *folding,
                              const FpDetectorOptions *options) {
  const FpIrGetters *getters = options->getters;
  uint64_t maxSteps = options->maxSteps;
  if (++folding->folds < UsualFolds)
    return NULL;
  if (maxSteps && folding->folds > maxSteps)
    return folding->suspect && !fpPatienceIsEndless(&folding->patience)
               ? takeSuspect(folding)
               : describe(getters, maxSteps, folding, FpKindOverBudget);
  if (folding->suspect)
    return keepWaiting(folding, getters);
  searchForCycle(folding, getters);
  if (folding->repeats < MinRepeats)
    return NULL;
  folding->suspect = describe(getters, maxSteps, folding, FpKindCycle);
  folding->suspectedAt = folding->folds;
  folding->lookAt = folding->folds + folding->suspect->lapsPerRepeat;
  FpSuspect suspect = {.loop = folding->suspect,
                       .traits = readTraits(getters, folding->op)};
  bool isHasty =
      options->isHasty && options->isHasty(folding->suspect->function);
  return fpPatienceStart(&folding->patience, &suspect,
                         isHasty ? 0 : options->patience, options->knownToEnd)
             ? NULL
             : takeSuspect(folding);
}

void fpInPlaceFoldsRelease(FpInPlaceFolds *folding) {
  if (folding->suspect)
    fpFindingDestroy(takeSuspect(folding));
}
