// Copies an op out of its example, with some of the ops around it.
#ifndef FP_GENERATE_CUT_H
#define FP_GENERATE_CUT_H

#include "generate/draft.h"

typedef struct FpCut {
  /// Most ops that feed it from up to so many steps away come too, and
  /// constants from one step further.
  size_t reach;
  size_t users;   ///< The same for one chain of the ops that use it.
  bool isWhole;   ///< All of its function comes, if that is small.
  bool isFlat;    ///< The ops leave their regions and blocks for the function's
                  ///< first.
  MlirValue open; ///< This one's producer stays behind.
} FpCut;

/// Starts a draft in which the op stands inside its real parents. Returns its
/// copy.
MlirOperation fpCutInPlace(FpCorpus *corpus, FpPort from, FpCut cut,
                           FpDraft *draft);

/// Ops without parents. The values that they lack are the block's arguments.
typedef struct FpFragment {
  MlirOperation holder, op;
  MlirBlock block;
} FpFragment;

/// Destroy the holder after use. It is null if the op is too large.
FpFragment fpCutLoose(FpCorpus *corpus, MlirOperation op, FpCut cut);

/// Gives the draft the symbols that `op` names, as they stand around `source`.
void fpBringSymbols(FpDraft *draft, MlirOperation op, MlirOperation source);

#endif
