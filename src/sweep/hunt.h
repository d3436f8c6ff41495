// The search: the whole set on every input, then subsets.
#ifndef FP_SWEEP_HUNT_H
#define FP_SWEEP_HUNT_H

#include "sweep/atlas.h"
#include "sweep/ledger.h"

typedef struct FpHunt {
  FpSweepHost *host;
  FpAtlas atlas;
  FpLedger ledger;
  json_t *coverage;
  FpStrings rejected;
  uint64_t usable, trials;
} FpHunt;

FpHunt fpHuntCreate(FpSweepHost *host);
void fpHuntRelease(FpHunt *hunt);

/// Runs the whole set on every input, and learns which sets hold what.
void fpHuntWhole(FpHunt *hunt);

/// Starts no trial after `deadline`, unless that is 0. Returns whether all that
/// were planned for this shard were run.
bool fpHuntSubsets(FpHunt *hunt, double deadline);

#endif
