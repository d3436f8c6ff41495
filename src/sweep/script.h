// The transform script that applies the pattern sets of --patterns to an input.
#ifndef FP_SWEEP_SCRIPT_H
#define FP_SWEEP_SCRIPT_H

#include "support/text.h"

#include <stdint.h>

/// The module that holds it.
#define FP_SCRIPT_SYMBOL "fixpoint_script"

/// Adds a file with `text` and a script that applies `sets`: to each function
/// if all are func.func, and otherwise to the whole. Returns how many lines it
/// put before the first of `text`.
uint32_t fpAddWithScript(const char *text, const FpStrings *sets, FpText *out);

#endif
