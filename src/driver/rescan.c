#include "driver/rescan.h"

#include "ir/reader.h"

bool fpRescanVisit(FpRescan *rescan, MlirOperation op) {
  uint64_t *last = fpMapAt(&rescan->visited, fpKey(op.ptr));
  bool again = *last == rescan->scan + 1;
  rescan->scan += again;
  *last = rescan->scan + 1;
  return again;
}

void fpRescanTouched(FpRescan *rescan, MlirOperation op) {
  for (; op.ptr; op = mlirOperationGetParentOperation(op)) {
    uint64_t *last = fpMapFind(&rescan->visited, fpKey(op.ptr));
    if (last)
      *last = 0;
  }
}

void fpRescanErased(FpRescan *rescan, MlirOperation op) {
  for (intptr_t i = 0, n = mlirOperationGetNumOperands(op); i < n; ++i)
    fpRescanTouched(rescan, fpDefiningOp(mlirOperationGetOperand(op, i)));
}

void fpRescanRelease(FpRescan *rescan) {
  fpMapRelease(&rescan->visited);
  rescan->scan = 0;
}
