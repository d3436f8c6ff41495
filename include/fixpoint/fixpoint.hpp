// libfixpoint for C++: a stand-in for mlir::applyPatternsGreedily.
//
// Everything here forwards to fixpoint.h, which has the contracts.
#ifndef FIXPOINT_FIXPOINT_HPP
#define FIXPOINT_FIXPOINT_HPP

#include <fixpoint/fixpoint.h>

#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

#include <memory>
#include <string>

namespace fixpoint {

/// FixpointOptions, set to the defaults.
struct Options : FixpointOptions {
  Options() : FixpointOptions(fixpointOptionsGet()) {}
};

/// Owns a FixpointResult, and converts to one for the queries in fixpoint.h.
/// Query it only after a call has filled it.
class Result {
public:
  Result() = default;
  explicit Result(FixpointResult result) : owned(result.ptr) {}

  operator FixpointResult() const { return {owned.get()}; }

  FixpointKind getKind() const { return fixpointResultGetKind(*this); }
  void emit() const { fixpointResultEmit(*this); }
  std::string str() const {
    std::string report;
    auto append = [](MlirStringRef text, void *to) {
      static_cast<std::string *>(to)->append(text.data, text.length);
    };
    fixpointResultPrint(*this, append, &report);
    return report;
  }

private:
  struct Destroy {
    void operator()(void *result) const { fixpointResultDestroy({result}); }
  };
  std::unique_ptr<void, Destroy> owned;
};

/// Freezes `patterns`, and keeps the symbols of PDL patterns as their names.
inline mlir::FrozenRewritePatternSet
freeze(mlir::RewritePatternSet &&patterns) {
  std::unique_ptr<mlir::FrozenRewritePatternSet> frozen(
      static_cast<mlir::FrozenRewritePatternSet *>(
          fixpointFreezeRewritePattern({&patterns}).ptr));
  return *frozen;
}

namespace detail {
inline MlirFrozenRewritePatternSet
wrap(const mlir::FrozenRewritePatternSet &patterns) {
  return {const_cast<mlir::FrozenRewritePatternSet *>(&patterns)};
}

template <typename Handle, typename Call>
mlir::LogicalResult apply(Call call, Handle ir,
                          const mlir::FrozenRewritePatternSet &patterns,
                          mlir::GreedyRewriteConfig &config, bool *changed,
                          const FixpointOptions &options, Result *result) {
  FixpointResult handle;
  MlirLogicalResult converged =
      call(ir, wrap(patterns), {&config}, &options, &handle);
  Result owned(handle);
  if (changed)
    *changed = fixpointResultIsChanged(owned);
  if (result)
    *result = std::move(owned);
  else if (owned.getKind() != FixpointKindIterationLimit)
    owned.emit();
  return mlir::success(mlirLogicalResultIsSuccess(converged));
}
} // namespace detail

/// Like mlir::applyPatternsGreedily, and returns from loops. The config's
/// listener hears what it would hear from that call.
///
/// Without a `result` to fill, a finding is emitted as a diagnostic, so that it
/// is not lost. Reaching the config's own cap stays silent, as in MLIR.
inline mlir::LogicalResult applyPatternsGreedily(
    mlir::Operation *op, const mlir::FrozenRewritePatternSet &patterns,
    mlir::GreedyRewriteConfig config = {}, bool *changed = nullptr,
    const FixpointOptions &options = Options(), Result *result = nullptr) {
  return detail::apply(fixpointApplyPatternsAndFoldGreedilyWithOp,
                       MlirOperation{op}, patterns, config, changed, options,
                       result);
}

inline mlir::LogicalResult applyPatternsGreedily(
    mlir::Region &region, const mlir::FrozenRewritePatternSet &patterns,
    mlir::GreedyRewriteConfig config = {}, bool *changed = nullptr,
    const FixpointOptions &options = Options(), Result *result = nullptr) {
  return detail::apply(fixpointApplyPatternsAndFoldGreedilyWithRegion,
                       MlirRegion{&region}, patterns, config, changed, options,
                       result);
}

} // namespace fixpoint

// With these two, FIXPOINT_ASSERT_CONVERGES takes C++ arguments.

inline MlirLogicalResult
fixpointCheckConverges(mlir::Operation *op,
                       const mlir::FrozenRewritePatternSet &patterns,
                       MlirGreedyRewriteDriverConfig config,
                       const FixpointOptions *options, FixpointResult *result) {
  return fixpointCheckConverges(MlirOperation{op},
                                fixpoint::detail::wrap(patterns), config,
                                options, result);
}

inline MlirLogicalResult
fixpointCheckConverges(mlir::Operation *op,
                       const mlir::FrozenRewritePatternSet &patterns,
                       mlir::GreedyRewriteConfig config,
                       const FixpointOptions *options, FixpointResult *result) {
  return fixpointCheckConverges(
      op, patterns, MlirGreedyRewriteDriverConfig{&config}, options, result);
}

#endif
