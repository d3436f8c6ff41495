// From hits to findings: each is confirmed alone, cut down to its fewest sets,
// merged with its duplicates, explained, reduced and saved.
#ifndef FP_SWEEP_EXAMINE_H
#define FP_SWEEP_EXAMINE_H

#include "sweep/hunt.h"

/// Adds the findings to `report`. Reduces no input after `deadline`, unless
/// that is 0. If the host is halted, what is not yet examined is added as it
/// was met.
void fpExamine(FpHunt *hunt, double deadline, FpReport *report);

#endif
