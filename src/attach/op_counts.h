// Counts the ops before and after passes, to tell which one grew the IR, and
// times the passes for `run --profile`.
//
// A count walks all of the pass's op. So without a profile, ops are counted
// only as often as a small share of the elapsed time pays for.
#ifndef FP_ATTACH_OP_COUNTS_H
#define FP_ATTACH_OP_COUNTS_H

#include "attach/pass_frame.h"

/// For a pass that has its record.
void fpOpCountsBegin(FpPass *frame);
/// For a frame that `isCounted`. `isWhole` says that the pass succeeded, so
/// that its op may still be read.
void fpOpCountsEnd(FpPass *frame, bool isWhole);

/// Between pass managers, anything may happen to the IR.
void fpOpCountsForget(void);

#endif
