// Diverts the entries of functions.
#ifndef FP_HOST_PATCH_H
#define FP_HOST_PATCH_H

#include "host/processor.h"

/// Applies all or none. If other threads may be `running` the functions, they
/// are paused meanwhile. Returns null, or a cause.
const char *fpPatchAll(const FpPatch *patches, size_t count, bool running);

/// Whether the function at `entry` starts with a jump, as a patched one does.
bool fpIsPatched(const uint8_t *entry);

#endif
