// What a driver run may read: its own region, and the list of the symbols
// beside the function that holds it. Other threads may be at work inside those.
#ifndef FP_IR_SCOPE_H
#define FP_IR_SCOPE_H

#include "ir/reader.h"

typedef struct FpScope {
  MlirRegion region;
  MlirOperation owner; ///< Null for a region that belongs to no op.
  MlirBlock table;     ///< Holds the innermost symbol around `region`, or null.
} FpScope;

/// What stands for the region of the driver that takes a list of ops: the body
/// of the innermost symbol around `op`, and never more than the inside of
/// `anchor`, the op that the pass runs on, which may be null. Null if `op` has
/// no such region to itself.
MlirRegion fpRegionAround(const FpIrGetters *getters, MlirOperation op,
                          MlirOperation anchor);

/// `region` may be null, and then so is all of the result.
FpScope fpScopeFind(const FpIrGetters *getters, MlirRegion region);

/// The scope without the symbols beside it, if there are too many for each
/// function's driver run to read them all.
FpScope fpScopeTrim(const FpIrGetters *getters, FpScope scope);

/// Like fpSymbolName, but quicker: it passes over ops that have operands.
MlirAttribute fpScopeSymbol(const FpIrGetters *getters, MlirOperation op);

/// Counts the region's ops, and the functions in and beside it. Gives up and
/// returns false after looking at `limit` ops.
bool fpScopeMeasure(const FpIrGetters *getters, const FpScope *scope,
                    uint64_t limit, FpIrSize *size);

/// The ops in all its regions, or a number above `limit`.
uint64_t fpCountOpsIn(const FpIrGetters *getters, MlirOperation op,
                      uint64_t limit);

#endif
