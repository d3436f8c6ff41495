// Reads some of a set's seeds as the generator's examples.
#ifndef FP_SWEEP_READ_SEEDS_H
#define FP_SWEEP_READ_SEEDS_H

#include "generate/corpus.h"
#include "sweep/search.h"

/// Reads about `bytes` of recorded seeds, and as much of generated ones. Each
/// example's `input` is the number of its seed.
void fpReadSeeds(FpSearch *search, size_t bytes, FpCorpus *corpus);

/// Whether the seed fires one of `patterns`.
bool fpSeedFiresAny(const FpSeed *seed, const FpStrings *patterns);

#endif
