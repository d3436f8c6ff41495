// The time limit of one driver run.
#ifndef FP_DRIVER_CLOCK_H
#define FP_DRIVER_CLOCK_H

#include "detect/detector.h"

#include <fixpoint/fixpoint.h>

typedef struct FpClock {
  double maxSeconds, deadline;
  uint64_t visits;
  uint64_t freeSteps; ///< Until then, the detector's own time does not count.
} FpClock;

FpClock fpClockStart(const FixpointOptions *options, MlirRegion region);

/// fpDetectorVisit, which also tells the detector when the time is up.
bool fpClockVisit(FpClock *clock, FpDetector *detector, MlirOperation op);

#endif
