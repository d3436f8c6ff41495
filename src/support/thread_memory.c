// The kernel counts memory only by process, but page faults by thread.
#include "support/thread_memory.h"

#include "support/alloc.h"

#include <sys/resource.h>
#include <unistd.h>

FpMemoryMark fpMemoryMarkNow(void) {
  struct rusage own = {0}, all = {0};
  getrusage(RUSAGE_THREAD, &own);
  getrusage(RUSAGE_SELF, &all);
  return (FpMemoryMark){(int64_t)all.ru_maxrss << 10,
                        own.ru_minflt + own.ru_majflt,
                        all.ru_minflt + all.ru_majflt};
}

uint64_t fpThreadGainSince(FpMemoryMark mark) {
  FpMemoryMark now = fpMemoryMarkNow();
  int64_t gain = now.peakBytes - mark.peakBytes;
  int64_t ownFaults = now.ownFaults - mark.ownFaults;
  int64_t otherFaults = now.allFaults - mark.allFaults - ownFaults;

  // A fault brings one page, or at most all that one page table can map.
  int64_t page = getpagesize();
  int64_t hugePage = page * (page / (int64_t)sizeof(void *));
  int64_t leastOwn = FP_MAX(ownFaults * page, gain - otherFaults * hugePage);
  return (uint64_t)FP_MIN(gain, leastOwn);
}
