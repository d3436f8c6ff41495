// Saves the IR that a pass starts from, for reproducers and reduction.
#ifndef FP_ATTACH_CAPTURE_H
#define FP_ATTACH_CAPTURE_H

#include "host/host.h"

/// `op` is a top-level one, on which no other thread is at work before its pass
/// starts.
void fpCaptureIr(const FpHost *host, const void *pass, MlirOperation op);

#endif
