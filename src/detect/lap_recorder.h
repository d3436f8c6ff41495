// Watches a proved loop go round once more, to tell people what it does.
//
// The first lap or so only shows which ops take part. The lap after it is
// recorded, starting from the event that the run met first.
#ifndef FP_DETECT_LAP_RECORDER_H
#define FP_DETECT_LAP_RECORDER_H

#include "detect/lap_traits.h"
#include "detect/trace.h"
#include "ir/symbols.h"

typedef struct FpLapRecorder FpLapRecorder;

/// The latest `period` events of `trace` are one lap. The recorder fills in the
/// lap, patterns, places, made ops and cuts of `finding`, which it borrows.
FpLapRecorder *fpLapRecorderCreate(const FpTrace *trace, size_t period,
                                   FpFreshSymbols *symbols,
                                   const FpScope *scope, FpFinding *finding);
void fpLapRecorderDestroy(FpLapRecorder *recorder);

/// Returns true when the finding is complete.
bool fpLapRecorderVisit(FpLapRecorder *recorder, MlirOperation op);
void fpLapRecorderInserted(FpLapRecorder *recorder, MlirOperation op);
/// The trace has a new event.
void fpLapRecorderEvent(FpLapRecorder *recorder);
/// Of the steps that it has recorded.
FpLapTraits fpLapRecorderTraits(const FpLapRecorder *recorder);

/// Adds `event` to the finding's lap and patterns, without any IR.
void fpFindingAddStep(FpFinding *finding, const FpTrace *trace, FpEvent *event);

#endif
