#include <mlir/CAPI/IR.h>
#include <mlir/IR/BuiltinTypes.h>

static mlir::LogicalResult (*const snippets[])(mlir::Operation *) = {
#include "snippets.inc"
};

extern "C" bool snippetDeclines(size_t index, MlirOperation op) {
  return failed(snippets[index](unwrap(op)));
}
