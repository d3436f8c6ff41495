#include "watch/default_limits.h"

#include "watch/memory.h"

#include <fixpoint/fixpoint.h>

#include <unistd.h>

FpLimits fpLimitsForCompile(void) {
  return (FpLimits){.patience = fixpointOptionsGet().patience};
}

FpLimits fpLimitsForTrials(void) {
  const uint64_t mostMiB = 8192, leftMiB = fpReadMemory(getpid()).left >> 20;
  const FixpointOptions library = fixpointOptionsGet();
  return (FpLimits){.maxSteps = library.maxSteps,
                    .maxSeconds = library.maxSeconds,
                    .patience = library.patience,
                    .stuckAfter = 30,
                    .maxMemoryMiB = FP_MIN(mostMiB, leftMiB / 2 + 1)};
}
