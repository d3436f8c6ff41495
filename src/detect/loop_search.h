// The search for a loop in one run: when to look, and how much to spend on it.
#ifndef FP_DETECT_LOOP_SEARCH_H
#define FP_DETECT_LOOP_SEARCH_H

#include "detect/lap_recorder.h"
#include "detect/patience.h"
#include "detect/proof_attempt.h"

typedef enum FpPhase {
  FpPhaseIdle,       ///< Waiting for the next checkpoint.
  FpPhaseWatchRoots, ///< Seeing whether the lap feeds on its own results.
  FpPhaseCompare,    ///< Comparing snapshots.
  FpPhaseRecord,     ///< Recording a lap of a suspected loop.
  FpPhaseWait,       ///< Giving that loop time to end by itself.
} FpPhase;

/// Start with fpLoopSearchStart. Times are counts of events in the trace.
typedef struct FpLoopSearch {
  const FpTrace *trace;
  FpFreshSymbols symbols;
  FpScope scope;
  uint64_t visits, insertions; ///< The detector counts these.

  FpPhase phase;
  uint64_t wakeAt; ///< Visits before then need no fpLoopSearchVisit.
  uint64_t checkpointAt;
  size_t period;

  FpMap recent; ///< Ops that were made, or were roots, in the laps watched.
  uint64_t freshRootsFrom, watchRootsUntil;

  uint64_t knownSize; ///< Of the scope, when it was first measured whole.
  uint64_t gaveUpAt;  ///< Ops that the last unfinished measuring walked.
  /// From a lap on which an attempt failed to the work that must be done first.
  FpMap nextAttempts;
  uint64_t lapKey; ///< The present lap's, in that map.
  bool alone;      ///< The scope is without the symbols beside it.
  bool triedAlone;
  bool firstScan; ///< No symbols were known when the attempt started.
  unsigned irregularAttempts; ///< They saw the IR change in size unevenly.
  bool urgent; ///< A limit was passed: look now, whatever it costs.

  FpMap states; ///< For `everyStep`: from a fingerprint to when it was seen.
  uint64_t hashedAt;

  FpProofAttempt *attempt; ///< While snapshots are compared.
  FpLapRecorder *recorder;
  FpFinding *suspect; ///< While it is recorded or waited for.
  /// The ops that its laps had not touched, until a new op takes the address.
  FpMap leftAlone;
  size_t lapsPerPeriod; ///< A period may hold the finding's lap several times.
  FpPatience patience;
  uint64_t callsBeforeWait, waitBeganAt;
  bool suspicionTold, liftsStepLimit;
  /// The lap that fpLoopSearchRecordLap recorded, of which nothing is proved.
  FpFinding *unproved;
  FpFinding *capped; ///< A loop that the driver's caps will end.
  FP_VECTOR(FpIrSize) samples;
} FpLoopSearch;

/// The scope of the run, when `op` is being visited.
FpScope fpRunScope(const FpDetectorOptions *options, MlirOperation op);

void fpLoopSearchStart(FpLoopSearch *search, const FpTrace *trace);
void fpLoopSearchRelease(FpLoopSearch *search);

/// Returns the finding, for the caller to keep, once a loop that no cap will
/// end has outlasted the patience. `steps` is for the samples.
FpFinding *fpLoopSearchVisit(FpLoopSearch *search, MlirOperation op,
                             uint64_t steps);

/// These two are needed only when the phase is not idle.
void fpLoopSearchEvent(FpLoopSearch *search, MlirOperation root);
void fpLoopSearchInserted(FpLoopSearch *search, MlirOperation op);

/// Makes the next visit a checkpoint at which cost does not count. It has
/// failed once `urgent` is false again.
void fpLoopSearchHurry(FpLoopSearch *search);

/// Starts to record the steps that keep repeating, if any do and no loop is
/// suspected. It is done once `urgent` is false again.
void fpLoopSearchRecordLap(FpLoopSearch *search);

/// The same for a run that nears its cap on iterations. `unproved` gets the
/// lap.
void fpLoopSearchRecordAtCap(FpLoopSearch *search, FpScope scope,
                             uint64_t steps);

/// Moves into `finding` the best that is known of those steps.
void fpLoopSearchTakeLap(FpLoopSearch *search, FpFinding *finding);

/// The laps have ended. Takes back the suspicion, if one was told.
void fpLoopSearchDropSuspicion(FpLoopSearch *search);

/// For a limit that comes during the wait: hands over the suspected loop. Null
/// if there is none, or if it is known to end.
FpFinding *fpLoopSearchStopWaiting(FpLoopSearch *search);

#endif
