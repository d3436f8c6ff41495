// fpInspect, remembered on disk for large files, since reading a million
// symbols takes far longer than starting the compiler that has them.
//
// Entries live in $XDG_CACHE_HOME/mlir-fixpoint. One that is stale, damaged or
// cannot be written is passed over in silence, and any may be deleted.
#ifndef FP_WATCH_CACHE_H
#define FP_WATCH_CACHE_H

#include "attach/protocol.h"

json_t *fpInspectCached(const char *path, const struct stat *status);

#endif
