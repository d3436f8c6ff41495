// Tells from a file's contents, never its name, what it holds of MLIR.
#ifndef FP_WATCH_HOST_SYMBOLS_H
#define FP_WATCH_HOST_SYMBOLS_H

#include "protocol/messages.h"

/// A new reference: the object that protocol/messages.h describes.
json_t *fpHostSymbolsRead(const char *path);

/// Changes whenever fpHostSymbolsRead would answer differently for the same
/// file.
uint64_t fpHostSymbolsVersion(void);

json_t *fpHostSymbolsCached(const char *path, const struct stat *status);

#endif
