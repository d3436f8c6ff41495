// The default limits; docs/detection.md gives the reasons.
#include "watch/watch.h"

#include "support/file.h"

#include <stdlib.h>
#include <string.h>

/// The number after `label` in a small file, or UINT64_MAX.
static uint64_t readNumber(const char *path, const char *label) {
  const size_t largest = 1 << 16;
  FpText text = {0}, error = {0};
  fpFileRead(path, largest, &text, &error);
  const char *at = strstr(fpTextGet(&text), label);
  uint64_t number = at ? strtoull(at + strlen(label), NULL, 10) : 0;
  fpTextRelease(&text);
  fpTextRelease(&error);
  return number ? number : UINT64_MAX;
}

FpLimits fpLimitsDefault(void) {
  const uint64_t mostMiB = 8192, kibi = 1024;
  uint64_t available = readNumber("/proc/meminfo", "MemAvailable:") / kibi;
  // In a container, these are the container's own limit.
  uint64_t groupV2 = readNumber("/sys/fs/cgroup/memory.max", "");
  uint64_t groupV1 =
      readNumber("/sys/fs/cgroup/memory/memory.limit_in_bytes", "");
  available = FP_MIN(available, FP_MIN(groupV1, groupV2) / kibi / kibi);
  return (FpLimits){.maxSteps = 20000000,
                    .maxSeconds = 180,
                    .stuckAfter = 30,
                    .maxMemoryMiB = FP_MIN(mostMiB, available / 2 + 1)};
}
