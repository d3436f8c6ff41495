// Text from a host's own printers. Each function adds to `out`.
#ifndef FP_HOST_PRINT_H
#define FP_HOST_PRINT_H

#include "host/host.h"

void fpHostPrintType(const FpHost *host, MlirType type, FpText *out);
void fpHostPrintAttribute(const FpHost *host, MlirAttribute attribute,
                          FpText *out);

// These two return false if the host has no such printer.

/// In generic form, with locations.
bool fpHostPrintOp(const FpHost *host, MlirOperation op, FpText *out);
/// As in a textual pipeline.
bool fpHostPrintPass(const FpHost *host, const void *pass, FpText *out);

#endif
