// A candidate in the making: a clone of the IR, from which ops are struck out,
// and which is then mended so that it stays well formed and alive.
#ifndef FP_REDUCE_DRAFT_H
#define FP_REDUCE_DRAFT_H

#include "reduce/function.h"
#include "reduce/outline.h"

/// Result `position` of the function at `index`.
typedef struct FpDroppedResult {
  size_t index, position;
} FpDroppedResult;

/// Until fpDraftFinish, ops may be moved and added but none is destroyed.
typedef struct FpDraft {
  const FpOutline *outline;
  FpOps ops;    ///< The clone of each node. The first is the root.
  FpMap struck; ///< Ops and blocks.
  FP_VECTOR(FpDroppedResult) droppedResults;
} FpDraft;

void fpDraftStart(FpDraft *draft, const FpOutline *outline);

/// Takes the `ptr` of an op or a block.
void fpDraftStrike(FpDraft *draft, const void *handle);
bool fpDraftIsStruck(const FpDraft *draft, const void *handle);

/// Removes what was struck, releases the draft and returns its root, for the
/// caller to destroy.
///
/// A symbol that is still mentioned stays. If `*reshape`, a function that is
/// not mentioned gets the values that went missing as arguments, and returns
/// those that lost a use, which keeps them from being erased as dead. Elsewhere
/// a cast does both jobs. Sets `*reshape` to whether a signature changed.
MlirOperation fpDraftFinish(FpDraft *draft, bool *reshape);

#endif
