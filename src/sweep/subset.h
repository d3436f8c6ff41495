// A subset of the pattern sets, which are numbered from 0.
#ifndef FP_SWEEP_SUBSET_H
#define FP_SWEEP_SUBSET_H

#include "support/text.h"

/// All zeros is the whole set.
typedef struct FpSubset {
  FpText marks; ///< "1" or "0" for each set. Those past the end are in.
} FpSubset;

FpSubset fpSubsetFromMarks(const char *marks);
/// Leaves out each of the first `count` sets.
FpSubset fpSubsetOfNone(size_t count);
FpSubset fpSubsetOfNames(const FpStrings *sets, const FpStrings *chosen);
void fpSubsetRelease(FpSubset *choice);

bool fpSubsetHas(const FpSubset *choice, size_t set);
void fpSubsetSet(FpSubset *choice, size_t set, bool in);

/// Adds the names of the sets that are in, or of those that are not.
void fpSubsetNames(const FpSubset *choice, const FpStrings *sets, bool in,
                   FpStrings *names);

#endif
