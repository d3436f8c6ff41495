// Makes new IR in a host's context, with the host's own parser.
//
// The host must have all that fpFindMissingForSweep asks for.
#ifndef FP_HOST_PARSE_H
#define FP_HOST_PARSE_H

#include "host/host.h"

/// Returns the MLIRContext of `op`, made ready to load dialects although a pass
/// is running. That pass must never go on.
void *fpHostTakeContext(const FpHost *host, MlirOperation op);

/// Parses and verifies `text`, which the locations call `name`. Returns a
/// top-level module that is the text or holds it, or null if it is invalid.
MlirOperation fpHostParse(const FpHost *host, void *context, const char *text,
                          const char *name);

void fpHostErase(const FpHost *host, MlirOperation op);

#endif
