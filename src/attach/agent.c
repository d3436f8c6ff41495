#include "attach/agent.h"

#include "attach/discard_writes.h"
#include "host/unwind.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

_Thread_local FpAgentSession *fpPinnedSession;

/// The head of the list of sessions. It changes under the lock.
static FpAgentSession *_Atomic inForce;

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

void fpAgentLock(void) { pthread_mutex_lock(&lock); }
void fpAgentUnlock(void) { pthread_mutex_unlock(&lock); }

void fpAgentResetLock(void) {
  static const pthread_mutex_t fresh = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  memcpy(&lock, &fresh, sizeof lock);
}

/// Under the lock.
static bool pinCounted(FpAgentSession *session, FpPin *pin) {
  if (!session)
    return false;
  *pin = (FpPin){.before = fpPinnedSession, .counted = session};
  ++session->users;
  fpPinnedSession = session;
  return true;
}

/// The session that the agent was preloaded for. It is never freed.
static FpAgentSession preloaded;

bool fpPinSession(FpPin *pin) {
  FpAgentSession *session = inForce;
  if (!session)
    return false;
  if (session == &preloaded || session == fpPinnedSession) {
    *pin = (FpPin){.before = fpPinnedSession};
    fpPinnedSession = session;
  } else {
    fpAgentLock();
    bool pinned = pinCounted(inForce, pin);
    fpAgentUnlock();
    if (!pinned)
      return false;
  }
  bool closed = fpAgent.shared && fpAgent.shared->closed;
  if (closed)
    fpUnpinSession(pin);
  return !closed;
}

static void destroy(FpAgentSession *session) {
  if (session->shared)
    munmap(session->shared, session->sharedSize);
  FP_RELEASE(session->rules);
  fpGuardsDestroy(session->guards);
  fpRecordRelease(&fpWatchOptionsSchema, &session->options);
  fpMapRelease(&session->timesSent);
  fpFree(session->folder);
  fpFree(session);
}

void fpUnpinSession(FpPin *pin) {
  if (fpMayComeBack())
    return;
  fpPinnedSession = pin->before;
  if (!pin->counted)
    return;
  fpAgentLock();
  if (!--pin->counted->users && pin->counted != &preloaded)
    destroy(pin->counted);
  fpAgentUnlock();
}

/// Null if that would take much of the address space that the process may use.
static FpSharedMemory *mapShared(int file, size_t size) {
  const rlim_t smallestRatio = 10;
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) == 0 &&
      limit.rlim_cur / smallestRatio < size)
    return NULL;
  void *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  return shared == MAP_FAILED ? NULL : shared;
}

bool fpSessionConnect(const char *link, bool isBlock, FpPin *pin) {
  char *folder = fpFolderOfLink(link);
  if (!folder)
    return false;
  // Under pytest it leads to the block that is open now, and later to others.
  char target[PATH_MAX];
  ssize_t length = readlink(folder, target, sizeof target);
  if (length > 0) {
    fpFree(folder);
    folder = fpCopyBytes(target, (size_t)length);
  }
  char *path = fpFormat("%s/%s", folder, FP_SHARED_FILE);
  int file = open(path, FP_OPEN_FOR_REAL);
  fpFree(path);
  if (file < 0) {
    fpFree(folder);
    return false;
  }
  FpAgentSession *session = isBlock ? FP_NEW(FpAgentSession) : &preloaded;
  session->folder = folder;
  session->isBlock = isBlock;
  session->sharedSize = (size_t)lseek(file, 0, SEEK_END);
  session->shared = mapShared(file, session->sharedSize);
  close(file);
  return pinCounted(session, pin);
}

void fpSessionPublish(void) {
  ++fpAgent.users;
  fpAgent.older = inForce;
  inForce = &fpAgent;
}

bool fpSessionFind(const char *link, FpPin *pin) {
  char *folder = fpFolderOfLink(link);
  FpAgentSession *session = inForce;
  while (session && !(session->isBlock && fpEqual(session->folder, folder)))
    session = session->older;
  fpFree(folder);
  return pinCounted(session, pin);
}

bool fpSessionSuccessor(FpPin *pin) {
  return inForce == &fpAgent && pinCounted(fpAgent.older, pin);
}

void fpSessionWithdraw(void) {
  if (inForce == &fpAgent)
    inForce = fpAgent.older;
  for (FpAgentSession *session = inForce; session; session = session->older)
    if (session->older == &fpAgent)
      session->older = fpAgent.older;
  --fpAgent.users;
}

json_t *fpAsk(json_t *request) {
  int saved = errno;
  json_t *reply = fpAgent.answer ? fpAgent.answer(request)
                                 : fpAskAt(fpAgent.folder, request);
  errno = saved;
  return reply;
}

json_t *fpAskAboutHosts(json_t *request) {
  json_t *reply = fpAsk(request);
  if (!reply && fpAgent.shared)
    fpAgent.shared->lostHost = true;
  return reply;
}

bool fpAgentAnnounce(const char *path, uint64_t inode, uintptr_t code,
                     const char *cause) {
  json_t *reply = fpAskAboutHosts(json_pack(
      "{ss so sI sI ss?}", "ask", "host", "path", fpBytesToJson(path), "inode",
      (json_int_t)inode, "code", (json_int_t)code, "cause", cause));
  bool kept = json_is_true(json_object_get(reply, "kept"));
  json_decref(reply);
  return kept;
}

void fpAgentAllowTracing(void) {
  if (fpAgent.tracer)
    prctl(PR_SET_PTRACER, (unsigned long)fpAgent.tracer);
}

bool fpAgentConfigure(void) {
  if (fpAgent.configured)
    return true;
  FpWatchOptions *options = &fpAgent.options;
  json_t *reply = fpAskAboutHosts(
      json_pack("{ss sb}", "ask", "options", "isBlock", fpAgent.isBlock));
  FpText error = {0};
  fpAgent.configured =
      reply &&
      fpRecordFromJson(&fpWatchOptionsSchema, json_object_get(reply, "options"),
                       options, &error);
  fpAgent.tracer = (pid_t)json_integer_value(json_object_get(reply, "tracer"));
  fpAgentAllowTracing();
  json_decref(reply);
  fpTextRelease(&error);
  if (options->guards.count) {
    fpAgent.guards = fpGuardsFromSources(&options->guards);
    fpRulesAddShapes(&fpAgent.rules, fpAgent.guards);
  }
  fpAgent.needsPatternTable = fpAgent.guards || options->declined.count ||
                              options->tally || options->records;
  return fpAgent.configured;
}
