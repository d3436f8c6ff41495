// What MLIR's C API cannot do with an op of an unknown dialect.
#ifndef FP_PROGRAM_OP_STORAGE_H
#define FP_PROGRAM_OP_STORAGE_H

#include <mlir-c/IR.h>

#ifdef __cplusplus
extern "C" {
#endif

/// All of them as one attribute, mostly a dictionary. It may be null.
MlirAttribute fpOpProperties(MlirOperation op);

/// A copy with empty regions, which uses the same values and successors.
MlirOperation fpOpCloneBare(MlirOperation op);

#ifdef __cplusplus
}
#endif

#endif
