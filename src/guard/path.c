#include "guard/path.h"

#include "guard/sizes.h"

static FpSpot spotOfOp(MlirOperation op, MlirOperation from) {
  return (FpSpot){.op = op, .value = fpFirstResult(op), .from = from};
}

FpSpot fpSpotOfRoot(MlirOperation root) { return spotOfOp(root, root); }

FpSpots fpSpotsFrom(const FpIrGetters *getters, FpSpot start, FpPathStep step,
                    int64_t index) {
  return (FpSpots){
      .getters = getters, .start = start, .step = step, .index = index};
}

/// The next user of the operand, or of any result of the op.
static MlirOperation nextUser(FpSpots *walk) {
  const FpSpot *start = &walk->start;
  intptr_t results = start->isOperand ? start->value.ptr != NULL
                                      : mlirOperationGetNumResults(start->op);
  if (walk->use.ptr)
    walk->use = mlirOpOperandGetNextUse(walk->use);
  for (; !walk->use.ptr && walk->nextResult < results; ++walk->nextResult)
    walk->use = mlirValueGetFirstUse(
        start->isOperand ? start->value
                         : mlirOperationGetResult(start->op, walk->nextResult));
  walk->isTruncated = walk->use.ptr && walk->taken == FpGuardUseLimit;
  return walk->use.ptr && !walk->isTruncated ? mlirOpOperandGetOwner(walk->use)
                                             : (MlirOperation){NULL};
}

static MlirOperation nextOp(FpSpots *walk) {
  MlirOperation op = walk->start.op, none = {NULL};
  if (walk->step == FpStepEveryUser || walk->step == FpStepSomeUser)
    return nextUser(walk);
  if (!op.ptr || walk->taken)
    return none;
  if (walk->step == FpStepParent)
    return mlirOperationGetParentOperation(op);
  if (walk->index >= mlirOperationGetNumSuccessors(op))
    return none;
  MlirBlock block = mlirOperationGetSuccessor(op, walk->index);
  return block.ptr ? walk->getters->firstOp(walk->getters, block) : none;
}

bool fpSpotsNext(FpSpots *walk, FpSpot *spot) {
  MlirOperation from = walk->start.op;
  if (fpStepIsOperand(walk->step)) {
    int64_t index = walk->index + walk->taken;
    if (!from.ptr || index >= mlirOperationGetNumOperands(from) ||
        (walk->step == FpStepOperand && walk->taken))
      return false;
    MlirValue value = mlirOperationGetOperand(from, index);
    *spot = (FpSpot){fpDefiningOp(value), value, from, true};
  } else {
    MlirOperation op = nextOp(walk);
    if (!op.ptr)
      return false;
    *spot = spotOfOp(op, from);
  }
  ++walk->taken;
  return true;
}

int64_t fpSpotUses(FpSpot spot) {
  FpSpots walk = fpSpotsFrom(NULL, spot, FpStepEveryUser, 0);
  while (nextUser(&walk).ptr)
    ++walk.taken;
  return walk.taken + walk.isTruncated;
}
