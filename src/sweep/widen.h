// Joins the sets that differ only by the dialects that were loaded.
//
// The canonicalizer has the patterns of the loaded dialects, so each test gives
// it another set. A program that mixes the ops of several tests needs them all.
#ifndef FP_SWEEP_WIDEN_H
#define FP_SWEEP_WIDEN_H

#include "sweep/state.h"

/// For each family, starts its smallest set again with the dialects of the
/// others and of the inputs that have not run. The set that results takes the
/// place of all that it includes.
void fpWidenSets(FpSweep *sweep);

/// Adds the names that look like ops in `text`, or their `dialects`, unless
/// `listed` has them.
void fpListOps(const char *text, bool dialects, FpMap *listed,
               FpStrings *names);

#endif
