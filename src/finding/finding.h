// What was found, as plain data. It knows nothing of MLIR or of formats.
//
// Every string and list is owned by the struct that holds it. A string is null
// when it is unknown, and may hold any bytes but 0. All zeros is a valid value.
#ifndef FP_FINDING_FINDING_H
#define FP_FINDING_FINDING_H

#include "support/text.h"

#include <stdint.h>

typedef enum FpKind {
  FpKindCycle,
  FpKindGrowth,
  FpKindNoProgress,
  FpKindStuck,
  FpKindOverBudget,
  FpKindIterationLimit,
  FpKindCrash,   ///< The host died inside a pattern or fold, or under `sweep`.
  FpKindTimeout, ///< Only from `sweep`: the whole command took too long.
  FpKindCount
} FpKind;

/// How a step ended.
typedef enum FpOutcome {
  FpOutcomeRewrote,
  FpOutcomeFailedDirty, ///< It changed the IR, then reported failure.
  FpOutcomeNoChange,    ///< It reported success and changed nothing.
} FpOutcome;

/// Where the IR was heading when the driver gave up at its cap.
typedef enum FpDirection {
  FpDirectionUnknown,
  FpDirectionForward,
  FpDirectionRound,
} FpDirection;

typedef struct FpPlace {
  char *file; ///< As the IR's location has it; "-" for text from no file.
  uint32_t line, column;
} FpPlace;
typedef FP_VECTOR(FpPlace) FpPlaces;

typedef struct FpCount {
  char *name;
  int64_t count;
} FpCount;
typedef FP_VECTOR(FpCount) FpCounts;

typedef struct FpLapStep {
  char *pattern; ///< Or "fold:" and the op's name.
  char *root;    ///< The name of the op that it was applied to.
  FpOutcome outcome;
  /// Expressions like `convert(concatenate(reshape(a), reshape(b)))`. Only the
  /// first steps of a long lap have them.
  char *before, *after;
  /// Lines that start with "-" or "+", each one op. Only some steps have it.
  char *diff;
} FpLapStep;

/// A place where the lap can be cut: one pattern, on one kind of op.
typedef struct FpCut {
  char *pattern, *root;
  char *builtin; ///< The name of a built-in guard that fits there.
  /// Guard files derived from the IR at that step, narrowest first.
  FpStrings guards;
} FpCut;
typedef FP_VECTOR(FpCut) FpCuts;

/// The size of the IR after a number of steps.
typedef struct FpSample {
  uint64_t step, ops, functions;
} FpSample;

typedef struct FpFinding {
  FpKind kind;
  /// The lap's distinct members in lap order. Without a lap: the patterns that
  /// were running, or still firing.
  FpStrings patterns;
  FP_VECTOR(FpLapStep) lap;
  /// Laps until the IR repeats, or until it has grown by `growth`. Mostly 1.
  uint64_t lapsPerRepeat;
  FpCounts growth; ///< Ops added, by name.
  FpCounts made;   ///< Ops that failing patterns made, by name, in one lap.
  FpCuts cuts;

  char *pass;
  /// The symbols around the loop, outermost first, joined by "::".
  char *function;
  char *root; ///< The op being worked on, when there is no lap.
  char *host; ///< The file that holds the driver.
  FpPlace place;
  FpPlaces touched; ///< Places of the lap's roots and the ops beside them.

  uint64_t steps;
  /// Which limit or signal ended it, as a phrase: "its cap of 10 iterations".
  char *limit;
  FpDirection direction;
  FpCounts busiest; ///< Steps by pattern, most first.
  FP_VECTOR(FpSample) samples;
  FpStrings stack; ///< Innermost frame first.

  uint64_t hits;    ///< How many driver runs met it.
  FpStrings inputs; ///< The inputs or commands that met it.
  bool accepted;    ///< A baseline lists it.
  /// From `sweep`: it needs a subset of the patterns, and these hide it.
  bool latent;
  /// From `sweep`: of duplicates, the one with the lowest rank is kept.
  uint64_t rank;
  FpStrings hiddenBy;
  FpStrings smallestSet; ///< The fewest pattern sets that still loop.
  FpStrings files;       ///< Reproducers and tests that were saved for it.
  FpStrings notes;       ///< Anything else to tell the reader, a sentence each.
} FpFinding;

/// All that one command, sweep or merge found.
typedef struct FpReport {
  uint64_t runs; ///< Driver runs watched.
  FP_VECTOR(FpFinding *) findings;
  FpStrings hosts;      ///< Files that were attached to.
  FpStrings unwatched;  ///< "file: cause and remedy" for those that were not.
  FpStrings rejected;   ///< From `sweep`: inputs that the host did not take.
  FpStrings fired;      ///< From `sweep`: pattern sets that fired.
  FpStrings neverFired; ///< From `sweep`: those of which it says nothing.
  bool incomplete;      ///< The command failed, or was interrupted.
  FpStrings shards;     ///< "I/N" for each that it holds, until it holds all.
} FpReport;

/// "cycle", "no-progress" and so on.
const char *fpKindName(FpKind kind);
/// A confirmed loop: cycle, growth or no-progress.
bool fpKindIsLoop(FpKind kind);
/// Stopped without proof: stuck or over-budget.
bool fpKindIsLimit(FpKind kind);

enum { FpExitLoop = 70, FpExitLimit = 71 };
/// The exit status that the kind calls for; 0 for a warning.
int fpKindStatus(FpKind kind);

FpFinding *fpFindingCreate(FpKind kind);
void fpFindingDestroy(FpFinding *finding);

/// Sixteen hex digits that stay the same across runs, inputs and starting
/// points of the lap. Baselines store them, so the recipe must never change.
typedef struct FpId {
  char text[17];
} FpId;
FpId fpFindingId(const FpFinding *finding);

/// Adds `count` to the entry for `name`, making it if needed. Linear.
void fpCountsAdd(FpCounts *counts, const char *name, int64_t count);
/// Most first, then by name.
void fpCountsSort(FpCounts *counts);
void fpCountsRelease(FpCounts *counts);
void fpCutsRelease(FpCuts *cuts);

/// Takes `finding`. If the report has one with its id, it is folded into that
/// one and destroyed. Returns the one that the report holds. Linear.
FpFinding *fpReportAdd(FpReport *report, FpFinding *finding);
/// Moves everything from `other`, which is left empty.
void fpReportMerge(FpReport *report, FpReport *other);
/// Puts findings and lists in an order that does not depend on how they came.
void fpReportSort(FpReport *report);
void fpReportRelease(FpReport *report);

#endif
