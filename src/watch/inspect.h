// Tells from a file's contents, never its name, what it holds of MLIR.
#ifndef FP_WATCH_INSPECT_H
#define FP_WATCH_INSPECT_H

#include "attach/protocol.h"

/// A new reference: the object that FpSymbol describes, or JSON null if the
/// file holds nothing that the agent needs.
json_t *fpInspect(const char *path);

/// Changes whenever fpInspect would answer differently for the same file.
uint64_t fpInspectionVersion(void);

#endif
