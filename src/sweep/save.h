// What a finding leaves on disk: its input, and a lit test.
#ifndef FP_SWEEP_SAVE_H
#define FP_SWEEP_SAVE_H

#include "sweep/attempt.h"

/// Writes the attempt's files into a folder named by the finding's id, and
/// lists them in the finding. Places in FP_SERVED_NAME move to the saved input.
/// A failure is a note there: the finding matters more. Nothing is written if
/// a better example with that id has been.
void fpSaveFinding(const FpSweep *sweep, const FpAttempt *attempt,
                   FpFinding *finding);

/// The same for an example that was not checked, with the likeliest command.
void fpSaveUnchecked(const FpSweep *sweep, const FpExample *example,
                     FpFinding *finding);

#endif
