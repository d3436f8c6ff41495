// Steering: which sets a trial takes, and to which inputs.
//
// A plan depends only on the atlas, the seed and the trial's number.
#ifndef FP_SWEEP_PLAN_H
#define FP_SWEEP_PLAN_H

#include "sweep/atlas.h"

typedef struct FpPlan {
  FpSubset choice;
  FpIndices inputs;
  uint64_t random;
} FpPlan;

/// How many subsets there are, if so few that `trials` can have them all; or 0.
uint64_t fpCountSubsets(const FpSweepHost *host, uint64_t trials);

/// With `exhaustive`, the trial's number spells the subset.
FpPlan fpPlanTrial(const FpSweepHost *host, const FpAtlas *atlas,
                   uint64_t trial, bool exhaustive);

/// Turns the plan that gave `observation` into one that goes past its findings:
/// the same inputs, less a pattern of each. Returns false if there is none.
bool fpPlanPast(FpSweepHost *host, FpAtlas *atlas, const json_t *observation,
                FpPlan *plan);

void fpPlanRelease(FpPlan *plan);

#endif
