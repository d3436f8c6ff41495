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

/// A new string: the lines that only `before` has, each after "- ", then those
/// that only `after` has, after "+ ". Long lists are truncated.
char *fpDiffLines(const FpStrings *before, const FpStrings *after);

/// The first op that `diff` removes and the first that it adds, as new strings
/// without what they have in common at the end. Ops that were only made anew
/// are passed over. Either may be null.
void fpDiffFirstChange(const char *diff, char **removed, char **added);

/// `op` may be null, and may be erased at any time.
void fpDifferInvolve(FpDiffer *differ, MlirOperation op);

/// Reads the IR, and returns a new string with the lines that went and came
/// since the last call.
char *fpDifferAdvance(FpDiffer *differ, FpFreshSymbols *symbols,
                      const FpScope *scope);

void fpDifferRelease(FpDiffer *differ);

#endif
