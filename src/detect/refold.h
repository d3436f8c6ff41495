// A loop on one op, outside any driver: OpBuilder::tryFold folds an op again
// for as long as it is folded in place. The IR around it may not be fit to
// read.
#ifndef FP_DETECT_REFOLD_H
#define FP_DETECT_REFOLD_H

#include "ir/reader.h"

/// One call of tryFold. Start with `(FpRefold){.op = op}`.
typedef struct FpRefold {
  MlirOperation op;
  uint64_t folds;
  uint64_t anchor; ///< A state that the op has been in.
  uint64_t anchoredAt, repeats;
} FpRefold;

/// A hash of the op and the identities of its operands.
uint64_t fpRefoldState(const FpDoors *doors, MlirOperation op);

/// The op was folded in place. Returns a finding once that should stop.
FpFinding *fpRefoldNote(FpRefold *folding, const FpDoors *doors,
                        uint64_t maxSteps);

#endif
