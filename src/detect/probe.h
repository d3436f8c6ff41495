// One attempt to prove that a periodic trace is a loop: when to take snapshots,
// and when to believe them.
#ifndef FP_DETECT_PROBE_H
#define FP_DETECT_PROBE_H

#include "detect/proof.h"

typedef enum FpProbeState {
  FpProbeRunning,
  FpProbeProved,
  FpProbeRefuted,
} FpProbeState;

/// Times are counts of events in the trace.
typedef struct FpProbe {
  FpProof proof;
  uint64_t period;  ///< Of the trace.
  uint64_t stride;  ///< Between snapshots; a multiple of the period.
  uint64_t dueAt;   ///< Take a snapshot at the first visit from then on.
  bool taken;       ///< A snapshot waits for the step that follows it.
  uint64_t strides; ///< From the last snapshot to the one that is due.
  uint64_t startedAt, startVisits, firstAt;
  unsigned streak;
  uint64_t allowance;   ///< Entries to spend on looking for a longer cycle.
  uint64_t cost;        ///< Entries spent.
  uint64_t searchUntil; ///< A repeat is known to come by then.
} FpProbe;

/// `probe` must be released or all zeros.
void fpProbeStart(FpProbe *probe, uint64_t period, uint64_t stride,
                  uint64_t allowance, uint64_t now, uint64_t visits);

void fpProbeSnapshot(FpProbe *probe, FpSymbols *symbols, const FpScope *scope);

/// Judges the snapshot that was taken, given the root of the event after it.
FpProbeState fpProbeJudge(FpProbe *probe, const void *root, uint64_t visits);

/// Fills in the kind, the growth and the laps that it takes, once proved.
void fpProbeDescribe(const FpProbe *probe, FpFinding *finding);

void fpProbeRelease(FpProbe *probe);

#endif
