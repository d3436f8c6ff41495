// What a failed command's stderr says about its inputs.
#ifndef FP_SWEEP_BLAME_H
#define FP_SWEEP_BLAME_H

#include "sweep/compose.h"

/// For each input of `file`, which was at `path`, puts in `reasons` a new
/// string with the first error that `log` places in it. Leaves the others null.
void fpBlameInputs(const char *log, const char *path, const FpComposition *file,
                   char **reasons);

/// A new string: the first error in `log`, or else its last line. May be empty.
char *fpFirstError(const char *log);

#endif
