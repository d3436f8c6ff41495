#include "watch/driver_limits.h"

#include "watch/culprit.h"
#include "watch/memory.h"
#include "watch/stop.h"

#include <math.h>

/// After a limit, a run gets this long for a last try at a proof, and then to
/// stop by itself, which gives a fuller report than we can from here.
static const double proofSeconds = 2, stopSeconds = 5;

/// What is kept free of the machine's or the container's memory: this share of
/// it, within these bounds. It must last from one look to the next.
enum { ReserveShare = 16, LeastReserveMiB = 64, MostReserveMiB = 512 };

FpFinding *fpReviewDriverLimit(FpMonitor *monitor, int32_t index,
                               FpFinding *finding) {
  int32_t pass = fpFindRunawayPass(monitor, index, finding);
  FpCulprit culprit = pass == FpNoPass ? fpCulpritAt(monitor, index)
                                       : (FpCulprit){pass, FpNoActivity};
  FpTimer timer = fpActivityTimer(monitor, (size_t)index).timer;
  // Reading symbols is slow, and a trial meets many limits on young runs.
  if (pass == FpNoPass &&
      !fpBusyProcess(monitor, timer.process)->sampler.survey)
    return finding;
  FpFinding *revised = fpReadCulprit(monitor, culprit, finding->kind);
  fpAddSamples(monitor, culprit, revised);
  if (pass == FpNoPass && !revised->signature) {
    fpFindingDestroy(revised);
    return finding;
  }
  fpFindingCopyLimit(revised, finding);
  if (pass != FpNoPass)
    fpStringsAdd(&revised->notes,
                 "That limit is on one driver run, but the run that met it "
                 "was only working through IR that this pass gave it.");
  fpFindingDestroy(finding);
  return revised;
}

static void stopFromOutside(FpMonitor *monitor, int32_t index, FpKind kind,
                            FpLimit limit) {
  pid_t process = monitor->activities.items[index].timer.process;
  FpFinding *finding = fpAccountFor(monitor, fpCulpritAt(monitor, index), kind);
  fpFindingSetLimit(finding, limit);
  if (kind == FpKindOverBudget && !finding->signature)
    finding = fpReviewDriverLimit(monitor, index, finding);
  fpStopProcess(monitor->session, process, finding);
}

typedef enum Shortage { ShortageNone, ShortageNear, ShortageGrave } Shortage;

/// A run that has itself gained little is not to blame for a shortage.
static Shortage findShortage(const FpTimer *timer) {
  uint64_t gainedMiB = fpGainedMiB(timer);
  if (gainedMiB < LeastReserveMiB)
    return ShortageNone;

  FpMemory memory = fpReadMemory(timer->process);
  uint64_t leftMiB = memory.left >> 20;
  uint64_t reserveMiB = (memory.total >> 20) / ReserveShare;
  reserveMiB = FP_MIN(FP_MAX(reserveMiB, LeastReserveMiB), MostReserveMiB);
  if (leftMiB >= reserveMiB || gainedMiB < reserveMiB)
    return ShortageNone;
  return leftMiB < reserveMiB / 2 ? ShortageGrave : ShortageNear;
}

static FpRequest findPassedLimit(const FpLimits *limits, const FpTimer *timer) {
  if (limits->maxMemoryMiB && fpGainedMiB(timer) > limits->maxMemoryMiB)
    return FpRequestMemory;
  if (limits->stopsAtShortage && findShortage(timer))
    return FpRequestShortage;
  if (limits->maxSeconds && timer->counted > limits->maxSeconds)
    return FpRequestTime;
  if (limits->maxProcessorSeconds &&
      timer->processorSeconds > limits->maxProcessorSeconds)
    return FpRequestProcessorTime;
  return FpRequestNone;
}

/// Whether a run that was asked to stop takes too much memory to be waited for.
static bool isSwelling(const FpLimits *limits, const FpActivityTimer *timer) {
  // A quarter more, beyond what snapshots need, is all.
  const uint64_t slackMiB = 512, mostMiB = limits->maxMemoryMiB;
  if (timer->cause == FpRequestMemory)
    return fpGainedMiB(&timer->timer) > mostMiB + mostMiB / 4 + slackMiB;
  return limits->stopsAtShortage &&
         findShortage(&timer->timer) == ShortageGrave;
}

static void keepBudget(FpMonitor *monitor, int32_t index) {
  const FpLimits *limits = &monitor->session->options->limits;
  FpActivity *activity = &monitor->session->shared->activities[index];
  FpActivityTimer *timer = &monitor->activities.items[index];
  if (!timer->cause) {
    timer->cause = findPassedLimit(limits, &timer->timer);
    timer->hurried = timer->cause == FpRequestShortage;
    if (timer->cause)
      activity->request |= timer->cause;
    return;
  }

  bool swelling = isSwelling(limits, timer);
  if (timer->requestSeconds > stopSeconds || (swelling && timer->hurried)) {
    // The default limit on time stands for that on one call too.
    bool stuck =
        timer->cause == FpRequestProcessorTime && fpIsInOneCall(monitor, index);
    stopFromOutside(monitor, index, stuck ? FpKindStuck : FpKindOverBudget,
                    fpLimitOfRequest(limits, timer->cause));
  } else if (timer->requestSeconds > proofSeconds || swelling) {
    timer->hurried = true;
    activity->request |= timer->cause;
  }
}

void fpKeepDriverLimits(FpMonitor *monitor, int32_t index) {
  const FpActivityTimer *timer = &monitor->activities.items[index];
  double stuckAfter = monitor->session->options->limits.stuckAfter;
  if (stuckAfter && timer->callCounted > stuckAfter &&
      !fpWaitsForInnerCall(monitor, index))
    stopFromOutside(monitor, index, FpKindStuck,
                    (FpLimit){FpEndedByCallSeconds, stuckAfter});
  else
    keepBudget(monitor, index);
}

double fpSecondsToDriverLimit(const FpMonitor *monitor,
                              const FpActivityTimer *timer) {
  const FpLimits *limits = &monitor->session->options->limits;
  if (timer->cause)
    return 0;
  double toStuck = limits->stuckAfter && timer->callSeconds > 0
                       ? limits->stuckAfter - timer->callCounted
                       : INFINITY;
  double toEnd =
      limits->maxSeconds ? limits->maxSeconds - timer->timer.counted : INFINITY;
  return FP_MIN(toStuck, toEnd);
}
