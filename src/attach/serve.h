// Runs a sweep's programs through the driver call that this process stays in.
#ifndef FP_ATTACH_SERVE_H
#define FP_ATTACH_SERVE_H

#include "attach/driver_run.h"

/// Answers the requests on `link` until it is closed, and ends the process.
/// `op` is any op of the call's IR. See protocol/serving.h.
_Noreturn void fpServePrograms(const FpDriverCall *call, MlirOperation op,
                               int link);

/// In such a process, keeps an InFlightDiagnostic from the compiler's handlers.
void fpServeHearDiagnostic(void *diagnostic);

#endif
