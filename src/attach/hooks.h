// The functions that a host's own are diverted to.
#ifndef FP_ATTACH_HOOKS_H
#define FP_ATTACH_HOOKS_H

#include "attach/host.h"

/// Where a symbol is defined. `symbol` is null if it is not; see FpSymbol.
typedef struct FpDefinition {
  uintptr_t base;
  const json_t *symbol;
} FpDefinition;

/// Sets the hooks of the host in `path`, and tells `run` how that went. Returns
/// null if it could not.
FpHost *fpHooksAttach(const char *path, uintptr_t base,
                      const FpDefinition definitions[FpSymbolCount]);

/// Whether the host's code, which must be mapped, still has our hooks.
bool fpHooksHold(const FpHost *host);

#endif
