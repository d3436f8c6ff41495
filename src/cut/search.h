// Finds guards with which a run ends, by making it again and again. The program
// and the library differ only in how they make a run: see FpCutRunner.
#ifndef FP_CUT_SEARCH_H
#define FP_CUT_SEARCH_H

#include "cut/choice.h"

enum {
  /// The most loops that one search cuts.
  FpCutLoopLimit = 100,
  /// Real laps have under ten cut points. This keeps a made-up one bearable.
  FpCutDefaultMaxCuts = 32,
};

/// One loop, and the ways to cut it.
typedef struct FpLoopCuts {
  const FpFinding *loop; ///< One of the runs owns it.
  /// Best first; after a failed search, as they were tried.
  FP_VECTOR(FpChoice) ranking;
  size_t chosen;
  FpCutEffect leftOut; ///< From fpCutSearchLeaveOut.
  size_t next;         ///< How far the search has gone through the cut points.
} FpLoopCuts;

/// Set the first fields, and zero the rest.
typedef struct FpCutSearch {
  FpCutRuns runs;
  bool builtins;
  /// Further cut points are tried only until one works. 0 for no limit.
  uint64_t maxCuts;
  /// For a caller that wants guards and no ranking; else null. It gets the user
  /// pointer of `runs`, and says whether to look for better ones than the
  /// first.
  bool (*isWorthRanking)(void *user);

  FpCutEffect first; ///< With none but the user's guards.
  /// After a failure, the last of them is a dead end.
  FP_VECTOR(FpLoopCuts) loops;
  bool tooManyLoops;
  bool patient, fullLimits; ///< As in FpChoiceOptions.
  bool stoppedEarly;        ///< A longer run might have given a better guard.
} FpCutSearch;

/// Makes one run, with patience, and fills `first`.
void fpCutSearchStart(FpCutSearch *search);

/// If `first` has a loop: returns whether the run ends with the chosen guards.
bool fpCutSearchCut(FpCutSearch *search);

/// Brings the figures of the chosen guards up to date, after any has changed.
void fpCutSearchMeasure(FpCutSearch *search);

/// For comparison: tries each loop with its chosen pattern declined
/// everywhere.
void fpCutSearchLeaveOut(FpCutSearch *search);

/// Sets the effect of `choice`, in place of what is chosen for the loop at
/// `index`.
void fpCutSearchTry(FpCutSearch *search, size_t index, FpChoice *choice);

/// The best derived guards at the cut point chosen for a loop.
FpChoice fpCutSearchDerive(FpCutSearch *search, size_t index);

/// A new guard file, with the choices of all loops but the one numbered
/// `except`, if there is such a loop. Null if it would have no guard.
char *fpCutSearchPrint(const FpCutSearch *search, size_t except);

void fpCutSearchRelease(FpCutSearch *search);

static inline FpChoice *fpLoopCutsChosen(const FpLoopCuts *cuts) {
  return &cuts->ranking.items[cuts->chosen];
}

#endif
