// A subset of the pattern sets, which are numbered from 0.
#ifndef FP_SWEEP_CHOICE_H
#define FP_SWEEP_CHOICE_H

#include "support/text.h"

/// All zeros is the whole set.
typedef struct FpChoice {
  FpText marks; ///< "1" or "0" for each set. Those past the end are in.
} FpChoice;

FpChoice fpChoiceFromMarks(const char *marks);
/// Leaves out each of the first `count` sets.
FpChoice fpChoiceOfNone(size_t count);
FpChoice fpChoiceOfNames(const FpStrings *sets, const FpStrings *chosen);
void fpChoiceRelease(FpChoice *choice);

bool fpChoiceHas(const FpChoice *choice, size_t set);
void fpChoiceSet(FpChoice *choice, size_t set, bool in);

/// Adds the names of the sets that are in, or of those that are not.
void fpChoiceNames(const FpChoice *choice, const FpStrings *sets, bool in,
                   FpStrings *names);

#endif
