// Patterns and folds that no greedy driver called: those of dialect conversion,
// of createOrFold, and those inside other patterns.
//
// The IR around them may not be fit to read. They are guarded and timed, and
// OpBuilder::tryFold, which folds until an op stops changing, is checked on
// that op alone.
#ifndef FP_ATTACH_OUTSIDE_H
#define FP_ATTACH_OUTSIDE_H

#include "attach/call.h"

/// One call of tryFold.
typedef struct FpFolding {
  MlirOperation op;
  uint64_t folds;
  uint64_t anchor; ///< A state that the op has been in.
  uint64_t anchoredAt, repeats;
  struct FpFolding *outer;
} FpFolding;

/// `folding` must stay where it is until it is left.
void fpFoldingEnter(FpFolding *folding, MlirOperation op);
void fpFoldingLeave(FpFolding *folding);

bool fpOutsideFold(FpHost *host, FpFold *fold, MlirOperation op, void *results);
bool fpOutsideMatch(FpHost *host, const FpMatchCall *call);

#endif
