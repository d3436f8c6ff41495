// How much rank and nesting the types have that a lap brings in.
#ifndef FP_DETECT_TYPE_DEPTH_H
#define FP_DETECT_TYPE_DEPTH_H

#include "ir/snapshot.h"

typedef struct FpTypeDepth {
  /// It rises with each dimension, element and level of nesting, in any
  /// dialect's syntax, and not with a size.
  uint64_t total;
  uint32_t nesting;
} FpTypeDepth;

/// Of the deepest type that `newer` has and `older` lacks; 0 if there is none.
FpTypeDepth fpDeepestNewType(FpReader *reader, const FpSnapshot *older,
                             const FpSnapshot *newer);

#endif
