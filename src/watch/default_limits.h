// The default limits; docs/reference.md lists them.
#ifndef FP_WATCH_DEFAULT_LIMITS_H
#define FP_WATCH_DEFAULT_LIMITS_H

#include "protocol/options.h"

enum { FpDefaultNoticeSeconds = 30, FpLastResortSeconds = 20 * 60 };

/// For the user's own compile: the patience, and no limit.
FpLimits fpLimitsForCompile(void);

/// For trials, which are many and whose results are thrown away.
FpLimits fpLimitsForTrials(void);

#endif
