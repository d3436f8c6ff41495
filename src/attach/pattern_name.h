// The names of a host's patterns.
#ifndef FP_ATTACH_PATTERN_NAME_H
#define FP_ATTACH_PATTERN_NAME_H

#include "host/host.h"
#include "host/pattern.h"

/// Its debug name or PDL symbol, as it is. Empty if it has neither.
MlirStringRef fpPatternGivenName(const void *pattern);

/// A new string: the name for reports and guards, of `pattern` or, if that is
/// null, of the fold of `root`. `index` counts the patterns tried before it.
char *fpStepName(const void *pattern, const char *root, uint64_t index);

/// Notes the symbols of the PDL patterns in `module`, which is about to be
/// lowered. Lowering keeps only their locations.
void fpPatternNotePdl(const FpHost *host, MlirOperation module);

/// Remembers the symbol of a PDL pattern that was just made from `recordMatch`,
/// a pdl_interp.record_match op.
void fpPatternNamePdl(const FpHost *host, void *pattern,
                      MlirOperation recordMatch);

#endif
