// Decides whether a finding is new: what does the base do with its program?
//
// A server's answer is quick, and sorts the examples of a search. The answer
// that fails a gate comes from fresh processes.
#ifndef FP_SWEEP_ON_BASE_H
#define FP_SWEEP_ON_BASE_H

#include "sweep/base.h"

/// `declined` is what the new build declined. Unknown if there is no server.
FpOnBase fpAskBaseServer(FpBaseServer *base, const FpExample *example,
                         const FpStrings *declined);

/// On the user's own input if the example has one and is not generated.
/// Unknown if the sweep is halted, or nothing of the base could be run.
FpOnBase fpAskBaseCommands(FpBaseServer *base, const FpExample *example);

/// Asks about each example that the user's command has met.
void fpAskBaseAboutRecorded(FpSweep *sweep);

#endif
