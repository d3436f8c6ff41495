#include "attach/shared_entries.h"

#include "attach/agent.h"
#include "support/system.h"

static _Thread_local struct {
  int32_t pid, id; ///< 0 until asked for.
  bool visible;    ///< It is in the PID namespace of `run`.
} thread;

static void identifyThread(void) {
  struct stat space;
  thread.pid = getpid();
  thread.id = fpThreadId();
  thread.visible = stat("/proc/self/ns/pid", &space) == 0 &&
                   space.st_ino == fpAgent.shared->pidNamespace;
}

static FpClaim *claimAt(FpClaim *first, size_t size, uint32_t index) {
  return (FpClaim *)((char *)first + index * size);
}

static bool take(FpClaim *claim) {
  int32_t vacant = 0;
  if (claim->pid ||
      !atomic_compare_exchange_strong(&claim->pid, &vacant, thread.pid))
    return false;
  claim->thread = thread.id;
  claim->exitStatus = FpHasNotExited;
  return true;
}

bool fpClaimsArePossible(void) {
  if (!thread.pid)
    identifyThread();
  return thread.visible;
}

bool fpClaimAny(FpClaim *first, size_t size, uint32_t count,
                _Atomic uint32_t *used, uint32_t *index) {
  if (!fpClaimsArePossible())
    return false;
  if (!take(claimAt(first, size, *index))) {
    uint32_t other = 0;
    while (other < count && !take(claimAt(first, size, other)))
      ++other;
    if (other == count)
      return false;
    *index = other;
  }
  uint32_t before = *used;
  while (before <= *index &&
         !atomic_compare_exchange_weak(used, &before, *index + 1))
    continue;
  return true;
}

bool fpClaimIsOurs(const FpClaim *claim) {
  return thread.pid && claim->pid == thread.pid;
}

void fpClaimsAfterFork(void) { thread.pid = 0; }

void fpClaimsAtExit(FpClaim *first, size_t size, uint32_t count, int status) {
  int32_t pid = getpid();
  for (uint32_t i = 0; i < count; ++i) {
    FpClaim *claim = claimAt(first, size, i);
    if (claim->pid == pid && fpClaimsArePossible())
      claim->exitStatus = (uint8_t)status;
  }
}

void fpClaimsAfterExec(FpClaim *first, size_t size, uint32_t count) {
  int32_t pid = getpid();
  for (uint32_t i = 0; i < count; ++i) {
    FpClaim *claim = claimAt(first, size, i);
    if (claim->pid != pid)
      continue;
    identifyThread();
    if (thread.visible)
      fpClaimRelease(claim);
  }
}
