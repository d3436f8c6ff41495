// Changes the signature of any op that keeps a builtin `function_type`.
#ifndef FP_REDUCE_FUNCTION_H
#define FP_REDUCE_FUNCTION_H

#include "reduce/ops.h"

typedef struct FpFunction {
  MlirOperation op;
  MlirBlock entry;
  FpOps returns;
  FpValues exported; ///< To become results.
  FpMap dropped;     ///< Results to leave out, by their position plus one.
} FpFunction;

/// Null unless `op` has a builtin `function_type`.
MlirType fpFunctionType(MlirOperation op);

/// Null unless `op` is a function with a body that agrees with its type.
FpFunction *fpFunctionCreate(MlirOperation op);
void fpFunctionDestroy(FpFunction *function);

/// Whether a value from the function's own region, which is used in the block
/// `usedIn` of that region, could be returned.
bool fpFunctionCanExport(const FpFunction *function, MlirValue value,
                         MlirBlock usedIn);

/// Makes the changes, leaving out too the results that only pass on an argument
/// or repeat another, and then the arguments that nothing uses. New arguments
/// are simply added to `entry` before. Returns whether the type changed.
bool fpFunctionCommit(FpFunction *function);

#endif
