// Keeps the time and memory limits, from outside, by looking at the board.
#ifndef FP_WATCH_MONITOR_H
#define FP_WATCH_MONITOR_H

#include "watch/session.h"

/// What one slot showed at the last look.
typedef struct FpSighting {
  pid_t process; ///< 0 if it was free.
  uint32_t epoch;
  uint64_t calls;
  int32_t doing;
  double age, callAge, requestAge; ///< Seconds, less those spent suspended.
  uint64_t startBytes;
  FpRequest cause;
} FpSighting;

/// Start with `(FpMonitor){.session = session}`.
typedef struct FpMonitor {
  FpSession *session;
  FP_VECTOR(FpSighting) sightings;
} FpMonitor;

/// Looks at every slot, `seconds` after the last look. Returns whether any is
/// in use.
bool fpMonitorLook(FpMonitor *monitor, double seconds);

/// `process` has died. If that was inside a pattern, it is a finding. `status`
/// is as from waitpid, or -1 if it is not known.
void fpMonitorBury(FpMonitor *monitor, pid_t process, int status);

/// Prints what every driver is doing. Returns whether there was any.
bool fpMonitorExplain(FpMonitor *monitor);

/// Kills every process that is rewriting.
void fpMonitorKillAll(FpMonitor *monitor);

void fpMonitorRelease(FpMonitor *monitor);

#endif
