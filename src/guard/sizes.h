// Sizes and integers, read from the text that MLIR prints: inside another
// build of MLIR there is no safer way to them.
#ifndef FP_GUARD_SIZES_H
#define FP_GUARD_SIZES_H

#include "ir/reader.h"

/// A type of higher rank counts as having none. NumPy stops at 64 too.
#define FP_RANK_LIMIT 64
#define FP_DYNAMIC_SIZE INT64_C(-1)

typedef struct FpSizes {
  int rank; ///< -1 unless it is a ranked tensor, memref or vector.
  int64_t of[FP_RANK_LIMIT];
  bool scalable; ///< It is a vector with a size in brackets.
  bool dynamic;  ///< One of its sizes is `?`.
  /// The element type, or the type itself if it has none. Not terminated.
  const char *element;
  size_t elementLength;
} FpSizes;

FpSizes fpParseSizes(const char *type);
/// A null value has no rank, and an empty element type.
FpSizes fpReadSizes(FpReader *reader, MlirValue value);

/// The number of elements, or -1 if it is unknown or too large.
int64_t fpSizesProduct(const FpSizes *sizes);

/// The value of an integer attribute, or -1 if it is null or anything else.
int64_t fpReadIndex(FpReader *reader, MlirAttribute attribute);

/// Whether `sizes` is 1 at the dimension that the integer `attribute` names.
bool fpHasUnitSize(FpReader *reader, const FpSizes *sizes,
                   MlirAttribute attribute);

/// By how much the rank of `result` passes that of `op`'s first operand; 0 if
/// either has none.
int fpRankChange(FpReader *reader, MlirOperation op, MlirValue result);

/// Null if `op` is null or has no such value.
MlirValue fpOperandAt(MlirOperation op, int64_t index);
MlirValue fpFirstResult(MlirOperation op);

#endif
