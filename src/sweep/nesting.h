// Fits a pass or a script to the nesting of a seed or a program.
//
// It reads generic form as MLIR prints it, with a line for each op.
#ifndef FP_SWEEP_NESTING_H
#define FP_SWEEP_NESTING_H

#include "support/text.h"

/// A new string: a pipeline that runs `pass` on the first op in `text` that is
/// called `passOp`, or on the top-level module if that is null.
char *fpNestPass(const char *text, const char *passOp, const char *pass);

/// A new string: `text`, with `ops` at the end of its top-level module.
char *fpAppendToModule(const char *text, const char *ops);

#endif
