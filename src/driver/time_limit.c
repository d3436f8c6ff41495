#include "driver/time_limit.h"

#include "ir/reader.h"
#include "ir/scope.h"
#include "support/clock.h"

/// Reading the clock costs about as much as a visit at which nothing matches.
enum { VisitsPerReading = 64 };

/// Hashing a large module after every step takes minutes, which must not fail a
/// healthy run. Those take about a step for each op. Beyond this many the
/// hashing counts, or a loop that grows the IR would take days to be stopped.
enum { FreeStepsPerOp = 4 };

/// How long the detector may try for a proof after the time is up.
static const double lastTrySeconds = 1;

FpTimeLimit fpTimeLimitStart(const FixpointOptions *options,
                             MlirRegion region) {
  FpIrSize size = {0};
  if (!options->cheap && options->maxSeconds > 0)
    fpScopeMeasure(fpLinkedGetters(), &(FpScope){.region = region}, UINT64_MAX,
                   &size);
  return (FpTimeLimit){.maxSeconds = options->maxSeconds,
                       .startedAt =
                           options->maxSeconds > 0 ? fpThreadTime() : 0,
                       .lookAt = fpNow() + options->maxSeconds,
                       .allowed = options->maxSeconds,
                       .freeSteps = FreeStepsPerOp * size.ops};
}

/// The limit is on processor time, which is slow to read. It passes no faster
/// than the wall clock, so that is what is read until the limit can be near.
static void checkDeadline(FpTimeLimit *clock, FpDetector *detector) {
  if (clock->maxSeconds == 0 || fpNow() <= clock->lookAt)
    return;

  double spent = fpThreadTime() - clock->startedAt;
  if (spent > clock->allowed) {
    fpDetectorLimit(detector, (FpLimit){FpEndedBySeconds, clock->maxSeconds});
    clock->allowed = spent + lastTrySeconds;
    clock->freeSteps = 0;
  }
  clock->lookAt = fpNow() + clock->allowed - spent;
}

bool fpTimeLimitVisit(FpTimeLimit *clock, FpDetector *detector,
                      MlirOperation op) {
  if (++clock->visits % VisitsPerReading == 0)
    checkDeadline(clock, detector);
  if (!clock->freeSteps || fpDetectorSteps(detector) > clock->freeSteps)
    return fpDetectorVisit(detector, op);
  double start = fpNow();
  bool stop = fpDetectorVisit(detector, op);
  clock->allowed += fpNow() - start;
  return stop;
}
