// Four patterns, each of them sound, modelled on those that made Enzyme-JAX
// hang: https://github.com/EnzymeAD/Enzyme-JAX/issues/2983
//
//   convert(concatenate(reshape(a), reshape(b)))
//     ConvertConcat
//   concatenate(convert(reshape(a)), convert(reshape(b)))
//     ElementwiseReshapeLike, or its twin, twice
//   concatenate(reshape(convert(a)), reshape(convert(b)))
//     ConcatInsertDimElementwiseToBatch
//   convert(concatenate(reshape(a), reshape(b))), and one more function
#ifndef FOUNDING_LOOP_PATTERNS_H
#define FOUNDING_LOOP_PATTERNS_H

#include <fixpoint/fixpoint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  ConvertConcat = 1 << 0,
  ElementwiseReshapeLike = 1 << 1,
  ReorderElementwiseAndShapeOp = 1 << 2, ///< The twin, from the transpose set.
  ConcatInsertDimElementwiseToBatch = 1 << 3,

  ReshapeSide = ConvertConcat | ElementwiseReshapeLike |
                ConcatInsertDimElementwiseToBatch,
  TransposeSide = ConvertConcat | ReorderElementwiseAndShapeOp |
                  ConcatInsertDimElementwiseToBatch,
};

/// A context with the func dialect, which takes stablehlo ops as unregistered.
MlirContext createContext(void);

/// The patterns whose bits are set in `chosen`.
MlirFrozenRewritePatternSet createPatterns(MlirContext context,
                                           unsigned chosen);

/// Prints the cause and returns a null module if the file cannot be read.
MlirModule parseFile(MlirContext context, const char *path);

int countFunctions(MlirModule module);

#ifdef __cplusplus
}
#endif

#endif
