// `run --profile`: counts and times each try of a pattern or fold. Time in the
// patterns and folds that one calls is theirs, not its own.
#ifndef FP_ATTACH_PROFILE_H
#define FP_ATTACH_PROFILE_H

#include "detect/detector.h"
#include "host/calls.h"
#include "protocol/profile_table.h"
#include "support/map.h"

/// What one driver run has done so far. Start with zeros.
typedef struct FpProfiledRun {
  FpMap visits; ///< By op and kind of call.
  const FpProfileEntry *lastRewriter;
} FpProfiledRun;

/// Like fpMatchWith. `detector` tells whether a success changed anything. It
/// and `run` are null outside a driver run.
bool fpProfileMatch(const FpHost *host, const FpMatchCall *call,
                    FpCallback canApply, const FpDetector *detector,
                    FpProfiledRun *run);

/// Like fpFoldMake.
bool fpProfileFold(FpFoldCall *fold, FpProfiledRun *run);

#endif
