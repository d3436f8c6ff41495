// Tests of the user's command itself: which names it takes, and whether it
// heeds what it is given.
#ifndef FP_SWEEP_COMMAND_CHECK_H
#define FP_SWEEP_COMMAND_CHECK_H

#include "sweep/state.h"

/// Moves the names that the compiler refuses to the report, with a warning
/// each.
void fpDropRefusedNames(FpSweep *sweep);

bool fpCommandTakesEmptyFile(FpSweep *sweep);

/// Whether the command has as many driver runs on `input` without our transform
/// script, so that every subset would pass.
bool fpCommandIgnoresScript(FpSweep *sweep, const FpInput *input);

/// Whether it runs its drivers and succeeds on a file that is not MLIR.
bool fpCommandIgnoresInput(FpSweep *sweep);

/// A new string: fpExcerpt of `log`, without its place. It may be empty.
char *fpFirstError(const char *log);

#endif
