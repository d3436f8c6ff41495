#include "attach/announce.h"

#include "attach/agent.h"
#include "attach/pass.h"
#include "finding/name.h"
#include "report/json.h"
#include "report/source.h"
#include "support/file.h"
#include "support/hash.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

/// A closed pipe must not kill a host that would not have written to it.
static void writeQuietly(const FpText *text) {
  sigset_t brokenPipe, before;
  sigemptyset(&brokenPipe);
  sigaddset(&brokenPipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &brokenPipe, &before);
  if (!fpWriteAll(STDERR_FILENO, text->data, text->length) && errno == EPIPE)
    sigtimedwait(&brokenPipe, NULL, &(struct timespec){0});
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

/// Returns whether to print it here.
static bool tell(const FpFinding *finding) {
  json_t *message = json_pack("{ss so sI}", "ask", "finding", "finding",
                              fpFindingToJson(finding), "stream",
                              (json_int_t)fpStreamIdentity(STDERR_FILENO));
  json_t *reply = fpAsk(message);
  if (!reply)
    fpAgent.board->lostKinds |= 1U << finding->kind;
  bool show = !json_is_false(json_object_get(reply, "show"));
  json_decref(reply);
  return show;
}

/// Under the agent's lock. A low cap earns the same warning in every function.
static bool isOldNews(const FpFinding *finding) {
  const uint64_t mostWarnings = 100;
  static FpMap told;
  return !fpKindStatus(finding->kind) && !fpAgent.settings.tally &&
         ++*fpMapAt(&told, fpHashString(fpFindingId(finding).text)) >
             mostWarnings;
}

void fpAnnounce(const FpHost *host, FpFinding *finding) {
  const FpSettings *settings = &fpAgent.settings;
  int saved = errno;
  MlirStringRef pass = fpPassName();
  finding->pass = pass.length ? fpNameClean(pass.data, pass.length) : NULL;
  finding->host = fpCopy(host->path);
  finding->accepted =
      fpStringsContain(&settings->accepted, fpFindingId(finding).text);

  // The lock keeps reports whole: none is cut short by another thread's exit.
  fpAgentLock();
  bool news = !isOldNews(finding);
  if (news)
    fpSourceFindInput(finding);
  if (news && tell(finding)) {
    FpText text = {0};
    fpRenderWithSource(finding, NULL, fpWantColour(STDERR_FILENO),
                       settings->diffs, &text);
    writeQuietly(&text);
    fpTextRelease(&text);
  }
  // Not exit: other threads are still rewriting what its handlers would free.
  if (!settings->keepGoing && !finding->accepted && fpKindStatus(finding->kind))
    _exit(fpKindStatus(finding->kind));
  fpAgentUnlock();
  fpFindingDestroy(finding);
  errno = saved;
}
