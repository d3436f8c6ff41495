// Finds out which sets hold which patterns. The user names sets, the host names
// C++ classes, and nothing says how the two are related.
#ifndef FP_SWEEP_OWNERS_H
#define FP_SWEEP_OWNERS_H

#include "sweep/atlas.h"

/// Fills in `owners` and `ambient` for the patterns that are tried on the ops
/// of the inputs as they are written.
void fpFindOwners(FpSweepHost *host, FpAtlas *atlas);

/// When patterns are declined by name: makes a set of each that is not in one.
void fpAdoptPatterns(FpSweepHost *host, FpAtlas *atlas);

#endif
