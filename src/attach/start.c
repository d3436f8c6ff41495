// How the agent comes to run: at load, at each dlopen, at fork, at exit, and
// when Python opens or closes a block.
#include "attach/activity_writer.h"
#include "attach/agent.h"
#include "attach/discard_writes.h"
#include "attach/loaded_files.h"
#include "attach/send_finding.h"
#include "host/unwind.h"
#include "support/system.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPORTED __attribute__((visibility("default")))

/// Another thread may have held the loader's lock, which fork does not reset.
static bool forked;

static void startChild(void) {
  forked = true;
  fpAgentResetLock();
  fpActivitiesAfterFork();
  FpPin pin;
  if (fpPinSession(&pin)) {
    fpAgentAllowTracing();
    fpUnpinSession(&pin);
  }
}

/// A pattern may call exit(), which is no crash.
static void noteExit(int status, void *unused) {
  (void)unused;
  FpPin pin;
  if (!fpPinSession(&pin))
    return;
  if (fpAgent.shared)
    fpActivitiesAtExit(status);
  fpUnpinSession(&pin);
}

/// MLIR's crash recovery has one handler for all faults. Without such a one,
/// the jump is an error of some language, or a switch of tasks.
static bool mayRecoverFromCrash(void) {
  struct sigaction onFault, onAbort;
  return sigaction(SIGSEGV, NULL, &onFault) == 0 &&
         sigaction(SIGABRT, NULL, &onAbort) == 0 &&
         onFault.sa_handler != SIG_DFL &&
         onFault.sa_handler == onAbort.sa_handler;
}

static void noteLongjmp(void) {
  if (!mayRecoverFromCrash())
    return;
  json_decref(fpAsk(json_pack("{ss sI}", "ask", "abandoned", "thread",
                              (json_int_t)fpThreadId())));
}

/// lit passes LD_PRELOAD on but drops other variables, so the way to the
/// watcher is the path by which we were loaded.
__attribute__((constructor)) static void start(void) {
  int saved = errno;
  pthread_atfork(fpAgentLock, fpAgentUnlock, startChild);
  on_exit(noteExit, NULL);
  fpTellOfLongjmp(noteLongjmp);
  fpNoteClosedStderr();
  Dl_info self;
  FpPin pin;
  fpAgentLock();
  if (dladdr(&forked, &self) && fpSessionConnect(self.dli_fname, false, &pin)) {
    if (fpAgent.shared)
      fpActivitiesAfterExec();
    if (fpAgent.shared && fpAgent.shared->discardsWrites)
      fpDiscardWrites();
    fpScanLoadedFiles(FpFilesFresh);
    fpSessionPublish();
    fpUnpinSession(&pin);
  }
  fpAgentUnlock();
  errno = saved;
}

static void scan(FpFilesAge age) {
  int saved = errno;
  FpPin pin;
  if (fpPinSession(&pin)) {
    fpScanLoadedFiles(age);
    fpUnpinSession(&pin);
  }
  errno = saved;
}

// Every shared object's _init calls this profiling hook, if anyone defines it,
// after relocation and before constructors. So we hear of each dlopen without
// wrapping it, which would change whose RUNPATH applies.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
EXPORTED void __gmon_start__(void) { scan(FpFilesFresh); }

/// A host that came in without calling the hook above must not pass unseen.
__attribute__((destructor)) static void stop(void) {
  if (!forked)
    scan(FpFilesMissed);
}

// A shared ASan runtime refuses to start behind any preload, in case that
// replaces malloc. The agent replaces nothing.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
EXPORTED const char *__asan_default_options(void) { return FP_ASAN_OPTION; }

/// For Python: puts the session of `link` in force, and attaches to the hosts
/// that are loaded. Returns how many of them cannot be watched, or -1 if the
/// session cannot be joined.
EXPORTED int mlirFixpointBlockOpen(const char *link) {
  int refused = -1;
  FpPin pin;
  fpAgentLock();
  if (fpSessionConnect(link, true, &pin)) {
    if (fpAgent.shared && fpAgentConfigure()) {
      // First, so that an import on another thread waits for the lock.
      fpSessionPublish();
      fpScanLoadedFiles(FpFilesRunning);
      refused = fpAnnounceHosts();
    }
    fpUnpinSession(&pin);
  }
  fpAgentUnlock();
  return refused;
}

/// For Python. Blocks of different threads may close in any order.
EXPORTED void mlirFixpointBlockClose(const char *link) {
  FpPin pin, successor;
  fpAgentLock();
  if (fpSessionFind(link, &pin)) {
    fpScanLoadedFiles(FpFilesMissed);
    fpAnnounceHosts();
    // It has not heard of the hosts that came during this block.
    if (fpSessionSuccessor(&successor)) {
      fpAnnounceHosts();
      fpUnpinSession(&successor);
    }
    fpSessionWithdraw();
    fpUnpinSession(&pin);
  }
  fpAgentUnlock();
}

// Debian builds libjansson.a for programs, and its one reference to `stdin`
// cannot go into a shared object. The link points it here; we never read files.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
__attribute__((used)) FILE *__wrap_stdin;
