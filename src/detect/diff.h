// Diffs of just the ops that take part in a lap.
#ifndef FP_DETECT_DIFF_H
#define FP_DETECT_DIFF_H

#include "ir/describe.h"
#include "ir/snapshot.h"

/// Start with `(FpDiffer){.describer = describer}`.
typedef struct FpDiffer {
  FpDescriber *describer;
  FpMap involved;
  FpSnapshot snapshot; ///< From the latest fpDifferAdvance.
  FpStrings lines;     ///< The involved ops that it holds, in order.
} FpDiffer;

/// `op` may be null, and may be erased at any time.
void fpDifferInvolve(FpDiffer *differ, MlirOperation op);

/// Reads the IR, and returns a new string with the lines that went and came
/// since the last call.
char *fpDifferAdvance(FpDiffer *differ, FpSymbols *symbols,
                      const FpScope *scope);

void fpDifferRelease(FpDiffer *differ);

#endif
