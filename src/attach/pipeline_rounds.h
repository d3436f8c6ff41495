// Notices a pass that runs the same pipeline on one op again and again, and
// from then on shows the passes inside it to detect/pass_cycle.h.
#ifndef FP_ATTACH_PIPELINE_ROUNDS_H
#define FP_ATTACH_PIPELINE_ROUNDS_H

#include "detect/pass_cycle.h"
#include "host/host.h"

typedef struct FpWatchedPass {
  FpPassCycle *cycle;
  FpIrBeforePass before;
} FpWatchedPass;

/// One run of one pass.
typedef struct FpPipelineWatch {
  FpHost *host;
  const void *analyses; ///< Its AnalysisManager.
  struct FpPipelineWatch *outer;
  FP_VECTOR(FpWatchedPass) watchers; ///< Of pipelines around it.

  // Of the pipeline that it runs, if any.
  MlirOperation op;
  const void *firstPass; ///< A round begins whenever this one runs.
  uint64_t rounds, passesInRound, longestRound;
  bool warns, knownToEnd;
  FpPassCycle *cycle;
} FpPipelineWatch;

/// Call it before fpPassEnter. Returns false if the pass must fail without
/// running, to end a cycle. `rounds` must stay where it is until it is
/// released, which it must be either way.
bool fpPipelineWatchEnter(FpPipelineWatch *rounds, FpHost *host,
                          const void *pass, MlirOperation op,
                          const void *analyses);
/// Call it before fpPassLeave, if the pass returned.
void fpPipelineWatchLeave(FpPipelineWatch *rounds, bool succeeded);
void fpPipelineWatchRelease(FpPipelineWatch *rounds);

#endif
