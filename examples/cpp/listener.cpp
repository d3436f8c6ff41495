// Two patterns that undo each other, under the C++ stand-in for
// applyPatternsGreedily and with a listener of our own.
#include <fixpoint/fixpoint.hpp>

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/Utils/StaticValueUtils.h>
#include <mlir/Parser/Parser.h>

using namespace mlir;

namespace {
/// Replaces `op(x, from)` with `NewOp(x, to)`.
template <typename NewOp>
LogicalResult replace(Operation *op, int from, int to,
                      PatternRewriter &rewriter) {
  if (getConstantIntValue(op->getOperand(1)) != from)
    return failure();
  Value constant = arith::ConstantIntOp::create(rewriter, op->getLoc(),
                                                op->getResult(0).getType(), to);
  rewriter.replaceOpWithNewOp<NewOp>(op, op->getOperand(0), constant);
  return success();
}

struct MulToShift : OpRewritePattern<arith::MulIOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(arith::MulIOp op,
                                PatternRewriter &rewriter) const override {
    return replace<arith::ShLIOp>(op, 2, 1, rewriter);
  }
};

struct ShiftToMul : OpRewritePattern<arith::ShLIOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(arith::ShLIOp op,
                                PatternRewriter &rewriter) const override {
    return replace<arith::MulIOp>(op, 1, 2, rewriter);
  }
};

struct Counter : RewriterBase::Listener {
  void notifyPatternEnd(const Pattern &, LogicalResult status) override {
    rewrites += succeeded(status);
  }
  int rewrites = 0;
};
} // namespace

int main() {
  MLIRContext context;
  context.loadDialect<arith::ArithDialect, func::FuncDialect>();
  context.getDiagEngine().registerHandler([](Diagnostic &diagnostic) {
    llvm::outs() << diagnostic.getLocation() << ": " << diagnostic << "\n";
  });
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(R"(
    func.func @twice(%x: i32) -> i32 {
      %two = arith.constant 2 : i32
      %y = arith.muli %x, %two : i32
      return %y : i32
    })",
                                                             &context);
  RewritePatternSet patterns(&context);
  patterns.add<MulToShift, ShiftToMul>(&context);
  Counter counter;

  // With mlir:: in place of fixpoint::, this call never returns.
  LogicalResult converged = fixpoint::applyPatternsGreedily(
      *module, std::move(patterns),
      GreedyRewriteConfig().setListener(&counter));

  llvm::outs() << "the listener heard " << counter.rewrites << " rewrites\n";
  return succeeded(converged) ? 0 : 1;
}
