#include <mlir/CAPI/IR.h>
#include <mlir/IR/BuiltinTypes.h>

extern "C" bool snippetDeclines(size_t index, MlirOperation handle) {
  mlir::LogicalResult (*const snippets[])(mlir::Operation *) = {
#include "snippets.inc"
  };
  return failed(snippets[index](unwrap(handle)));
}
