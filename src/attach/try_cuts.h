// Tries cuts in a copy of the process. A bad guard may crash a pass or make it
// hang, and a whole pipeline may print or write what only the last run should.
#ifndef FP_ATTACH_TRY_CUTS_H
#define FP_ATTACH_TRY_CUTS_H

#include "attach/attempt.h"
#include "cut/runs.h"

/// Does the job on the attempt's root, and returns whether it succeeded.
typedef bool FpJobBody(void *job);

/// Set all but the last field. The root must be as it was before the job.
typedef struct FpCutTrials {
  FpAttempt *attempt;
  FpJobBody *body;
  void *job;
  /// Then trials count all that fires, and have little time and memory.
  bool isSmall;
  bool mustVerify;

  uint64_t passes; ///< That the latest trial ran.
} FpCutTrials;

/// Fills a zeroed `run`, whose `error` names the pass that failed, if one did.
/// Functions in which it meets a loop are added to the attempt. Returns false
/// if no copy could be made.
bool fpTryCuts(FpCutTrials *trials, const FpCutRequest *request, FpCutRun *run);

#endif
