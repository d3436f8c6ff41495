// What the parts of a sweep share, and what each job gives back.
#ifndef FP_SWEEP_STATE_H
#define FP_SWEEP_STATE_H

#include "support/indices.h"
#include "sweep/inputs.h"
#include "sweep/schedule.h"
#include "sweep/sets.h"
#include "sweep/sweep.h"
#include "trial/trial.h"

/// How the names of a subset reach the user's command.
typedef enum FpDelivery {
  FpDeliverByArgument, ///< For {patterns}.
  FpDeliverByScript,   ///< In a transform script after the input.
  FpDeliverByDecline,  ///< There is no list. The agent declines the others.
} FpDelivery;

/// The names of --patterns, and the patterns that each brings.
typedef struct FpNameList {
  FpStrings names;
  FP_VECTOR(FpIndices) holders; ///< For a pattern: the names that bring it.
  FpMap byPattern;              ///< From a pass and a pattern to those, plus 1.
} FpNameList;

typedef struct FpSweep {
  const FpSweepOptions *options;
  FpDelivery delivery;
  FpTrials trials;
  char *replayScript; ///< Where fpReplayScript is.
  double start;       ///< Of the time that --time counts, by fpNow.
  /// By fpNow, or 0. Work is broken off then, and counts as not done.
  double deadline;

  int suiteStatus; ///< If the suite exited.
  FpInputs inputs; ///< Smallest first. A suite has none.
  FpCorpusFiles corpus;
  FpNameList list;
  FpSets sets;
  FpStore store;
  FpReport report;

  /// With --base: that build, as a sweep which is only recorded. Jobs reach it
  /// through fpBaseOf.
  struct FpSweep *base;
  bool savesNothing; ///< It is only recorded, and warns of nothing either.
  /// Shared with the jobs. It is set once a new loop has made the rest of the
  /// search needless. It may be null.
  _Atomic bool *isSettled;
} FpSweep;

typedef struct FpInputResult {
  uint64_t input;
  FpInputEnd end;
  char *cause;
} FpInputResult;

/// What one job has learnt.
typedef struct FpJobNews {
  FpSets sets, baseSets;
  FpStore store;
  FP_VECTOR(FpInputResult) inputs;
  FP_VECTOR(uint64_t) corpusTaken; ///< The files that the compiler parsed.
  uint64_t runs, programs, subsets, compared;
  FpSupply supply;
  FpVerdict verdict; ///< Of a check.
  FpFinding *confirmed;
} FpJobNews;

extern const FpSchema fpJobNewsSchema;

/// Whether nothing more is run: after an error, a signal or the deadline, or
/// once it is settled.
bool fpSweepHalted(const FpSweep *sweep);
bool fpSweepIsSettled(const FpSweep *sweep);
/// A clause that says why work is left.
const char *fpWhyUnfinished(const FpSweep *sweep);

/// Takes in all but the sets. Returns how many findings were new.
size_t fpSweepTake(FpSweep *sweep, FpJobNews *news);

/// Takes `example` for a job's `store`, and saves its input if it is the first.
/// A hit that another shard counts too is not `ours`.
void fpSweepAddExample(const FpSweep *sweep, FpStore *store, FpExample example,
                       bool ours);

/// Makes it the finding that it would be had a baseline not cut it.
void fpForgetCut(FpFinding *finding);

/// A new string: the id of this sweep's check of the file that holds an input.
char *fpSweepCheckId(const FpSweep *sweep, const FpInput *input);

#endif
