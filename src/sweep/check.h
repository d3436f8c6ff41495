// Checks one entry of the store: makes its example small inside the compiler,
// shows it from outside in a fresh process, and saves the command that did.
//
// A pattern may hold an analysis of the IR that its pass began with, so nothing
// that only a server has seen counts.
#ifndef FP_SWEEP_CHECK_H
#define FP_SWEEP_CHECK_H

#include "sweep/state.h"

/// Sets the `verdict` and `confirmed` of `news`.
void fpCheckEntry(FpSweep *sweep, const FpEntry *entry, FpJobNews *news);

#endif
