#include "generate/edits.h"

#include "generate/retype.h"
#include "generate/splice.h"

static const FpPort *pickFor(FpDraft *draft, FpRole role, MlirValue value,
                             MlirOperation op, intptr_t at) {
  FpCorpus *corpus = draft->corpus;
  return fpPickPort(corpus, role, fpValueType(&corpus->pool, value),
                    fpHashMix(fpKey(fpOpName(op)), (uint64_t)at));
}

bool fpAddUser(FpDraft *draft, MlirOperation op, intptr_t at) {
  MlirValue result = mlirOperationGetResult(op, at);
  return fpSpliceUser(draft, pickFor(draft, FpRoleUser, result, op, at),
                      result);
}

/// Ops that change only the element type are few, but patterns push them
/// through all the others.
bool fpAddConversion(FpDraft *draft, MlirOperation op, intptr_t at) {
  MlirValue result = mlirOperationGetResult(op, at);
  return fpSpliceUser(draft, pickFor(draft, FpRoleConverter, result, op, at),
                      result);
}

/// Many patterns ask for the same kind of op behind all operands.
bool fpAddProducer(FpDraft *draft, MlirOperation op, intptr_t at) {
  const double allChance = 0.4;
  MlirType type = mlirValueGetType(mlirOperationGetOperand(op, at));
  const FpPort *port =
      pickFor(draft, FpRoleProducer, mlirOperationGetOperand(op, at), op, at);
  bool isForAll = fpRandomChance(&draft->corpus->random, allChance),
       isMade = true;
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op) && isMade; ++i)
    if (i == at ||
        (isForAll &&
         mlirValueGetType(mlirOperationGetOperand(op, i)).ptr == type.ptr))
      isMade = fpSpliceProducer(draft, port, op, i);
  return isMade;
}

bool fpAddConstant(FpDraft *draft, MlirOperation op, intptr_t at) {
  return fpSpliceProducer(
      draft,
      pickFor(draft, FpRoleSource, mlirOperationGetOperand(op, at), op, at), op,
      at);
}

bool fpAddOnEdge(FpDraft *draft, MlirOperation op, intptr_t at) {
  MlirValue edge = mlirOperationGetOperand(op, at);
  MlirOperation added =
      fpSplice(draft, op, pickFor(draft, FpRoleKeeper, edge, op, at), edge);
  if (added.ptr)
    mlirOperationSetOperand(op, at, mlirOperationGetResult(added, 0));
  return added.ptr;
}

/// Gives an operand an op like the one that feeds its neighbour.
bool fpCopyNeighbour(FpDraft *draft, MlirOperation op, intptr_t at) {
  intptr_t other = (intptr_t)fpRandomBelow(
      &draft->corpus->random, (size_t)mlirOperationGetNumOperands(op));
  MlirOperation model = fpDefiningOp(mlirOperationGetOperand(op, other));
  return other != at && model.ptr && !mlirOperationGetNumSuccessors(model) &&
         fpSpliceProducer(draft, &(FpPort){model, .isResult = true}, op, at);
}

/// The other op gets the operands of the first, where their types allow.
bool fpReplaceOp(FpDraft *draft, MlirOperation op, intptr_t at) {
  MlirValue old = mlirOperationGetResult(op, at);
  const FpPort *port = pickFor(draft, FpRoleProducer, old, op, at);
  MlirOperation other = fpSplice(draft, op, port, old);
  if (!other.ptr)
    return false;
  mlirValueReplaceAllUsesOfWith(old,
                                mlirOperationGetResult(other, port->position));
  for (intptr_t i = 0; i < FP_MIN(mlirOperationGetNumOperands(op),
                                  mlirOperationGetNumOperands(other));
       ++i)
    if (fpValuesShareType(mlirOperationGetOperand(op, i),
                          mlirOperationGetOperand(other, i)))
      mlirOperationSetOperand(other, i, mlirOperationGetOperand(op, i));
  fpDraftErase(draft, op);
  return true;
}

/// Its users get its first operand, if that has the right type.
bool fpRemoveOp(FpDraft *draft, MlirOperation op, intptr_t at) {
  (void)at;
  if (mlirOperationGetNumOperands(op) && mlirOperationGetNumResults(op) &&
      fpDefiningOp(mlirOperationGetOperand(op, 0)).ptr != op.ptr &&
      fpValuesShareType(mlirOperationGetOperand(op, 0),
                        mlirOperationGetResult(op, 0)))
    mlirValueReplaceAllUsesOfWith(mlirOperationGetResult(op, 0),
                                  mlirOperationGetOperand(op, 0));
  fpDraftErase(draft, op);
  return true;
}

static bool giveOperand(FpDraft *draft, MlirOperation op, intptr_t at,
                        MlirValue value) {
  FP_PUSH(draft->guesses, fpGuessOther(op, "other value", (uint64_t)at));
  if (value.ptr)
    fpReplaceOperand(op, at, value);
  return value.ptr;
}

bool fpRewire(FpDraft *draft, MlirOperation op, intptr_t at) {
  MlirValue old = mlirOperationGetOperand(op, at);
  return giveOperand(draft, op, at,
                     fpPickVisible(draft, op, mlirValueGetType(old), old));
}

bool fpMakeOpaque(FpDraft *draft, MlirOperation op, intptr_t at) {
  MlirType type = mlirValueGetType(mlirOperationGetOperand(op, at));
  return giveOperand(draft, op, at,
                     fpOpaqueValue(draft, mlirOperationGetBlock(op), type));
}

/// Many patterns ask whether a value has one use.
bool fpToggleReturn(FpDraft *draft, MlirOperation op, intptr_t at) {
  MlirValue result = mlirOperationGetResult(op, at);
  if (!draft->signature || fpOpIsUnused(op) ||
      !fpFunctionCanExport(draft->signature, result, mlirOperationGetBlock(op)))
    return false;
  if (!fpStopReturning(draft, result))
    FP_PUSH(draft->signature->exported, result);
  return true;
}

/// Only for ops that were seen with another number of operands.
bool fpRepeatOperand(FpDraft *draft, MlirOperation op, intptr_t at) {
  (void)at;
  const FpPort *other = fpPickOp(draft->corpus, fpOpName(op));
  intptr_t more = other ? mlirOperationGetNumOperands(other->op) -
                              mlirOperationGetNumOperands(op)
                        : 0;
  return more && fpChangeOperandCount(&draft->corpus->pool, draft->root, op,
                                      more > 0, &draft->guesses);
}
