// What a process was doing when it died, from what it left in the shared
// memory. The agent sets no signal handler.
#ifndef FP_WATCH_CRASH_H
#define FP_WATCH_CRASH_H

#include "watch/timers.h"

/// A new finding, or null if it was in no pass, pattern or fold. `status` is as
/// from waitpid, or -1 if it is not known.
FpFinding *fpReadCrash(FpMonitor *monitor, pid_t process, int status);

/// A longjmp is taking `thread` out of a pass or a driver run. If it comes from
/// a signal handler, as in MLIR's crash recovery, that is a crash. Otherwise
/// returns null.
FpFinding *fpReadCaughtCrash(FpMonitor *monitor, pid_t process, pid_t thread);

#endif
