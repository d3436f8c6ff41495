// Gives each op of the examples each kind of edit, at each of its operands and
// other parts, before any gets the same twice.
#ifndef FP_GENERATE_TURNS_H
#define FP_GENERATE_TURNS_H

#include "generate/edits.h"

typedef struct FpTurn {
  const char *op;
  const FpEditKind *kind;
  intptr_t at;
} FpTurn;

/// The same in every process. It fits the 53 bits that JSON holds.
uint64_t fpTurnKey(FpTurn turn);

/// All zeros is one that has given no turn.
typedef struct FpTurns {
  FP_VECTOR(FpTurn) waiting; ///< The last is next.
  size_t listed;             ///< Of the corpus's names.
  FpMap given;               ///< The keys of all that have had a turn.
} FpTurns;

/// Ops in the set `preferred` go first, and only they get further rounds,
/// unless it is empty. The turn has no op if none is left. `isFirst` says
/// whether it is new.
FpTurn fpNextTurn(FpTurns *turns, FpCorpus *corpus, const FpMap *preferred,
                  bool *isFirst);

void fpTurnsRelease(FpTurns *turns);

#endif
