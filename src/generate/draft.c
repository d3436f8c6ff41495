#include "generate/draft.h"

FpProgram *fpProgramShare(FpProgram *program) {
  ++program->owners;
  return program;
}

void fpProgramRelease(FpProgram *program) {
  if (!program || --program->owners)
    return;
  mlirOperationDestroy(program->root);
  FP_RELEASE(program->guesses);
  fpFree(program);
}

FpDraft fpDraftStart(FpCorpus *corpus, MlirOperation root, MlirOperation unit,
                     size_t seed) {
  return (FpDraft){corpus, root, unit, seed,
                   .signature = fpFunctionCreate(unit)};
}

static MlirOperation findUnit(MlirOperation root, size_t place) {
  FpOps ops = {0};
  fpOpsCollect(root, &ops);
  MlirOperation unit = ops.items[place];
  FP_RELEASE(ops);
  return unit;
}

FpDraft fpDraftCopy(FpCorpus *corpus, const FpProgram *program) {
  MlirOperation root = mlirOperationClone(program->root);
  FpDraft draft =
      fpDraftStart(corpus, root, findUnit(root, program->unit), program->seed);
  FP_EACH (guess, program->guesses)
    FP_PUSH(draft.guesses, *guess);
  return draft;
}

void fpDraftDiscard(FpDraft *draft) {
  if (draft->root.ptr)
    mlirOperationDestroy(draft->root);
  fpFunctionDestroy(draft->signature);
  FP_RELEASE(draft->guesses);
  *draft = (FpDraft){0};
}

static void addEditable(MlirOperation parent, FpOps *ops) {
  for (intptr_t i = 0; i < mlirOperationGetNumRegions(parent); ++i)
    FP_EACH_BLOCK (block, mlirOperationGetRegion(parent, i))
      FP_EACH_OP (op, block)
        if (!fpOpIsUnit(op) && !fpOpIsScript(op)) {
          FP_PUSH(*ops, op);
          addEditable(op, ops);
        }
}

FpOps fpListEditable(MlirOperation unit) {
  FpOps ops = {0};
  addEditable(unit, &ops);
  return ops;
}

FpOps fpListProgram(const FpProgram *program) {
  return fpListEditable(findUnit(program->root, program->unit));
}

/// The last op after `op` that has operands and gives nothing, or null.
static MlirOperation findSink(MlirOperation op) {
  MlirOperation sink = {NULL};
  while ((op = mlirOperationGetNextInBlock(op)).ptr)
    if (mlirOperationGetNumOperands(op) && !mlirOperationGetNumResults(op) &&
        !mlirOperationGetNumSuccessors(op))
      sink = op;
  return sink;
}

static void keepAlive(FpDraft *draft, MlirOperation op) {
  MlirValue result = mlirOperationGetResult(op, 0);
  MlirBlock block = mlirOperationGetBlock(op);
  if (draft->signature &&
      fpFunctionCanExport(draft->signature, result, block)) {
    FP_PUSH(draft->signature->exported, result);
    return;
  }

  MlirOperation sink = findSink(op);
  if (!sink.ptr)
    return;
  intptr_t last = mlirOperationGetNumOperands(sink) - 1;
  MlirValue tied[] = {mlirOperationGetOperand(sink, last), result};
  mlirOperationSetOperand(
      sink, last,
      fpCastCreate(sink, &(FpValues){tied, 2, 2}, mlirValueGetType(tied[0])));
}

FpProgram *fpDraftFinish(FpDraft *draft) {
  FpOps ops = fpListEditable(draft->unit);
  FP_EACH (op, ops) {
    if (!mlirOperationGetNumResults(*op) || !fpOpIsUnused(*op))
      continue;
    if (fpOpIsSource(*op) && fpEqual(fpOpName(*op), FP_CAST))
      mlirOperationDestroy(*op);
    else
      keepAlive(draft, *op);
  }
  if (draft->signature)
    fpFunctionCommit(draft->signature);

  FpProgram *program = FP_NEW(FpProgram);
  *program = (FpProgram){draft->root, .seed = draft->seed,
                         .guesses = draft->guesses, .owners = 1};
  ops.count = 0;
  fpOpsCollect(draft->root, &ops);
  FP_EACH (op, ops) {
    program->unit = op->ptr == draft->unit.ptr ? program->size : program->unit;
    program->sources += fpOpIsSource(*op);
    ++program->size;
  }
  FP_RELEASE(ops);
  fpFunctionDestroy(draft->signature);
  *draft = (FpDraft){0};
  return program;
}

/// The block around `block` whose values its ops may use too, or null.
static MlirBlock outerBlock(const FpDraft *draft, MlirBlock block) {
  MlirOperation parent = mlirBlockGetParentOperation(block);
  return parent.ptr != draft->unit.ptr && fpSeesOutside(draft->corpus, parent)
             ? mlirOperationGetBlock(parent)
             : (MlirBlock){NULL};
}

MlirValue fpOpaqueValue(FpDraft *draft, MlirBlock block, MlirType type) {
  while (outerBlock(draft, block).ptr)
    block = outerBlock(draft, block);
  if (draft->signature &&
      mlirBlockGetParentOperation(block).ptr == draft->unit.ptr)
    return mlirBlockAddArgument(draft->signature->entry, type,
                                mlirOperationGetLocation(draft->unit));
  return mlirOperationGetResult(
      fpOpCreate(block, mlirBlockGetFirstOperation(block),
                 (FpNewOp){FP_CAST, .results = &type, .resultCount = 1}),
      0);
}

typedef struct Choice {
  FpRandom *random;
  MlirType type;
  MlirValue avoided, chosen;
  double total;
} Choice;

static void consider(Choice *choice, MlirValue value) {
  if (mlirValueGetType(value).ptr == choice->type.ptr &&
      value.ptr != choice->avoided.ptr &&
      fpRandomPrefers(choice->random, 1, &choice->total))
    choice->chosen = value;
}

static void considerBlock(Choice *choice, MlirBlock block, MlirOperation end) {
  for (intptr_t i = 0; i < mlirBlockGetNumArguments(block); ++i)
    consider(choice, mlirBlockGetArgument(block, i));
  for (MlirOperation op = mlirBlockGetFirstOperation(block); op.ptr != end.ptr;
       op = mlirOperationGetNextInBlock(op))
    for (intptr_t i = 0; i < mlirOperationGetNumResults(op); ++i)
      consider(choice, mlirOperationGetResult(op, i));
}

MlirValue fpPickVisible(FpDraft *draft, MlirOperation before, MlirType type,
                        MlirValue avoided) {
  Choice choice = {&draft->corpus->random, type, avoided, .total = 0};
  for (MlirBlock block = mlirOperationGetBlock(before); block.ptr;
       block = outerBlock(draft, block)) {
    MlirBlock entry = mlirRegionGetFirstBlock(mlirBlockGetParentRegion(block));
    considerBlock(&choice, block, before);
    if (entry.ptr != block.ptr)
      considerBlock(&choice, entry, (MlirOperation){NULL});
    before = mlirBlockGetParentOperation(block);
  }
  return choice.chosen;
}

bool fpIsReturn(const FpDraft *draft, MlirOperation op) {
  return draft->signature && draft->signature->returns.count == 1 &&
         draft->signature->returns.items[0].ptr == op.ptr;
}

bool fpStopReturning(FpDraft *draft, MlirValue value) {
  bool wasReturned = false;
  FP_EACH_USE (use, value)
    if (fpIsReturn(draft, mlirOpOperandGetOwner(use))) {
      fpMapAt(&draft->signature->dropped,
              mlirOpOperandGetOperandNumber(use) + 1);
      wasReturned = true;
    }
  return wasReturned;
}

/// Erases the ops behind `value` that nothing uses, apart from those that hold
/// `spared`, which a graph region may have among them.
static void eraseUnused(MlirValue value, MlirOperation spared) {
  MlirOperation op = fpDefiningOp(value);
  if (!op.ptr || !fpOpIsUnused(op) || fpOpHolds(op, spared) ||
      mlirOperationGetNumSuccessors(op))
    return;
  // One use at a time, so that no producer is erased twice.
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); ++i) {
    MlirValue operand = mlirOperationGetOperand(op, i);
    mlirOperationSetOperand(op, i, value);
    eraseUnused(operand, spared);
  }
  mlirOperationSetOperands(op, 0, NULL);
  mlirOperationDestroy(op);
}

void fpReplaceOperand(MlirOperation op, intptr_t position, MlirValue value) {
  MlirValue old = mlirOperationGetOperand(op, position);
  mlirOperationSetOperand(op, position, value);
  eraseUnused(old, op);
}

void fpDraftErase(FpDraft *draft, MlirOperation op) {
  for (intptr_t i = 0; i < mlirOperationGetNumResults(op); ++i) {
    MlirValue result = mlirOperationGetResult(op, i);
    if (mlirValueGetFirstUse(result).ptr)
      mlirValueReplaceAllUsesOfWith(
          result, fpOpaqueValue(draft, mlirOperationGetBlock(op),
                                mlirValueGetType(result)));
  }
  mlirOperationDestroy(op);
}
