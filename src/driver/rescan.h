// Tells where the driver's outer iterations begin, from its visits alone.
//
// Within one iteration the driver returns to an op only after a change that
// touched it. So a second visit to an untouched op means a new scan of the
// region. The answer may come a few visits late, but never early.
#ifndef FP_DRIVER_RESCAN_H
#define FP_DRIVER_RESCAN_H

#include "support/map.h"

#include <mlir-c/IR.h>

/// All zeros is the state before the first visit.
typedef struct FpRescan {
  /// From an op to the scan that last visited it, plus 1; 0 once touched.
  FpMap visited;
  uint64_t scan;
} FpRescan;

/// Returns whether this visit shows that a new iteration has begun.
bool fpRescanVisit(FpRescan *rescan, MlirOperation op);

/// `op` was inserted or changed.
void fpRescanTouched(FpRescan *rescan, MlirOperation op);

/// `op` is about to be erased.
void fpRescanErased(FpRescan *rescan, MlirOperation op);

void fpRescanRelease(FpRescan *rescan);

#endif
