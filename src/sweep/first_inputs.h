// The input of each finding is saved by whichever worker meets it first, so
// that a sweep which is killed leaves it behind. A sweep that comes to its end
// has replaced these files, or removes them.
#ifndef FP_SWEEP_FIRST_INPUTS_H
#define FP_SWEEP_FIRST_INPUTS_H

#include "sweep/compiler.h"

/// A new string: the folder for the finding's files. It is named by the id,
/// with a number added if a file of the user's is in the way there.
char *fpFindingFolder(const FpSweepOptions *options, const FpFinding *finding);

/// Does nothing if the finding has an input there already.
void fpSaveFirstInput(const FpCompiler *compiler, const FpFinding *finding,
                      const FpInput *input, const FpSubset *subset);

/// Removes those that no finding of `report` lists.
void fpRemoveFirstInputs(const FpCompiler *compiler, const FpReport *report);

#endif
