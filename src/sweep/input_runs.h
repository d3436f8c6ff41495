// Runs each of the user's inputs alone through the command, and accounts for
// it.
#ifndef FP_SWEEP_INPUT_RUNS_H
#define FP_SWEEP_INPUT_RUNS_H

#include "sweep/state.h"

/// With --time, it stops after a third of that, if a driver has run by then. If
/// none ever does, it halts the sweep with the cause.
void fpRunInputs(FpSweep *sweep);

/// Tells the report what became of each input. Returns whether all were run.
bool fpReportInputs(FpSweep *sweep);

/// Counts an input in the report that did not get through.
void fpReportLostInput(FpReport *report, const char *label, FpInputEnd end,
                       const char *cause);

#endif
