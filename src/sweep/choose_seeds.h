// Which of a set's seeds one job reads, when it has no time for all.
#ifndef FP_SWEEP_CHOOSE_SEEDS_H
#define FP_SWEEP_CHOOSE_SEEDS_H

#include "sweep/search.h"

/// A new list of about `bytes` of recorded seeds, and as much of generated
/// ones: those of the focus, then a small one for each pattern, then any.
FpIndices fpChooseSeeds(FpSearch *search, size_t bytes);

bool fpSeedFiresAny(const FpSeed *seed, const FpStrings *patterns);

#endif
