// How much memory is left, on the machine and in a process's container.
#ifndef FP_WATCH_MEMORY_H
#define FP_WATCH_MEMORY_H

#include <stdint.h>
#include <sys/types.h>

/// In bytes. Both are UINT64_MAX where nothing is known.
typedef struct FpMemory {
  uint64_t total;
  uint64_t left; ///< With the cached files that could be dropped, and swap.
} FpMemory;

/// That of the machine, or of a control group of `process` if less is left
/// there.
FpMemory fpReadMemory(pid_t process);

/// That of the tightest of a process's control groups and those above them.
/// `groups` is the text of its /proc/PID/cgroup, and `root` is where they are
/// mounted.
FpMemory fpReadGroupMemory(const char *groups, const char *root);

#endif
