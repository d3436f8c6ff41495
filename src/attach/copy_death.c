#include "attach/copy_death.h"

#include "attach/driver_run.h"
#include "protocol/serving.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static void (*tellDeath)(FpDeath);

void fpCopyOnSignal(int signal, void (*handler)(int)) {
  static char stack[1 << 16];
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  sigaction(signal,
            &(struct sigaction){.sa_handler = handler,
                                .sa_flags = SA_ONSTACK | SA_RESTART},
            NULL);
}

_Noreturn void fpCopyDie(int signal) {
  FpDeath death = {.signal = signal};
  if (signal == SIGABRT && errno == ENOMEM)
    death.signal = FpOutOfMemory;
  const FpDriverRun *run = fpCurrentRun;
  if (run && run->table && run->state == FpRunBusy) {
    death.pattern = fpPatternTableCurrent(run->table);
    death.root = fpPatternTableCurrentOp(run->table);
  }
  tellDeath(death);
  _exit(1);
}

/// As LLVM's fatal errors do. The compiler's own handlers must not run.
static void sayExiting(void) { fpCopyDie(SIGABRT); }

void fpCopyCatchDeaths(void (*tell)(FpDeath)) {
  static const int signals[] = {SIGSEGV, SIGBUS, SIGABRT,
                                SIGILL,  SIGFPE, SIGTRAP};
  for (size_t i = 0; i < FP_LENGTH(signals); ++i)
    fpCopyOnSignal(signals[i], fpCopyDie);
  tellDeath = tell;
  atexit(sayExiting);
}
