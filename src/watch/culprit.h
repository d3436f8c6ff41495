// Decides which of the nested passes, driver runs and calls is at fault, and
// makes a finding that says what it is doing.
//
// The blame goes inwards only as long as the inner one accounts for most of the
// outer one. So what merely happens to be running is never blamed.
#ifndef FP_WATCH_CULPRIT_H
#define FP_WATCH_CULPRIT_H

#include "watch/timers.h"

enum { FpNoActivity = -1 };

/// Indexes into the shared memory. The activity is at fault if there is one.
typedef struct FpCulprit {
  int32_t pass;     ///< Or FpNoPass.
  int32_t activity; ///< Or FpNoActivity.
} FpCulprit;

/// The activity, in its pass.
FpCulprit fpCulpritAt(const FpMonitor *monitor, int32_t activity);

/// Whether one call of a pattern or fold has taken most of the activity's time.
bool fpIsInOneCall(const FpMonitor *monitor, int32_t activity);

/// A pattern that runs a driver is stuck whenever a pattern of that driver is.
/// Then the inner one is at fault, and its time will be up very soon.
bool fpWaitsForInnerCall(const FpMonitor *monitor, int32_t activity);

/// The thread's innermost activity, or FpNoActivity.
int32_t fpFindActivity(const FpMonitor *monitor, pid_t process, pid_t thread);

/// The live pass around `pass` that is no adaptor, or FpNoPass.
int32_t fpOuterPass(const FpMonitor *monitor, int32_t pass);

/// What is at fault for the time that `pass` has taken or, if `forMemory`, for
/// what the process has gained in it.
FpCulprit fpFindCulprit(const FpMonitor *monitor, int32_t pass, bool forMemory);

/// For a driver run that has met a limit of its own: the pass around it that
/// handed it so much IR, or FpNoPass if the run is at fault. `finding` may hold
/// the run's steps and the sizes of its IR.
int32_t fpFindRunawayPass(const FpMonitor *monitor, int32_t activity,
                          const FpFinding *finding);

/// A new finding with the culprit's names, time and memory.
FpFinding *fpReadCulprit(const FpMonitor *monitor, FpCulprit culprit,
                         FpKind kind);

/// Adds the culprit's stack samples to the finding, summed up.
void fpAddSamples(FpMonitor *monitor, FpCulprit culprit, FpFinding *finding);

/// Both of those, after one more survey of samples.
FpFinding *fpAccountFor(FpMonitor *monitor, FpCulprit culprit, FpKind kind);

/// Of its activity, or else of its pass.
const FpClaim *fpCulpritClaim(const FpSharedMemory *shared, FpCulprit culprit);

#endif
