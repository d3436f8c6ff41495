// How much memory one thread has added to its process.
#ifndef FP_SUPPORT_THREAD_MEMORY_H
#define FP_SUPPORT_THREAD_MEMORY_H

#include <stdint.h>

typedef struct FpMemoryMark {
  int64_t peakBytes; ///< Of the process.
  int64_t ownFaults, allFaults;
} FpMemoryMark;

FpMemoryMark fpMemoryMarkNow(void);

/// The bytes by which the calling thread, which took `mark`, has raised the
/// peak since. What another thread may have taken is not counted.
uint64_t fpThreadGainSince(FpMemoryMark mark);

#endif
