#pragma once
#include "Tin/Mlir.h"
#include "TinDialect.h.inc"
#define GET_OP_CLASSES
#include "TinOps.h.inc"

namespace mlir::tin {
void registerPasses();

inline RankedTensorType typeOf(Value v) {
  return cast<RankedTensorType>(v.getType());
}

/// Ops with one operand that work on each element alone.
inline bool isUnary(Operation *op) {
  return isa_and_nonnull<NegOp, ReluOp, CastOp>(op);
}

/// Makes `op` again on `input`, with the shape of `input`.
inline Value redoUnary(OpBuilder &b, Operation *op, Value input) {
  Type type = typeOf(input).clone(typeOf(op->getResult(0)).getElementType());
  return b
      .create(op->getLoc(), op->getName().getIdentifier(), input, type,
              op->getAttrs())
      ->getResult(0);
}
} // namespace mlir::tin
