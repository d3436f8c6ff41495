// Other processes, seen through /proc and ptrace.
#ifndef FP_WATCH_PROCESS_H
#define FP_WATCH_PROCESS_H

#include "support/map.h"
#include "support/text.h"

#include <stdint.h>
#include <sys/types.h>

typedef struct FpThreadState {
  bool alive;
  bool suspended; ///< By job control or a debugger.
  uint64_t residentBytes;
} FpThreadState;

FpThreadState fpThreadState(pid_t process, pid_t thread);

/// Adds none if it is gone.
void fpProcessArguments(pid_t process, FpStrings *arguments);

/// Adds the thread's frames, innermost first, down to the driver. Adds
/// none if it may not be traced.
void fpThreadStack(pid_t process, pid_t thread, FpStrings *frames);

/// Writes `text` to the process's stderr, unless that is also ours.
void fpProcessWriteError(pid_t process, const FpText *text);

/// Adds the ids of this process's children, orphans that it adopted included.
void fpListChildren(FpMap *children);

/// Kills those that are not in `spared`.
void fpKillChildren(const FpMap *spared);

#endif
