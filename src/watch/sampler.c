#include "watch/sampler.h"

#include "support/clock.h"
#include "watch/process.h"
#include "watch/system_call.h"

#include <errno.h>
#include <string.h>

void fpSamplerNextSurvey(FpSampler *sampler) {
  ++sampler->survey;
  size_t kept = 0;
  FP_EACH (sample, sampler->samples) {
    if (sample->survey + sampler->keptSurveys > sampler->survey)
      sampler->samples.items[kept++] = *sample;
    else
      FP_RELEASE(sample->stack);
  }
  sampler->samples.count = kept;
}

static void readStack(FpSampler *sampler, FpStackSample *sample) {
  FpFrames frames = {0};
  int failure = fpUnwind(sampler->unwinder, sample->thread, sampler->mostFrames,
                         &frames, sampler->whileStopped, sampler->user);
  if (failure != ESRCH)
    sampler->refusal = failure;
  FP_EACH (frame, frames) {
    if (frame->interrupted)
      sample->handlerFrames = sample->stack.count;
    FP_PUSH(sample->stack, frame->function);
  }
  // The agent's frames count towards the limit, but are left out.
  sample->isTruncated = frames.count > sampler->mostFrames / 2;
  FP_RELEASE(frames);
}

const FpStackSample *fpSamplerTake(FpSampler *sampler, pid_t thread) {
  FP_EACH (sample, sampler->samples)
    if (sample->survey == sampler->survey && sample->thread == thread)
      return sample;
  // This is slow, so it must not come between the look and the stop.
  if (!sampler->unwinder)
    sampler->unwinder = fpUnwinderCreate(sampler->process);
  fpUnwinderRefresh(sampler->unwinder);
  FpThreadState state = fpThreadState(sampler->process, thread);
  if (!state.alive)
    return NULL;
  const FpSystemCall *call =
      state.blocked ? fpThreadSystemCall(sampler->process, thread) : NULL;
  FpStackSample sample = {.thread = thread,
                          .survey = sampler->survey,
                          .time = fpNow(),
                          .blocked = state.blocked || state.suspended,
                          .call = call ? call->name : NULL};
  if (!state.unstoppable && !(call && call->harmedByStop))
    readStack(sampler, &sample);
  FP_PUSH(sampler->samples, sample);
  return &sampler->samples.items[sampler->samples.count - 1];
}

/// How many of its frames lie inside a function of LLVM's thread pool, that
/// one included; 0 if there is none.
static size_t framesInPool(const FpStackSample *sample) {
  for (size_t i = 0; i < sample->stack.count; ++i) {
    const char *name = fpFunctionName(sample->stack.items[i]);
    if (name && fpStartsWith(name, "llvm::") && strstr(name, "ThreadPool"))
      return i + 1;
  }
  return 0;
}

static const FpStackSample *findWorker(const FpSampler *sampler,
                                       const FpStackSample *waiter) {
  FP_EACH (sample, sampler->samples)
    if (sample->survey == waiter->survey && !sample->blocked &&
        framesInPool(sample))
      return sample;
  return NULL;
}

static void addFrames(FpStackSample *to, const FpStackSample *from,
                      size_t first, size_t end) {
  FP_EACH (function, from->stack) {
    size_t index = (size_t)(function - from->stack.items);
    if (index >= first && index < end)
      FP_PUSH(to->stack, *function);
  }
}

void fpSamplerCollect(const FpSampler *sampler, pid_t thread, double since,
                      FpStackSamples *samples) {
  // A wait for the pool is only a few calls deep. A deeper one is a task's own.
  const size_t deepestWait = 6;
  FP_EACH (sample, sampler->samples) {
    if (sample->thread != thread || sample->time < since)
      continue;
    size_t waiting = sample->blocked ? framesInPool(sample) : 0;
    const FpStackSample *worker =
        waiting && waiting <= deepestWait ? findWorker(sampler, sample) : NULL;
    FpStackSample copy = worker ? *worker : *sample;
    memset(&copy.stack, 0, sizeof copy.stack);
    if (worker)
      addFrames(&copy, worker, 0, framesInPool(worker) - 1);
    addFrames(&copy, sample, worker ? waiting : 0, sample->stack.count);
    FP_PUSH(*samples, copy);
  }
}

void fpStackSamplesRelease(FpStackSamples *samples) {
  FP_EACH (sample, *samples)
    FP_RELEASE(sample->stack);
  FP_RELEASE(*samples);
}

void fpSamplerRelease(FpSampler *sampler) {
  fpStackSamplesRelease(&sampler->samples);
  fpUnwinderDestroy(sampler->unwinder);
  sampler->unwinder = NULL;
}
