// The search for a loop in one run: when to look, and how much to spend on it.
#ifndef FP_DETECT_SEARCH_H
#define FP_DETECT_SEARCH_H

#include "detect/probe.h"
#include "detect/witness.h"

typedef enum FpPhase {
  FpPhaseIdle,    ///< Waiting for the next checkpoint.
  FpPhaseScout,   ///< Seeing whether the lap feeds on its own results.
  FpPhaseProbe,   ///< Comparing snapshots.
  FpPhaseWitness, ///< Recording a lap of a proved loop.
} FpPhase;

/// Start with fpSearchStart. Times are counts of events in the trace.
typedef struct FpSearch {
  const FpTrace *trace;
  FpSymbols symbols;
  FpScope scope;
  uint64_t visits, insertions; ///< The detector counts these.

  FpPhase phase;
  uint64_t wakeAt; ///< Visits before then need no fpSearchVisit.
  uint64_t checkpointAt;
  size_t period;

  FpMap recent; ///< While scouting: ops that were made, or were roots.
  uint64_t scoutFrom, scoutUntil;

  uint64_t knownSize; ///< Of the scope, when it was first measured whole.
  uint64_t gaveUpAt;  ///< Ops that the last unfinished measuring walked.
  uint64_t owed;      ///< No probe starts until this much work is done.
  unsigned misfits;   ///< Probes that saw the IR change in size irregularly.
  bool urgent;        ///< A limit was passed: probe now, whatever it costs.

  FpMap states; ///< For `everyStep`: from a fingerprint to when it was seen.
  uint64_t hashedAt;

  FpProbe probe;
  FpWitness *witness;
  FpFinding *proved; ///< Being filled in by the witness.
  FpFinding *capped; ///< A loop that the driver's caps will end.
  FP_VECTOR(FpSample) samples;
} FpSearch;

/// The scope of the run, when `op` is being visited.
FpScope fpRunScope(const FpDetectorOptions *options, MlirOperation op);

void fpSearchStart(FpSearch *search, const FpTrace *trace);
void fpSearchRelease(FpSearch *search);

/// Returns the finding, for the caller to keep, once a loop is proved that no
/// cap will end. `steps` is for the samples.
FpFinding *fpSearchVisit(FpSearch *search, MlirOperation op, uint64_t steps);

/// These two are needed only when the phase is not idle.
void fpSearchEvent(FpSearch *search, MlirOperation root);
void fpSearchInserted(FpSearch *search, MlirOperation op);

/// Makes the next visit a checkpoint at which cost does not count. It has
/// failed once `urgent` is false again.
void fpSearchHurry(FpSearch *search);

#endif
