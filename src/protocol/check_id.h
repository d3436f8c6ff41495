// Tells one check from another, so that only the check that met a baseline's
// entry can drop it. Baselines store these ids.
#ifndef FP_PROTOCOL_CHECK_ID_H
#define FP_PROTOCOL_CHECK_ID_H

#include "protocol/options.h"

/// A new string: the id of running `command` in the current folder, with the
/// options that were given, on the file `input`, which may be null. It is the
/// same in another checkout.
char *fpCheckId(const FpWatchOptions *options, char *const *command,
                const char *input);

#endif
