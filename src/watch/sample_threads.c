// Chooses the threads of a process whose stacks are sampled.
#include "watch/timers.h"

#include "support/clock.h"
#include "watch/activity_reader.h"

/// Returns whether the thread was blocked.
static bool sampleThread(FpSampler *sampler, pid_t thread) {
  const FpStackSample *sample = fpSamplerTake(sampler, thread);
  return sample && sample->blocked;
}

/// A blocked thread may be waiting for a task that is no pass.
static void sampleSomeWorker(FpSampler *sampler) {
  FpProcesses threads = fpListThreads(sampler->process);
  FP_EACH (thread, threads) {
    FpThreadState state = fpThreadState(sampler->process, *thread);
    if (state.alive && !state.blocked && !sampleThread(sampler, *thread))
      break;
  }
  FP_RELEASE(threads);
}

void fpSampleProcess(FpMonitor *monitor, pid_t pid, pid_t thread) {
  const FpPassRecord *records = monitor->session->shared->passRecords;
  FpBusyProcess *process = fpBusyProcess(monitor, pid);
  FpSampler *sampler = &process->sampler;
  process->sampledAt = fpNow();
  fpSamplerNextSurvey(sampler);
  bool anyBlocked = thread && sampleThread(sampler, thread);
  for (size_t i = 0; i < monitor->passes.count; ++i) {
    const FpTimer *timer = &monitor->passes.items[i];
    if (timer->process == pid && timer->seconds > 0 &&
        !fpPassIsAdaptor(&records[i]))
      anyBlocked |= sampleThread(sampler, timer->thread);
  }
  FP_EACH (activity, monitor->activities)
    if (activity->timer.process == pid && activity->timer.seconds > 0)
      anyBlocked |= sampleThread(sampler, activity->timer.thread);
  if (anyBlocked)
    sampleSomeWorker(sampler);
}
