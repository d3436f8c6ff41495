// These are raw system calls, because sanitizers check the wrappers' arguments.
#include "host/safe_read.h"

#include "support/system.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

static long peekThroughPipe(void *copy, const void *address, size_t size) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0)
    return -1;
  long got = syscall(SYS_write, ends[1], address, size);
  if (got > 0)
    got = syscall(SYS_read, ends[0], copy, size);
  close(ends[0]);
  close(ends[1]);
  return got;
}

bool fpPeek(void *copy, const void *address, size_t size) {
  int saved = errno;
  struct iovec to = {copy, size}, from = {(void *)address, size};
  // The thread's id, since the first thread of the process may have ended.
  long got =
      syscall(SYS_process_vm_readv, (long)fpThreadId(), &to, 1L, &from, 1L, 0L);
  // Containers often forbid that call.
  if (got < 0 && errno != EFAULT)
    got = peekThroughPipe(copy, address, size);
  errno = saved;
  return got == (long)size;
}

uint64_t fpPeekWord(const void *address) {
  uint64_t word;
  return fpPeek(&word, address, sizeof word) ? word : 0;
}

bool fpIsReadable(const void *address, size_t size) {
  char byte;
  uintptr_t first = (uintptr_t)address, last = first + size - 1;
  return address && fpPeek(&byte, address, 1) &&
         (!size || first / fpPageSize() == last / fpPageSize() ||
          fpPeek(&byte, (const void *)last, 1));
}
