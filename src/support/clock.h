#ifndef FP_SUPPORT_CLOCK_H
#define FP_SUPPORT_CLOCK_H

#include <time.h>

/// Seconds since some moment, on a clock that is never set.
static inline double fpNow(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

#endif
