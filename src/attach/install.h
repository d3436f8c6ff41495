// Sets the hooks in one host.
#ifndef FP_ATTACH_INSTALL_H
#define FP_ATTACH_INSTALL_H

#include "host/host.h"

/// Where a symbol is defined. `symbol` is null if it is not; see
/// protocol/messages.h.
typedef struct FpDefinition {
  uintptr_t base;
  const json_t *symbol;
} FpDefinition;

/// Sets all of them, or refuses the host and returns false. `running` says that
/// other threads may be in its code.
bool fpInstallHooks(FpHost *host, const FpDefinition definitions[FpSymbolCount],
                    bool running);

#endif
