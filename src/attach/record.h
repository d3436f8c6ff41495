// Tells a sweep of the pattern sets that this process uses, and of their IR.
#ifndef FP_ATTACH_RECORD_H
#define FP_ATTACH_RECORD_H

#include "attach/driver_run.h"

/// Call it before the driver. Returns the key of the call's set, which lives as
/// long as the process.
const char *fpRecordCall(const FpDriverCall *call,
                         const FpDriverSettings *settings);

#endif
