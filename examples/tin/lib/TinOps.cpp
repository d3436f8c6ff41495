#include "Tin/Tin.h"
using namespace mlir;
using namespace mlir::tin;
#include "TinDialect.cpp.inc"
#define GET_OP_CLASSES
#include "TinOps.cpp.inc"

void TinDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "TinOps.cpp.inc"
      >();
}

Operation *TinDialect::materializeConstant(OpBuilder &b, Attribute value,
                                           Type type, Location loc) {
  return ConstantOp::create(b, loc, type, cast<ElementsAttr>(value));
}

static bool areDistinctDims(ArrayRef<int64_t> dims, int64_t rank) {
  SmallVector<bool> seen(rank);
  for (int64_t d : dims) {
    if (d < 0 || d >= rank || seen[d])
      return false;
    seen[d] = true;
  }
  return true;
}

LogicalResult TransposeOp::verify() {
  auto in = typeOf(getInput()), out = typeOf(getResult());
  if (in.getRank() != out.getRank() ||
      (int64_t)getDims().size() != in.getRank() ||
      !areDistinctDims(getDims(), in.getRank()))
    return emitOpError("needs a permutation");
  for (int64_t i = 0; i < in.getRank(); ++i)
    if (out.getDimSize(i) != in.getDimSize(getDims()[i]))
      return emitOpError("has the wrong result shape");
  return success();
}

LogicalResult BroadcastOp::verify() {
  auto in = typeOf(getInput()), out = typeOf(getResult());
  if ((int64_t)getDims().size() != in.getRank() ||
      !areDistinctDims(getDims(), out.getRank()))
    return emitOpError("needs one result dimension for each of its input");
  for (int64_t i = 0; i < in.getRank(); ++i)
    if (in.getDimSize(i) != 1 &&
        in.getDimSize(i) != out.getDimSize(getDims()[i]))
      return emitOpError("has the wrong result shape");
  return success();
}

LogicalResult ConcatOp::verify() {
  auto out = typeOf(getResult());
  if (getDim() >= (uint64_t)out.getRank())
    return emitOpError("dimension is out of range");
  int64_t sum = 0;
  for (Value v : getInputs()) {
    if (typeOf(v).getRank() != out.getRank())
      return emitOpError("ranks differ");
    for (int64_t i = 0; i < out.getRank(); ++i)
      if (i != (int64_t)getDim() &&
          typeOf(v).getDimSize(i) != out.getDimSize(i))
        return emitOpError("shapes differ");
    sum += typeOf(v).getDimSize(getDim());
  }
  if (sum != out.getDimSize(getDim()))
    return emitOpError("has the wrong result shape");
  return success();
}
