#include "detect/refold.h"

#include "finding/name.h"
#include "guard/derive.h"
#include "ir/describe.h"
#include "ir/fingerprint.h"

#include <inttypes.h>

/// Folds before an op is looked at, and repeats before a loop is believed.
enum { UsualFolds = 16, MinRepeats = 512 };

uint64_t fpRefoldState(const FpDoors *doors, MlirOperation op) {
  return fpFingerprintOp(doors, op).low;
}

static FpFinding *describe(const FpDoors *doors, uint64_t maxSteps,
                           const FpRefold *folding, FpKind kind) {
  MlirOperation op = folding->op;
  FpFinding *finding = fpFindingCreate(kind);
  char *name = fpFormat(FP_FOLD_PREFIX "%s", fpOpName(op));
  FP_PUSH(finding->patterns, name);
  finding->steps = folding->folds;
  finding->function = fpSymbolPath(doors, op);
  fpFindingAddPlace(doors, mlirOperationGetLocation(op), finding);
  fpStringsAdd(&finding->notes,
               "This is outside the greedy driver: OpBuilder::tryFold folds an "
               "op again for as long as it is folded in place.");
  if (kind == FpKindOverBudget) {
    finding->limit = fpFormat("the limit of %" PRIu64 " steps", maxSteps);
    fpCountsAdd(&finding->busiest, name, (int64_t)folding->folds);
    return finding;
  }
  FpReader reader = {.doors = doors};
  FpDescriber describer = {.reader = &reader};
  finding->lapsPerRepeat =
      (folding->folds - folding->anchoredAt) / folding->repeats;
  FP_PUSH(finding->lap,
          (FpLapStep){.pattern = fpCopy(name),
                      .root = fpCopy(fpOpName(op)),
                      .outcome = finding->lapsPerRepeat == 1 ? FpOutcomeNoChange
                                                             : FpOutcomeRewrote,
                      .before = fpDescribeOp(&describer, op),
                      .after = fpDescribeOp(&describer, op)});
  FpDeriver *deriver = fpDeriverCreate(&reader);
  fpDeriverVisit(deriver, op);
  fpDeriverStep(deriver, name);
  fpDeriverFinish(deriver, &finding->cuts);
  fpDeriverDestroy(deriver);
  fpDescriberRelease(&describer);
  fpReaderRelease(&reader);
  return finding;
}

// Brent's cycle search on the op's state.
FpFinding *fpRefoldNote(FpRefold *folding, const FpDoors *doors,
                        uint64_t maxSteps) {
  if (++folding->folds < UsualFolds)
    return NULL;
  uint64_t state = fpRefoldState(doors, folding->op);
  if (state == folding->anchor) {
    ++folding->repeats;
  } else if (folding->folds >=
             2 * folding->anchoredAt * (folding->repeats + 1)) {
    folding->anchor = state;
    folding->anchoredAt = folding->folds;
    folding->repeats = 0;
  }
  if (folding->repeats == MinRepeats)
    return describe(doors, maxSteps, folding, FpKindCycle);
  return maxSteps && folding->folds > maxSteps
             ? describe(doors, maxSteps, folding, FpKindOverBudget)
             : NULL;
}
