#include "watch/monitor.h"

#include "support/file.h"
#include "watch/activity.h"
#include "watch/process.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/// After a limit, a run gets this long for a last try at a proof, and then to
/// stop by itself, which gives a fuller report than we can from here.
static const double proofSeconds = 2, stopSeconds = 5;

static uint32_t slotsUsed(const FpSession *session) {
  return FP_MIN(session->board->slotsUsed, FpSlotCount);
}

static bool isDoomed(const FpSession *session, pid_t process) {
  const uint64_t *doomed = fpMapFind(&session->doomed, (uint64_t)process);
  return doomed && *doomed;
}

static bool isInUse(const FpSession *session, const FpSlot *slot) {
  pid_t process = slot->pid;
  return process > 0 && slot->epoch % 2 && !isDoomed(session, process);
}

static void vacate(FpSlot *slot) {
  fpSlotShow(slot, false);
  slot->pid = 0;
}

static void killProcess(FpSession *session, pid_t process) {
  *fpMapAt(&session->doomed, (uint64_t)process) = true;
  kill(process, SIGKILL);
}

/// Takes `limit`.
static void stopFromOutside(FpSession *session, const FpSlot *slot,
                            pid_t process, FpKind kind, char *limit) {
  FpFinding *finding = fpActivityRead(session, slot, kind);
  finding->limit = limit;
  fpThreadStack(process, slot->thread, &finding->stack);
  if (!finding->stack.count)
    fpStringsAdd(&finding->notes, "There is no stack, because the process may "
                                  "not be traced here.");
  if (kind == FpKindOverBudget && !finding->patterns.count)
    FP_EACH (entry, finding->busiest)
      fpStringsAdd(&finding->patterns, entry->name);
  finding->accepted =
      fpStringsContain(&session->options->accepted, fpFindingId(finding).text);
  fpSessionPrint(session, finding, process);
  fpSessionAdd(session, finding, process);
  session->result->killed = true;
  killProcess(session, process);
}

/// A pattern that runs a driver is stuck whenever a pattern of that driver is.
/// The inner one is to blame, and its time will be up very soon.
static bool waitsForInner(const FpMonitor *monitor, size_t index) {
  const FpSlot *slots = monitor->session->board->slots;
  const FpSighting *outer = &monitor->sightings.items[index];
  FP_EACH (other, monitor->sightings)
    if (other != outer && other->process == outer->process &&
        slots[other - monitor->sightings.items].thread == slots[index].thread &&
        slots[other - monitor->sightings.items].depth > slots[index].depth &&
        other->doing != FpDoingNothing && 2 * other->callAge > outer->callAge)
      return true;
  return false;
}

static void keepBudget(FpSession *session, FpSlot *slot, FpSighting *seen,
                       uint64_t residentBytes, double seconds) {
  const FpLimits *limits = &session->options->limits;
  const uint64_t mebi = 1 << 20;
  if (!seen->startBytes || residentBytes < seen->startBytes)
    seen->startBytes = residentBytes;
  uint64_t grownMiB = (residentBytes - seen->startBytes) / mebi;
  if (!seen->cause) {
    if (limits->maxMemoryMiB && grownMiB > limits->maxMemoryMiB)
      seen->cause = FpRequestMemory;
    else if (limits->maxSeconds && seen->age > limits->maxSeconds)
      seen->cause = FpRequestTime;
    if (seen->cause)
      slot->request = seen->cause;
    return;
  }
  seen->requestAge += seconds;
  // Memory does not wait: a quarter more, beyond what snapshots need, is all.
  const uint64_t slackMiB = 512;
  bool swelling =
      seen->cause == FpRequestMemory &&
      grownMiB > limits->maxMemoryMiB + limits->maxMemoryMiB / 4 + slackMiB;
  if (seen->requestAge > stopSeconds ||
      (swelling && slot->request == FpRequestNow))
    stopFromOutside(session, slot, seen->process, FpKindOverBudget,
                    fpDescribeLimit(limits, seen->cause));
  else if (seen->requestAge > proofSeconds || swelling)
    slot->request = FpRequestNow;
}

static void lookAt(FpMonitor *monitor, size_t index, double seconds) {
  FpSession *session = monitor->session;
  FpSlot *slot = &session->board->slots[index];
  FpSighting *seen = &monitor->sightings.items[index];
  FpSighting now = {.process = slot->pid,
                    .epoch = slot->epoch,
                    .calls = slot->calls,
                    .doing = slot->doing};
  if (now.process <= 0 || now.process != seen->process ||
      now.epoch != seen->epoch) {
    *seen = now;
    return;
  }
  FpThreadState state =
      fpThreadState(now.process, now.epoch % 2 ? slot->thread : now.process);
  if (!state.alive) {
    // The thread may have ended, in order, since the slot was read.
    if (slot->epoch != now.epoch || slot->pid != now.process)
      return;
    if (fpThreadState(now.process, now.process).alive)
      vacate(slot);
    else
      fpMonitorBury(monitor, now.process, -1);
    return;
  }
  if (state.suspended || !isInUse(session, slot))
    return;
  bool sameCall = now.calls == seen->calls && now.doing == seen->doing &&
                  now.doing != FpDoingNothing;
  seen->calls = now.calls;
  seen->doing = now.doing;
  seen->callAge = sameCall ? seen->callAge + seconds : 0;
  seen->age += seconds;
  double stuckAfter = session->options->limits.stuckAfter;
  if (stuckAfter && seen->callAge > stuckAfter &&
      !waitsForInner(monitor, index))
    stopFromOutside(session, slot, now.process, FpKindStuck,
                    fpDescribeSeconds("", stuckAfter));
  else if (slot->isDriver || sameCall)
    keepBudget(session, slot, seen, state.residentBytes, seconds);
  else
    *seen = now;
}

bool fpMonitorLook(FpMonitor *monitor, double seconds) {
  FpSession *session = monitor->session;
  bool any = false;
  while (monitor->sightings.count < slotsUsed(session))
    FP_PUSH(monitor->sightings, (FpSighting){0});
  for (size_t i = 0; i < monitor->sightings.count; ++i) {
    lookAt(monitor, i, seconds);
    any |= isInUse(session, &session->board->slots[i]);
  }
  return any;
}

static char *describeDeath(int status) {
  if (status < 0)
    return NULL;
  if (!WIFSIGNALED(status))
    return fpFormat("exit status %d", WEXITSTATUS(status));
  const char *name = sigabbrev_np(WTERMSIG(status));
  return name ? fpFormat("SIG%s", name)
              : fpFormat("signal %d", WTERMSIG(status));
}

/// The innermost slot of a thread is the one that it was working in.
static bool isInnermost(const FpSession *session, const FpSlot *slot) {
  for (uint32_t i = 0; i < slotsUsed(session); ++i) {
    const FpSlot *other = &session->board->slots[i];
    if (other->pid == slot->pid && other->epoch % 2 &&
        other->thread == slot->thread && other->depth > slot->depth)
      return false;
  }
  return true;
}

static FpFinding *readCrash(FpSession *session, pid_t process) {
  FpFinding *crash = NULL;
  size_t threads = 0;
  for (uint32_t i = 0; i < slotsUsed(session); ++i) {
    const FpSlot *slot = &session->board->slots[i];
    if (slot->pid != process || !isInUse(session, slot) ||
        !isInnermost(session, slot))
      continue;
    FpFinding *activity = fpActivityRead(session, slot, FpKindCrash);
    ++threads;
    if (crash && !crash->patterns.count) {
      fpFindingDestroy(crash);
      crash = NULL;
    }
    if (!crash) {
      crash = activity;
      continue;
    }
    FP_EACH (name, activity->patterns)
      fpStringsAddOnce(&crash->patterns, *name);
    fpFindingDestroy(activity);
  }
  if (crash && threads > 1)
    FP_PUSH(crash->notes,
            fpFormat(
                "%zu threads were rewriting, and it may have been any of them.",
                threads));
  return crash;
}

void fpMonitorBury(FpMonitor *monitor, pid_t process, int status) {
  FpSession *session = monitor->session;
  // Our own child's status is about to be known.
  siginfo_t child = {0};
  if (status < 0 &&
      waitid(P_PID, (id_t)process, &child, WEXITED | WNOHANG | WNOWAIT) == 0)
    return;
  FpFinding *crash = status && !session->result->interrupt
                         ? readCrash(session, process)
                         : NULL;
  if (crash) {
    crash->limit = describeDeath(status);
    fpSessionPrint(session, crash, 0);
    fpSessionAdd(session, crash, process);
  }
  for (uint32_t i = 0; i < slotsUsed(session); ++i) {
    FpSlot *slot = &session->board->slots[i];
    if (slot->pid == process)
      vacate(slot);
  }
  if (isDoomed(session, process))
    *fpMapAt(&session->doomed, (uint64_t)process) = false;
}

bool fpMonitorExplain(FpMonitor *monitor) {
  FpSession *session = monitor->session;
  FpText text = {0};
  for (uint32_t i = 0; i < slotsUsed(session); ++i) {
    const FpSlot *slot = &session->board->slots[i];
    if (!isInUse(session, slot))
      continue;
    bool known = i < monitor->sightings.count &&
                 monitor->sightings.items[i].epoch == slot->epoch;
    FpFinding *activity = fpActivityRead(session, slot, FpKindOverBudget);
    fpActivityDescribe(activity, slot->pid,
                       known ? monitor->sightings.items[i].age : 0, &text);
    fpFindingDestroy(activity);
  }
  bool any = text.length != 0;
  if (!any)
    fpTextAdd(&text, "mlir-fixpoint: note: no rewrite driver was running\n");
  fpWriteAll(STDERR_FILENO, text.data, text.length);
  fpTextRelease(&text);
  return any;
}

void fpMonitorKillAll(FpMonitor *monitor) {
  FpSession *session = monitor->session;
  for (uint32_t i = 0; i < slotsUsed(session); ++i) {
    const FpSlot *slot = &session->board->slots[i];
    pid_t process = slot->pid;
    if (isInUse(session, slot) && fpThreadState(process, slot->thread).alive)
      killProcess(session, process);
  }
}

void fpMonitorRelease(FpMonitor *monitor) { FP_RELEASE(monitor->sightings); }
