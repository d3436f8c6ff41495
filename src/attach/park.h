// Leaves a copy of this process in a driver call, to serve programs later.
#ifndef FP_ATTACH_PARK_H
#define FP_ATTACH_PARK_H

#include "attach/driver_run.h"

/// The copy is no child of ours, holds none of our files, and never returns
/// from the call. `op` is any op of the call's IR. See protocol/serving.h.
void fpPark(const FpDriverCall *call, MlirOperation op, const char *socket);

#endif
