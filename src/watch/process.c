#include "watch/process.h"

#include "protocol/messages.h"
#include "support/clock.h"
#include "support/file.h"
#include "support/system.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { LargestProcFile = 1 << 22 };

FpText fpReadKernelFile(char *path) {
  FpText text = {0}, error = {0};
  fpFileRead(path, LargestProcFile, &text, &error);
  fpTextRelease(&error);
  fpFree(path);
  return text;
}

FpThreadState fpThreadState(pid_t process, pid_t thread) {
  // The numbers of the fields in proc(5), and the kernel's PF_EXITING.
  enum {
    State = 3,
    Parent = 4,
    Flags = 9,
    UserTicks = 14,
    SystemTicks = 15,
    ResidentPages = 24,
    Exiting = 4
  };
  FpText text =
      fpReadKernelFile(fpFormat("/proc/%d/task/%d/stat", process, thread));
  FpThreadState state = {0};
  char *at = strrchr(fpTextGet(&text), ')');
  if (at && at[1] && at[2]) {
    state.alive = !strchr("ZXx", at[2]);
    state.suspended = strchr("Tt", at[2]) != NULL;
    state.blocked = strchr("SD", at[2]) != NULL;
    state.unstoppable = at[2] == 'D';
    uint64_t fields[ResidentPages + 1];
    char *next = at + 3;
    for (int i = State + 1; i <= ResidentPages; ++i)
      fields[i] = strtoull(next, &next, 10);
    state.parent = (pid_t)fields[Parent];
    state.exiting = fields[Flags] & Exiting;
    state.seconds = (double)(fields[UserTicks] + fields[SystemTicks]) /
                    (double)sysconf(_SC_CLK_TCK);
    state.residentBytes = fields[ResidentPages] * (uint64_t)getpagesize();
  }
  fpTextRelease(&text);
  return state;
}

FpLimit fpLimitOfStatus(int status) {
  if (WIFSIGNALED(status))
    return fpLimitOfSignal(WTERMSIG(status));
  return (FpLimit){FpEndedByExit, WEXITSTATUS(status)};
}

void fpProcessArguments(pid_t process, FpStrings *arguments) {
  FpText text = fpReadKernelFile(fpFormat("/proc/%d/cmdline", process));
  for (size_t at = 0; at < text.length; at += strlen(text.data + at) + 1)
    fpStringsAdd(arguments, text.data + at);
  fpTextRelease(&text);
}

FpProcesses fpListThreads(pid_t process) {
  FpProcesses threads = {0};
  char *path = fpFormat("/proc/%d/task", process);
  DIR *folder = opendir(path);
  fpFree(path);
  if (!folder)
    return threads;
  for (const struct dirent *entry; (entry = readdir(folder));)
    if (entry->d_name[0] != '.')
      FP_PUSH(threads, (pid_t)strtol(entry->d_name, NULL, 10));
  closedir(folder);
  return threads;
}

bool fpProcessIsBusy(pid_t process) {
  FpProcesses threads = fpListThreads(process);
  bool busy = false;
  for (size_t i = 0; i < threads.count && !busy; ++i) {
    FpThreadState state = fpThreadState(process, threads.items[i]);
    busy = state.alive && !state.blocked && !state.suspended;
  }
  FP_RELEASE(threads);
  return busy;
}

void fpProcessWriteError(pid_t process, const FpText *text) {
  char *path = fpFormat("/proc/%d/fd/2", process);
  int file =
      open(path, O_WRONLY | O_APPEND | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  fpFree(path);
  if (file < 0)
    return;
  // One try: a full pipe must not hang the one who watches for hangs.
  if (fpStreamIdentity(file) != fpStreamIdentity(STDERR_FILENO))
    (void)!write(file, text->data, text->length);
  close(file);
}

double fpProcessSeconds(pid_t process) {
  clockid_t clock;
  return clock_getcpuclockid(process, &clock) == 0 ? fpClockSeconds(clock) : 0;
}
