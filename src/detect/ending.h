// The last iterations before a driver's cap, which show whether the IR was
// still moving forward or going round.
#ifndef FP_DETECT_ENDING_H
#define FP_DETECT_ENDING_H

#include "detect/proof.h"
#include "detect/trace.h"

/// All zeros is one that has seen nothing.
typedef struct FpEnding {
  FpProof proof;
  FpSymbols symbols;
  bool trimmed; ///< Once it has, siblings must not come back as fresh.
  FP_VECTOR(FpFingerprint) seen;
  bool repeated, unchanged;
  unsigned grown; ///< Comparisons in a row.
} FpEnding;

/// Whether the start of this iteration is near enough to the cap to look.
bool fpEndingIsNear(uint64_t iteration, int64_t cap);

/// Call between iterations, and after the last.
void fpEndingLook(FpEnding *ending, const FpDoors *doors, FpScope scope);

/// Fills in the direction, and the patterns of the events after `since`.
void fpEndingDescribe(const FpEnding *ending, const FpTrace *trace,
                      uint64_t since, FpFinding *finding);

void fpEndingRelease(FpEnding *ending);

#endif
