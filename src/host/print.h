// Text from a host's own printers. Each function adds to `out`.
#ifndef FP_HOST_PRINT_H
#define FP_HOST_PRINT_H

#include "host/host.h"

void fpHostPrintType(const FpHost *host, MlirType type, FpText *out);
void fpHostPrintAttribute(const FpHost *host, MlirAttribute attribute,
                          FpText *out);

typedef enum FpPrintStyle {
  FpPrintWhole,  ///< With locations, aliases and all constants.
  FpPrintPlain,  ///< Without locations, aliases or large constants.
  FpPrintPlaced, ///< The same, but with locations.
  FpPrintShell,  ///< Plain, with "{...}" for each region.
  FpPrintCustom, ///< Plain, and not in generic form.
} FpPrintStyle;

// These two return false if the host has no such printer.

/// In generic form, unless the style says otherwise.
bool fpHostPrintOp(const FpHost *host, MlirOperation op, FpPrintStyle style,
                   FpText *out);
/// As in a textual pipeline.
bool fpHostPrintPass(const FpHost *host, const void *pass, FpText *out);

#endif
