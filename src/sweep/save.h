// What a finding leaves on disk: a reduced input, and a lit test.
#ifndef FP_SWEEP_SAVE_H
#define FP_SWEEP_SAVE_H

#include "sweep/suspect.h"

/// A smaller input with the suspect's finding; all zeros if none was found.
/// Starts no try after `deadline`, unless that is 0.
FpInput fpReduceInput(const FpSuspect *suspect, double deadline);

/// Writes the files into a folder named by the finding's id, and lists them in
/// the finding. A failure is a note there: the finding matters more.
void fpSaveFinding(const FpSuspect *suspect, const FpInput *input);

#endif
