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

/// The scope of a driver that was given `region`. If it was given none, the
/// body of the innermost symbol around `op`, or else the outermost region. The
/// result has a null region if `op` is in none.
FpScope fpScopeFind(const FpDoors *doors, MlirRegion region, MlirOperation op);

/// Like fpSymbolName, but quicker: it passes over ops that have operands.
MlirAttribute fpScopeSymbol(const FpDoors *doors, MlirOperation op);

/// Counts the region's ops, and the functions in and beside it. Gives up and
/// returns false after looking at `limit` ops.
bool fpScopeMeasure(const FpDoors *doors, const FpScope *scope, uint64_t limit,
                    FpSample *size);

#endif
