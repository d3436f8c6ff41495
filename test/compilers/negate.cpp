// usage: negate FILE
// Applies two patterns that undo each other when the factor is a constant. The
// files SinkNegate.inc and HoistNegate.inc go at the top of each.
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

using namespace mlir;

namespace {
/// -(a * b) to -a * b.
struct SinkNegate : OpRewritePattern<arith::NegFOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(arith::NegFOp op,
                                PatternRewriter &rewriter) const override {
#if __has_include("SinkNegate.inc")
#include "SinkNegate.inc"
#endif
    auto product = op.getOperand().getDefiningOp<arith::MulFOp>();
    if (!product)
      return failure();
    Value left = arith::NegFOp::create(rewriter, op.getLoc(), product.getLhs());
    rewriter.replaceOpWithNewOp<arith::MulFOp>(op, left, product.getRhs());
    return success();
  }
};

/// -a * constant to -(a * constant).
struct HoistNegate : OpRewritePattern<arith::MulFOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(arith::MulFOp op,
                                PatternRewriter &rewriter) const override {
#if __has_include("HoistNegate.inc")
#include "HoistNegate.inc"
#endif
    auto negated = op.getLhs().getDefiningOp<arith::NegFOp>();
    if (!negated || !op.getRhs().getDefiningOp<arith::ConstantOp>())
      return failure();
    Value product = arith::MulFOp::create(rewriter, op.getLoc(),
                                          negated.getOperand(), op.getRhs());
    rewriter.replaceOpWithNewOp<arith::NegFOp>(op, product);
    return success();
  }
};
} // namespace

int main(int argc, char **argv) {
  MLIRContext context;
  context.allowUnregisteredDialects();
  context.loadDialect<arith::ArithDialect>();
  auto module = parseSourceFile<ModuleOp>(argv[argc - 1], &context);
  RewritePatternSet patterns(&context);
  patterns.add<SinkNegate, HoistNegate>(&context);
  if (!module || failed(applyPatternsGreedily(*module, std::move(patterns))))
    return 1;
  module->print(llvm::outs());
}
