// Applies the canonicalization patterns once, and prints the seconds it took.
#include "library/canonical.h"
#include "support/clock.h"

#include <fixpoint/fixpoint.h>

#include <string.h>

int main(int argc, char **argv) {
  const char *mode = argc == 3 ? argv[1] : "";
  bool stock = strcmp(mode, "stock") == 0, cheap = strcmp(mode, "cheap") == 0;
  if (!stock && !cheap && strcmp(mode, "every-step") != 0) {
    (void)fputs("usage: bench-library stock|cheap|every-step FILE\n", stderr);
    return 2;
  }
  MlirContext context = createFullContext();
  MlirModule module = mlirModuleCreateParseFromFile(
      context, mlirStringRefCreateFromCString(argv[2]));
  if (mlirModuleIsNull(module))
    return 2;
  MlirFrozenRewritePatternSet patterns = createCanonicalPatterns(context);
  // As --canonicalize sets it up.
  MlirGreedyRewriteDriverConfig config = mlirGreedyRewriteDriverConfigCreate();
  mlirGreedyRewriteDriverConfigSetUseTopDownTraversal(config, true);
  mlirGreedyRewriteDriverConfigSetRegionSimplificationLevel(
      config, MLIR_GREEDY_SIMPLIFY_REGION_LEVEL_NORMAL);
  FixpointOptions options = fixpointOptionsGet();
  options.cheap = cheap;
  options.maxSeconds = 0;

  double start = fpNow();
  MlirLogicalResult converged =
      stock ? mlirApplyPatternsAndFoldGreedily(module, patterns, config)
            : fixpointApplyPatternsAndFoldGreedily(module, patterns, config,
                                                   &options, NULL);
  double seconds = fpNow() - start;

  mlirGreedyRewriteDriverConfigDestroy(config);
  mlirFrozenRewritePatternSetDestroy(patterns);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  if (mlirLogicalResultIsFailure(converged)) {
    (void)fputs("bench-library: the patterns did not converge\n", stderr);
    return 1;
  }
  printf("%.6f\n", seconds);
  return 0;
}
