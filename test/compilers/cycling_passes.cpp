// A plugin for mlir-opt, with passes that go round or only seem to.
#include <mlir/IR/Builders.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Pass/PassManager.h>
#include <mlir/Tools/Plugins/PassPlugin.h>

using namespace mlir;

namespace {
Operation &first(Operation *op) { return op->getRegion(0).front().front(); }

// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): as PassWrapper is.
template <typename Self> struct Simple : PassWrapper<Self, OperationPass<>> {
  StringRef getArgument() const override { return Self::argument; }
};

/// Marks the first op, and asks `iterate` for another round.
struct Mark : Simple<Mark> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Mark)
  static constexpr const char *argument = "mark";
  void runOnOperation() override {
    first(getOperation()).setAttr("t.mark", UnitAttr::get(&getContext()));
    getOperation()->setAttr("t.again", UnitAttr::get(&getContext()));
  }
};

struct Unmark : Simple<Unmark> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Unmark)
  static constexpr const char *argument = "unmark";
  void runOnOperation() override { first(getOperation()).removeAttr("t.mark"); }
};

/// The same as Mark, but it gives up after 50 runs.
struct MarkForAWhile : Simple<MarkForAWhile> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(MarkForAWhile)
  static constexpr const char *argument = "mark-for-a-while";
  void runOnOperation() override {
    if (++runs > 50)
      return;
    first(getOperation()).setAttr("t.mark", UnitAttr::get(&getContext()));
    getOperation()->setAttr("t.again", UnitAttr::get(&getContext()));
  }
  int runs = 0;
};

/// Counts to 3,000 in an attribute of the op that it runs on, and then stops.
struct Count : Simple<Count> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Count)
  static constexpr const char *argument = "count";
  void runOnOperation() override {
    Builder builder(&getContext());
    auto old = getOperation()->getAttrOfType<IntegerAttr>("t.count");
    int64_t count = old ? old.getInt() + 1 : 0;
    getOperation()->setAttr("t.count", builder.getI64IntegerAttr(count));
    if (count == 3000)
      getOperation()->removeAttr("t.again");
  }
};

/// Runs a pipeline until no pass asks for more. Like IREE's iterator, it keeps
/// the number of the round in the op.
struct Iterate : Simple<Iterate> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Iterate)
  static constexpr const char *argument = "iterate";
  Iterate() = default;
  Iterate(const Iterate &other) : Simple(other) {}
  void runOnOperation() override {
    Operation *op = getOperation();
    OpPassManager inner;
    if (failed(parsePassPipeline(pipeline, inner)))
      return signalPassFailure();
    for (int round = 0; round < cap; ++round) {
      op->setAttr("t.round", Builder(op).getI64IntegerAttr(round));
      if (unmarks)
        first(op).removeAttr("t.mark");
      if (failed(runPipeline(inner, op)))
        return signalPassFailure();
      if (!op->removeAttr("t.again"))
        break;
    }
  }
  Option<std::string> pipeline{*this, "pipeline"};
  Option<int> cap{*this, "cap", llvm::cl::init(2000000000)};
  Option<bool> unmarks{*this, "unmarks"};
};
} // namespace

extern "C" __attribute__((visibility("default"))) PassPluginLibraryInfo
mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "rounds", "1", [] {
            PassRegistration<Mark>();
            PassRegistration<Unmark>();
            PassRegistration<MarkForAWhile>();
            PassRegistration<Count>();
            PassRegistration<Iterate>();
          }};
}
