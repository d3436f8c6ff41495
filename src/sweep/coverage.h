// Which patterns of each set fired. Of the others a sweep says nothing.
#ifndef FP_SWEEP_COVERAGE_H
#define FP_SWEEP_COVERAGE_H

#include "sweep/state.h"

/// Fills the report's `patternSets`, `fired`, `neverFired`, `focusFired` and
/// `feeds`.
void fpReportCoverage(FpSweep *sweep);

/// Halts the sweep if --focus names something that no set has, with the nearest
/// names.
void fpCheckFocus(FpSweep *sweep);

#endif
