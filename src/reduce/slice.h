// The ops around the lap.
#ifndef FP_REDUCE_SLICE_H
#define FP_REDUCE_SLICE_H

#include "reduce/edits.h"

/// Orders all nodes by how near they are to the lap, along values and calls.
/// Returns how many the lap touches: those come first.
size_t fpSliceRank(const FpOutline *outline, FpIndices *ranking);

/// Lists edits for fpRemoveOps that leave the first `count` of the ranking,
/// what those cannot stand without, and any script.
void fpSliceList(const FpOutline *outline, const FpIndices *ranking,
                 size_t count, FpEdits *edits);

#endif
