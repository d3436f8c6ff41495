// Watches passes and driver runs from outside, through the shared memory: keeps
// their limits, samples their stacks, and notices their deaths.
#ifndef FP_WATCH_MONITOR_H
#define FP_WATCH_MONITOR_H

#include "watch/timers.h"

/// Looks at everything, `seconds` after the last look. Returns whether any
/// process is rewriting.
bool fpMonitorLook(FpMonitor *monitor, double seconds);

/// `thread` of `process` has sent `*finding`. The monitor may know better what
/// is at fault; then it puts another finding in its place.
void fpMonitorReview(FpMonitor *monitor, FpFinding **finding, pid_t process,
                     pid_t thread);

/// If `process` died inside a pass or a pattern, that is a finding. `status` is
/// as from waitpid, or -1 if it is not known.
void fpMonitorProcessEnded(FpMonitor *monitor, pid_t process, int status);

/// Call it while the command runs. It says, once, if the command has done
/// nothing with MLIR for a while since one of its processes was ended.
void fpMonitorNoteWaiting(FpMonitor *monitor);

/// Kills every process that is in a pass or is rewriting.
void fpMonitorKillAll(FpMonitor *monitor);

/// The same, and the whole process group of a trial.
void fpMonitorKillTrial(FpMonitor *monitor);

/// Prints what every driver is doing. If `report`, also adds and prints a
/// finding for each pass. Returns whether anything was running.
bool fpExplainInterrupt(FpMonitor *monitor, int signal, bool report);

#endif
