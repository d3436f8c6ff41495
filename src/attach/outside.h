// Patterns and folds that no greedy driver called: those of dialect conversion,
// of createOrFold, and those inside other patterns.
//
// They are guarded and timed, and the folds of OpBuilder::tryFold are checked.
#ifndef FP_ATTACH_OUTSIDE_H
#define FP_ATTACH_OUTSIDE_H

#include "attach/call.h"
#include "detect/refold.h"

/// One call of tryFold.
typedef struct FpFolding {
  FpRefold refold;
  struct FpFolding *outer;
} FpFolding;

/// `folding` must stay where it is until it is left.
void fpFoldingEnter(FpFolding *folding, MlirOperation op);
void fpFoldingLeave(FpFolding *folding);

bool fpOutsideFold(FpHost *host, FpFold *fold, MlirOperation op, void *results);
bool fpOutsideMatch(FpHost *host, const FpMatchCall *call);

#endif
