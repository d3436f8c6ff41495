// Turns the sets into the scheduler's tasks, and runs its jobs.
#ifndef FP_SWEEP_JOBS_H
#define FP_SWEEP_JOBS_H

#include "sweep/state.h"

/// Searches every set, and checks what it meets. Returns whether all the work
/// that has an end was done.
bool fpRunSearches(FpSweep *sweep);

#endif
