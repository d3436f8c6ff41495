// Edits that change types throughout an op and all that it holds. Each adds
// guesses for the ops that it changed. After one fails, the IR is only fit to
// be destroyed.
#ifndef FP_GENERATE_RETYPE_H
#define FP_GENERATE_RETYPE_H

#include "generate/validity.h"

/// Constants and the signatures of functions follow.
bool fpRetype(FpPool *pool, MlirOperation root, const FpTypeChange *change,
              FpGuesses *guesses);

/// Replaces one size by another in every type.
bool fpResizeTypes(FpPool *pool, MlirOperation root, int64_t old, int64_t size,
                   bool inAttributes, FpGuesses *guesses);

/// Repeats the last operand of `op`, or drops it. A size of the result that was
/// the sum of the operands' sizes stays that.
bool fpChangeOperandCount(FpPool *pool, MlirOperation root, MlirOperation op,
                          bool more, FpGuesses *guesses);

/// Swaps two sizes of `result`, and the same two items in each of its op's
/// lists that has one for every size. So a permutation becomes another.
bool fpSwapAxes(FpPool *pool, MlirOperation root, MlirValue result, size_t low,
                size_t high, FpGuesses *guesses);

#endif
