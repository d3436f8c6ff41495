// Says what the command was doing when `run` got Ctrl-C, SIGTERM or the like.
#include "watch/monitor.h"

#include "support/file.h"
#include "support/system.h"
#include "watch/activity_reader.h"
#include "watch/culprit.h"

#include <unistd.h>

typedef struct Work {
  FpCulprit culprit;
  pid_t process;
  FpFinding *finding;
} Work;
typedef FP_VECTOR(Work) Works;

/// The culprit of each outermost pass, and each driver run that is in no pass.
static Works listWork(const FpMonitor *monitor) {
  const FpSession *session = monitor->session;
  const FpSharedMemory *shared = session->shared;
  Works works = {0};
  for (int32_t i = 0; i < (int32_t)fpPassRecordsUsed(shared); ++i) {
    const FpPassRecord *record = &shared->passRecords[i];
    if (fpClaimIsLive(session, &record->claim) && !fpPassIsAdaptor(record) &&
        fpOuterPass(monitor, i) == FpNoPass)
      FP_PUSH(works, (Work){fpFindCulprit(monitor, i, false), record->claim.pid,
                            NULL});
  }
  for (int32_t i = 0; i < (int32_t)fpActivitiesUsed(shared); ++i) {
    const FpActivity *activity = &shared->activities[i];
    if (fpClaimIsLive(session, &activity->claim) &&
        activity->passRecord == FpNoPass)
      FP_PUSH(works, (Work){{FpNoPass, i}, activity->claim.pid, NULL});
  }
  return works;
}

static void describeDriver(const FpMonitor *monitor, const Work *work,
                           FpText *out) {
  int32_t index = work->culprit.activity;
  FpFinding *found = fpActivityRead(
      monitor->session, &monitor->session->shared->activities[index],
      FpKindTimeout);
  fpActivityDescribe(found, work->process,
                     fpActivityTimer(monitor, (size_t)index).timer.seconds,
                     out);
  fpFindingDestroy(found);
}

static void addFinding(FpMonitor *monitor, const Work *work, int signal) {
  FpSession *session = monitor->session;
  FpFinding *finding = work->finding;
  fpFindingSetLimit(finding, (FpLimit){FpEndedByInterrupt, signal});
  // The same pass may be running on every thread.
  bool known = false;
  FP_EACH (other, session->result->report.findings)
    known |= fpSameId(*other, finding);
  if (!known) {
    fpAddSamples(monitor, work->culprit, finding);
    fpSessionPrint(session, finding, 0);
  }
  fpSessionAdd(session, finding, work->process);
}

// The signal has often reached the command too, so the samples that matter were
// taken before.
bool fpExplainInterrupt(FpMonitor *monitor, int signal, bool report) {
  Works works = listWork(monitor);
  FpText text = {0};
  FP_EACH (work, works) {
    if (work->culprit.activity != FpNoActivity)
      describeDriver(monitor, work, &text);
    if (report)
      work->finding = fpReadCulprit(monitor, work->culprit, FpKindTimeout);
  }
  bool any = works.count != 0;
  if (!any)
    fpTextAdd(&text,
              "mlir-fixpoint: note: no rewrite driver or pass was running\n");
  fpWriteAll(STDERR_FILENO, text.data, text.length);
  fpTextRelease(&text);
  FP_EACH (work, works)
    if (work->finding)
      addFinding(monitor, work, signal);
  FP_RELEASE(works);
  return any;
}
