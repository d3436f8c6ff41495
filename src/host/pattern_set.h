// Lists the patterns that a host's driver is given.
#ifndef FP_HOST_PATTERN_SET_H
#define FP_HOST_PATTERN_SET_H

#include "host/host.h"

/// The name of the one op that it matches, or null if it has no such root.
const char *fpPatternRoot(const void *pattern);
uint16_t fpPatternBenefit(const void *pattern);

typedef FP_VECTOR(const void *) FpPatterns;

/// The patterns of a FrozenRewritePatternSet. Those for one op keep their
/// order. One for an interface or a trait comes once for each op that has it.
FpPatterns fpListPatterns(const FpHost *host, const void *frozen);

#endif
