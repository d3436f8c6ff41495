#include "program/ops.h"

#include <mlir-c/BuiltinAttributes.h>

static MlirWalkResult collect(MlirOperation op, void *ops) {
  FP_PUSH(*(FpOps *)ops, op);
  return MlirWalkResultAdvance;
}

void fpOpsCollect(MlirOperation root, FpOps *ops) {
  mlirOperationWalk(root, collect, ops, MlirWalkPreOrder);
}

static MlirWalkResult collectPayload(MlirOperation op, void *ops) {
  return fpOpIsScript(op) ? MlirWalkResultSkip : collect(op, ops);
}

void fpPayloadCollect(MlirOperation root, FpOps *ops) {
  mlirOperationWalk(root, collectPayload, ops, MlirWalkPreOrder);
}

void fpBlocksCollect(MlirOperation op, FpBlocks *blocks) {
  for (intptr_t i = 0; i < mlirOperationGetNumRegions(op); ++i)
    FP_EACH_BLOCK (block, mlirOperationGetRegion(op, i))
      FP_PUSH(*blocks, block);
}

MlirAttribute fpOpAttribute(MlirOperation op, const char *name) {
  return mlirOperationGetAttributeByName(op,
                                         mlirStringRefCreateFromCString(name));
}

MlirBlock fpOpEntry(MlirOperation op) {
  return mlirOperationGetNumRegions(op)
             ? mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0))
             : (MlirBlock){NULL};
}

bool fpOpHolds(MlirOperation outer, MlirOperation op) {
  while (op.ptr && op.ptr != outer.ptr)
    op = mlirOperationGetParentOperation(op);
  return op.ptr;
}

bool fpOpIsModule(MlirOperation op) {
  return fpEqual(fpOpName(op), "builtin.module");
}

bool fpOpIsScript(MlirOperation op) {
  return fpStartsWith(fpOpName(op), "transform.") || fpOpIsPdl(op);
}

bool fpOpIsPdl(MlirOperation op) {
  return fpStartsWith(fpOpName(op), "pdl.") ||
         fpStartsWith(fpOpName(op), "pdl_interp.");
}

MlirStringRef fpOpSymbol(MlirOperation op) {
  MlirAttribute name = fpOpAttribute(op, "sym_name");
  return name.ptr && mlirAttributeIsAString(name) ? mlirStringAttrGetValue(name)
                                                  : (MlirStringRef){0};
}

bool fpOpIsUnit(MlirOperation op) {
  return mlirOperationGetNumRegions(op) &&
         (fpOpIsModule(op) || fpOpSymbol(op).data);
}

MlirOperation fpOpUnit(MlirOperation op) {
  while (!fpOpIsUnit(op))
    op = mlirOperationGetParentOperation(op);
  return op;
}

static MlirWalkResult countDown(MlirOperation op, void *left) {
  (void)op;
  return --*(size_t *)left ? MlirWalkResultAdvance : MlirWalkResultInterrupt;
}

size_t fpOpsCount(MlirOperation op, size_t most) {
  size_t left = most;
  mlirOperationWalk(op, countDown, &left, MlirWalkPreOrder);
  return most - left;
}

bool fpOpIsSource(MlirOperation op) {
  return mlirOperationGetNumResults(op) && !mlirOperationGetNumOperands(op) &&
         !mlirOperationGetNumRegions(op);
}

bool fpOpIsUnused(MlirOperation op) {
  for (intptr_t i = 0; i < mlirOperationGetNumResults(op); ++i)
    if (mlirValueGetFirstUse(mlirOperationGetResult(op, i)).ptr)
      return false;
  return true;
}

MlirBlock fpValueBlock(MlirValue value) {
  return mlirValueIsABlockArgument(value)
             ? mlirBlockArgumentGetOwner(value)
             : mlirOperationGetBlock(fpDefiningOp(value));
}

bool fpValuesShareType(MlirValue a, MlirValue b) {
  return mlirTypeEqual(mlirValueGetType(a), mlirValueGetType(b));
}

MlirOperation fpBlockLast(MlirBlock block) {
  MlirOperation last = {0};
  FP_EACH_OP (op, block)
    last = op;
  return last;
}

bool fpBlockTakes(MlirBlock block, MlirOperation op, intptr_t first) {
  intptr_t count = mlirBlockGetNumArguments(block);
  if (first < 0 || first + count > mlirOperationGetNumOperands(op))
    return false;
  for (intptr_t i = 0; i < count; ++i)
    if (!fpValuesShareType(mlirBlockGetArgument(block, i),
                           mlirOperationGetOperand(op, first + i)))
      return false;
  return true;
}

MlirOperation fpOpCreate(MlirBlock block, MlirOperation before, FpNewOp parts) {
  MlirOperationState state =
      mlirOperationStateGet(mlirStringRefCreateFromCString(parts.name),
                            mlirLocationUnknownGet(mlirOperationGetContext(
                                mlirBlockGetParentOperation(block))));
  if (parts.resultCount)
    mlirOperationStateAddResults(&state, (intptr_t)parts.resultCount,
                                 parts.results);
  if (parts.operandCount)
    mlirOperationStateAddOperands(&state, (intptr_t)parts.operandCount,
                                  parts.operands);
  if (parts.successorCount)
    mlirOperationStateAddSuccessors(&state, (intptr_t)parts.successorCount,
                                    parts.successors);
  MlirOperation op = mlirOperationCreate(&state);
  mlirBlockInsertOwnedOperationBefore(block, before, op);
  return op;
}

MlirValue fpCastCreate(MlirOperation before, const FpValues *operands,
                       MlirType type) {
  return mlirOperationGetResult(
      fpOpCreate(mlirOperationGetBlock(before), before,
                 (FpNewOp){FP_CAST, operands->items, operands->count, &type,
                           .resultCount = 1}),
      0);
}

void fpPrintToText(MlirStringRef piece, void *text) {
  fpTextAddBytes(text, piece.data, piece.length);
}
