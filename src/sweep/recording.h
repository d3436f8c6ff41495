// Runs the user's command for real, and records its pattern sets, their seeds
// and its findings.
#ifndef FP_SWEEP_RECORDING_H
#define FP_SWEEP_RECORDING_H

#include "sweep/state.h"

/// Runs a suite once, as `run` would. While memory allows, it leaves a parked
/// process for each set. With `log`, which gets its stderr, it shows nothing.
void fpRecordSuite(FpSweep *sweep, FpKeptStream *log);

/// Runs the command on one input. `ours` is as for fpSweepAddExample.
void fpRecordInput(FpSweep *sweep, size_t number, bool ours, FpJobNews *news);

#endif
