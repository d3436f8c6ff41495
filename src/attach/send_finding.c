#include "attach/send_finding.h"

#include "attach/agent.h"
#include "attach/attempt.h"
#include "attach/running_pass.h"
#include "finding/name.h"
#include "report/json.h"
#include "report/source_line.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/system.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

static bool stderrWasClosed;

void fpNoteClosedStderr(void) {
  stderrWasClosed = !fpStreamIdentity(STDERR_FILENO);
}

/// A driver on a thread that is in no pass may be working for any pass.
static _Thread_local uint64_t failuresOfThread;
static _Atomic uint64_t failuresOfAll;

uint64_t fpPassFailures(void) { return failuresOfThread + failuresOfAll; }

/// Prints the watcher's text, or ours if there was no `reply`.
static _Noreturn void endProcess(const FpFinding *finding, const json_t *reply,
                                 int status) {
  FpText text = {0};
  char *given = fpBytesFromJson(json_object_get(reply, "text"));
  if (given)
    fpTextAdd(&text, given);
  else if (!reply)
    fpRenderWithSource(finding, NULL,
                       (FpTextStyle){.colour = fpWantColour(STDERR_FILENO),
                                     .diffs = fpAgent.options.diffs},
                       &text);
  // A closed pipe must not change the status.
  sigset_t brokenPipe;
  sigemptyset(&brokenPipe);
  sigaddset(&brokenPipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &brokenPipe, NULL);
  if (!stderrWasClosed)
    fpWriteAll(STDERR_FILENO, text.data, text.length);
  // Not exit: other threads are still rewriting what its handlers would free.
  _exit(status);
}

static json_t *tell(const FpFinding *finding) {
  uint64_t stream = stderrWasClosed ? 0 : fpStreamIdentity(STDERR_FILENO);
  json_t *reply = fpAsk(
      json_pack("{ss so sI sI sb sb}", "ask", "finding", "finding",
                fpFindingToJson(finding), "thread", (json_int_t)fpThreadId(),
                "stream", (json_int_t)stream, "colour",
                fpWantColour(STDERR_FILENO), "isBlock", fpAgent.isBlock));
  if (!reply && fpAgent.shared)
    fpAgent.shared->lostKinds |= 1U << finding->kind;
  return reply;
}

/// Under the agent's lock. A low cap earns the same warning in every function.
static bool isOldNews(const FpFinding *finding) {
  const uint64_t mostWarnings = 100;
  return !fpFindingStatus(finding) && !finding->cut.pattern &&
         !fpAgent.options.tally && !fpAgent.answer &&
         ++*fpMapAt(&fpAgent.timesSent, fpFindingKey(finding)) > mostWarnings;
}

static void addPass(FpFinding *finding) {
  MlirStringRef pass = fpPassName();
  fpFree(finding->pass);
  finding->pass = pass.length ? fpNameClean(pass.data, pass.length) : NULL;
}

void fpSendNews(FpNews news, FpFinding *finding) {
  static const char *const asks[] = {[FpNewsAccount] = "account",
                                     [FpNewsSuspicion] = "suspicion",
                                     [FpNewsAllClear] = "allClear"};
  if (fpAgent.options.trial)
    return;
  int saved = errno;
  addPass(finding);
  fpSourceFindInput(finding);
  json_decref(fpAsk(json_pack("{ss so sI}", "ask", asks[news], "finding",
                              fpFindingToJson(finding), "thread",
                              (json_int_t)fpThreadId())));
  errno = saved;
}

bool fpIsToBeCut(const FpFinding *finding) {
  if (finding->failsPass)
    return fpAgent.options.fix;
  return fpKindIsLoop(finding->kind) &&
         (fpAgent.options.fix ||
          fpFindingIsAccepted(finding, &fpAgent.options.accepted));
}

void fpNoteCutFailed(FpFinding *loop, const char *cause) {
  loop->cutsFailed = true;
  FP_PUSH(loop->notes, fpFormat("%s, since %s.",
                                fpAgent.options.fix ? "--fix gave up"
                                                    : "It could not be cut",
                                cause));
}

static void captureIfFirst(const FpFinding *finding) {
  if (fpAgent.options.capture != FpCaptureAtLoop ||
      !fpKindIsLoop(finding->kind) || !fpFindingStatus(finding))
    return;
  fpAgentLock();
  if (!(*fpMapAt(&fpAgent.timesSent, fpFindingKey(finding)))++)
    fpCaptureRunningPass();
  fpAgentUnlock();
}

void fpSendAsItIs(FpFinding *finding) {
  int saved = errno;
  captureIfFirst(finding);
  finding->accepted = fpFindingIsAccepted(finding, &fpAgent.options.accepted);

  // The lock keeps reports whole: none is broken off by another thread's exit.
  fpAgentLock();
  json_t *reply = NULL;
  if (!isOldNews(finding)) {
    fpSourceFindInput(finding);
    reply = tell(finding);
  }
  int status = reply ? (int)json_integer_value(json_object_get(reply, "status"))
                     : fpStopStatus(&fpAgent.options, finding);
  if (status && !fpAgent.isBlock)
    endProcess(finding, reply, status);
  fpAgentUnlock();

  bool failsPass = status || json_is_true(json_object_get(reply, "failsPass"));
  if (failsPass && fpPassOp().ptr)
    ++failuresOfThread;
  else if (failsPass)
    ++failuresOfAll;
  json_decref(reply);
  fpFindingDestroy(finding);
  errno = saved;
}

static void explainUncut(const FpHost *host, FpFinding *loop) {
  const char *missing = host ? fpFindMissingForGoingBack(host->code) : NULL;
  char *cause = fpCurrentAttempt ? fpCopy("no guard that was tried ends it")
                : missing
                    ? fpFormat("the compiler has no symbol for %s", missing)
                    : fpCopy("the driver ran outside a pass manager, on IR "
                             "that cannot be put back");
  fpNoteCutFailed(loop, cause);
  fpFree(cause);
}

/// Takes `finding` if it ends the attempt, or is one too many.
static bool isTakenByAttempt(FpAttempt *attempt, FpFinding *finding) {
  if (attempt->kind == FpAttemptTrial) {
    if (fpKindIsLoop(finding->kind) || finding->failsPass)
      fpAttemptAddFunction(attempt, finding->function);
    // With laps in some functions, it is only looking for others that loop.
    attempt->isSpoilt |= fpFindingStatus(finding) && !attempt->added.count;
    return false;
  }
  if (attempt->kind == FpAttemptFirst && fpIsToBeCut(finding)) {
    if (fpAgent.options.records)
      json_decref(fpAsk(json_pack("{ss so}", "ask", "loopToCut", "finding",
                                  fpFindingToJson(finding))));
    fpAttemptSpoil(attempt, finding, fpPassOp());
    return true;
  }

  uint64_t message =
      fpHashMix(fpFindingKey(finding),
                fpHashString(finding->function ? finding->function : ""));
  if (fpFindingStatus(finding) || fpAttemptMayTell(attempt, message))
    return false;
  fpFindingDestroy(finding);
  return true;
}

void fpSendFinding(const FpHost *host, FpFinding *finding) {
  addPass(finding);
  finding->host = host ? fpCopy(host->path) : NULL;
  if (fpCurrentAttempt && isTakenByAttempt(fpCurrentAttempt, finding))
    return;
  if (!fpAgent.answer && fpIsToBeCut(finding))
    explainUncut(host, finding);
  fpSendAsItIs(finding);
}
