// One finding on one input, by itself: does it happen, and which sets matter.
#ifndef FP_SWEEP_SUSPECT_H
#define FP_SWEEP_SUSPECT_H

#include "sweep/atlas.h"

typedef struct FpSuspect {
  FpSweepHost *host;
  FpAtlas *atlas;
  size_t input;
  FpSubset choice;
  FpFinding *finding; ///< Owned.
  /// Its id must not change, even if fewer sets show a simpler lap.
  bool exact;
} FpSuspect;

/// Runs `input` alone. Returns the hit in `run` that shows the suspect's
/// finding again, perhaps with a simpler lap; or null. Release `run` either
/// way.
FpHit *fpSuspectRun(const FpSuspect *suspect, const FpInput *input,
                    const FpSubset *choice, bool capture, FpSweepRun *run);
/// The same, for the answer only.
bool fpSuspectRecurs(const FpSuspect *suspect, const FpInput *input,
                     const FpSubset *choice);

/// Whether the whole set has the very same finding on `input`.
bool fpWholeSetHas(const FpSuspect *suspect, const FpInput *input);

/// Runs it alone, under the user's own limits. If it happens, takes the finding
/// from that run, cuts `choice` down to the fewest sets and returns true. It
/// may move to another input, on which fewer sets do.
bool fpSuspectConfirm(FpSuspect *suspect);

/// For a latent finding with its fewest sets: fills in `hiddenBy`.
void fpSuspectFindHiders(FpSuspect *suspect);

/// Whether it is too slow to meet again and again.
bool fpIsSlow(const FpFinding *finding);

#endif
