// Other processes, seen through /proc.
#ifndef FP_WATCH_PROCESS_H
#define FP_WATCH_PROCESS_H

#include "finding/limit.h"

#include <stdint.h>
#include <sys/types.h>

/// A file of /proc or /sys; empty if it cannot be read. Takes `path`.
FpText fpReadKernelFile(char *path);

/// `status` is as from waitpid.
FpLimit fpLimitOfStatus(int status);

typedef struct FpThreadState {
  bool alive;
  bool suspended; ///< By job control or a debugger.
  bool exiting;   ///< It may still take long to give its memory back.
  bool blocked;
  bool unstoppable; ///< It is blocked where not even ptrace can interrupt it.
  pid_t parent;
  uint64_t residentBytes;
  double seconds; ///< The thread's processor time, in ticks of the clock.
} FpThreadState;

FpThreadState fpThreadState(pid_t process, pid_t thread);

/// The processor time that all its threads have used. 0 if it is gone.
double fpProcessSeconds(pid_t process);

/// Whether any of its threads is running, or waits for a core.
bool fpProcessIsBusy(pid_t process);

/// Adds none if it is gone.
void fpProcessArguments(pid_t process, FpStrings *arguments);

/// Ids of processes or threads.
typedef FP_VECTOR(pid_t) FpProcesses;
FpProcesses fpListThreads(pid_t process);

/// Writes `text` to the process's stderr, unless that is also ours.
void fpProcessWriteError(pid_t process, const FpText *text);

#endif
