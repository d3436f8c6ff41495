#include "attach/copy.h"

#include "attach/agent.h"
#include "attach/discard_writes.h"
#include "protocol/serving.h"
#include "support/file.h"
#include "support/process_status.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static bool isCopy;

/// A test runner reads a pipe until all its writers are gone. The numbers stay
/// taken, in case the compiler writes to one.
static void dropDescriptors(int spared) {
  int sink = open("/dev/null", FP_OPEN_FOR_REAL);
  if (sink < 0)
    _exit(1);
  for (int stream = 0; stream <= STDERR_FILENO; ++stream)
    if (stream != spared)
      dup2(sink, stream);

  DIR *list = opendir("/proc/self/fd");
  for (const struct dirent *entry; list && (entry = readdir(list));) {
    int file = (int)strtol(entry->d_name, NULL, 10);
    if (file != spared && file != dirfd(list))
      dup2(sink, file);
  }
  if (list)
    closedir(list);
}

/// LLVM's handlers would remove the output file of the process that we copy.
static void dropSignalHandlers(void) {
  for (int signal = 1; signal < NSIG; ++signal)
    sigaction(signal, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

/// What the agent writes there from now on stays in this process.
static void leaveSharedMemory(void) {
  void *own = mmap(NULL, fpAgent.sharedSize, PROT_READ | PROT_WRITE,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (own == MAP_FAILED)
    _exit(1);
  munmap(fpAgent.shared, fpAgent.sharedSize);
  fpAgent.shared = own;
}

void fpCopyBegin(int spared) {
  isCopy = true;
  dropSignalHandlers();
  dropDescriptors(spared);
  leaveSharedMemory();
}

bool fpIsCopy(void) { return isCopy; }

/// A fold may make a constant of any size.
void fpCopyLimitMemory(void) {
  const unsigned long mostGain = (unsigned long)FpServerMiB << 20;
  rlim_t now = fpProcessStatus(getpid(), "VmData:", 10) << 10;
  if (now)
    setrlimit(RLIMIT_DATA, &(struct rlimit){now + mostGain, now + mostGain});
}
