#include "generate/edits.h"

#include "generate/splice.h"

static const FpPort *pickFor(FpDraft *draft, FpRole role, MlirValue value,
                             MlirOperation op, intptr_t at) {
  FpCorpus *corpus = draft->corpus;
  return fpPickPort(corpus, role, fpValueType(&corpus->pool, value),
                    fpHashMix(fpKey(fpOpName(op)) + (uint64_t)at, draft->seed));
}

bool fpAddUser(FpDraft *draft, MlirOperation op, intptr_t at) {
  MlirValue result = mlirOperationGetResult(op, at);
  return fpSpliceUser(draft, pickFor(draft, FpRoleUser, result, op, at), result)
      .ptr;
}

/// Ops that change only the element type are few, but patterns push them
/// through all the others.
bool fpAddConversion(FpDraft *draft, MlirOperation op, intptr_t at) {
  MlirValue result = mlirOperationGetResult(op, at);
  return fpSpliceUser(draft, pickFor(draft, FpRoleConverter, result, op, at),
                      result)
      .ptr;
}

/// Another result of the op, or a result of an op that feeds it. Null if there
/// is none.
static MlirValue pickRelative(FpDraft *draft, MlirOperation op,
                              MlirValue result) {
  MlirValue chosen = {NULL};
  double total = 0;
  for (intptr_t i = -1; i < mlirOperationGetNumOperands(op); ++i) {
    MlirOperation source =
        i < 0 ? op : fpDefiningOp(mlirOperationGetOperand(op, i));
    if (!source.ptr || fpOpIsSource(source))
      continue;
    for (intptr_t j = 0; j < mlirOperationGetNumResults(source); ++j)
      if (mlirOperationGetResult(source, j).ptr != result.ptr &&
          fpRandomPrefers(&draft->corpus->random, 1, &total))
        chosen = mlirOperationGetResult(source, j);
  }
  return chosen;
}

/// Which other operand of the port's op has the type `other`, once the port has
/// `type`. Negative if none has.
static intptr_t findOtherOperand(FpPool *pool, const FpPort *port,
                                 const FpValueType *type,
                                 const FpValueType *other) {
  FpPorts ports = fpPortsOf(pool, port->op);
  FpTypeChange change;
  if (fpTypeChangeBetween(ports.types[port->position], type, &change))
    for (intptr_t i = 0; i < (intptr_t)ports.operands; ++i)
      if (i != port->position &&
          fpTypeChanged(pool, &change, ports.types[i]) == other)
        return i;
  return -1;
}

/// Two values that come from one op meet again in a new user. A pattern that
/// moves an op along one path then sets off another on the second.
bool fpAddMeeting(FpDraft *draft, MlirOperation op, intptr_t at) {
  const int tries = 32;
  FpPool *pool = &draft->corpus->pool;
  MlirValue result = mlirOperationGetResult(op, at),
            relative = pickRelative(draft, op, result);
  if (!relative.ptr)
    return false;

  const FpValueType *type = fpValueType(pool, result),
                    *other = fpValueType(pool, relative);
  for (int i = 0; i < tries; ++i) {
    const FpPort *port = fpPickUserOfBoth(draft->corpus, type, other);
    intptr_t second = port ? findOtherOperand(pool, port, type, other) : -1;
    if (second < 0)
      continue;
    MlirOperation user = fpSpliceUser(draft, port, result);
    if (!user.ptr ||
        !fpValuesShareType(mlirOperationGetOperand(user, second), relative))
      return false;
    fpReplaceOperand(user, second, relative);
    return true;
  }
  return false;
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
