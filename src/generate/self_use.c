#include "generate/self_use.h"

enum { LongestRing = 3 };

/// Whether the operand is a result of the op itself, of a later one or of a
/// parent.
static bool looksAhead(MlirOperation op, intptr_t at) {
  MlirOperation producer = fpDefiningOp(mlirOperationGetOperand(op, at));
  while (producer.ptr && op.ptr &&
         mlirOperationGetBlock(op).ptr != mlirOperationGetBlock(producer).ptr)
    op = mlirOperationGetParentOperation(op);
  return producer.ptr && op.ptr && !mlirOperationIsBeforeInBlock(producer, op);
}

/// `user` looks ahead to a value of `block`. Our own casts may stand beside it.
static bool isOrdinaryGraph(const FpCorpus *corpus, MlirOperation user,
                            MlirBlock block) {
  bool isOrdinary =
      fpStandsAsInTests(corpus, user) &&
      !mlirBlockGetNextInRegion(
           mlirRegionGetFirstBlock(mlirBlockGetParentRegion(block)))
           .ptr;
  FP_EACH_OP (op, block)
    isOrdinary &=
        fpStandsAsInTests(corpus, op) || fpEqual(fpOpName(op), FP_CAST);
  return isOrdinary;
}

static void reach(MlirBlock block, FpMap *reached) {
  MlirOperation last = fpBlockLast(block);
  if ((*fpMapAt(reached, fpKey(block.ptr)))++ || !last.ptr)
    return;
  for (intptr_t i = 0; i < mlirOperationGetNumSuccessors(last); ++i)
    reach(mlirOperationGetSuccessor(last, i), reached);
}

/// Unless its condition is opaque.
static bool mayFold(MlirOperation branch) {
  if (mlirOperationGetNumSuccessors(branch) < 2 ||
      !mlirOperationGetNumOperands(branch))
    return false;
  MlirValue condition = mlirOperationGetOperand(branch, 0);
  MlirOperation producer = fpDefiningOp(condition);
  if (producer.ptr)
    return !fpOpIsSource(producer) || !fpEqual(fpOpName(producer), FP_CAST);
  MlirBlock block = fpValueBlock(condition);
  return block.ptr !=
         mlirRegionGetFirstBlock(mlirBlockGetParentRegion(block)).ptr;
}

static bool isOnLoop(MlirBlock block) {
  FpMap reached = {0};
  MlirOperation last = fpBlockLast(block);
  for (intptr_t i = 0; last.ptr && i < mlirOperationGetNumSuccessors(last); ++i)
    reach(mlirOperationGetSuccessor(last, i), &reached);
  bool isOn = fpMapFind(&reached, fpKey(block.ptr));
  fpMapRelease(&reached);
  return isOn;
}

/// Once such a loop's first block has no other predecessor, it is merged into
/// the last, which puts a result in its argument's place.
static bool hasLoopThatMayDie(MlirRegion region) {
  MlirBlock entry = mlirRegionGetFirstBlock(region);
  if (!entry.ptr || !mlirBlockGetNextInRegion(entry).ptr)
    return false;
  FpMap reached = {0};
  reach(entry, &reached);
  bool carriesValues = false, mayDie = false;
  FP_EACH_BLOCK (block, region) {
    carriesValues =
        carriesValues || (mlirBlockGetNumArguments(block) && isOnLoop(block));
    mayDie |= !fpMapFind(&reached, fpKey(block.ptr)) ||
              (fpBlockLast(block).ptr && mayFold(fpBlockLast(block)));
  }
  fpMapRelease(&reached);
  return carriesValues && mayDie;
}

FpSelfUse fpFindSelfUse(const FpCorpus *corpus, const FpProgram *program) {
  FpSelfUse found = FpSelfUseNone;
  FpOps ops = {0};
  fpOpsCollect(program->root, &ops);
  FP_EACH (op, ops) {
    for (intptr_t i = 0;
         i < mlirOperationGetNumOperands(*op) && found != FpSelfUseContrived;
         ++i)
      if (looksAhead(*op, i))
        found = isOrdinaryGraph(corpus, *op,
                                fpValueBlock(mlirOperationGetOperand(*op, i)))
                    ? FpSelfUseOrdinary
                    : FpSelfUseContrived;
    for (intptr_t i = 0; i < mlirOperationGetNumRegions(*op); ++i)
      if (hasLoopThatMayDie(mlirOperationGetRegion(*op, i)))
        found = FpSelfUseContrived;
  }
  FP_RELEASE(ops);
  return found;
}

void fpRemoveSelfUse(FpDraft *draft) {
  FpOps ops = {0};
  fpOpsCollect(draft->root, &ops);
  FP_EACH (op, ops)
    for (intptr_t i = 0; i < mlirOperationGetNumOperands(*op); ++i)
      if (looksAhead(*op, i) || (!i && mayFold(*op)))
        mlirOperationSetOperand(
            *op, i,
            fpOpaqueValue(draft, mlirOperationGetBlock(*op),
                          mlirValueGetType(mlirOperationGetOperand(*op, i))));
  FP_RELEASE(ops);
}

typedef struct Ring {
  FpRandom *random;
  MlirValue operand, result;
  double total;
} Ring;

static void considerResults(Ring *ring, MlirOperation op, size_t steps) {
  for (intptr_t i = 0; i < mlirOperationGetNumResults(op); ++i) {
    MlirValue result = mlirOperationGetResult(op, i);
    if (fpValuesShareType(result, ring->operand) &&
        fpRandomPrefers(ring->random, 1, &ring->total))
      ring->result = result;
    FP_EACH_USE (use, result)
      if (steps && mlirOperationGetBlock(mlirOpOperandGetOwner(use)).ptr ==
                       mlirOperationGetBlock(op).ptr)
        considerResults(ring, mlirOpOperandGetOwner(use), steps - 1);
  }
}

/// Moves all but the unit's terminator before `before`, and leaves that nothing
/// of theirs to return.
static void moveBody(FpDraft *draft, MlirOperation last, MlirOperation before) {
  MlirBlock entry = mlirOperationGetBlock(last);
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(last); ++i)
    mlirOperationSetOperand(
        last, i,
        fpOpaqueValue(draft, entry,
                      mlirValueGetType(mlirOperationGetOperand(last, i))));
  for (MlirOperation op;
       (op = mlirBlockGetFirstOperation(entry)).ptr != last.ptr;)
    mlirOperationMoveBefore(op, before);
}

static void moveToModule(FpDraft *draft, MlirOperation last) {
  MlirBlock entry = draft->signature->entry;
  MlirOperation top = mlirBlockGetFirstOperation(fpOpEntry(draft->root));
  for (intptr_t i = 0; i < mlirBlockGetNumArguments(entry); ++i) {
    MlirValue argument = mlirBlockGetArgument(entry, i);
    if (mlirValueGetFirstUse(argument).ptr)
      mlirValueReplaceAllUsesOfWith(
          argument,
          fpCastCreate(top, &(FpValues){0}, mlirValueGetType(argument)));
  }
  moveBody(draft, last, top);
}

static void addBranch(FpDraft *draft, MlirBlock block,
                      const MlirValue *operands, size_t count,
                      const MlirBlock successors[2]) {
  MlirOperation branch =
      fpOpCreate(block, (MlirOperation){NULL},
                 (FpNewOp){"cf.cond_br", operands, count,
                           .successors = successors, .successorCount = 2});
  fpSetAttribute(&draft->corpus->pool, branch, "operandSegmentSizes",
                 count == 1 ? "array<i32: 1, 0, 0>" : "array<i32: 1, 1, 0>");
}

/// Returns the value that stands for `result` in the next lap. The driver would
/// erase a block that no branch leads to, so the one that does is yet to be
/// folded.
static MlirValue moveToDeadLoop(FpDraft *draft, MlirOperation last,
                                MlirValue result) {
  enum { Top, Body, Done, Blocks };
  MlirBlock entry = draft->signature->entry, blocks[Blocks];
  for (size_t i = 0; i < Blocks; ++i) {
    blocks[i] = mlirBlockCreate(0, NULL, NULL);
    mlirRegionAppendOwnedBlock(mlirBlockGetParentRegion(entry), blocks[i]);
  }
  MlirType type = mlirValueGetType(result),
           flag = fpPoolType(&draft->corpus->pool, "i1")->handle;
  moveBody(draft, last,
           fpOpCreate(blocks[Body], (MlirOperation){NULL},
                      (FpNewOp){"cf.br", &result, 1, .successors = &blocks[Top],
                                .successorCount = 1}));
  mlirOperationRemoveFromParent(last);
  mlirBlockAppendOwnedOperation(blocks[Done], last);

  MlirOperation never = fpOpCreate(
      entry, (MlirOperation){NULL},
      (FpNewOp){"arith.constant", .results = &flag, .resultCount = 1});
  fpSetAttribute(&draft->corpus->pool, never, "value", "false");
  addBranch(draft, entry,
            (MlirValue[]){mlirOperationGetResult(never, 0),
                          fpOpaqueValue(draft, entry, type)},
            2, (MlirBlock[]){blocks[Top], blocks[Done]});
  addBranch(draft, blocks[Top],
            (MlirValue[]){fpOpaqueValue(draft, entry, flag)}, 1, &blocks[Body]);
  return mlirBlockAddArgument(blocks[Top], type,
                              mlirOperationGetLocation(last));
}

bool fpAddSelfUse(FpDraft *draft, MlirOperation op, intptr_t at, bool isLong) {
  Ring ring = {&draft->corpus->random,
               .operand = mlirOperationGetOperand(op, at)};
  considerResults(&ring, op, isLong ? LongestRing : 0);
  if (!ring.total)
    return false;

  // A function is where users would meet it.
  enum { InPlace, InDeadLoop, InModule, Places };
  const double weights[Places] = {4, 1, 0.1};
  MlirBlock block = mlirOperationGetBlock(op);
  MlirOperation last = fpBlockLast(block);
  bool mayMove =
      fpIsReturn(draft, last) && block.ptr == draft->signature->entry.ptr;
  size_t place = InPlace;
  FpGuess guesses[Places];
  double total = 0;
  for (size_t i = 0; i < (mayMove ? Places : 1); ++i) {
    guesses[i] =
        fpGuessOther(mlirBlockGetParentOperation(block), "self-use", i);
    double chance = fpVerdictsChance(&draft->corpus->verdicts,
                                     &(FpGuesses){&guesses[i], 1, 1}, 0);
    place = fpRandomPrefers(ring.random, weights[i] * chance * chance, &total)
                ? i
                : place;
  }
  FP_PUSH(draft->guesses, guesses[place]);

  if (place == InModule)
    moveToModule(draft, last);
  fpReplaceOperand(op, at,
                   place == InDeadLoop
                       ? moveToDeadLoop(draft, last, ring.result)
                       : ring.result);
  return true;
}
