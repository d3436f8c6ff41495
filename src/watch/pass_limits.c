#include "watch/pass_limits.h"

#include "support/clock.h"
#include "watch/culprit.h"
#include "watch/stop.h"

#include <math.h>

double fpSecondsToPassLimit(const FpMonitor *monitor, const FpTimer *pass) {
  const FpWatchOptions *options = monitor->session->options;
  // A trial only asks whether the limit is met.
  if (options->trial)
    return INFINITY;
  if (options->maxPassMemoryMiB && pass->growing &&
      4 * fpGainedMiB(pass) > options->maxPassMemoryMiB)
    return 0;
  return options->maxPassSeconds ? options->maxPassSeconds - pass->counted
                                 : INFINITY;
}

static FpLimit limitOf(const FpWatchOptions *options, bool forMemory) {
  if (forMemory)
    return (FpLimit){FpEndedByPassMemory, (double)options->maxPassMemoryMiB};
  return (FpLimit){FpEndedByPassSeconds, options->maxPassSeconds};
}

static void stop(FpMonitor *monitor, int32_t index, bool forMemory) {
  // A run that only waits out its patience gives its verdict at once.
  const double proofSeconds = 0.5;
  FpSession *session = monitor->session;
  FpBusyProcess *process =
      fpBusyProcess(monitor, monitor->passes.items[index].process);
  if (process->pending || fpNow() < process->pendingUntil)
    return;
  FpCulprit culprit = fpFindCulprit(monitor, index, forMemory);
  // A trial needs a stack only to tell region simplification from patterns.
  FpFinding *finding =
      session->options->trial && culprit.activity == FpNoActivity
          ? fpReadCulprit(monitor, culprit, FpKindOverBudget)
          : fpAccountFor(monitor, culprit, FpKindOverBudget);
  fpFindingSetLimit(finding, limitOf(session->options, forMemory));
  if (culprit.activity == FpNoActivity) {
    fpStopProcess(monitor->session, process->pid, finding);
    return;
  }
  session->shared->activities[culprit.activity].request |= FpRequestTime;
  process->pending = finding;
  process->pendingUntil = fpNow() + proofSeconds;
}

void fpKeepPassLimits(FpMonitor *monitor, int32_t index) {
  const FpWatchOptions *options = monitor->session->options;
  const FpTimer *pass = &monitor->passes.items[index];
  if (options->maxPassMemoryMiB &&
      fpGainedMiB(pass) > options->maxPassMemoryMiB)
    stop(monitor, index, true);
  else if (options->maxPassSeconds && pass->counted > options->maxPassSeconds)
    stop(monitor, index, false);
}
