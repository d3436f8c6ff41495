// Which sets fired at all. Of the others a sweep says nothing.
#ifndef FP_SWEEP_COVERAGE_H
#define FP_SWEEP_COVERAGE_H

#include "sweep/atlas.h"

/// `coverage` is a JSON object, empty at first.
void fpCoverageAdd(json_t *coverage, const json_t *observation);

/// Fills the report's `fired` and `neverFired`. It may run the host, to place
/// patterns of no known set.
void fpCoverageReport(FpSweepHost *host, FpAtlas *atlas, json_t *coverage,
                      FpReport *report);

#endif
