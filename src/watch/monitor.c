#include "watch/monitor.h"

#include "report/console.h"
#include "support/clock.h"
#include "watch/activity_reader.h"
#include "watch/crash.h"
#include "watch/culprit.h"
#include "watch/driver_limits.h"
#include "watch/notices.h"
#include "watch/pass_limits.h"
#include "watch/process.h"
#include "watch/stop.h"
#include "watch/system_call.h"
#include "watch/timers.h"

#include <signal.h>
#include <sys/syscall.h>
#include <sys/wait.h>

/// Whether the timer went on at this look, and what it times is still shown.
static bool isRunning(const FpSession *session, const FpTimer *timer,
                      const FpClaim *claim) {
  return timer->step > 0 && claim->epoch == timer->epoch &&
         fpClaimIsLive(session, claim);
}

static bool isPassRunning(const FpMonitor *monitor, size_t index) {
  const FpPassRecord *record = &monitor->session->shared->passRecords[index];
  return isRunning(monitor->session, &monitor->passes.items[index],
                   &record->claim) &&
         !fpPassIsAdaptor(record);
}

static bool isActivityRunning(const FpMonitor *monitor, size_t index) {
  return isRunning(monitor->session, &monitor->activities.items[index].timer,
                   &monitor->session->shared->activities[index].claim);
}

/// LLVM's crash handler waits for a child, llvm-symbolizer. That is the only
/// chance to see the stack of a crash.
static bool mayBeCrashing(const FpTimer *timer) {
  const FpSystemCall *call =
      timer->blocked ? fpThreadSystemCall(timer->process, timer->thread) : NULL;
  return call && call->number == SYS_wait4;
}

/// In the last second before a limit or a notice, every look takes samples. A
/// signal or a crash gives no warning, so whatever runs for long is also
/// sampled now and then, ever more rarely.
static void sampleIfDue(FpMonitor *monitor, const FpTimer *timer,
                        double secondsToLimit, double lookedAt) {
  const double lastSeconds = 1, longSeconds = 0.5, shareOfAge = 0.04;
  double sampledAt = fpBusyProcess(monitor, timer->process)->sampledAt;
  bool routine = !monitor->session->options->trial &&
                 (timer->seconds >= longSeconds
                      ? lookedAt - sampledAt >= shareOfAge * timer->seconds
                      : sampledAt < timer->since && mayBeCrashing(timer));
  double toNotice = fpSecondsToNotice(monitor, timer);
  if (sampledAt < lookedAt &&
      (routine || FP_MIN(secondsToLimit, toNotice) <= lastSeconds))
    fpSampleProcess(monitor, timer->process, timer->thread);
}

static void stopIfPending(FpMonitor *monitor, FpBusyProcess *process) {
  if (process->pending)
    fpStopProcess(monitor->session, process->pid, process->pending);
  process->pending = NULL;
}

/// See attach/op_counts.h.
static void payForCounting(FpSharedMemory *shared, double seconds) {
  const double shareOfTime = 0.002;
  const int64_t mostNanoseconds = 50000000;
  ++shared->looks;
  if (shared->countingNanoseconds < mostNanoseconds)
    shared->countingNanoseconds += (int64_t)(seconds * shareOfTime * 1e9);
}

bool fpMonitorLook(FpMonitor *monitor, double seconds) {
  FpSession *session = monitor->session;
  payForCounting(session->shared, seconds);
  double now = fpNow();
  FpProcesses dead = fpTimersAdvance(monitor, seconds);
  FP_EACH (process, dead)
    fpMonitorProcessEnded(monitor, *process, -1);
  FP_RELEASE(dead);

  bool rewriting = false;
  for (size_t i = 0; i < monitor->activities.count; ++i) {
    const FpActivityTimer *timer = &monitor->activities.items[i];
    if (isActivityRunning(monitor, i)) {
      sampleIfDue(monitor, &timer->timer,
                  fpSecondsToDriverLimit(monitor, timer), now);
      fpKeepDriverLimits(monitor, (int32_t)i);
    }
    if (isActivityRunning(monitor, i))
      fpKeepDriverNotices(monitor, (int32_t)i);
    rewriting |= fpClaimIsLive(session, &session->shared->activities[i].claim);
  }
  for (size_t i = 0; i < monitor->passes.count; ++i) {
    const FpTimer *pass = &monitor->passes.items[i];
    if (isPassRunning(monitor, i)) {
      sampleIfDue(monitor, pass, fpSecondsToPassLimit(monitor, pass), now);
      fpKeepPassLimits(monitor, (int32_t)i);
    }
    if (isPassRunning(monitor, i))
      fpKeepPassNotices(monitor, (int32_t)i);
  }
  FP_EACH (process, monitor->processes) {
    if (now >= (*process)->pendingUntil)
      stopIfPending(monitor, *process);
    rewriting |= (*process)->pending != NULL;
  }

  bool idle =
      !monitor->processes.count && monitor->runs == session->shared->runs;
  monitor->idleSeconds = idle ? monitor->idleSeconds + seconds : 0;
  monitor->runs = session->shared->runs;
  return rewriting;
}

void fpMonitorReview(FpMonitor *monitor, FpFinding **finding, pid_t process,
                     pid_t thread) {
  FpFinding *sent = *finding;
  FpBusyProcess *busy = fpBusyProcess(monitor, process);
  if (busy->pending && sent->kind == FpKindOverBudget) {
    *finding = busy->pending;
    busy->pending = NULL;
    fpFindingDestroy(sent);
    return;
  }
  if (fpFindingStatus(sent) == FpExitLoop) {
    fpFindingDestroy(busy->pending);
    busy->pending = NULL;
  }
  int32_t activity = fpFindActivity(monitor, process, thread);
  if (sent->kind == FpKindOverBudget && activity != FpNoActivity)
    *finding = fpReviewDriverLimit(monitor, activity, sent);
}

static void readExit(const FpClaim *claim, pid_t process, int *status) {
  if (claim->pid == process && claim->exitStatus != FpHasNotExited)
    *status = W_EXITCODE(claim->exitStatus, 0);
}

/// As from waitpid, if the process left it in one of its claims; otherwise -1.
static int statusInClaims(const FpSharedMemory *shared, pid_t process) {
  int status = -1;
  for (uint32_t i = 0; i < fpActivitiesUsed(shared); ++i)
    readExit(&shared->activities[i].claim, process, &status);
  for (uint32_t i = 0; i < fpPassRecordsUsed(shared); ++i)
    readExit(&shared->passRecords[i].claim, process, &status);
  return status;
}

void fpMonitorProcessEnded(FpMonitor *monitor, pid_t process, int status) {
  FpSession *session = monitor->session;
  FpSharedMemory *shared = session->shared;
  // Our own child's status is about to be known.
  siginfo_t child = {0};
  if (status < 0 &&
      waitid(P_PID, (id_t)process, &child, WEXITED | WNOHANG | WNOWAIT) == 0)
    return;
  if (status < 0)
    status = statusInClaims(shared, process);
  FpFinding *crash = status && !session->result->interrupt
                         ? fpReadCrash(monitor, process, status)
                         : NULL;
  if (crash)
    fpSessionAnnounce(session, crash, process, false);
  // It passed a limit, even if it did not live to be stopped.
  FP_EACH (busy, monitor->processes)
    if ((*busy)->pid == process && (*busy)->pending) {
      fpSessionAnnounce(session, (*busy)->pending, process, false);
      (*busy)->pending = NULL;
    }
  for (uint32_t i = 0; i < fpActivitiesUsed(shared); ++i)
    if (shared->activities[i].claim.pid == process)
      fpClaimRelease(&shared->activities[i].claim);
  for (uint32_t i = 0; i < fpPassRecordsUsed(shared); ++i)
    if (shared->passRecords[i].claim.pid == process) {
      fpProfileEndPass(&shared->profile, process,
                       &shared->passRecords[i].timing);
      fpClaimRelease(&shared->passRecords[i].claim);
    }
  uint64_t *explained = fpMapFind(&session->explained, (uint64_t)process);
  if (explained && *explained) {
    *explained = false;
    monitor->lastStopped = process;
    monitor->idleSeconds = 0;
  }
}

void fpMonitorNoteWaiting(FpMonitor *monitor) {
  const double longSeconds = 3;
  const FpSession *session = monitor->session;
  if (!monitor->lastStopped || monitor->notedWaiting ||
      monitor->idleSeconds < longSeconds || session->options->trial ||
      session->result->interrupt || session->interpreter)
    return;
  monitor->notedWaiting = true;
  fpNote("the command still waits, or works without MLIR, %.0f s after the "
         "verdict that ended process %d",
         longSeconds, monitor->lastStopped);
  fpNote("if it waits for that process, as multiprocessing.Pool does, "
         "interrupt it; --keep-going stops a loop and lets its process live");
}

static void killHolder(FpSession *session, const FpClaim *claim) {
  pid_t process = claim->pid;
  if (fpClaimIsLive(session, claim) &&
      fpThreadState(process, claim->thread).alive)
    fpKillProcess(session, process);
}

void fpMonitorKillAll(FpMonitor *monitor) {
  FpSession *session = monitor->session;
  for (uint32_t i = 0; i < fpActivitiesUsed(session->shared); ++i)
    killHolder(session, &session->shared->activities[i].claim);
  for (uint32_t i = 0; i < fpPassRecordsUsed(session->shared); ++i)
    killHolder(session, &session->shared->passRecords[i].claim);
}

void fpMonitorKillTrial(FpMonitor *monitor) {
  // A script must not go on to its next line when its compiler dies.
  pid_t group = monitor->session->child;
  if (group > 0)
    kill(-group, SIGSTOP);
  fpMonitorKillAll(monitor);
  if (group > 0)
    kill(-group, SIGKILL);
}
