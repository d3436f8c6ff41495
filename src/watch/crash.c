#include "watch/crash.h"

#include "watch/activity_reader.h"
#include "watch/culprit.h"
#include "watch/process.h"
#include "watch/stack_summary.h"

#include <signal.h>
#include <sys/wait.h>

typedef FP_VECTOR(FpCulprit) Culprits;

static bool isHeldBy(const FpSession *session, const FpClaim *claim,
                     pid_t process) {
  return claim->pid == process && fpClaimIsLive(session, claim);
}

static bool isInnermost(const FpSession *session, const FpActivity *activity) {
  for (uint32_t i = 0; i < fpActivitiesUsed(session->shared); ++i) {
    const FpActivity *other = &session->shared->activities[i];
    if (isHeldBy(session, &other->claim, activity->claim.pid) &&
        other->claim.thread == activity->claim.thread &&
        other->depth > activity->depth)
      return false;
  }
  return true;
}

/// What each thread was working in: activities first, then the passes that
/// have nothing inside them.
static Culprits listInnermost(const FpMonitor *monitor, pid_t process) {
  const FpSession *session = monitor->session;
  const FpSharedMemory *shared = session->shared;
  int32_t passCount = (int32_t)fpPassRecordsUsed(shared);
  Culprits list = {0};
  FpMap occupied = {0};
  for (int32_t i = 0; i < (int32_t)fpActivitiesUsed(shared); ++i) {
    const FpActivity *activity = &shared->activities[i];
    if (!isHeldBy(session, &activity->claim, process))
      continue;
    fpMapAt(&occupied, (uint32_t)activity->passRecord + 1ULL);
    if (isInnermost(session, activity))
      FP_PUSH(list, (FpCulprit){activity->passRecord, i});
  }
  for (int32_t i = 0; i < passCount; ++i)
    if (isHeldBy(session, &shared->passRecords[i].claim, process) &&
        !fpPassIsAdaptor(&shared->passRecords[i]))
      fpMapAt(&occupied, (uint32_t)fpOuterPass(monitor, i) + 1ULL);
  for (int32_t i = 0; i < passCount; ++i)
    if (isHeldBy(session, &shared->passRecords[i].claim, process) &&
        !fpPassIsAdaptor(&shared->passRecords[i]) &&
        !fpMapFind(&occupied, (uint32_t)i + 1ULL))
      FP_PUSH(list, (FpCulprit){i, FpNoActivity});
  fpMapRelease(&occupied);
  return list;
}

static void forgetSymbols(FpFinding *crash) {
  fpFree(crash->function);
  crash->function = NULL;
  FP_EACH (pass, crash->account.nesting) {
    fpFree(pass->symbol);
    pass->symbol = NULL;
  }
}

/// Any of the threads may have crashed. A pattern is the likelier cause.
static FpFinding *readInnermost(const FpMonitor *monitor,
                                const Culprits *list) {
  FpFinding *crash = NULL;
  FpStrings passes = {0};
  FP_EACH (culprit, *list) {
    FpFinding *found = fpReadCulprit(monitor, *culprit, FpKindCrash);
    if (found->pass)
      fpStringsAddOnce(&passes, found->pass);
    if (!crash || (!crash->patterns.count && found->patterns.count)) {
      fpFindingDestroy(crash);
      crash = found;
      continue;
    }
    FP_EACH (name, found->patterns)
      fpStringsAddOnce(&crash->patterns, *name);
    fpFindingDestroy(found);
  }
  if (crash && list->count > 1) {
    FpText note = {0};
    if (crash->passAtFault)
      forgetSymbols(crash);
    fpTextFormat(
        &note, "%zu threads were rewriting, and it may have been any of them%s",
        list->count, passes.count > 1 ? ", in the passes " : "");
    if (passes.count > 1)
      fpStringsJoin(&passes, ", ", &note);
    fpTextAdd(&note, ".");
    FP_PUSH(crash->notes, fpTextTake(&note));
  }
  fpStringsRelease(&passes);
  return crash;
}

/// The pass that has run longest, or FpNoPass.
static int32_t oldestPass(const FpMonitor *monitor, pid_t process) {
  const FpPassRecord *records = monitor->session->shared->passRecords;
  int32_t oldest = FpNoPass;
  double most = 0;
  for (size_t i = 0; i < monitor->passes.count; ++i) {
    double seconds = fpPassTimer(monitor, i).seconds;
    if (isHeldBy(monitor->session, &records[i].claim, process) &&
        !fpPassIsAdaptor(&records[i]) && seconds > most) {
      oldest = (int32_t)i;
      most = seconds;
    }
  }
  return oldest;
}

/// Whether the death may have had nothing to do with the code that was running:
/// it was killed, or it may have run out of memory.
static bool mayBeByChance(const FpFinding *crash, int status,
                          const FpTimer *pass) {
  const uint64_t hungryMiB = 128;
  bool aborted =
      status >= 0 && WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT;
  return crash->endedBy == FpEndedByKill ||
         ((status < 0 || aborted) && fpGainedMiB(pass) >= hungryMiB);
}

static FpFinding *readByShare(FpMonitor *monitor, int32_t pass,
                              const FpFinding *innermost) {
  FpCulprit culprit = fpFindCulprit(monitor, pass, true);
  FpFinding *crash = fpReadCulprit(monitor, culprit, FpKindCrash);
  fpAddSamples(monitor, culprit, crash);
  if (crash->passAtFault && innermost->patterns.count)
    FP_PUSH(crash->notes,
            fpFormat("At that moment it was in %s, but that call had taken "
                     "little of the pass's time and memory.",
                     innermost->patterns.items[0]));
  return crash;
}

/// Adds the stack of a thread that was seen in the host's own crash handler.
static void addHandledStack(const FpSampler *sampler, FpFinding *crash) {
  const uint64_t lastSurveys = 4;
  const FpStackSample *handling = NULL;
  FP_EACH (sample, sampler->samples)
    if (sample->handlerFrames && sample->survey + lastSurveys > sampler->survey)
      handling = sample;
  if (!handling)
    return;
  FpStackSample below = *handling;
  below.stack.items += below.handlerFrames;
  below.stack.count -= below.handlerFrames;
  fpFoldStack(&below, &crash->stack);
}

FpFinding *fpReadCrash(FpMonitor *monitor, pid_t process, int status) {
  // Its reader has had enough, as `head` does.
  if (status >= 0 && WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE)
    return NULL;
  Culprits list = listInnermost(monitor, process);
  FpFinding *crash = readInnermost(monitor, &list);
  FP_RELEASE(list);
  if (!crash)
    return NULL;
  if (status >= 0)
    fpFindingSetLimit(crash, fpLimitOfStatus(status));
  else
    fpStringsAdd(&crash->notes, "Only its parent learns how it ended, so it "
                                "may also have called _exit.");
  int32_t pass = oldestPass(monitor, process);
  if (pass != FpNoPass &&
      mayBeByChance(crash, status, &monitor->passes.items[pass])) {
    FpFinding *innermost = crash;
    crash = readByShare(monitor, pass, innermost);
    fpFindingCopyLimit(crash, innermost);
    fpFindingDestroy(innermost);
    return crash;
  }
  addHandledStack(&fpBusyProcess(monitor, process)->sampler, crash);
  // A time-out of the command's own may have ended a pass that hung.
  if (status < 0 && pass != FpNoPass && crash->passAtFault &&
      !crash->stack.count)
    fpAddSamples(monitor, fpFindCulprit(monitor, pass, false), crash);
  return crash;
}

/// True also if there is no stack to tell by: the agent tells only of a process
/// that is set up to recover from a crash.
static bool mayHandleSignal(FpMonitor *monitor, pid_t process, pid_t thread) {
  FpSampler *sampler = &fpBusyProcess(monitor, process)->sampler;
  fpSamplerNextSurvey(sampler);
  const FpStackSample *sample = fpSamplerTake(sampler, thread);
  return !sample || !sample->stack.count || sample->handlerFrames;
}

FpFinding *fpReadCaughtCrash(FpMonitor *monitor, pid_t process, pid_t thread) {
  if (monitor->session->result->interrupt ||
      !mayHandleSignal(monitor, process, thread))
    return NULL;

  const FpSharedMemory *shared = monitor->session->shared;
  Culprits list = listInnermost(monitor, process);
  FpFinding *crash = NULL;
  FP_EACH (culprit, list) {
    const FpClaim *claim = fpCulpritClaim(shared, *culprit);
    if (!crash && claim->thread == thread)
      crash = fpReadCulprit(monitor, *culprit, FpKindCrash);
  }
  FP_RELEASE(list);
  if (!crash)
    return NULL;

  fpFindingSetLimit(crash, (FpLimit){FpEndedByCaughtFault, 0});
  addHandledStack(&fpBusyProcess(monitor, process)->sampler, crash);
  return crash;
}
