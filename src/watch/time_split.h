// `run --profile`: accounts for all of a command's time.
//
// The agents time passes and patterns. What is left is shared out by looking at
// which process is at work whenever no pass runs.
#ifndef FP_WATCH_TIME_SPLIT_H
#define FP_WATCH_TIME_SPLIT_H

#include "watch/sampler.h"
#include "watch/session.h"

/// A process that was at work outside passes.
typedef struct FpWorker {
  pid_t process;
  char *program;
  double seconds;

  // For a notice about its latest stretch outside passes.
  uint64_t passesEnded;
  double busySeconds, nextNotice, sampledAt;
  pid_t thread;
  FpSampler sampler;
} FpWorker;

/// Set the session and the times, and zero the rest.
typedef struct FpTimeSplitter {
  FpSession *session;
  pid_t command;
  double beganAt, lookedAt;
  FP_VECTOR(FpWorker) workers;
  FpMap positions; ///< By process: the index, plus 1.
} FpTimeSplitter;

enum { FpProfileTickMilliseconds = 10 };

/// Call it when the command starts, and then at each tick.
void fpTimeSplitterLook(FpTimeSplitter *splitter);

/// Adds the whole profile to the session's report, and releases the splitter.
void fpTimeSplitterConclude(FpTimeSplitter *splitter);

#endif
