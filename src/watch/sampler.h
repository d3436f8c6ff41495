// Stack samples of one process, taken in surveys: one of each chosen thread.
#ifndef FP_WATCH_SAMPLER_H
#define FP_WATCH_SAMPLER_H

#include "watch/unwinder.h"

typedef struct FpStackSample {
  pid_t thread;
  uint64_t survey;
  double time; ///< By fpNow.
  bool blocked;
  const char *call;     ///< The system call that it is blocked in, if known.
  bool isTruncated;     ///< The outer frames were too many to read.
  size_t handlerFrames; ///< How many of the inner ones handle a signal.
  /// Innermost first. Empty if the thread could not be stopped.
  FP_VECTOR(FpNativeFunction *) stack;
} FpStackSample;
typedef FP_VECTOR(FpStackSample) FpStackSamples;

/// Set the first three fields, and zero the rest.
typedef struct FpSampler {
  pid_t process;
  uint64_t keptSurveys; ///< Older ones are dropped.
  size_t mostFrames;
  /// Optional; see fpUnwind.
  FpWhileStopped *whileStopped;
  void *user;

  FpUnwinder *unwinder;
  FpStackSamples samples;
  uint64_t survey;
  int refusal; ///< The errno with which ptrace last refused, or 0.
} FpSampler;

void fpSamplerNextSurvey(FpSampler *sampler);

/// Adds a sample of `thread` to this survey, unless the survey has one. Returns
/// it, or null if the thread is gone; it is valid until the next call.
const FpStackSample *fpSamplerTake(FpSampler *sampler, pid_t thread);

/// Adds copies of the samples of `thread` from the time `since` on. Where it
/// only waits for LLVM's thread pool, its stack is continued by that of a
/// thread that works there.
void fpSamplerCollect(const FpSampler *sampler, pid_t thread, double since,
                      FpStackSamples *samples);

void fpStackSamplesRelease(FpStackSamples *samples);
void fpSamplerRelease(FpSampler *sampler);

#endif
