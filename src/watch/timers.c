#include "watch/timers.h"

#include "support/clock.h"
#include "watch/process.h"
#include "watch/system_call.h"

/// One survey at each look makes a second of samples. Deeper stacks would keep
/// the thread stopped for too long.
enum { KeptSurveys = 20, MostFrames = 8192 };

bool fpClaimIsLive(const FpSession *session, const FpClaim *claim) {
  pid_t process = claim->pid;
  const uint64_t *explained = fpMapFind(&session->explained, (uint64_t)process);
  return process > 0 && claim->epoch % 2 && !(explained && *explained);
}

FpBusyProcess *fpBusyProcess(FpMonitor *monitor, pid_t pid) {
  FP_EACH (process, monitor->processes)
    if ((*process)->pid == pid)
      return *process;
  FpBusyProcess *process = FP_NEW(FpBusyProcess);
  process->pid = pid;
  process->sampler = (FpSampler){
      .process = pid, .keptSurveys = KeptSurveys, .mostFrames = MostFrames};
  FP_PUSH(monitor->processes, process);
  return process;
}

static void destroyProcess(FpBusyProcess *process) {
  fpSamplerRelease(&process->sampler);
  fpFindingDestroy(process->pending);
  fpFree(process);
}

typedef struct Look {
  FpMonitor *monitor;
  double seconds;
  FpProcesses dead;
} Look;

/// Its thread has ended: in order, since the claim was read, or with its
/// process. The threads of a dying process end one by one, and the claim must
/// last until that death is known.
static void noteGone(Look *look, FpTimer *timer, FpClaim *claim, pid_t pid,
                     uint32_t epoch) {
  const double dyingSeconds = 2;
  if (claim->epoch != epoch || claim->pid != pid)
    return;
  FpThreadState leader = fpThreadState(pid, pid);
  timer->goneSeconds += look->seconds;
  if (!leader.alive)
    FP_PUSH(look->dead, pid);
  else if (!leader.exiting && timer->goneSeconds > dyingSeconds)
    fpClaimRelease(claim);
}

/// A thread that is blocked while others are at work mostly waits for them, so
/// it gets on only as fast as they do. If none is, it waits for something else.
static bool isHeldUpByOthers(FpBusyProcess *process) {
  if (process->work == FpBusyUnknown)
    process->work = fpProcessIsBusy(process->pid) ? FpBusyAtWork : FpBusyIdle;
  return process->work == FpBusyAtWork;
}

/// Advances the clocks that limits go by.
static void count(const Look *look, FpTimer *timer, FpBusyProcess *process,
                  const FpThreadState *state) {
  double worked = state->seconds - timer->threadClock;
  if (state->blocked)
    worked = FP_MAX(worked, FP_MIN(process->clockStep, look->seconds));
  timer->processorSeconds += worked;

  bool sleeps =
      state->blocked && worked < look->seconds && !isHeldUpByOthers(process);
  timer->counted += sleeps ? look->seconds : worked;
}

/// Returns false if the timer starts anew. `leavesOutOutput` stops it while the
/// process waits to write.
static bool advance(Look *look, FpTimer *timer, FpClaim *claim,
                    bool leavesOutOutput) {
  pid_t pid = claim->pid;
  uint32_t epoch = claim->epoch;
  timer->step = 0;
  if (pid <= 0) {
    *timer = (FpTimer){0};
    return false;
  }
  FpBusyProcess *process = fpBusyProcess(look->monitor, pid);
  if (!process->seen) {
    FpThreadState state = fpThreadState(pid, pid);
    process->seen = true;
    process->residentBytes = state.residentBytes;
    double clock = fpProcessSeconds(pid);
    process->clockStep = process->clock ? clock - process->clock : 0;
    process->clock = clock;
    process->work = FpBusyUnknown;
    // The command may end before another look.
    if (!state.alive &&
        (epoch % 2 == 0 || !fpThreadState(pid, claim->thread).alive))
      noteGone(look, timer, claim, pid, epoch);
  }
  // A driver run is hidden while it reports, and its timer is needed then.
  if (pid == timer->process && epoch == timer->epoch + 1)
    return true;
  if (pid != timer->process || epoch != timer->epoch) {
    *timer = epoch % 2
                 ? (FpTimer){.process = pid,
                             .thread = claim->thread,
                             .epoch = epoch,
                             .since = fpNow(),
                             .threadClock =
                                 fpThreadState(pid, claim->thread).seconds,
                             .startBytes = process->residentBytes,
                             .bytes = process->residentBytes}
                 : (FpTimer){0};
    return false;
  }
  FpThreadState state = fpThreadState(pid, timer->thread);
  if (!state.alive) {
    noteGone(look, timer, claim, pid, epoch);
    return true;
  }
  timer->blocked = state.blocked;
  // A process that is dying has given its memory back already.
  if (state.residentBytes) {
    timer->growing = state.residentBytes > timer->bytes;
    timer->bytes = state.residentBytes;
  }
  if (!timer->startBytes || timer->bytes < timer->startBytes)
    timer->startBytes = timer->bytes;
  bool matters =
      leavesOutOutput || look->monitor->session->options->maxPassSeconds;
  // We are the reader of a trial's output, and a flood of it is no excuse.
  bool waitsForReader = matters && state.blocked &&
                        !look->monitor->session->options->trial &&
                        fpProcessWaitsToWrite(pid);
  if (!state.suspended && !(leavesOutOutput && waitsForReader))
    timer->step = look->seconds;
  timer->seconds += timer->step;
  if (!waitsForReader)
    count(look, timer, process, &state);
  timer->threadClock = state.seconds;
  return true;
}

static void advanceActivity(Look *look, FpActivityTimer *timer,
                            FpActivity *activity) {
  uint64_t calls = activity->calls;
  int64_t doing = activity->doing;
  double countedBefore = timer->timer.counted;
  if (!advance(look, &timer->timer, &activity->claim, true))
    *timer = (FpActivityTimer){.timer = timer->timer, .doing = FpDoingNothing};
  double counted = FP_MAX(timer->timer.counted - countedBefore, 0);
  timer->requestSeconds += timer->cause ? counted : 0;
  if (activity->steps != timer->steps) {
    timer->steps = activity->steps;
    timer->lastStepAt = timer->timer.seconds;
  }
  if (calls == timer->calls && doing == timer->doing &&
      doing != FpDoingNothing) {
    timer->callSeconds += timer->timer.step;
    timer->callCounted += counted;
    return;
  }
  timer->calls = calls;
  timer->doing = doing;
  timer->callSince = fpNow();
  timer->callSeconds = timer->callCounted = 0;
  // Outside a driver, only the single call is on the clock.
  if (!activity->isDriver) {
    timer->timer.since = timer->callSince;
    timer->timer.seconds = timer->timer.counted = 0;
    timer->timer.processorSeconds = timer->timer.nextNotice = 0;
    timer->requestSeconds = 0;
    timer->timer.startBytes = timer->timer.bytes;
    timer->cause = FpRequestNone;
  }
}

static void dropIdleProcesses(FpMonitor *monitor) {
  size_t kept = 0;
  FP_EACH (process, monitor->processes) {
    if ((*process)->seen || (*process)->pending)
      monitor->processes.items[kept++] = *process;
    else
      destroyProcess(*process);
  }
  monitor->processes.count = kept;
}

FpProcesses fpTimersAdvance(FpMonitor *monitor, double seconds) {
  FpSharedMemory *shared = monitor->session->shared;
  Look look = {.monitor = monitor, .seconds = seconds};
  FP_EACH (process, monitor->processes)
    (*process)->seen = false;
  while (monitor->passes.count < fpPassRecordsUsed(shared))
    FP_PUSH(monitor->passes, (FpTimer){0});
  while (monitor->activities.count < fpActivitiesUsed(shared))
    FP_PUSH(monitor->activities, (FpActivityTimer){0});
  for (size_t i = 0; i < monitor->passes.count; ++i)
    advance(&look, &monitor->passes.items[i], &shared->passRecords[i].claim,
            false);
  for (size_t i = 0; i < monitor->activities.count; ++i)
    advanceActivity(&look, &monitor->activities.items[i],
                    &shared->activities[i]);
  dropIdleProcesses(monitor);
  return look.dead;
}

void fpMonitorRelease(FpMonitor *monitor) {
  FP_EACH (process, monitor->processes)
    destroyProcess(*process);
  FP_RELEASE(monitor->processes);
  FP_RELEASE(monitor->passes);
  FP_RELEASE(monitor->activities);
}

static bool isTimerOf(const FpTimer *timer, const FpClaim *claim) {
  return timer->process && timer->process == claim->pid &&
         claim->epoch - timer->epoch <= 1;
}

static FpTimer notBegun(const FpMonitor *monitor, const FpClaim *claim) {
  FpTimer timer = {.process = claim->pid, .thread = claim->thread};
  FP_EACH (process, monitor->processes)
    if ((*process)->pid == timer.process)
      timer.startBytes = timer.bytes = (*process)->residentBytes;
  timer.since = fpNow();
  return timer;
}

FpActivityTimer fpActivityTimer(const FpMonitor *monitor, size_t index) {
  const FpClaim *claim = &monitor->session->shared->activities[index].claim;
  if (index < monitor->activities.count &&
      isTimerOf(&monitor->activities.items[index].timer, claim))
    return monitor->activities.items[index];
  return (FpActivityTimer){.timer = notBegun(monitor, claim)};
}

FpTimer fpPassTimer(const FpMonitor *monitor, size_t index) {
  const FpClaim *claim = &monitor->session->shared->passRecords[index].claim;
  return index < monitor->passes.count &&
                 isTimerOf(&monitor->passes.items[index], claim)
             ? monitor->passes.items[index]
             : notBegun(monitor, claim);
}
