// The time limit of one driver run.
#ifndef FP_DRIVER_TIME_LIMIT_H
#define FP_DRIVER_TIME_LIMIT_H

#include "detect/detector.h"

#include <fixpoint/fixpoint.h>

typedef struct FpTimeLimit {
  double maxSeconds;
  double startedAt, allowed; ///< In the thread's processor time.
  double lookAt;             ///< By fpNow.
  uint64_t visits;
  uint64_t freeSteps; ///< Until then, the detector's own time does not count.
} FpTimeLimit;

FpTimeLimit fpTimeLimitStart(const FixpointOptions *options, MlirRegion region);

/// fpDetectorVisit, which also tells the detector when the time is up.
bool fpTimeLimitVisit(FpTimeLimit *clock, FpDetector *detector,
                      MlirOperation op);

#endif
