#include "Inputs/op_class.hpp"

using namespace mlir;

// NOLINTBEGIN(misc-use-internal-linkage)
namespace mlir::t {
OP_CLASS(AOp, "t.a");
OP_CLASS(BOp, "t.b");
OP_CLASS(SinkOp, "t.sink");
} // namespace mlir::t
// NOLINTEND(misc-use-internal-linkage)

extern "C" bool snippetDeclines(size_t index, MlirOperation handle) {
  LogicalResult (*const snippets[])(Operation *, PatternRewriter &) = {
#include "snippets.inc"
  };
  PatternRewriter rewriter(unwrap(handle)->getContext());
  return failed(snippets[index](unwrap(handle), rewriter));
}
