// A type's text, taken apart into an element type and sizes. That needs no
// dialect: `tensor<2x3xf32>` and `!torch.vtensor<[2,3],f32>` come apart alike.
#ifndef FP_GENERATE_VALUE_TYPE_H
#define FP_GENERATE_VALUE_TYPE_H

#include "generate/pool.h"

enum { FpMostSizes = 8 };

/// A size that is `?`. A scalable size [N] is less than this by N.
enum { FpDynamicSize = -1 };

typedef struct FpValueType {
  MlirType handle;
  const char *text;
  const char *element; ///< The first builtin scalar type in it, or "".
  const char *shape;   ///< The text with a hole for the element type.
  const char *form;    ///< The shape with a hole for each size.
  const char *family;  ///< "tensor", "!torch.vtensor"; "" for a scalar.
  size_t sizeCount;
  int64_t sizes[FpMostSizes];
} FpValueType;

const FpValueType *fpPoolType(FpPool *pool, const char *text);
const FpValueType *fpTypeOf(FpPool *pool, MlirType type);

static inline const FpValueType *fpValueType(FpPool *pool, MlirValue value) {
  return fpTypeOf(pool, mlirValueGetType(value));
}

/// The type with the sizes and the element type of `type`, which is in all else
/// like `model`: dynamic, scalable, const or encoded where that is. They must
/// have as many sizes.
const FpValueType *fpTypeDressed(FpPool *pool, const FpValueType *type,
                                 const FpValueType *model);

/// The product of the sizes as far as they are known, modulo 2^64.
uint64_t fpTypeVolume(const FpValueType *type);

typedef enum FpElementKind {
  FpElementNone,
  FpElementBool,
  FpElementInteger,
  FpElementUnsigned,
  FpElementIndex,
  FpElementFloat,
  FpElementComplex,
} FpElementKind;

FpElementKind fpElementKind(const char *element);
/// In bits; 0 if the name does not say.
long fpElementWidth(const char *element);

/// The types of an op's operands and then of its results, up to a limit.
enum { FpMostPorts = 20 };
typedef struct FpPorts {
  size_t operands, count;
  const FpValueType *types[FpMostPorts];
} FpPorts;

FpPorts fpPortsOf(FpPool *pool, MlirOperation op);
/// Whether it has operands and results, all of one shape.
bool fpKeepsShape(const FpPorts *ports);

/// A replacement to make in many types. All zeros changes nothing.
typedef struct FpTypeChange {
  const char *oldElement, *newElement; ///< From the pool.
  /// Types with the shape of the first get the shape of the second.
  const FpValueType *oldShape, *newShape;
  /// The sizes to replace in all other types.
  size_t sizeCount;
  int64_t oldSizes[FpMostSizes], newSizes[FpMostSizes];
  bool inAttributes; ///< Replace them in lists of numbers too.
} FpTypeChange;

/// Makes a change that turns `from` into `to`. Returns false if there is none.
bool fpTypeChangeBetween(const FpValueType *from, const FpValueType *to,
                         FpTypeChange *change);
int64_t fpSizeChanged(const FpTypeChange *change, int64_t size);
const FpValueType *fpTypeChanged(FpPool *pool, const FpTypeChange *change,
                                 const FpValueType *type);

#endif
