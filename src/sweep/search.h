// The search: the whole set on every input, then subsets.
#ifndef FP_SWEEP_SEARCH_H
#define FP_SWEEP_SEARCH_H

#include "sweep/atlas.h"
#include "sweep/ledger.h"

typedef struct FpSearch {
  FpHost *host;
  FpAtlas atlas;
  FpLedger ledger;
  json_t *coverage;
  FpStrings rejected;
  uint64_t usable, trials;
} FpSearch;

FpSearch fpSearchCreate(FpHost *host);
void fpSearchRelease(FpSearch *search);

/// Runs the whole set on every input, and learns which sets hold what.
void fpSearchWhole(FpSearch *search);

/// Starts no trial after `deadline`, unless that is 0. Returns whether all that
/// were planned for this shard were run.
bool fpSearchSubsets(FpSearch *search, double deadline);

#endif
