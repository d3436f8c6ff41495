// Keeps the limits on a pass.
#ifndef FP_WATCH_PASS_LIMITS_H
#define FP_WATCH_PASS_LIMITS_H

#include "watch/timers.h"

/// Stops the pass's process if it has passed a limit.
void fpKeepPassLimits(FpMonitor *monitor, int32_t index);

/// How long it is until a limit may call for its stack.
double fpSecondsToPassLimit(const FpMonitor *monitor, const FpTimer *pass);

#endif
