// MLIR's greedy driver, turned inside out.
//
// The driver gets a single pattern that matches any op, and folding is off. It
// keeps its worklist, dead-code removal and region simplification, so ops are
// visited in the stock order. What happens at each op is up to `visit`, which
// can therefore decline anything, folds included.
#ifndef FP_DRIVER_STOCK_H
#define FP_DRIVER_STOCK_H

#include <mlir-c/IR.h>
#include <mlir-c/Rewrite.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct FpStock FpStock;

/// `pattern` is an mlir::Pattern, and `index` counts those that came up for the
/// op before it. The config's own listener hears all that it would without us.
typedef struct FpStockEvents {
  /// Returns whether the driver should count a rewrite.
  bool (*visit)(void *user, MlirOperation op);
  /// May be null.
  bool (*declines)(void *user, const void *pattern, uint64_t index,
                   MlirOperation op);
  void (*succeeded)(void *user, const void *pattern, uint64_t index);
  /// Only for a pattern that changed the IR before it failed.
  void (*failed)(void *user, const void *pattern, uint64_t index);
  void (*inserted)(void *user, MlirOperation op, bool moved);
  void (*modified)(void *user, MlirOperation op);
  void (*erased)(void *user, MlirOperation op);
  void (*blocksChanged)(void *user);
} FpStockEvents;

/// What the caller's config asks for. A cap of -1 is none.
typedef struct FpStockSettings {
  int64_t maxIterations, maxRewrites;
  bool fold;
  bool existingOpsOnly;
} FpStockSettings;

typedef enum FpFold {
  FpFoldNothing,
  FpFoldDone,
  FpFoldAbandoned, ///< A constant could not be made. Others may have been.
} FpFold;

/// A null `config` is the default one. `patterns` must outlive the result.
FpStock *fpStockCreate(MlirContext context,
                       MlirFrozenRewritePatternSet patterns,
                       MlirGreedyRewriteDriverConfig config,
                       const FpStockEvents *events, void *user);
void fpStockDestroy(FpStock *stock);

FpStockSettings fpStockSettings(const FpStock *stock);

/// Runs the driver with this cap on iterations. Returns whether it converged,
/// and sets `changed` as applyPatternsGreedily does.
bool fpStockApply(FpStock *stock, MlirRegion region, int64_t maxIterations,
                  bool *changed);

/// Inside `visit` only: what the driver itself would do to the op.
FpFold fpStockFold(FpStock *stock, MlirOperation op);
bool fpStockMatch(FpStock *stock, MlirOperation op);

#ifdef __cplusplus
}
#endif

#endif
