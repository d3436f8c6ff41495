#include "ir/scope.h"

#include "ir/walk.h"

static MlirRegion regionAround(const FpDoors *doors, MlirOperation op) {
  MlirRegion region = {NULL};
  while (op.ptr && mlirOperationGetBlock(op).ptr) {
    region = mlirBlockGetParentRegion(mlirOperationGetBlock(op));
    op = mlirOperationGetParentOperation(op);
    if (op.ptr && fpSymbolName(doors, op).ptr)
      break;
  }
  return region;
}

FpScope fpScopeFind(const FpDoors *doors, MlirRegion region, MlirOperation op) {
  FpScope scope = {.region = region.ptr ? region : regionAround(doors, op)};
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
