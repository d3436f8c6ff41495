// What reports and guards call a pattern. It has to agree with `run`.
#ifndef FP_DRIVER_NAMES_H
#define FP_DRIVER_NAMES_H

#include "driver/bridge.h"
#include "finding/name.h"

/// A null pattern, which stands for a fold, has a name.
static inline bool fpLacksName(const void *pattern) {
  return pattern && !fpBridgePatternName(pattern).length;
}

/// A new string for `pattern`, or for the fold, on an op named `root`. `index`
/// is how many patterns came up for that op before this one.
static inline char *fpNameAttempt(const void *pattern, const char *root,
                                  uint64_t index) {
  if (!pattern)
    return fpFormat(FP_FOLD_PREFIX "%s", root);
  MlirStringRef name = fpBridgePatternName(pattern);
  return name.length ? fpNameClean(name.data, name.length)
                     : fpFormat("<unnamed on %s #%llu>", root,
                                (unsigned long long)index);
}

#endif
