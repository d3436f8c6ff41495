// What a FixpointResult points to.
#ifndef FP_DRIVER_RESULT_H
#define FP_DRIVER_RESULT_H

#include "driver/run.h"

typedef struct FpGuardReport {
  char *name, *pattern;
  FixpointGuardState state;
} FpGuardReport;

typedef struct FpResult {
  FixpointKind kind;
  bool converged, changed, fixTried;
  uint64_t steps;
  MlirLocation location; ///< The root's, or null.
  FpFinding *finding;    ///< Null for the kinds that the detector lacks.
  char *error;           ///< The headline of those kinds.
  FpStrings fired;       ///< For FixpointKindUnstable.
  FpStrings notes;       ///< What the library did about it, a sentence each.
  FpStrings fixes;
  FP_VECTOR(FpGuardReport) guards;
} FpResult;

/// Takes over the verdict of a run, and its finding.
void fpResultTakeRun(FpResult *result, FpRunEnd *end);

/// Records what became of the caller's `rules`, with which `uses` starts.
void fpResultSetGuards(FpResult *result, const FpRules *rules,
                       const FpRuleUses *uses);

/// Runs the job under the caller's `rules`, and fills `result`. After a loop
/// the IR is a fixed point; or the input again, if no guard helps; or as the
/// run left it, if the patterns changed IR outside the root.
void fpRunAndFix(const FpRewriteRequest *job, const FpRules *rules,
                 FpResult *result);

#endif
