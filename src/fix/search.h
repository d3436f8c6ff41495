// Finds guards with which a command ends, by running it again and again.
#ifndef FP_FIX_SEARCH_H
#define FP_FIX_SEARCH_H

#include "fix/choice.h"

/// The most loops that one search cuts.
enum { FpFixLoopLimit = 100 };

/// One loop, and the ways to cut it.
typedef struct FpRound {
  FpFinding *loop;
  FP_VECTOR(FpChoice) ranking; ///< Best first.
  size_t chosen;
} FpRound;

/// Set the first fields, and zero the rest.
typedef struct FpSearch {
  FpRunner runner;
  bool builtins;
  /// Further cut points are tried only until one works. 0 for no limit.
  uint64_t maxCuts;

  FpTrial first; ///< With none but the user's guards.
  /// After a failure, the last of them is a dead end.
  FP_VECTOR(FpRound) rounds;
  bool tooManyLoops;
} FpSearch;

/// Runs the command once, and fills `first`.
void fpSearchStart(FpSearch *search);

/// If `first` has a loop: returns whether the chosen guards end the command.
bool fpSearchCut(FpSearch *search);

void fpSearchRelease(FpSearch *search);

static inline FpChoice *fpRoundChosen(const FpRound *round) {
  return &round->ranking.items[round->chosen];
}

#endif
