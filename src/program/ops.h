// Helpers over MLIR's C API, for walking and editing ops.
#ifndef FP_PROGRAM_OPS_H
#define FP_PROGRAM_OPS_H

#include "ir/reader.h"

#include <mlir-c/IR.h>

typedef FP_VECTOR(MlirOperation) FpOps;
typedef FP_VECTOR(MlirValue) FpValues;
typedef FP_VECTOR(MlirBlock) FpBlocks;

// NOLINTBEGIN(bugprone-macro-parentheses): each declares its first argument.
#define FP_EACH_BLOCK(block, region)                                           \
  for (MlirBlock block = mlirRegionGetFirstBlock(region); block.ptr;           \
       block = mlirBlockGetNextInRegion(block))
#define FP_EACH_OP(op, block)                                                  \
  for (MlirOperation op = mlirBlockGetFirstOperation(block); op.ptr;           \
       op = mlirOperationGetNextInBlock(op))
#define FP_EACH_USE(use, value)                                                \
  for (MlirOpOperand use = mlirValueGetFirstUse(value); use.ptr;               \
       use = mlirOpOperandGetNextUse(use))
// NOLINTEND(bugprone-macro-parentheses)

/// Adds `root` and all ops in it, each before those that it holds.
void fpOpsCollect(MlirOperation root, FpOps *ops);
/// The same without transform scripts and PDL.
void fpPayloadCollect(MlirOperation root, FpOps *ops);
/// Adds the blocks of the op's own regions.
void fpBlocksCollect(MlirOperation op, FpBlocks *blocks);

/// A property or attribute, or null.
MlirAttribute fpOpAttribute(MlirOperation op, const char *name);
/// The first block of its first region, or null.
MlirBlock fpOpEntry(MlirOperation op);
/// Whether `op` is `outer`, or inside it.
bool fpOpHolds(MlirOperation outer, MlirOperation op);
bool fpOpIsModule(MlirOperation op);
/// Whether it is of a transform script or of PDL, and so not payload.
bool fpOpIsScript(MlirOperation op);
bool fpOpIsPdl(MlirOperation op);
/// The name that it defines. Its data is null if there is none.
MlirStringRef fpOpSymbol(MlirOperation op);
/// Whether it is a module, or a symbol with regions, as a function is.
bool fpOpIsUnit(MlirOperation op);
/// `op` itself, or the nearest around it.
MlirOperation fpOpUnit(MlirOperation op);
/// With those that it holds, and counted no further than `most`.
size_t fpOpsCount(MlirOperation op, size_t most);
/// Whether it has results but no operands or regions, as a constant has.
bool fpOpIsSource(MlirOperation op);
bool fpOpIsUnused(MlirOperation op);

/// The block that defines it.
MlirBlock fpValueBlock(MlirValue value);
bool fpValuesShareType(MlirValue a, MlirValue b);

/// Null if the block is empty.
MlirOperation fpBlockLast(MlirBlock block);
/// Whether the operands of `op` from `first` on could be the block's arguments.
bool fpBlockTakes(MlirBlock block, MlirOperation op, intptr_t first);

typedef struct FpNewOp {
  const char *name;
  const MlirValue *operands;
  size_t operandCount;
  const MlirType *results;
  size_t resultCount;
  const MlirBlock *successors;
  size_t successorCount;
} FpNewOp;

/// Puts an op before `before`, or at the end of `block` if that is null.
MlirOperation fpOpCreate(MlirBlock block, MlirOperation before, FpNewOp parts);

/// Every host has this op, and it fits any types.
#define FP_CAST "builtin.unrealized_conversion_cast"

/// Puts a cast before `before`, and returns its result.
MlirValue fpCastCreate(MlirOperation before, const FpValues *operands,
                       MlirType type);

/// An MlirStringCallback that adds to the FpText at `text`.
void fpPrintToText(MlirStringRef piece, void *text);

#endif
