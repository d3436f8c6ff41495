// The lap of a finding, as people should see it.
#ifndef FP_FINDING_LAP_H
#define FP_FINDING_LAP_H

#include "finding/finding.h"

/// Cuts the lap to its shortest repeating part, by names. Two objects of one
/// pattern class may take turns, which the detector sees and a reader need not.
/// Then counts growth over as few laps as it divides into.
void fpFindingShortenLap(FpFinding *finding);

void fpLapStepRelease(FpLapStep *step);

#endif
