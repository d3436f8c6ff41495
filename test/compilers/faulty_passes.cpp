// A plugin for mlir-opt, with passes that misbehave in one way each.
#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/Threading.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Pass/PassRegistry.h>
#include <mlir/Tools/Plugins/PassPlugin.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

#include <chrono>
#include <csignal>
#include <thread>
#include <unistd.h>

using namespace mlir;
using namespace std::chrono_literals;

#define OWN_FRAME __attribute__((noinline))

namespace {

volatile bool again = true;

OWN_FRAME void workBriefly() {
  for (volatile int i = 0; i < 100000; i = i + 1)
    ;
}

OWN_FRAME void goRound() {
  while (again)
    workBriefly();
}

int stepRight(int depth);

OWN_FRAME int stepLeft(int depth) {
  if (!depth)
    goRound();
  volatile int result = depth ? stepRight(depth - 1) : 0;
  return result;
}

OWN_FRAME int stepRight(int depth) {
  volatile int result = stepLeft(depth);
  return result;
}

/// Rewrites each op once, and takes a while about it.
struct Innocent : RewritePattern {
  Innocent(MLIRContext *context) : RewritePattern("t.op", 1, context) {}
  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (op->hasAttr("seen"))
      return failure();
    if (op->hasAttr("slow"))
      workBriefly();
    rewriter.modifyOpInPlace(
        op, [&] { op->setAttr("seen", rewriter.getUnitAttr()); });
    return success();
  }
};

/// Counts up for ever, so the IR never repeats.
struct Drift : RewritePattern {
  Drift(MLIRContext *context) : RewritePattern("t.op", 1, context) {}
  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    workBriefly();
    auto count = op->getAttrOfType<IntegerAttr>("n");
    Attribute next = rewriter.getI64IntegerAttr(count ? count.getInt() + 1 : 0);
    rewriter.modifyOpInPlace(op, [&] { op->setAttr("n", next); });
    return success();
  }
};

/// Prints more than a pipe holds.
struct Remark : RewritePattern {
  Remark(MLIRContext *context) : RewritePattern("t.op", 1, context) {}
  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &) const override {
    emitRemark(UnknownLoc::get(op->getContext())) << std::string(100, 'x');
    return failure();
  }
};

/// Adds ops to the body of `root`, and rewrites all that are there.
template <typename Pattern = Innocent>
void addAndRewrite(Operation *root, int count, bool slow) {
  auto builder = OpBuilder::atBlockBegin(&root->getRegion(0).front());
  OperationState state(root->getLoc(), "t.op");
  if (slow)
    state.addAttribute("slow", builder.getUnitAttr());
  while (count--)
    builder.create(state);
  RewritePatternSet patterns(root->getContext());
  patterns.add<Pattern>(root->getContext());
  (void)applyPatternsGreedily(root, std::move(patterns));
}

void spin(Operation *) { goRound(); }
void recurse(Operation *) { stepLeft(500); }
void nap(Operation *) { std::this_thread::sleep_for(1s); }

void drift(Operation *op) { addAndRewrite<Drift>(op, 1, false); }
void remark(Operation *op) { addAndRewrite<Remark>(op, 3000, false); }

void block(Operation *) {
  while (again)
    pause();
}

void spinInBad(Operation *op) {
  if (SymbolTable::getSymbolName(op) == "bad")
    goRound();
}

void abortInBad(Operation *op) {
  if (SymbolTable::getSymbolName(op) == "bad")
    std::abort();
}

void spinOnPool(Operation *op) {
  parallelFor(op->getContext(), 0, 2, [](size_t) { goRound(); });
}

void abortNow(Operation *) { std::abort(); }

void runOften(Operation *op) {
  while (again) {
    addAndRewrite(op, 10, true);
    op->getRegion(0).front().clear();
  }
}

/// As the OOM killer would, in the middle of one of its short runs.
void runOftenUntilKilled(Operation *op) {
  std::thread([] {
    std::this_thread::sleep_for(1.5s);
    kill(getpid(), SIGKILL);
  }).detach();
  runOften(op);
}

void runOnEverMore(Operation *op) {
  for (int count = 1; again; count *= 2)
    addAndRewrite(op, count, false);
}

struct TestPass : PassWrapper<TestPass, OperationPass<>> {
  TestPass(StringRef name, void (*body)(Operation *))
      : name(name), body(body) {}
  StringRef getArgument() const override { return name; }
  void runOnOperation() override { body(getOperation()); }
  StringRef name;
  void (*body)(Operation *);
};

void registerPasses() {
  static const std::pair<StringRef, void (*)(Operation *)> all[] = {
      {"spin", spin},
      {"recurse", recurse},
      {"nap", nap},
      {"drift", drift},
      {"remark", remark},
      {"block", block},
      {"spin-in-bad", spinInBad},
      {"spin-on-pool", spinOnPool},
      {"abort", abortNow},
      {"abort-in-bad", abortInBad},
      {"run-often", runOften},
      {"run-often-until-killed", runOftenUntilKilled},
      {"run-on-ever-more", runOnEverMore}};
  for (const auto &entry : all)
    registerPass([&entry] {
      return std::make_unique<TestPass>(entry.first, entry.second);
    });
}

} // namespace

extern "C" __attribute__((visibility("default"))) PassPluginLibraryInfo
mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "passes", "1", registerPasses};
}
