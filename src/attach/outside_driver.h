// Patterns and folds that no greedy driver called: those of dialect conversion,
// of createOrFold, and those inside other patterns.
//
// They are guarded and timed, and the folds of OpBuilder::tryFold are checked.
#ifndef FP_ATTACH_OUTSIDE_DRIVER_H
#define FP_ATTACH_OUTSIDE_DRIVER_H

#include "detect/in_place_folds.h"
#include "host/calls.h"

/// One call of tryFold.
typedef struct FpFolding {
  FpInPlaceFolds folds;
  struct FpFolding *outer;
} FpFolding;

/// `folding` must stay where it is until it is left.
void fpFoldingEnter(FpFolding *folding, MlirOperation op);
void fpFoldingLeave(FpFolding *folding);

bool fpFoldOutsideDriver(FpFoldCall *fold);
bool fpMatchOutsideDriver(FpHost *host, const FpMatchCall *call);

#endif
