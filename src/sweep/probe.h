// First contact: which pattern sets the host takes, and whether it treats
// inputs in a shared file as it treats them alone.
#ifndef FP_SWEEP_PROBE_H
#define FP_SWEEP_PROBE_H

#include "sweep/host.h"

/// Moves the sets that the host refuses to `refused`, with a warning each, and
/// sets the host's layout. Halts the host if no driver runs on any input.
void fpProbe(FpSweepHost *host, FpStrings *refused);

#endif
