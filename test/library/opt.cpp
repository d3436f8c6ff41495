// mlir-opt with one pass: --canonicalize, but through the C++ header.
#include "library/canonical.h"

#include <fixpoint/fixpoint.hpp>

#include <llvm/ADT/ScopeExit.h>
#include <mlir/CAPI/IR.h>
#include <mlir/CAPI/Rewrite.h>
#include <mlir/CAPI/Support.h>
#include <mlir/InitAllDialects.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Tools/mlir-opt/MlirOptMain.h>

using namespace mlir;

namespace {
struct CheckedCanonicalize : PassWrapper<CheckedCanonicalize, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CheckedCanonicalize)
  CheckedCanonicalize() = default;
  CheckedCanonicalize(const CheckedCanonicalize &other)
      : PassWrapper(other), patterns(other.patterns) {}
  StringRef getArgument() const override { return "checked-canonicalize"; }

  LogicalResult initialize(MLIRContext *context) override {
    patterns.reset(unwrap(createCanonicalPatterns(wrap(context))));
    return success();
  }

  void runOnOperation() override {
    GreedyRewriteConfig config;
    config.setUseTopDownTraversal().setRegionSimplificationLevel(
        GreedySimplifyRegionLevel::Normal);
    fixpoint::Options options;
    options.cheap = cheap;
    options.fix = fix;
    options.guards = fixpointGuardsCreate();
    llvm::scope_exit destroy([&] { fixpointGuardsDestroy(options.guards); });
    if (!guards.empty() &&
        failed(unwrap(fixpointGuardsAddFile(
            options.guards, wrap(StringRef(guards)), nullptr, nullptr))))
      return signalPassFailure();
    if (failed(fixpoint::applyPatternsGreedily(getOperation(), *patterns,
                                               config, nullptr, options)))
      signalPassFailure();
  }

  Option<bool> cheap{*this, "cheap"}, fix{*this, "fix"};
  Option<std::string> guards{*this, "guards"};
  std::shared_ptr<FrozenRewritePatternSet> patterns;
};
} // namespace

int main(int argc, char **argv) {
  PassRegistration<CheckedCanonicalize>();
  DialectRegistry registry;
  registerAllDialects(registry);
  return asMainReturnCode(MlirOptMain(argc, argv, "library-opt", registry));
}
