#include "watch/driver_limits.h"

#include "watch/culprit.h"
#include "watch/stop.h"

#include <math.h>

/// After a limit, a run gets this long for a last try at a proof, and then to
/// stop by itself, which gives a fuller report than we can from here.
static const double proofSeconds = 2, stopSeconds = 5;

static FpActivity *activityAt(const FpMonitor *monitor, int32_t index) {
  return &monitor->session->shared->activities[index];
}

static FpCulprit culpritAt(const FpMonitor *monitor, int32_t index) {
  return (FpCulprit){activityAt(monitor, index)->passRecord, index};
}

FpFinding *fpReviewDriverLimit(FpMonitor *monitor, int32_t index,
                               FpFinding *finding) {
  int32_t pass = fpFindRunawayPass(monitor, index, finding);
  FpCulprit culprit = pass == FpNoPass ? culpritAt(monitor, index)
                                       : (FpCulprit){pass, FpNoActivity};
  FpTimer timer = fpActivityTimer(monitor, (size_t)index).timer;
  // Reading symbols is slow, and a trial meets many limits on young runs.
  if (pass == FpNoPass && !fpBusyProcess(monitor, timer.process)->sampler.round)
    return finding;
  FpFinding *revised = fpReadCulprit(monitor, culprit, finding->kind);
  fpAddSamples(monitor, culprit, revised);
  if (pass == FpNoPass && !revised->signature) {
    fpFindingDestroy(revised);
    return finding;
  }
  revised->limit = fpCopy(finding->limit);
  if (pass != FpNoPass)
    fpStringsAdd(&revised->notes,
                 "That limit is on one driver run, but the run that met it "
                 "was only working through IR that this pass gave it.");
  fpFindingDestroy(finding);
  return revised;
}

/// Takes `limit`.
static void stopFromOutside(FpMonitor *monitor, int32_t index, FpKind kind,
                            char *limit) {
  pid_t process = monitor->activities.items[index].timer.process;
  FpFinding *finding = fpAccountFor(monitor, culpritAt(monitor, index), kind);
  finding->limit = limit;
  if (kind == FpKindOverBudget && !finding->signature)
    finding = fpReviewDriverLimit(monitor, index, finding);
  fpStopProcess(monitor->session, process, finding);
}

/// A pattern that runs a driver is stuck whenever a pattern of that driver is.
/// The inner one is at fault, and its time will be up very soon.
static bool waitsForInner(const FpMonitor *monitor, int32_t index) {
  const FpActivityTimer *timers = monitor->activities.items;
  for (int32_t i = 0; i < (int32_t)monitor->activities.count; ++i)
    if (timers[i].timer.thread == timers[index].timer.thread &&
        activityAt(monitor, i)->depth > activityAt(monitor, index)->depth &&
        2 * timers[i].callSeconds > timers[index].callSeconds)
      return true;
  return false;
}

static void keepBudget(FpMonitor *monitor, int32_t index) {
  const FpLimits *limits = &monitor->session->options->limits;
  FpActivity *activity = activityAt(monitor, index);
  FpActivityTimer *timer = &monitor->activities.items[index];
  uint64_t gainedMiB = fpGainedMiB(&timer->timer);
  if (!timer->cause) {
    if (limits->maxMemoryMiB && gainedMiB > limits->maxMemoryMiB)
      timer->cause = FpRequestMemory;
    else if (limits->maxSeconds && timer->timer.seconds > limits->maxSeconds)
      timer->cause = FpRequestTime;
    if (timer->cause)
      activity->request = timer->cause;
    return;
  }
  timer->requestSeconds += timer->timer.step;
  // Memory does not wait: a quarter more, beyond what snapshots need, is all.
  const uint64_t slackMiB = 512;
  bool swelling =
      timer->cause == FpRequestMemory &&
      gainedMiB > limits->maxMemoryMiB + limits->maxMemoryMiB / 4 + slackMiB;
  if (timer->requestSeconds > stopSeconds ||
      (swelling && activity->request & FpRequestNow))
    stopFromOutside(monitor, index, FpKindOverBudget,
                    timer->cause == FpRequestMemory
                        ? fpDescribeMemoryLimit(limits)
                        : fpDescribeTimeLimit(limits));
  else if (timer->requestSeconds > proofSeconds || swelling)
    activity->request = timer->cause | FpRequestNow;
}

void fpKeepDriverLimits(FpMonitor *monitor, int32_t index) {
  const FpActivityTimer *timer = &monitor->activities.items[index];
  double stuckAfter = monitor->session->options->limits.stuckAfter;
  if (stuckAfter && timer->callSeconds > stuckAfter &&
      !waitsForInner(monitor, index))
    stopFromOutside(monitor, index, FpKindStuck,
                    fpDescribeSeconds("", stuckAfter));
  else
    keepBudget(monitor, index);
}

double fpSecondsToDriverLimit(const FpMonitor *monitor,
                              const FpActivityTimer *timer) {
  const FpLimits *limits = &monitor->session->options->limits;
  if (timer->cause)
    return 0;
  double toStuck = limits->stuckAfter && timer->callSeconds > 0
                       ? limits->stuckAfter - timer->callSeconds
                       : INFINITY;
  double toEnd =
      limits->maxSeconds ? limits->maxSeconds - timer->timer.seconds : INFINITY;
  return FP_MIN(toStuck, toEnd);
}
