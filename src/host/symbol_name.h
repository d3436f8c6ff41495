// An op's symbol, quickly enough to ask before every pass.
#ifndef FP_HOST_SYMBOL_NAME_H
#define FP_HOST_SYMBOL_NAME_H

#include "host/host.h"

/// Empty if it has none. The host must be sound.
MlirStringRef fpQuickSymbolName(const FpHost *host, MlirOperation op);

#endif
