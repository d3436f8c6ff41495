#include "ir/scope.h"

#include "ir/walk.h"

/// Whether other threads may be at work beside `op`. Without a pass to say so,
/// that goes for any op that takes and gives no values, as a module does.
static bool isBoundary(const FpDoors *doors, MlirOperation op,
                       MlirOperation anchor) {
  if (!anchor.ptr)
    return !mlirOperationGetNumOperands(op) &&
           !mlirOperationGetNumResults(op) && mlirOperationGetNumRegions(op);
  return op.ptr == anchor.ptr || fpSymbolName(doors, op).ptr;
}

MlirRegion fpRegionAround(const FpDoors *doors, MlirOperation op,
                          MlirOperation anchor) {
  MlirRegion region = {NULL};
  if (op.ptr &&
      (anchor.ptr ? op.ptr == anchor.ptr : isBoundary(doors, op, anchor)))
    return region;
  while (op.ptr && mlirOperationGetBlock(op).ptr) {
    region = mlirBlockGetParentRegion(mlirOperationGetBlock(op));
    op = mlirOperationGetParentOperation(op);
    if (op.ptr && isBoundary(doors, op, anchor))
      break;
  }
  return region;
}

FpScope fpScopeFind(const FpDoors *doors, MlirRegion region) {
  FpScope scope = {.region = region};
  if (!scope.region.ptr)
    return scope;
  MlirBlock entry = doors->firstBlock(doors, scope.region);
  if (entry.ptr)
    scope.owner = mlirBlockGetParentOperation(entry);
  MlirOperation symbol = scope.owner;
  while (symbol.ptr && !fpSymbolName(doors, symbol).ptr)
    symbol = mlirOperationGetParentOperation(symbol);
  if (symbol.ptr)
    scope.table = mlirOperationGetBlock(symbol);
  return scope;
}

FpScope fpScopeTrim(const FpDoors *doors, FpScope scope, size_t limit) {
  MlirOperation op = {scope.table.ptr ? doors->firstOp(doors, scope.table).ptr
                                      : NULL};
  for (; op.ptr && limit; --limit)
    op = doors->nextOp(doors, op);
  if (op.ptr)
    scope.table.ptr = NULL;
  return scope;
}

MlirAttribute fpScopeSymbol(const FpDoors *doors, MlirOperation op) {
  return mlirOperationGetNumResults(op) || mlirOperationGetNumOperands(op)
             ? (MlirAttribute){NULL}
             : fpSymbolName(doors, op);
}

bool fpScopeMeasure(const FpDoors *doors, const FpScope *scope, uint64_t limit,
                    FpSample *size) {
  size->ops = size->functions = 0;
  FpWalk walk = fpWalkRegion(doors, scope->region);
  for (FpWalkEvent event;
       size->ops <= limit && (event = fpWalkStep(&walk)) != FpWalkDone;) {
    if (event != FpWalkOp)
      continue;
    ++size->ops;
    size->functions += mlirOperationGetNumRegions(walk.op) &&
                       fpScopeSymbol(doors, walk.op).ptr;
  }
  fpWalkRelease(&walk);
  uint64_t seen = size->ops;
  if (scope->table.ptr)
    for (MlirOperation op = doors->firstOp(doors, scope->table);
         op.ptr && ++seen <= limit; op = doors->nextOp(doors, op))
      size->functions += mlirOperationGetNumRegions(op) != 0;
  return seen <= limit;
}
