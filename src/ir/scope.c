#include "ir/scope.h"

#include "ir/walk.h"

/// Whether other threads may be at work beside `op`. Without a pass to say so,
/// that goes for any op that takes and gives no values, as a module does.
static bool isBoundary(const FpIrGetters *getters, MlirOperation op,
                       MlirOperation anchor) {
  if (!anchor.ptr)
    return !mlirOperationGetNumOperands(op) &&
           !mlirOperationGetNumResults(op) && mlirOperationGetNumRegions(op);
  return op.ptr == anchor.ptr || fpSymbolName(getters, op).ptr;
}

MlirRegion fpRegionAround(const FpIrGetters *getters, MlirOperation op,
                          MlirOperation anchor) {
  MlirRegion region = {NULL};
  if (op.ptr &&
      (anchor.ptr ? op.ptr == anchor.ptr : isBoundary(getters, op, anchor)))
    return region;
  while (op.ptr && mlirOperationGetBlock(op).ptr) {
    region = mlirBlockGetParentRegion(mlirOperationGetBlock(op));
    op = mlirOperationGetParentOperation(op);
    if (op.ptr && isBoundary(getters, op, anchor))
      break;
  }
  return region;
}

FpScope fpScopeFind(const FpIrGetters *getters, MlirRegion region) {
  FpScope scope = {.region = region};
  if (!scope.region.ptr)
    return scope;
  MlirBlock entry = getters->firstBlock(getters, scope.region);
  if (entry.ptr)
    scope.owner = mlirBlockGetParentOperation(entry);
  MlirOperation symbol = scope.owner;
  while (symbol.ptr && !fpSymbolName(getters, symbol).ptr)
    symbol = mlirOperationGetParentOperation(symbol);
  if (symbol.ptr)
    scope.table = mlirOperationGetBlock(symbol);
  return scope;
}

FpScope fpScopeTrim(const FpIrGetters *getters, FpScope scope) {
  size_t limit = 256;
  MlirOperation op = {
      scope.table.ptr ? getters->firstOp(getters, scope.table).ptr : NULL};
  for (; op.ptr && limit; --limit)
    op = getters->nextOp(getters, op);
  if (op.ptr)
    scope.table.ptr = NULL;
  return scope;
}

MlirAttribute fpScopeSymbol(const FpIrGetters *getters, MlirOperation op) {
  return mlirOperationGetNumResults(op) || mlirOperationGetNumOperands(op)
             ? (MlirAttribute){NULL}
             : fpSymbolName(getters, op);
}

bool fpScopeMeasure(const FpIrGetters *getters, const FpScope *scope,
                    uint64_t limit, FpIrSize *size) {
  size->ops = size->functions = 0;
  FpWalk walk = fpWalkRegion(getters, scope->region);
  for (FpWalkEvent event;
       size->ops <= limit && (event = fpWalkStep(&walk)) != FpWalkDone;) {
    if (event != FpWalkOp)
      continue;
    ++size->ops;
    size->functions += mlirOperationGetNumRegions(walk.op) &&
                       fpScopeSymbol(getters, walk.op).ptr;
  }
  fpWalkRelease(&walk);
  uint64_t seen = size->ops;
  if (scope->table.ptr)
    for (MlirOperation op = getters->firstOp(getters, scope->table);
         op.ptr && ++seen <= limit; op = getters->nextOp(getters, op))
      size->functions += mlirOperationGetNumRegions(op) != 0;
  return seen <= limit;
}

// The order does not matter here, so it takes half the instructions of a walk.
uint64_t fpCountOpsIn(const FpIrGetters *getters, MlirOperation op,
                      uint64_t limit) {
  uint64_t count = 0;
  FP_VECTOR(MlirOperation) owners = {0};
  for (;; op = owners.items[--owners.count]) {
    for (intptr_t i = mlirOperationGetNumRegions(op); i--;)
      for (MlirBlock block =
               getters->firstBlock(getters, getters->region(getters, op, i));
           block.ptr && count <= limit;
           block = getters->nextBlock(getters, block))
        for (MlirOperation inner = getters->firstOp(getters, block);
             inner.ptr && ++count <= limit;
             inner = getters->nextOp(getters, inner))
          if (mlirOperationGetNumRegions(inner))
            FP_PUSH(owners, inner);
    if (!owners.count || count > limit)
      break;
  }
  FP_RELEASE(owners);
  return count;
}
