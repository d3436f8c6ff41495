// Checks that a host lays out its objects as we expect, before anything is read
// from them. A host that fails is reported once and then left alone.
#ifndef FP_ATTACH_LAYOUT_H
#define FP_ATTACH_LAYOUT_H

#include "attach/host.h"

/// Whether reading there would be safe. Slow.
bool fpIsReadable(const void *address, size_t size);

/// Checks the host on `op` if that is still to do. False if it is refused, or
/// if `op` is in no block and so settles nothing.
bool fpLayoutCheckOp(FpHost *host, MlirOperation op);

/// The same, on an op found in or around `region`.
bool fpLayoutCheckRegion(FpHost *host, MlirRegion region);

/// The same, on an op found in the first region of `op`.
bool fpLayoutCheckInside(FpHost *host, MlirOperation op);

/// Checks patterns until it has seen one with a name.
bool fpLayoutCheckPattern(FpHost *host, const void *pattern);

/// GreedyRewriteConfig is passed by value and keeps growing. This is more than
/// any version holds; the callee ignores the rest.
typedef struct FpDriverConfig {
  int64_t words[16];
} FpDriverConfig;

/// Finds the caps in either known order of fields.
bool fpLayoutReadCaps(FpHost *host, const FpDriverConfig *config,
                      int64_t *maxIterations, int64_t *maxRewrites);

#endif
