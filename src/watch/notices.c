#include "watch/notices.h"

#include "report/console.h"
#include "report/source_line.h"
#include "report/wording.h"
#include "support/clock.h"
#include "support/file.h"
#include "watch/culprit.h"
#include "watch/origin.h"

#include <math.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

/// After so long a driver run is asked again for its account, and after twice
/// as long it gets a notice without.
static const double accountSeconds = 2;

/// If no one reads our stderr, writing there would hang us as well.
static bool canPrint(void) {
  struct pollfd stream = {STDERR_FILENO, POLLOUT, 0};
  return poll(&stream, 1, 0) == 1;
}

/// What would stop it, or will.
static void addOutlook(const FpLimits *limits, const FpFinding *finding,
                       FpText *out) {
  bool isCall = finding->kind == FpKindStuck;
  fpTextAdd(out, "note: it is left to run");
  if (finding->passAtFault) {
    fpTextAdd(out, "; --max-pass-seconds or --max-pass-memory would stop it");
  } else if (limits->maxProcessorSeconds) {
    char *limit =
        fpLimitPhrase(fpLimitOfRequest(limits, FpRequestProcessorTime));
    fpTextFormat(out, ", up to %s; %s sets another", limit,
                 isCall ? "--stuck-after" : "--max-seconds");
    fpFree(limit);
  } else if (limits->maxSeconds || (isCall && limits->stuckAfter)) {
    fpTextAdd(out, ", up to the limit that was given");
  } else {
    fpTextFormat(out, "; %s would stop it",
                 isCall ? "--stuck-after" : "--max-seconds");
  }
  fpTextAdd(out, "\n");
}

static void say(const FpSession *session, const FpText *text) {
  fpWriteAll(STDERR_FILENO, text->data, text->length);
  if (session->options->block.notices)
    fpWriteAll((int)session->options->block.notices, text->data, text->length);
}

static void print(const FpSession *session, FpFinding *finding, pid_t process,
                  pid_t thread, FpNotice notice) {
  if (!canPrint())
    return;
  fpAddOrigin(session, finding, process, thread);
  FpText text = {0};
  char *folder = fpFormat("/proc/%d/cwd", process);
  FpTextStyle style = {.colour = fpWantColour(STDERR_FILENO),
                       .diffs = session->options->diffs,
                       .notice = notice};
  fpRenderWithSource(finding, folder, style, &text);

  FpText outlook = {0};
  if (!fpKindIsLoop(finding->kind) && notice == FpNoticeInMlir)
    addOutlook(&session->options->limits, finding, &outlook);
  fpWordOptions(finding, fpTextGet(&outlook), &text);
  say(session, &text);
  fpTextRelease(&outlook);
  fpTextRelease(&text);
  fpFree(folder);
}

void fpNoticeOutsideMlir(const FpSession *session, FpFinding *finding,
                         pid_t process, pid_t thread) {
  print(session, finding, process, thread, FpNoticeOutsideMlir);
}

double fpSecondsToNotice(const FpMonitor *monitor, const FpTimer *timer) {
  const FpWatchOptions *options = monitor->session->options;
  if (options->trial || !options->noticeAfter)
    return INFINITY;
  return FP_MAX(options->noticeAfter, timer->nextNotice) - timer->seconds;
}

static void putOff(FpTimer *timer, double seconds) {
  timer->nextNotice = FP_MAX(timer->nextNotice, timer->seconds + seconds);
}

/// One notice speaks for the passes and driver runs around the culprit too, and
/// for the same pass on other threads. `due` is the timer that called for it.
static void putOffNotices(FpMonitor *monitor, FpTimer due, FpCulprit culprit) {
  const FpSharedMemory *shared = monitor->session->shared;
  const FpPassRecord *records = shared->passRecords;
  for (int32_t i = culprit.pass; i != FpNoPass; i = fpOuterPass(monitor, i))
    for (size_t other = 0; other < monitor->passes.count; ++other)
      if (monitor->passes.items[other].process == due.process &&
          !strncmp(records[other].name, records[i].name, sizeof records->name))
        putOff(&monitor->passes.items[other], due.seconds);

  if (culprit.activity == FpNoActivity)
    return;
  const char *pass = shared->activities[culprit.activity].pass;
  for (size_t i = 0; i < monitor->activities.count; ++i) {
    FpTimer *run = &monitor->activities.items[i].timer;
    if (run->process == due.process &&
        !strncmp(shared->activities[i].pass, pass,
                 sizeof shared->activities->pass))
      putOff(run, due.seconds);
  }
}

static void printFromOutside(FpMonitor *monitor, FpCulprit culprit) {
  const FpClaim *claim = fpCulpritClaim(monitor->session->shared, culprit);
  uint32_t epoch = claim->epoch;
  bool isCall = culprit.activity != FpNoActivity &&
                fpIsInOneCall(monitor, culprit.activity);
  FpFinding *finding =
      fpAccountFor(monitor, culprit, isCall ? FpKindStuck : FpKindOverBudget);
  // Reading the stack takes time, in which it may have ended.
  if (claim->epoch == epoch)
    print(monitor->session, finding, claim->pid, claim->thread, FpNoticeInMlir);
  fpFindingDestroy(finding);
}

static bool canAnswer(const FpMonitor *monitor, int32_t activity) {
  return activity != FpNoActivity &&
         (size_t)activity < monitor->activities.count &&
         monitor->session->shared->activities[activity].isDriver &&
         !fpIsInOneCall(monitor, activity);
}

static void notice(FpMonitor *monitor, FpTimer due, FpCulprit culprit) {
  if (!canPrint())
    return;
  putOffNotices(monitor, due, culprit);
  if (!canAnswer(monitor, culprit.activity)) {
    printFromOutside(monitor, culprit);
    return;
  }
  FpActivityTimer *timer = &monitor->activities.items[culprit.activity];
  if (timer->askedAt)
    return;
  timer->askedAt = fpNow();
  timer->askedAgain = false;
  monitor->session->shared->activities[culprit.activity].request |=
      FpRequestAccount;
}

void fpKeepPassNotices(FpMonitor *monitor, int32_t index) {
  const FpTimer *pass = &monitor->passes.items[index];
  if (fpSecondsToNotice(monitor, pass) <= 0)
    notice(monitor, *pass, fpFindCulprit(monitor, index, false));
}

void fpKeepDriverNotices(FpMonitor *monitor, int32_t index) {
  FpActivityTimer *timer = &monitor->activities.items[index];
  double waited = timer->askedAt ? fpNow() - timer->askedAt : 0;
  if (waited > 2 * accountSeconds) {
    timer->askedAt = 0;
    printFromOutside(monitor, fpCulpritAt(monitor, index));
  } else if (waited > accountSeconds && !timer->askedAgain) {
    timer->askedAgain = true;
    monitor->session->shared->activities[index].request |= FpRequestAccount;
  } else if (fpSecondsToNotice(monitor, &timer->timer) <= 0 &&
             !fpWaitsForInnerCall(monitor, index)) {
    notice(monitor, timer->timer, fpCulpritAt(monitor, index));
  }
}

void fpNoticeAccount(FpMonitor *monitor, int32_t index, FpFinding *account) {
  if ((size_t)index >= monitor->activities.count ||
      !monitor->activities.items[index].askedAt)
    return;
  FpActivityTimer *timer = &monitor->activities.items[index];
  timer->askedAt = 0;

  FpCulprit culprit = fpCulpritAt(monitor, index);
  FpFinding *seen = fpReadCulprit(monitor, culprit, FpKindOverBudget);
  account->account = seen->account;
  seen->account = (FpPassAccount){0};
  fpFindingDestroy(seen);
  fpAddSamples(monitor, culprit, account);
  if (!account->host)
    account->host = fpCopy(fpSessionHostPath(
        monitor->session, monitor->session->shared->activities[index].host));
  print(monitor->session, account, timer->timer.process, timer->timer.thread,
        FpNoticeInMlir);
}

void fpNoticeSuspicion(FpSession *session, FpFinding *suspect, pid_t process,
                       pid_t thread) {
  // The same sound pattern may be at work in each of a thousand functions.
  const uint64_t mostPrints = 8;
  uint64_t *times = fpMapAt(&session->suspected, fpFindingKey(suspect));
  if (++*times <= mostPrints) {
    print(session, suspect, process, thread, FpNoticeInMlir);
    ++*fpMapAt(&session->toClear, fpFindingKey(suspect));
  }
}

void fpNoticeAllClear(FpSession *session, const FpFinding *suspect) {
  uint64_t *open = fpMapAt(&session->toClear, fpFindingKey(suspect));
  if (!*open || !canPrint())
    return;
  --*open;
  FpText text = {0};
  fpTextAdd(&text, "mlir-fixpoint: note: the laps of ");
  fpWordList(&suspect->patterns, ", ", fpWordName, &text);
  fpTextAdd(&text, " have ended by themselves\n");
  say(session, &text);
  fpTextRelease(&text);
}
