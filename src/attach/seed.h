// Prints the IR that a driver is given as a small file that stands alone.
#ifndef FP_ATTACH_SEED_H
#define FP_ATTACH_SEED_H

#include "host/host.h"

/// The function around `op`, or `op` itself: the nearest symbol or module.
MlirOperation fpUnitAround(const FpHost *host, MlirOperation op);

/// A new string: `unit` as in FpSeedRecord, or null if it is too large. Without
/// `mayReadAround`, as when other threads may be at work there, it comes in a
/// bare module.
char *fpPrintSeed(const FpHost *host, MlirOperation unit, bool mayReadAround);

/// A new string: the transform scripts directly in the top-level op around
/// `op`.
char *fpPrintScripts(const FpHost *host, MlirOperation op);

#endif
