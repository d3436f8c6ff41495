// Runs a sweep's programs through the driver call that this process stays in.
#ifndef FP_ATTACH_SERVE_H
#define FP_ATTACH_SERVE_H

#include "attach/driver_run.h"

/// Answers the requests on `link` until it is closed, and ends the process.
/// `op` is any op of the call's IR. See protocol/serving.h.
_Noreturn void fpServePrograms(const FpDriverCall *call, MlirOperation op,
                               int link);

/// Whether this is a server, whose diagnostics no handler may get.
bool fpServeTakesDiagnostic(const void *diagnostic);

#endif
