// Holds the other threads of this process still while code is overwritten.
#ifndef FP_HOST_PAUSE_THREADS_H
#define FP_HOST_PAUSE_THREADS_H

#include <stddef.h>
#include <stdint.h>

/// Instructions that are about to be overwritten, and the copy of them.
typedef struct FpMovedCode {
  uintptr_t from, to;
  size_t length;
} FpMovedCode;

/// Until the threads are resumed, take no lock and allocate nothing. Call both
/// from one thread at a time.
void fpPauseThreads(void);

/// A thread that was paused inside moved code goes on in the copy.
void fpResumeThreads(const FpMovedCode *moved, size_t count);

#endif
