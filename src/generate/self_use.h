// Programs in which an op uses its own result. That is legal in a graph region,
// and in code that cannot be reached.
#ifndef FP_GENERATE_SELF_USE_H
#define FP_GENERATE_SELF_USE_H

#include "generate/draft.h"

typedef enum FpSelfUse {
  FpSelfUseNone,
  FpSelfUseOrdinary,  ///< In a graph region, where the tests have those ops.
  FpSelfUseContrived, ///< Elsewhere, or in a loop of blocks that may prove
                      ///< dead.
} FpSelfUse;

/// Whether an op may come to use its own result.
FpSelfUse fpFindSelfUse(const FpCorpus *corpus, const FpProgram *program);

/// Leads a result of `op` back to its operand `at`. Only with `isLong` may
/// other ops lie between. The ops stay where they are, or go to a place in
/// which that is always legal. After a failure, the draft is only fit to be
/// discarded.
bool fpAddSelfUse(FpDraft *draft, MlirOperation op, intptr_t at, bool isLong);

/// Cuts each ring, and makes the condition of each branch opaque.
void fpRemoveSelfUse(FpDraft *draft);

#endif
