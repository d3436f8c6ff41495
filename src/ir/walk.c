#include "ir/walk.h"

FpWalk fpWalkOp(const FpDoors *doors, MlirOperation op) {
  return (FpWalk){.doors = doors, .first = op};
}

FpWalk fpWalkRegion(const FpDoors *doors, MlirRegion region) {
  return (FpWalk){
      .doors = doors,
      .level = {.regions = 1, .nextBlock = doors->firstBlock(doors, region)}};
}

static MlirBlock firstBlockOf(const FpWalk *walk) {
  return walk->doors->firstBlock(
      walk->doors,
      walk->doors->region(walk->doors, walk->level.owner, walk->level.region));
}

static FpWalkEvent meet(FpWalk *walk, MlirOperation op) {
  walk->op = op;
  intptr_t regions = mlirOperationGetNumRegions(op);
  if (regions) {
    FP_PUSH(walk->outer, walk->level);
    walk->level = (FpWalkLevel){.owner = op, .regions = regions};
    walk->level.nextBlock = firstBlockOf(walk);
  }
  return FpWalkOp;
}

FpWalkEvent fpWalkStep(FpWalk *walk) {
  const FpDoors *doors = walk->doors;
  FpWalkLevel *level = &walk->level;
  MlirOperation op = level->nextOp;
  if (op.ptr) {
    level->nextOp = doors->nextOp(doors, op);
    return meet(walk, op);
  }
  if (level->nextBlock.ptr) {
    walk->block = level->nextBlock;
    level->nextBlock = doors->nextBlock(doors, walk->block);
    level->nextOp = doors->firstOp(doors, walk->block);
    return FpWalkBlock;
  }
  if (level->region < level->regions) {
    if (++level->region < level->regions)
      level->nextBlock = firstBlockOf(walk);
    else if (walk->outer.count)
      *level = walk->outer.items[--walk->outer.count];
    return FpWalkRegionEnd;
  }
  op = walk->first;
  walk->first.ptr = NULL;
  return op.ptr ? meet(walk, op) : FpWalkDone;
}

void fpWalkRelease(FpWalk *walk) { FP_RELEASE(walk->outer); }
