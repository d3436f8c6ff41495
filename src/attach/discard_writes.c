// A seccomp filter can skip a call and have it return 0. For `open`, that is
// descriptor 0, which is kept open on /dev/null.
#include "attach/discard_writes.h"

#include "support/alloc.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LOAD(field)                                                            \
  BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, action)
#define RETURN_ZERO RETURN(SECCOMP_RET_ERRNO | 0)
#define SKIP_UNLESS(call, count)                                               \
  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, count)

#define PRETEND(call) SKIP_UNLESS(call, 1), RETURN_ZERO
#define PRETEND_IF(call, argument, test, value)                                \
  SKIP_UNLESS(call, 4), LOAD(args[argument]),                                  \
      BPF_JUMP(BPF_JMP | (test) | BPF_K, value, 0, 1), RETURN_ZERO,            \
      RETURN(SECCOMP_RET_ALLOW)
#define PRETEND_TO_OPEN(call, argument)                                        \
  SKIP_UNLESS(call, 5), LOAD(args[argument]),                                  \
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, FP_OPEN_FOR_REAL, 2, 0),             \
      BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K,                                     \
               O_WRONLY | O_RDWR | O_CREAT | O_TRUNC, 0, 1),                   \
      RETURN_ZERO, RETURN(SECCOMP_RET_ALLOW)

static const struct sock_filter rules[] = {
    LOAD(nr),
    PRETEND_TO_OPEN(SYS_openat, 2),
    PRETEND_IF(SYS_close, 0, BPF_JEQ, STDIN_FILENO),
    PRETEND(SYS_unlinkat),
    PRETEND(SYS_renameat),
    PRETEND(SYS_renameat2),
    PRETEND(SYS_mkdirat),
    PRETEND(SYS_linkat),
    PRETEND(SYS_symlinkat),
    PRETEND(SYS_truncate),
    PRETEND(SYS_fchmodat),
    PRETEND(SYS_utimensat),
#ifdef SYS_open
    PRETEND_TO_OPEN(SYS_open, 1),
    PRETEND(SYS_creat),
    PRETEND(SYS_chmod),
    PRETEND(SYS_unlink),
    PRETEND(SYS_rename),
    PRETEND(SYS_mkdir),
    PRETEND(SYS_rmdir),
    PRETEND(SYS_link),
    PRETEND(SYS_symlink),
#endif
    RETURN(SECCOMP_RET_ALLOW),
};

/// Unless there is something to read there.
static void makeStdinASink(void) {
  struct stat status;
  if (fstat(STDIN_FILENO, &status) == 0 && !S_ISCHR(status.st_mode))
    return;
  int sink = open("/dev/null", FP_OPEN_FOR_REAL);
  if (sink > STDIN_FILENO) {
    dup2(sink, STDIN_FILENO);
    close(sink);
  }
}

void fpDiscardWrites(void) {
  makeStdinASink();
  struct sock_fprog program = {FP_LENGTH(rules), (struct sock_filter *)rules};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  // Without the flag, older kernels slow the process down against Spectre.
  syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW,
          &program);
}
