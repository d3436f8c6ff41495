// `run --profile`: counts and times each try of a pattern or fold. Time in the
// patterns and folds that one calls is theirs, not its own.
#ifndef FP_ATTACH_PROFILE_H
#define FP_ATTACH_PROFILE_H

#include "detect/detector.h"
#include "host/calls.h"

/// Like fpMatchWith. `detector` tells whether a success changed anything; it is
/// null outside a driver run.
bool fpProfileMatch(const FpHost *host, const FpMatchCall *call,
                    FpCallback canApply, const FpDetector *detector);

/// Like fpFoldMake.
bool fpProfileFold(FpFoldCall *fold);

#endif
