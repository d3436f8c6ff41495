// The monitor's state: how long each activity and pass in the shared memory has
// run, and what its process has gained meanwhile.
//
// The agent reads no clock. Whatever shows the same epoch at two looks has run
// for the time between them, so times are exact only to one look.
#ifndef FP_WATCH_TIMERS_H
#define FP_WATCH_TIMERS_H

#include "watch/process_tree.h"
#include "watch/sampler.h"
#include "watch/session.h"

typedef struct FpTimer {
  pid_t process, thread; ///< 0 if it was free, or not shown.
  uint32_t epoch;
  double since;               ///< When it was first seen, by fpNow.
  double seconds;             ///< Without the time that it was suspended.
  double step;                ///< How much of that came with the last look.
  uint64_t startBytes, bytes; ///< Resident: the least so far, and now.
  /// What a limit goes by: `seconds`, less any wait for a core or for a reader.
  double counted;
  double processorSeconds;
  double threadClock; ///< Its thread's processor time at the last look.
  double nextNotice;  ///< In its own seconds; 0 before the first.
  double goneSeconds; ///< Since its thread ended without it.
  bool blocked;       ///< Its thread was, at the last look.
  bool growing;       ///< `bytes` rose with the last look.
} FpTimer;

/// The time that its process waited for output to be read does not count.
typedef struct FpActivityTimer {
  FpTimer timer;
  uint64_t calls, steps;
  double lastStepAt; ///< In the timer's seconds.
  int64_t doing;
  double callSince, callSeconds; ///< Of the pattern or fold that is running.
  double callCounted;            ///< The same, as a limit counts it.
  FpRequest cause;               ///< The limit that it was asked to stop for.
  double requestSeconds;         ///< Counted since then.
  bool hurried;                  ///< It has been asked again.
  /// When it was asked for an account that has not come yet, by fpNow; or 0.
  double askedAt;
  bool askedAgain;
} FpActivityTimer;

/// A process that is in a pass or an activity.
typedef struct FpBusyProcess {
  pid_t pid;
  bool seen; ///< At the last look.
  uint64_t residentBytes;
  double clock,
      clockStep; ///< Its processor time, and the last look's part of it.
  enum { FpBusyUnknown, FpBusyAtWork, FpBusyIdle } work; ///< At the last look.
  FpSampler sampler;
  double sampledAt;
  /// A pass limit's finding, held back while a driver run may yet give a proof.
  FpFinding *pending;
  double pendingUntil;
} FpBusyProcess;

/// Start with `(FpMonitor){.session = session}`.
typedef struct FpMonitor {
  FpSession *session;
  /// In the order of the shared memory's tables.
  FP_VECTOR(FpActivityTimer) activities;
  FP_VECTOR(FpTimer) passes;
  FP_VECTOR(FpBusyProcess *) processes;

  pid_t lastStopped;  ///< A process that was ended for a finding, or 0.
  double idleSeconds; ///< Since then, or since MLIR was last at work.
  uint64_t runs;
  bool notedWaiting;
} FpMonitor;

/// Advances every timer by `seconds`. Returns the processes that were found
/// dead; free the list.
FpProcesses fpTimersAdvance(FpMonitor *monitor, double seconds);
void fpMonitorRelease(FpMonitor *monitor);

/// Whether it is shown, by a process that has not reported or been killed.
bool fpClaimIsLive(const FpSession *session, const FpClaim *claim);

/// The timer of that entry, or one that has not begun if the entry is newer.
FpActivityTimer fpActivityTimer(const FpMonitor *monitor, size_t index);
FpTimer fpPassTimer(const FpMonitor *monitor, size_t index);

static inline uint64_t fpGainedMiB(const FpTimer *timer) {
  return (timer->bytes - timer->startBytes) >> 20;
}

/// Makes it if needed.
FpBusyProcess *fpBusyProcess(FpMonitor *monitor, pid_t pid);

/// Takes a survey of stack samples, of `thread` and of the process's threads
/// that have long been in a pass or an activity. `thread` may be 0.
void fpSampleProcess(FpMonitor *monitor, pid_t pid, pid_t thread);

#endif
