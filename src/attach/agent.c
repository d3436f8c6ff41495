#include "attach/agent.h"

#include "attach/objects.h"
#include "attach/slot.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

FpAgent fpAgent;

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

void fpAgentLock(void) { pthread_mutex_lock(&lock); }
void fpAgentUnlock(void) { pthread_mutex_unlock(&lock); }

json_t *fpAsk(json_t *request) {
  int saved = errno;
  json_t *reply = fpAskAt(fpAgent.folder, request);
  errno = saved;
  return reply;
}

void fpAgentRefuse(const char *path, const char *cause) {
  json_t *reply = fpAsk(json_pack("{ss so ss}", "ask", "refused", "path",
                                  fpBytesToJson(path), "cause", cause));
  if (!reply)
    fpAgent.board->lostHost = true;
  json_decref(reply);
}

static void readList(const json_t *list, FpStrings *strings) {
  for (size_t i = 0; i < json_array_size(list); ++i)
    FP_PUSH(*strings, fpBytesFromJson(json_array_get(list, i)));
}

/// `run` has checked them, so they parse.
static FpGuards *readGuards(const json_t *list) {
  FpGuards *guards = json_array_size(list) ? fpGuardsCreate() : NULL;
  for (size_t i = 0; i < json_array_size(list); ++i) {
    const json_t *source = json_array_get(list, i);
    char *name = fpBytesFromJson(json_object_get(source, "name"));
    char *text = fpBytesFromJson(json_object_get(source, "text"));
    FpText error = {0};
    if (text)
      fpGuardsParse(guards, name, text, strlen(text), &error);
    else
      fpGuardsAddBuiltin(guards, name);
    fpTextRelease(&error);
    fpFree(name);
    fpFree(text);
  }
  return guards;
}

void fpAgentConfigure(const json_t *json) {
  FpSettings *settings = &fpAgent.settings;
  if (settings->timeLimit || !json)
    return;
  settings->keepGoing = json_is_true(json_object_get(json, "keepGoing"));
  settings->everyStep = json_is_true(json_object_get(json, "everyStep"));
  settings->diffs = json_is_true(json_object_get(json, "diffs"));
  settings->tally = json_is_true(json_object_get(json, "tally"));
  settings->captures = json_is_true(json_object_get(json, "captures"));
  settings->capturesFirstOnly =
      json_is_true(json_object_get(json, "capturesFirstOnly"));
  settings->maxSteps =
      (uint64_t)json_integer_value(json_object_get(json, "maxSteps"));
  settings->timeLimit = fpBytesFromJson(json_object_get(json, "timeLimit"));
  settings->memoryLimit = fpBytesFromJson(json_object_get(json, "memoryLimit"));
  settings->guards = readGuards(json_object_get(json, "guards"));
  readList(json_object_get(json, "declined"), &settings->declined);
  readList(json_object_get(json, "accepted"), &settings->accepted);
  fpAgent.needsRoster =
      settings->guards || settings->declined.count || settings->tally;
}

/// Another thread may have held the loader's lock, which fork does not reset.
static bool forked;

static void startChild(void) {
  forked = true;
  // The child has a new thread id, so it cannot unlock its parent's mutex.
  static const pthread_mutex_t fresh = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  memcpy(&lock, &fresh, sizeof lock);
  fpSlotsAfterFork();
}

static FpBoard *mapBoard(void) {
  char path[sizeof fpAgent.folder + sizeof FP_BOARD_FILE];
  snprintf(path, sizeof path, "%s/%s", fpAgent.folder, FP_BOARD_FILE);
  int file = open(path, O_RDWR | O_CLOEXEC);
  if (file < 0)
    return NULL;
  struct stat status;
  void *board = fstat(file, &status) == 0
                    ? mmap(NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE,
                           MAP_SHARED, file, 0)
                    : MAP_FAILED;
  close(file);
  return board == MAP_FAILED ? NULL : board;
}

/// lit passes LD_PRELOAD on but drops other variables, so the way to `run` is
/// the path by which we were loaded.
static bool findFolder(void) {
  Dl_info self;
  if (!dladdr(&fpAgent, &self) ||
      !fpEndsWith(self.dli_fname, "/" FP_AGENT_LINK))
    return false;
  size_t length = strlen(self.dli_fname) - sizeof FP_AGENT_LINK;
  if (length >= sizeof fpAgent.folder)
    return false;
  memcpy(fpAgent.folder, self.dli_fname, length);
  return true;
}

__attribute__((constructor)) static void start(void) {
  int saved = errno;
  fpAgent.board = findFolder() ? mapBoard() : NULL;
  if (fpAgent.board) {
    pthread_atfork(fpAgentLock, fpAgentUnlock, startChild);
    fpSlotsAfterExec();
    fpObjectsScan(true);
  }
  errno = saved;
}

// Every shared object's _init calls this profiling hook, if anyone defines it,
// after relocation and before constructors. So we hear of each dlopen without
// wrapping it, which would change whose RUNPATH applies. It is all we export,
// and a program built for gprof has its own, which wins.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
__attribute__((visibility("default"))) void __gmon_start__(void) {
  int saved = errno;
  if (fpAgent.board)
    fpObjectsScan(true);
  errno = saved;
}

/// A host that came in without calling the hook above must not pass unseen.
__attribute__((destructor)) static void stop(void) {
  if (fpAgent.board && !forked)
    fpObjectsScan(false);
}

// Debian builds libjansson.a for programs, and its one reference to `stdin`
// cannot go into a shared object. The link points it here; we never read files.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
__attribute__((used)) FILE *__wrap_stdin;
