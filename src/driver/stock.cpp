#include "driver/stock.h"

#include "finding/name.h"

#include <mlir/CAPI/IR.h>
#include <mlir/CAPI/Rewrite.h>
#include <mlir/Dialect/Utils/StaticValueUtils.h>
#include <mlir/Rewrite/PatternApplicator.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

using namespace mlir;

struct FpStock final : RewriterBase::ForwardingListener {
  FpStock(const FrozenRewritePatternSet &patterns,
          const GreedyRewriteConfig &config, const FpStockEvents &events,
          void *user)
      : ForwardingListener(config.getListener()), config(config),
        applicator(patterns), events(events), user(user) {}

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override {
    ForwardingListener::notifyOperationInserted(op, previous);
    heard = true;
    events.inserted(user, wrap(op), previous.isSet());
  }
  void notifyOperationModified(Operation *op) override {
    ForwardingListener::notifyOperationModified(op);
    heard = true;
    events.modified(user, wrap(op));
  }
  void notifyOperationErased(Operation *op) override {
    ForwardingListener::notifyOperationErased(op);
    heard = true;
    events.erased(user, wrap(op));
  }
  void notifyBlockInserted(Block *block, Region *previous,
                           Region::iterator position) override {
    ForwardingListener::notifyBlockInserted(block, previous, position);
    heard = true;
    events.blocksChanged(user);
  }
  void notifyBlockErased(Block *block) override {
    ForwardingListener::notifyBlockErased(block);
    heard = true;
    events.blocksChanged(user);
  }
  // The driver knows only of our pattern. fpStockMatch tells of the real ones.
  void notifyPatternBegin(const Pattern &, Operation *) override {}
  void notifyPatternEnd(const Pattern &, LogicalResult) override {}

  const GreedyRewriteConfig config;
  PatternApplicator applicator;
  FrozenRewritePatternSet visitor;
  const FpStockEvents events;
  void *const user;
  PatternRewriter *rewriter = nullptr;
  bool heard = false; ///< Of a change, since the last pattern began.
};

namespace {
struct CheckedRewrite final : RewritePattern {
  CheckedRewrite(MLIRContext *context, FpStock &stock)
      : RewritePattern(MatchAnyOpTypeTag(), 1, context), stock(stock) {
    // By this name the agent of `run` knows a run that is checked already.
    setDebugName(FP_LIBRARY_PATTERN);
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    stock.rewriter = &rewriter;
    return success(stock.events.visit(stock.user, wrap(op)));
  }

  FpStock &stock;
};
} // namespace

FpStock *fpStockCreate(MlirContext context,
                       MlirFrozenRewritePatternSet patterns,
                       MlirGreedyRewriteDriverConfig config,
                       const FpStockEvents *events, void *user) {
  auto *given = static_cast<GreedyRewriteConfig *>(config.ptr);
  auto *stock = new FpStock(
      *unwrap(patterns), given ? *given : GreedyRewriteConfig(), *events, user);
  stock->applicator.applyDefaultCostModel();
  RewritePatternSet visitor(unwrap(context));
  visitor.add<CheckedRewrite>(unwrap(context), *stock);
  stock->visitor = std::move(visitor);
  return stock;
}

void fpStockDestroy(FpStock *stock) { delete stock; }

FpStockSettings fpStockSettings(const FpStock *stock) {
  const GreedyRewriteConfig &config = stock->config;
  return {config.getMaxIterations(), config.getMaxNumRewrites(),
          config.isFoldingEnabled(),
          config.getStrictness() == GreedyRewriteStrictness::ExistingOps};
}

bool fpStockApply(FpStock *stock, MlirRegion region, int64_t maxIterations,
                  bool *changed) {
  GreedyRewriteConfig config = stock->config;
  config.enableFolding(false).setListener(stock).setMaxIterations(
      maxIterations);
  return succeeded(
      applyPatternsGreedily(*unwrap(region), stock->visitor, config, changed));
}

/// Turns fold results into values, or erases the constants that it made.
static LogicalResult materialize(PatternRewriter &rewriter, Operation *op,
                                 ArrayRef<OpFoldResult> results,
                                 SmallVectorImpl<Value> &values) {
  SmallVector<Operation *, 2> made;
  for (auto [result, type] : llvm::zip_equal(results, op->getResultTypes())) {
    if (auto value = dyn_cast<Value>(result)) {
      values.push_back(value);
      continue;
    }
    Operation *constant = op->getDialect()->materializeConstant(
        rewriter, cast<Attribute>(result), type, op->getLoc());
    if (!constant) {
      for (Operation *unused : made)
        rewriter.eraseOp(unused);
      return failure();
    }
    made.push_back(constant);
    values.push_back(constant->getResult(0));
  }
  return success();
}

/// MLIR identifies a trait by the compiler's spelling of its name, on which gcc
/// and clang disagree. So the test for ConstantLike has to be MLIR's own code.
static bool isConstant(Operation *op) {
  return op->getNumOperands() == 0 && op->getNumResults() == 1 &&
         isa<Attribute>(getAsOpFoldResult(op->getResult(0)));
}

static FpFold fold(PatternRewriter &rewriter, Operation *op) {
  SmallVector<OpFoldResult> results;
  // A constant folds to its value, which would be made into a constant again.
  if (isConstant(op) || failed(op->fold(results)))
    return FpFoldNothing;
  if (results.empty()) {
    rewriter.modifyOpInPlace(op, [] {});
    return FpFoldDone;
  }
  SmallVector<Value> values;
  if (failed(materialize(rewriter, op, results, values)))
    return FpFoldAbandoned;
  rewriter.replaceOp(op, values);
  return FpFoldDone;
}

FpFold fpStockFold(FpStock *stock, MlirOperation op) {
  return fold(*stock->rewriter, unwrap(op));
}

namespace {
/// The patterns that are tried on one op. Most fail at once, so this is hot. It
/// saves the applicator two callbacks: a pattern has failed if another begins.
struct Attempts {
  bool begin(const Pattern &pattern) {
    endInFailure();
    ++count;
    if (LLVM_UNLIKELY(stock.events.declines) &&
        stock.events.declines(stock.user, &pattern, count - 1, wrap(op)))
      return false;
    running = &pattern;
    stock.heard = false;
    neighbour = std::prev(op->getIterator());
    stock.ForwardingListener::notifyPatternBegin(pattern, op);
    return true;
  }

  void endInSuccess() {
    stock.ForwardingListener::notifyPatternEnd(*running, success());
    stock.events.succeeded(stock.user, running, count - 1);
  }

  void endInFailure() {
    if (!running)
      return;
    stock.ForwardingListener::notifyPatternEnd(*running, failure());
    if (LLVM_UNLIKELY(stock.heard || neighbour != std::prev(op->getIterator())))
      reportChange();
    running = nullptr;
  }

  /// A pattern with a builder of its own tells no listener what it makes. That
  /// mostly goes just before its op, so it shows as a new neighbour.
  LLVM_ATTRIBUTE_NOINLINE void reportChange() {
    const int enoughToShow = 32;
    Operation *made = stock.heard ? nullptr : op->getPrevNode();
    for (int i = 0;
         i < enoughToShow && made && made->getIterator() != neighbour;
         ++i, made = made->getPrevNode())
      stock.events.inserted(stock.user, wrap(made), false);
    stock.events.failed(stock.user, running, count - 1);
  }

  FpStock &stock;
  Operation *op;
  const Pattern *running = nullptr;
  uint64_t count = 0;
  Block::iterator neighbour = {};
};
} // namespace

bool fpStockMatch(FpStock *stock, MlirOperation op) {
  Attempts attempts{*stock, unwrap(op)};
  bool applied = succeeded(stock->applicator.matchAndRewrite(
      unwrap(op), *stock->rewriter,
      [&](const Pattern &pattern) { return attempts.begin(pattern); }));
  if (applied)
    attempts.endInSuccess();
  else
    attempts.endInFailure();
  return applied;
}
