#include "finding/limit.h"

#include "support/system.h"

#include <signal.h>

static const struct {
  const char *name, *option;
} causes[] = {
    [FpEndedByUnknown] = {"unknown", NULL},
    [FpEndedBySteps] = {"steps", "--max-steps"},
    [FpEndedBySeconds] = {"seconds", "--max-seconds"},
    [FpEndedByProcessorTime] = {"processor-time", "--max-seconds"},
    [FpEndedByMemory] = {"memory", "--max-memory"},
    [FpEndedByShortage] = {"shortage", "--max-memory"},
    [FpEndedByCallSeconds] = {"call-seconds", "--stuck-after"},
    [FpEndedByPassSeconds] = {"pass-seconds", "--max-pass-seconds"},
    [FpEndedByPassMemory] = {"pass-memory", "--max-pass-memory"},
    [FpEndedByIterationCap] = {"iteration-cap", NULL},
    [FpEndedByRewriteCap] = {"rewrite-cap", NULL},
    [FpEndedByTimeout] = {"timeout", NULL},
    [FpEndedByInterrupt] = {"interrupt", NULL},
    [FpEndedByKill] = {"kill", NULL},
    [FpEndedByFault] = {"fault", NULL},
    [FpEndedByCaughtFault] = {"caught-fault", NULL},
    [FpEndedByExit] = {"exit", NULL},
};
_Static_assert(FP_LENGTH(causes) == FpEndedByCount, "each cause has a row");

const char *fpEndedByName(unsigned by) {
  return by < FpEndedByCount ? causes[by].name : NULL;
}

const char *fpEndedByOption(FpEndedBy by) { return causes[by].option; }

FpLimit fpLimitOfSignal(int signal) {
  bool isFromOutside = signal == SIGKILL || signal == SIGTERM ||
                       signal == SIGINT || signal == SIGHUP ||
                       signal == SIGXCPU || signal == SIGALRM;
  return (FpLimit){isFromOutside ? FpEndedByKill : FpEndedByFault, signal};
}

char *fpLimitPhrase(FpLimit limit) {
  const double secondsPerMinute = 60, amount = limit.amount;
  const char *plural = amount == 1 ? "" : "s";
  switch (limit.by) {
  case FpEndedBySteps:
    return fpFormat("the limit of %.0f steps", amount);
  case FpEndedBySeconds:
    return fpFormat("the limit of %g second%s", amount, plural);
  case FpEndedByProcessorTime:
    return fpFormat("the default limit of %g minutes of processor time",
                    amount / secondsPerMinute);
  case FpEndedByMemory:
    return fpFormat("the limit of %.0f MiB of memory", amount);
  case FpEndedByShortage:
    return fpCopy("the point where memory was about to run out");
  case FpEndedByCallSeconds:
    return fpFormat("%g second%s", amount, plural);
  case FpEndedByPassSeconds:
    return fpFormat("the limit of %g second%s for a pass", amount, plural);
  case FpEndedByPassMemory:
    return fpFormat("the limit of %.0f MiB for a pass", amount);
  case FpEndedByIterationCap:
    return fpFormat("its cap of %.0f iteration%s", amount, plural);
  case FpEndedByRewriteCap:
    return fpFormat("its cap of %.0f rewrite%s", amount, plural);
  case FpEndedByTimeout:
    return fpFormat("the timeout of %g seconds", amount);
  case FpEndedByInterrupt:
  case FpEndedByKill:
  case FpEndedByFault:
    return fpSignalName((int)amount);
  case FpEndedByCaughtFault:
    return fpCopy("a signal that it caught");
  case FpEndedByExit:
    return fpFormat("exit status %.0f", amount);
  case FpEndedByUnknown:
  case FpEndedByCount:
    break;
  }
  return NULL;
}
