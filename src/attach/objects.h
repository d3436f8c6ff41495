// The shared objects of this process: which of them hold MLIR.
#ifndef FP_ATTACH_OBJECTS_H
#define FP_ATTACH_OBJECTS_H

#include <stdbool.h>
#include <stdint.h>

/// Looks at the objects loaded since the last scan. Attaches to the hosts among
/// them, or, if it is too late to `attach`, reports them as unwatched.
void fpObjectsScan(bool attach);

/// An FpSymbolLookup for addresses in this process. It remembers its answers.
char *fpObjectsSymbol(void *unused, uint64_t address);

#endif
