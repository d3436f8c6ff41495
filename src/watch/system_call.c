#include "watch/system_call.h"

#include "watch/process.h"

#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>

// clang-format off
#define WAITS(call) {SYS_##call, #call, false, false}
#define WRITES(call) {SYS_##call, #call, true, true}
#define FRAGILE(call) {SYS_##call, #call, false, true}
static const FpSystemCall calls[] = {
    WRITES(write), WRITES(writev), WRITES(sendto), WRITES(sendmsg),
    WAITS(futex), WAITS(read), WAITS(readv), WAITS(pread64), WAITS(openat),
    WAITS(flock), WAITS(fcntl), WAITS(fsync), WAITS(wait4), WAITS(waitid),
    WAITS(ppoll), WAITS(pselect6), WAITS(nanosleep), WAITS(clock_nanosleep),
    WAITS(rt_sigsuspend), WAITS(restart_syscall), WAITS(sched_yield),
    FRAGILE(epoll_pwait), FRAGILE(rt_sigtimedwait), FRAGILE(semop),
    FRAGILE(semtimedop), FRAGILE(io_getevents), FRAGILE(accept),
    FRAGILE(accept4), FRAGILE(connect), FRAGILE(recvfrom), FRAGILE(recvmsg),
#ifdef SYS_open // Newer ports of Linux have none of these.
    WAITS(open), WAITS(poll), WAITS(select), WAITS(pause), FRAGILE(epoll_wait),
#endif
};
// clang-format on

const FpSystemCall *fpThreadSystemCall(pid_t process, pid_t thread) {
  // proc(5): the call's number comes first, or else -1 or "running".
  FpText text =
      fpReadKernelFile(fpFormat("/proc/%d/task/%d/syscall", process, thread));
  char *end;
  long number = strtol(fpTextGet(&text), &end, 10);
  static const FpSystemCall unknown = {.number = -1, .harmedByStop = true};
  const FpSystemCall *found = *end == ' ' && number >= 0 ? &unknown : NULL;
  for (size_t i = 0; found && i < FP_LENGTH(calls); ++i)
    if (calls[i].number == number)
      found = &calls[i];
  fpTextRelease(&text);
  return found;
}

/// This needs no permission to trace the process.
static bool sleepsInWrite(pid_t process, pid_t thread) {
  FpText text =
      fpReadKernelFile(fpFormat("/proc/%d/task/%d/wchan", process, thread));
  bool found = strstr(fpTextGet(&text), "pipe_write") != NULL;
  fpTextRelease(&text);
  return found;
}

bool fpProcessWaitsToWrite(pid_t process) {
  FpProcesses threads = fpListThreads(process);
  bool waits = false;
  for (size_t i = 0; i < threads.count && !waits; ++i) {
    const FpSystemCall *call = fpThreadSystemCall(process, threads.items[i]);
    waits = call && call->name ? call->writes
                               : sleepsInWrite(process, threads.items[i]);
  }
  FP_RELEASE(threads);
  return waits;
}
