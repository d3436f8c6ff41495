// Tries a loop's cure inside the compiler, on programs that are written from
// the loop's input.
#ifndef FP_SWEEP_PROBE_H
#define FP_SWEEP_PROBE_H

#include "trial/trial.h"

/// All is borrowed.
typedef struct FpProbeRequest {
  char *const *command; ///< With FP_INPUT_MARKER.
  const char *input;
  const FpFinding *loop;
  const char *pattern;
  const char *guards;      ///< A guard file for that pattern.
  const char *otherGuards; ///< For the command's other loops, or null.
} FpProbeRequest;

/// The patterns of a loop in two driver calls, the first without `second` and
/// the second without `first`. The names are the loop's.
typedef struct FpStages {
  const char *first, *second; ///< Null if that does not end.
  uint64_t opsLeft;
} FpStages;

typedef struct FpProbe {
  /// Programs on which the pattern fires and the driver ends, and those of them
  /// on which it no longer fires under the guards.
  uint64_t useful, lost;
  FpStages stages;
} FpProbe;

/// All zeros if the compiler takes no programs.
FpProbe fpProbeCure(FpTrials *trials, const FpProbeRequest *request);

/// Whether the guards take most of the pattern's work away.
static inline bool fpTurnsPatternOff(const FpProbe *probe) {
  return probe->useful && 2 * probe->lost > probe->useful;
}

#endif
