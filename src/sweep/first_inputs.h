// The input of each finding is saved by whichever worker meets it first, so
// that a sweep which is killed leaves it behind. A sweep that comes to its end
// has replaced these files, or removes them.
#ifndef FP_SWEEP_FIRST_INPUTS_H
#define FP_SWEEP_FIRST_INPUTS_H

#include "sweep/state.h"

/// A new string: the folder for the finding's files. It is named by the id,
/// with a number added if a file of the user's is in the way there.
char *fpFindingFolder(const FpSweepOptions *options, const FpFinding *finding);

/// Does nothing if the finding has an input there already.
void fpSaveFirstInput(const FpSweep *sweep, const FpFinding *finding,
                      const char *text);

/// Saves the input for good, and lists it in the finding.
void fpSaveInputAlone(const FpSweep *sweep, FpFinding *finding,
                      const char *text);

/// Removes those that no finding of `report` lists.
void fpRemoveFirstInputs(const FpSweep *sweep, const FpReport *report);

#endif
