// The functions that a host's own are diverted to.
#ifndef FP_ATTACH_HOOKS_H
#define FP_ATTACH_HOOKS_H

#include "host/host.h"

/// By FpSymbol. Each takes its FpHost as the context of an FpPatch.
extern FpCode *const fpHooks[FpHookCount];

#endif
