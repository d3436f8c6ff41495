// Reads a host's GreedyRewriteConfig.
#ifndef FP_HOST_DRIVER_CONFIG_H
#define FP_HOST_DRIVER_CONFIG_H

#include "host/host.h"

/// GreedyRewriteConfig is passed by value and keeps growing. This is more than
/// any version holds; the callee ignores the rest.
typedef struct FpDriverConfig {
  int64_t words[16];
} FpDriverConfig;

typedef struct FpDriverSettings {
  /// -1 is no cap. The driver takes any lower number as 0, and so do we.
  int64_t maxIterations, maxRewrites;
  MlirRegion scope; ///< May be null.
  bool surelyFolds, hasListener;
} FpDriverSettings;

/// Refuses the host, and returns false, if the config fits no known layout.
bool fpReadDriverConfig(FpHost *host, const FpDriverConfig *config,
                        FpDriverSettings *settings);

/// A copy without the scope and the listener, which belong to the IR of one
/// call. fpReadDriverConfig must have taken `config`.
FpDriverConfig fpConfigForOtherIr(FpHost *host, const FpDriverConfig *config);

#endif
