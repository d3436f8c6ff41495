// Under `run --fix`, and for a loop that the baseline accepts: chooses a guard
// for each loop of one driver run, and keeps the findings until that run ends.
#ifndef FP_ATTACH_LOOP_CUTTER_H
#define FP_ATTACH_LOOP_CUTTER_H

#include "attach/pattern_table.h"
#include "detect/detector.h"

typedef struct FpLiveCut {
  FpFinding *loop;
  FpGuards *guards; ///< Just the one.
  /// The index of the first cut of this loop. A lap that holds a pattern which
  /// was cut before counts as that loop come back.
  size_t first;
} FpLiveCut;

/// All zeros is one that has cut nothing.
typedef FP_VECTOR(FpLiveCut) FpLoopCutter;

/// Takes `loop`, which `detector` has just given. Makes `table` decline a step
/// of it, by a guard that this run has not tried, resumes the detector and
/// returns null. If that cannot be done, returns the loop to report.
FpFinding *fpLoopCutterCut(FpLoopCutter *cutter, FpFinding *loop,
                           FpDetector *detector, FpPatternTable *table);

/// Whether it is a loop that was cut, or what a cut has left of one.
bool fpLoopCutterKnows(const FpLoopCutter *cutter, const FpFinding *finding);

/// Hands over the warning for one loop that was cut, or null once there are no
/// more. The table must not be asked about any pattern after that.
FpFinding *fpLoopCutterTake(FpLoopCutter *cutter);

void fpLoopCutterRelease(FpLoopCutter *cutter);

#endif
