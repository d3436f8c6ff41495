#include "generate/edits.h"

const FpEditKind fpEditKinds[] = {
    {"user", fpAddUser, FpTargetResult, 24},
    {"conversion", fpAddConversion, FpTargetResult, 14},
    {"meeting", fpAddMeeting, FpTargetResult, 14},
    {"producer", fpAddProducer, FpTargetOperand, 14},
    {"on edge", fpAddOnEdge, FpTargetOperand, 12},
    {"replace", fpReplaceOp, FpTargetResult, 7},
    {"constant", fpAddConstant, FpTargetOperand, 4},
    {"remove", fpRemoveOp, FpTargetOp, 8},
    {"rewire", fpRewire, FpTargetOperand, 5},
    {"opaque", fpMakeOpaque, FpTargetOperand, 3},
    {"elements", fpChangeElements, FpTargetPort, 8},
    {"size", fpChangeSize, FpTargetPort, 8},
    {"axes", fpReorderAxes, FpTargetResult, 4},
    {"dress", fpDressType, FpTargetPort, 4},
    {"one type", fpRetypeOne, FpTargetPort, 4},
    {"attribute", fpChangeAttribute, FpTargetAttribute, 8},
    {"vary constant", fpVaryConstant, FpTargetOperand, 8},
    {"constants", fpVaryConstants, FpTargetOp, 16},
    {"reroute", fpReroute, FpTargetSuccessor, 16},
    {"block", fpAddBlockOnEdge, FpTargetSuccessor, 8},
    {"out", fpMoveOut, FpTargetOp, 2},
    {"in", fpMoveIn, FpTargetOperand, 2},
};
const size_t fpEditKindCount = FP_LENGTH(fpEditKinds);

intptr_t fpCountTargets(FpCorpus *corpus, MlirOperation op, FpTarget target) {
  FpNamedTexts attributes;
  switch (target) {
  case FpTargetOp:
    return !fpIsTerminator(corpus, op);
  case FpTargetOperand:
    return mlirOperationGetNumOperands(op);
  case FpTargetResult:
    return mlirOperationGetNumSuccessors(op) ? 0
                                             : mlirOperationGetNumResults(op);
  case FpTargetPort:
    return (intptr_t)fpPortsOf(&corpus->pool, op).count;
  case FpTargetSuccessor:
    return mlirOperationGetNumSuccessors(op);
  case FpTargetAttribute:
    break;
  }
  attributes = fpListAttributes(&corpus->pool, op);
  fpFree(attributes.items);
  return (intptr_t)attributes.count;
}

const FpEditKind *fpPickEditKind(FpCorpus *corpus, const FpProgram *program) {
  FpOps ops = fpListProgram(program);
  bool branches = false;
  FP_EACH (op, ops)
    branches |= mlirOperationGetNumSuccessors(*op) > 0;
  FP_RELEASE(ops);

  const FpEditKind *chosen = NULL;
  double total = 0;
  for (const FpEditKind *kind = fpEditKinds;
       kind < fpEditKinds + fpEditKindCount; ++kind)
    if ((branches || kind->target != FpTargetSuccessor) &&
        fpRandomPrefers(&corpus->random, kind->weight, &total))
      chosen = kind;
  return chosen;
}

static double weighOp(const FpDraft *draft, MlirOperation op,
                      const char *focus) {
  const double focusWeight = 8, beforeWeight = 3, nestedWeight = 0.5;
  if (fpOpName(op) == focus)
    return focusWeight;
  for (intptr_t i = 0; i < mlirOperationGetNumResults(op); ++i)
    FP_EACH_USE (use, mlirOperationGetResult(op, i))
      if (fpOpName(mlirOpOperandGetOwner(use)) == focus)
        return beforeWeight;
  return mlirOperationGetParentOperation(op).ptr == draft->unit.ptr
             ? 1
             : nestedWeight;
}

bool fpEditAnywhere(FpDraft *draft, const FpEditKind *kind, const char *focus) {
  FpOps ops = fpListEditable(draft->unit);
  FpPort chosen = {0};
  double total = 0;
  FP_EACH (op, ops) {
    if (fpIsReturn(draft, *op) || fpEqual(fpOpName(*op), FP_CAST))
      continue;
    double weight = weighOp(draft, *op, focus);
    for (intptr_t at = fpCountTargets(draft->corpus, *op, kind->target); at--;)
      if (fpRandomPrefers(&draft->corpus->random, weight, &total))
        chosen = (FpPort){*op, .position = at};
  }
  FP_RELEASE(ops);
  return total && kind->make(draft, chosen.op, chosen.position);
}
