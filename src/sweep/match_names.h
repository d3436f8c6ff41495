// Finds out which patterns each name of --patterns brings. The user names sets,
// the compiler names C++ classes, and nothing says how the two are related.
#ifndef FP_SWEEP_MATCH_NAMES_H
#define FP_SWEEP_MATCH_NAMES_H

#include "sweep/state.h"

/// Fills in the sweep's `list`, by running the command that reached `set` with
/// some of the names. Returns false if it was cut short.
bool fpMatchNames(FpSweep *sweep, const FpSweptSet *set);

#endif
