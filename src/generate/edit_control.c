#include "generate/edits.h"

static bool takeSameTypes(MlirBlock a, MlirBlock b) {
  bool isSame = mlirBlockGetNumArguments(a) == mlirBlockGetNumArguments(b);
  for (intptr_t i = 0; isSame && i < mlirBlockGetNumArguments(a); ++i)
    isSame = fpValuesShareType(mlirBlockGetArgument(a, i),
                               mlirBlockGetArgument(b, i));
  return isSame;
}

bool fpReroute(FpDraft *draft, MlirOperation op, intptr_t at) {
  MlirRegion region = mlirBlockGetParentRegion(mlirOperationGetBlock(op));
  MlirBlock old = mlirOperationGetSuccessor(op, at), chosen = old;
  double total = 0;
  FP_EACH_BLOCK (block, region)
    if (block.ptr != mlirRegionGetFirstBlock(region).ptr &&
        block.ptr != old.ptr && takeSameTypes(block, old) &&
        fpRandomPrefers(&draft->corpus->random, 1, &total))
      chosen = block;
  mlirOperationSetSuccessor(op, at, chosen);
  return total > 0;
}

/// The new block only passes its arguments on.
bool fpAddBlockOnEdge(FpDraft *draft, MlirOperation op, intptr_t at) {
  const FpPort *jump = fpPickJump(draft->corpus);
  if (!jump)
    return false;
  MlirBlock own = mlirOperationGetBlock(op),
            target = mlirOperationGetSuccessor(op, at);
  MlirBlock block = mlirBlockCreate(0, NULL, NULL);
  mlirRegionInsertOwnedBlockAfter(mlirBlockGetParentRegion(own), own, block);
  mlirOperationSetSuccessor(op, at, block);

  FpValues arguments = {0};
  for (intptr_t i = 0; i < mlirBlockGetNumArguments(target); ++i)
    FP_PUSH(arguments,
            mlirBlockAddArgument(
                block, mlirValueGetType(mlirBlockGetArgument(target, i)),
                mlirOperationGetLocation(op)));
  MlirOperation added =
      fpOpCreate(block, (MlirOperation){NULL},
                 (FpNewOp){fpOpName(jump->op), arguments.items, arguments.count,
                           .successors = &target, .successorCount = 1});
  FP_PUSH(draft->guesses, fpGuessPlace(added));
  FP_RELEASE(arguments);
  return true;
}

/// The op goes before its parent. What it used from in there becomes opaque.
bool fpMoveOut(FpDraft *draft, MlirOperation op, intptr_t at) {
  (void)at;
  MlirOperation parent = mlirOperationGetParentOperation(op);
  if (parent.ptr == draft->unit.ptr || !fpSeesOutside(draft->corpus, parent) ||
      mlirOperationGetNumRegions(op))
    return false;
  mlirOperationMoveBefore(op, parent);
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); ++i) {
    MlirValue operand = mlirOperationGetOperand(op, i);
    if (fpOpHolds(parent, mlirBlockGetParentOperation(fpValueBlock(operand))))
      mlirOperationSetOperand(op, i,
                              fpOpaqueValue(draft, mlirOperationGetBlock(op),
                                            mlirValueGetType(operand)));
  }
  FP_PUSH(draft->guesses, fpGuessPlace(op));
  return true;
}

/// The operand's producer comes from another block to just before the op. A
/// copy stays behind if it has other users.
bool fpMoveIn(FpDraft *draft, MlirOperation op, intptr_t at) {
  MlirValue operand = mlirOperationGetOperand(op, at);
  MlirOperation producer = fpDefiningOp(operand);
  MlirBlock block = mlirOperationGetBlock(op);
  if (!producer.ptr || mlirOperationGetBlock(producer).ptr == block.ptr ||
      mlirOperationGetNumSuccessors(producer) || fpOpHolds(producer, op))
    return false;
  MlirOperation copy = mlirOperationClone(producer);
  mlirBlockInsertOwnedOperationBefore(block, op, copy);
  FP_PUSH(draft->guesses, fpGuessPlace(copy));
  fpReplaceOperand(
      op, at,
      mlirOperationGetResult(copy, mlirOpResultGetResultNumber(operand)));
  return true;
}
