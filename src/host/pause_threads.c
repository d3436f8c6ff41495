// Each thread is sent a signal, and waits in the handler.
//
// The signal is the one by which glibc makes all threads take part in setuid.
// It is the only one that a thread cannot block and no program can claim. Our
// handler passes on what glibc sent, and stays: a thread that is slow to leave
// the kernel takes its signal later, before it runs any other code.
#include "host/pause_threads.h"

#include "host/processor.h"
#include "host/symbols.h"
#include "support/clock.h"
#include "support/system.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <linux/futex.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SetIdSignal = 33, MostThreads = 1 << 16 };

/// A thread that has not come by then is in the kernel, or has ended.
static const double arrivalSeconds = 0.5;

typedef void Handler(int, siginfo_t *, void *);

/// As the kernel takes it. glibc's sigaction refuses this signal.
typedef struct Action {
  Handler *handler;
  unsigned long flags;
  void (*restorer)(void);
  uint64_t mask;
} Action;

static Handler *glibcHandler;
static _Atomic int paused;
static _Atomic size_t arrived;
static pid_t *signalled;
/// A ring: a thread may still be in the handler when the next host is patched.
static FpMovedCode moves[16 * FpHookCount];
static size_t moveCount;

static void onSignal(int number, siginfo_t *info, void *context) {
  if (info->si_code != SI_QUEUE) {
    glibcHandler(number, info, context);
    return;
  }
  int saved = errno;
  ++arrived;
  while (paused)
    syscall(SYS_futex, &paused, FUTEX_WAIT_PRIVATE, 1, NULL);
  uintptr_t *next = fpResumeAddress(context);
  for (size_t i = 0; i < FP_LENGTH(moves); ++i) {
    uintptr_t offset = *next - moves[i].from;
    if (offset && offset < moves[i].length)
      *next = moves[i].to + offset;
  }
  errno = saved;
}

/// False if glibc has set no handler, as it does before it starts a thread.
static bool takeSignal(void) {
  Action action = {0};
  syscall(SYS_rt_sigaction, SetIdSignal, NULL, &action, sizeof action.mask);
  if (action.handler == onSignal)
    return true;
  if (!(action.flags & SA_SIGINFO))
    return false;
  glibcHandler = action.handler;
  action.handler = onSignal;
  return syscall(SYS_rt_sigaction, SetIdSignal, &action, NULL,
                 sizeof action.mask) == 0;
}

/// Signals the threads that are not among the first `count`. Returns the new
/// count.
static size_t signalNewThreads(DIR *threads, size_t count) {
  pid_t self = fpThreadId();
  siginfo_t info = {.si_signo = SetIdSignal, .si_code = SI_QUEUE};
  rewinddir(threads);
  for (struct dirent *entry;
       count < MostThreads && (entry = readdir(threads));) {
    pid_t thread = (pid_t)strtol(entry->d_name, NULL, 10);
    size_t at = 0;
    while (at < count && signalled[at] != thread)
      ++at;
    if (thread && thread != self && at == count &&
        syscall(SYS_rt_tgsigqueueinfo, getpid(), thread, SetIdSignal, &info) ==
            0)
      signalled[count++] = thread;
  }
  return count;
}

static DIR *threadList;

void fpPauseThreads(void) {
  threadList = takeSignal() ? opendir("/proc/self/task") : NULL;
  if (!threadList)
    return;
  signalled = fpAllocate(MostThreads, sizeof *signalled);
  arrived = 0;
  paused = true;
  // A thread may start another until it is paused itself.
  for (size_t count = 0, more;
       (more = signalNewThreads(threadList, count)) > count; count = more)
    for (double start = fpNow();
         arrived < more && fpNow() - start < arrivalSeconds;)
      nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL);
}

void fpResumeThreads(const FpMovedCode *moved, size_t count) {
  if (!threadList)
    return;
  for (size_t i = 0; i < count; ++i)
    moves[moveCount++ % FP_LENGTH(moves)] = moved[i];
  paused = false;
  syscall(SYS_futex, &paused, FUTEX_WAKE_PRIVATE, INT_MAX);
  closedir(threadList);
  fpFree(signalled);
}
