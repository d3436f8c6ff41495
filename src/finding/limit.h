// What has ended a driver run, a pass or a process.
#ifndef FP_FINDING_LIMIT_H
#define FP_FINDING_LIMIT_H

#include "support/text.h"

#include <stdint.h>

typedef enum FpEndedBy {
  FpEndedByUnknown,
  FpEndedBySteps,
  FpEndedBySeconds,
  FpEndedByProcessorTime, ///< The default limit of `run`.
  FpEndedByMemory,
  FpEndedByShortage, ///< The machine was about to run out of memory.
  FpEndedByCallSeconds,
  FpEndedByPassSeconds,
  FpEndedByPassMemory,
  FpEndedByIterationCap,
  FpEndedByRewriteCap,
  FpEndedByTimeout,   ///< Of the whole command.
  FpEndedByInterrupt, ///< A signal that we were sent.
  FpEndedByKill,      ///< A signal that the compiler was sent from outside.
  FpEndedByFault,     ///< Any other signal.
  FpEndedByCaughtFault,
  FpEndedByExit,
  FpEndedByCount
} FpEndedBy;

typedef struct FpLimit {
  FpEndedBy by;
  /// Seconds, MiB or a count; or the number of a signal, or an exit status.
  double amount;
} FpLimit;

/// Of a process that died by this signal.
FpLimit fpLimitOfSignal(int signal);

/// A new string, such as "its cap of 10 iterations". Null if it is unknown.
char *fpLimitPhrase(FpLimit limit);

/// Its name in reports, or null past the last.
const char *fpEndedByName(unsigned by);

/// The option of `run` that sets it, or null.
const char *fpEndedByOption(FpEndedBy by);

#endif
