#include "sweep/stop.h"

#include "support/alloc.h"

#include <signal.h>

static volatile sig_atomic_t noted;

void fpStopRaise(int signal) { noted = signal; }

int fpStopSignal(void) { return noted; }

void fpStopCatch(bool on) {
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  for (size_t i = 0; i < FP_LENGTH(signals); ++i) {
    struct sigaction action;
    sigaction(signals[i], NULL, &action);
    if (action.sa_handler == SIG_IGN) // As under nohup.
      continue;
    action = (struct sigaction){.sa_handler = on ? fpStopRaise : SIG_DFL};
    sigaction(signals[i], &action, NULL);
  }
}
