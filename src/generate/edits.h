// The kinds of edit that make one program from another.
#ifndef FP_GENERATE_EDITS_H
#define FP_GENERATE_EDITS_H

#include "generate/draft.h"

/// `at` says which of the op's operands, results or other parts. After a
/// failure, the draft is only fit to be discarded.
typedef bool FpEditFunction(FpDraft *draft, MlirOperation op, intptr_t at);

/// What an edit counts in `at`.
typedef enum FpTarget {
  FpTargetOp, ///< Always 0.
  FpTargetOperand,
  FpTargetResult,
  FpTargetPort, ///< As in FpPorts.
  FpTargetAttribute,
  FpTargetSuccessor,
} FpTarget;

typedef struct FpEditKind {
  const char *name;
  FpEditFunction *make;
  FpTarget target;
  double weight; ///< In a random pick.
} FpEditKind;

extern const FpEditKind fpEditKinds[];
extern const size_t fpEditKindCount;

intptr_t fpCountTargets(FpCorpus *corpus, MlirOperation op, FpTarget target);

/// Picks by weight. Edits of branches are only for a program that has one.
const FpEditKind *fpPickEditKind(FpCorpus *corpus, const FpProgram *program);

/// Makes an edit of that kind anywhere, but most likely at or just before an op
/// called `focus`, which may be null.
bool fpEditAnywhere(FpDraft *draft, const FpEditKind *kind, const char *focus);

// edit_uses.c: ops and what they use.
FpEditFunction fpAddUser, fpAddConversion, fpAddMeeting, fpAddProducer,
    fpAddConstant, fpAddOnEdge, fpReplaceOp, fpRemoveOp, fpRewire, fpMakeOpaque;

// edit_types.c
FpEditFunction fpChangeElements, fpChangeSize, fpReorderAxes, fpDressType,
    fpRetypeOne;

// edit_attributes.c
FpEditFunction fpChangeAttribute, fpVaryConstant, fpVaryConstants;

// edit_control.c: branches and regions.
FpEditFunction fpReroute, fpAddBlockOnEdge, fpMoveOut, fpMoveIn;

#endif
