// The passes that this thread is running.
#ifndef FP_ATTACH_RUNNING_PASS_H
#define FP_ATTACH_RUNNING_PASS_H

#include "attach/pass_frame.h"

/// `frame` must stay where it is until it is left.
void fpPassEnter(FpPass *frame, FpHost *host, const void *pass,
                 MlirOperation op);
void fpPassLeave(FpPass *frame);

/// The innermost pass's `heldCap`. Null outside a pass.
FpFinding **fpHeldCap(void);

/// Saves the IR before the top-level pass that this thread works under, if its
/// pass manager's input was kept.
void fpCaptureRunningPass(void);

/// The innermost mlir::Pass, or null.
const void *fpRunningPass(void);

/// The op that the innermost pass runs on, or null.
MlirOperation fpPassOp(void);

/// The innermost pass, as a command line names it. Empty if there is none.
MlirStringRef fpPassName(void);

#endif
