// What the search has met: each finding once, with its best examples.
#ifndef FP_SWEEP_LEDGER_H
#define FP_SWEEP_LEDGER_H

#include "support/map.h"
#include "sweep/batch.h"

/// Where in the search a hit was made. An earlier stage gives a better example.
typedef enum FpStage {
  FpStageWhole,
  FpStagePastWhole, ///< The whole set, less what ends the input's other loops.
  FpStageTrial,
} FpStage;

/// Above every example's rank.
#define FP_RANK_UNCONFIRMED (UINT64_C(1) << 52)

typedef struct FpExample {
  FpFinding *finding;
  FpSubset choice;
  size_t input;
  FpStage stage;
  uint64_t rank; ///< As in FpFinding. It is the same in every shard.
} FpExample;

typedef struct FpLedgerEntry {
  FP_VECTOR(FpExample) examples; ///< Best first, each on another input.
  uint64_t hits;
  FpStrings inputs;
} FpLedgerEntry;

/// All zeros is an empty one.
typedef struct FpLedger {
  FP_VECTOR(FpLedgerEntry) entries;
  FpMap byId, met;
  uint64_t runs;
} FpLedger;

/// `sequence` orders the observations of a stage. One that is not `ours` was
/// made by every shard and is counted by another, so it only lends examples.
void fpLedgerAdd(FpLedger *ledger, FpSweepHost *host, const json_t *observation,
                 FpStage stage, uint64_t sequence, bool ours);
void fpLedgerRelease(FpLedger *ledger);

#endif
