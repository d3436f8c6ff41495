// What was found, as plain data. It knows nothing of MLIR or of formats.
//
// Every string and list is owned by the struct that holds it. A string is null
// when it is unknown, and may hold any bytes but 0. All zeros is a valid value.
#ifndef FP_FINDING_FINDING_H
#define FP_FINDING_FINDING_H

#include "finding/kind.h"
#include "finding/limit.h"

#include <stdint.h>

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
  bool usesItself; ///< An op in `before` uses its own result.
} FpLapStep;
typedef FP_VECTOR(FpLapStep) FpLap;

/// A place where the lap can be cut: one pattern, on one kind of op.
typedef struct FpCutPoint {
  char *pattern, *root;
  char *builtin; ///< The name of a built-in guard that fits there.
  /// Guard files derived from the IR at that step, narrowest first.
  FpStrings guards;
} FpCutPoint;
typedef FP_VECTOR(FpCutPoint) FpCutPoints;

/// The size of the IR after a number of steps.
typedef struct FpIrSize {
  uint64_t step, ops, functions;
} FpIrSize;

/// What `run --fix`, or a baseline, did to end a loop.
typedef struct FpAppliedCut {
  char *pattern, *root; ///< What was declined, and on which op.
  char *builtin;        ///< The built-in guard's name, if one was used.
  char *guard;          ///< Otherwise the derived guard, as a file's text.
  uint64_t declined;    ///< How often.
  FpStrings functions;  ///< Where it was declined, each named as a finding's.
  char *failedPass;     ///< It failed later, whichever cut was tried.
  FpPlace rejected;     ///< That of a declined op, at which that gave an error.
  /// Only in older reports: what the laps before the cut added, and how long
  /// they ran.
  FpCounts leftBehind;
  double seconds;
} FpAppliedCut;

typedef struct FpRunningPass {
  char *name;
  char *op;     ///< The name of the op that it runs on: "func.func".
  char *symbol; ///< That op's symbol, without "@".
} FpRunningPass;

/// What the runs of one pass cost, or did to the IR. All but `runs` are sums.
typedef struct FpPassCost {
  char *pass;
  uint64_t runs;
  double seconds;
  double ownSeconds;            ///< Without the passes inside it.
  uint64_t opsBefore, opsAfter; ///< Inside the op that it ran on.
  bool isVague;                 ///< The ops were counted some passes before it.
} FpPassCost;

/// What a pass that ran for long, or died, was doing.
typedef struct FpPassAccount {
  FP_VECTOR(FpRunningPass) nesting; ///< Outermost first.
  double seconds;                   ///< In the pass at fault.
  uint64_t grownMiB;                ///< What the process gained meanwhile.
  uint64_t driverRuns;              ///< Greedy runs that began in it.
  uint64_t ops;         ///< In its op when it began; 0 if not counted.
  uint64_t passesSince; ///< How many passes before that they were counted.
  FpPassCost grownBy;   ///< The earlier pass that added most of them, if any.
  uint64_t stackSamples;
  double sampledSeconds;   ///< The time that they span.
  uint64_t blockedSamples; ///< Those in which the thread was waiting.
  char *blockedIn;         ///< The system call, if that is known.
  char *sharedFrame;       ///< The deepest function that all samples share.
  FpCounts timeIn;         ///< Samples by function below that one, most first.
  FpCounts passShares, patternShares; ///< From `inspect`: samples by name.
} FpPassAccount;

/// What the build of `sweep --base` does with the program that has a finding.
typedef enum FpOnBase {
  FpOnBaseUnknown,
  FpOnBaseEnds,
  FpOnBaseRejects,
  FpOnBaseCrashes,
  FpOnBaseLacksPass,
  FpOnBaseSame, ///< It has such a finding too, or worse.
} FpOnBase;

/// Where a pattern or fold is written, by the compiler's debug information.
typedef struct FpPatternSource {
  char *pattern;
  FpPlace place;
  /// From the agent, for a pattern without a name: where its function is in the
  /// ELF file of `place`. The watcher turns that into a line.
  uint64_t address;
} FpPatternSource;
typedef FP_VECTOR(FpPatternSource) FpPatternSources;

/// How the user asked for the compile to be watched, which shapes the advice.
typedef enum FpCaller {
  FpCallerShell,
  FpCallerPython,
  FpCallerPytest
} FpCaller;

/// The `signature` of a driver run whose time goes there, and to no pattern.
#define FP_REGION_SIMPLIFICATION "region simplification"

typedef struct FpFinding {
  FpKind kind;
  /// The lap's distinct members in lap order. Without a lap: the patterns that
  /// were running, or still firing.
  FpStrings patterns;
  /// Of `over-budget`: the steps that kept repeating, though nothing proved a
  /// loop.
  FpLap lap;
  /// Laps until the IR repeats, or until it has grown by `growth`. Mostly 1.
  uint64_t lapsPerRepeat;
  FpCounts growth;  ///< Ops added, by name.
  bool typesDeepen; ///< They gain rank or nesting with each lap.
  FpCounts made;    ///< Ops that failing patterns made, by name, in one lap.
  FpCutPoints cutPoints;
  /// Of `patterns`, those that the loop needs; the others only tidy up. Loops
  /// with the same core form a group. Empty stands for all of them.
  FpStrings core;
  bool coreGuessed; ///< No run showed it, so a baseline does not go by it.

  /// Of a pass cycle: the passes that changed the IR, in order, and for each
  /// one a diff like a step's.
  FpStrings passes, passDiffs;
  uint64_t rounds; ///< How often they went round on one op.
  bool stopped;    ///< It was stopped as a loop. If not, it is a warning.

  char *pass; ///< The pass at fault, or the one that ran the driver.
  /// The pass itself is at fault, and no driver run or pattern in it.
  bool passAtFault;
  FpPassAccount account;
  /// The symbols around the loop, outermost first, joined by "::".
  char *function;
  char *root;     ///< The op being worked on, when there is no lap.
  char *host;     ///< The file that holds the driver.
  char *compiler; ///< For people: "enzyme-ad 0.0.15".
  char *op;       ///< The one at `place`, with its types.
  FpCaller caller;
  FpPlace startedAt; ///< The line of Python that started the compile.
  FpPlace place;
  FpPlaces touched; ///< Places of the lap's roots and the ops beside them.

  uint64_t steps;
  FpEndedBy endedBy;
  char *limit; ///< The same for people: "its cap of 10 iterations".
  FpDirection direction;
  FpCounts busiest; ///< Steps by pattern, most first.
  FP_VECTOR(FpIrSize) samples;
  FpStrings stack; ///< Innermost frame first.
  /// Tells apart crashes and timeouts that name no pattern, so it is part of
  /// their id: a failed assertion, a function, or else the input. It must hold
  /// nothing that varies between runs, such as an address.
  char *signature;

  FpStrings command; ///< The words of the user's command, for the advice.
  FpStrings options; ///< The guards and limits that it was watched with.
  FpAppliedCut cut;  ///< If it has a pattern, the run was cut and went on.
  /// Of `iteration-limit`: the IR was going round, and the pass then failed.
  bool failsPass;
  bool cutsFailed; ///< `run --fix` tried to cut it, in vain.
  /// `run` had to end the process or fail the pass, as it must under a
  /// baseline.
  bool endsCompile;
  /// libfixpoint met it, and told its caller. It does not count for a status.
  bool caught;
  /// It was read from a report that gave it an id of the first recipe.
  bool keepsFirstId;
  /// `endedBy` was worked out from an older report, and is not written back.
  bool wasUpgraded;

  uint64_t hits;    ///< How many driver runs met it.
  FpStrings inputs; ///< The inputs or commands that met it.
  bool accepted;    ///< A baseline lists it.
  char *check; ///< The id of a check that met it; see FpReport's `checked`.
  /// From `sweep`: it needs a subset of the patterns, and these hide it.
  bool latent;
  bool generated; ///< From `sweep`: only programs that it wrote have met it.
  bool selfUse;   ///< From `sweep`: it needs an op that uses its own result.
  /// From `sweep`: no command has shown it in a fresh process, so it fails
  /// nothing.
  bool unconfirmed;
  bool focused; ///< It holds a pattern of the report's `focus`.
  /// From `sweep`: of duplicates, the one with the lowest rank is kept.
  uint64_t rank;
  FpOnBase base;
  FpStrings changed; ///< Of `patterns`, those that differ from the base's.
  char *program;     ///< With `base`: the IR that shows it, as people write it.
  FpPatternSources sources; ///< Those of `changed` come first.
  FpStrings hiddenBy;
  FpStrings smallestSet; ///< The fewest pattern sets that still loop.
  FpStrings files;       ///< Reproducers and tests that were saved for it.
  FpStrings notes;       ///< Anything else to tell the reader, a sentence each.
} FpFinding;

/// What one pattern or fold cost in one pass.
typedef struct FpProfileRow {
  char *pattern, *pass;
  uint64_t tries, rewrites;
  uint64_t unchanged; ///< Rewrites that reported success and changed nothing.
  double seconds;
  /// At least `requeued` tries were on an op that had been tried before, and
  /// came when the latest rewrite was by `requeuedBy`.
  char *requeuedBy;
  uint64_t requeued;
} FpProfileRow;

/// A command's elapsed seconds, in four parts that add up to `total`.
typedef struct FpTimeSplit {
  double total, patterns, restOfPasses, outsideMlir, childProcesses;
  FpCounts childMilliseconds; ///< By program, most first.
} FpTimeSplit;

/// The pattern `to` rewrote an op that the pattern `from` had made or changed.
typedef struct FpFeed {
  char *from, *to;
} FpFeed;

/// For qsort.
int fpCompareFeeds(const void *left, const void *right);

/// How much a sweep searched.
typedef struct FpSearched {
  uint64_t inputs; ///< That got through the command. Each shard has them all.
  uint64_t onlyStraight; ///< Those of them that only a driver was given.
  uint64_t subsets;      ///< That were tried. Each is counted by one shard.
  double seconds;
} FpSearched;

/// The programs that a sweep wrote. Each is counted by one shard.
typedef struct FpGenerated {
  uint64_t programs, valid;
} FpGenerated;

/// What a sweep has done with one pattern set. The names include folds.
typedef struct FpSetCoverage {
  char *key;             ///< The same in every shard.
  char *pass, *pipeline; ///< Its name, and that with its options.
  uint64_t patterns,
      fired;         ///< The counts of the names, once it is in a report.
  uint64_t programs; ///< Valid ones that it was given.
  FpStrings firedNames, neverFired;
  FpStrings upstream; ///< Those of both that are MLIR's own.
  char *cause;        ///< Why it was not searched, or null.
} FpSetCoverage;

/// All that one command, sweep or merge found.
typedef struct FpReport {
  uint64_t runs; ///< Driver runs watched.
  FP_VECTOR(FpFinding *) findings;
  FpStrings hosts;     ///< Files that were attached to.
  FpStrings unwatched; ///< "file: cause and remedy" for those that were not.
  bool incomplete;     ///< The command failed, or was interrupted.
  FpStrings incompleteBecause; ///< Clauses: "it was interrupted by SIGINT".
  FP_VECTOR(FpProfileRow) profile;
  FP_VECTOR(FpPassCost) passProfile;
  FpTimeSplit timeSplit;
  /// The ids of the checks that ran to their end. A check is one command with
  /// its options, on one input.
  FpStrings checked;

  // The rest is from `sweep`.
  FpSearched searched;
  FpGenerated generated;
  FP_VECTOR(FpSetCoverage) patternSets;
  FpStrings rejected; ///< "input: cause" for each that did not get through.
  FpCounts rejectedByCause; ///< Their number, by a short form of the cause.
  FpStrings failed;         ///< The same for those on which a driver ran first.
  FpCounts failedByCause;
  FpStrings refused; ///< Names of pattern sets that the host refused.
  /// A clause for each search that never started: "no subset was tried, since
  /// the time was up".
  FpStrings notSearched;
  FpStrings fired;      ///< Pattern sets that fired.
  FpStrings neverFired; ///< Those of which it says nothing.
  FpStrings focus;      ///< The patterns of --focus, as the user wrote them.
  FpStrings focusFired; ///< Those of them that fired.
  FP_VECTOR(FpFeed) feeds;

  // These are from `sweep --base`.
  bool hasBase;
  uint64_t compared; ///< Programs that both builds were given.
  /// Patterns and folds: only in the new build, in both but acting differently,
  /// and only in the base.
  FpStrings added, changed, removed;
  /// "ID: patterns" for each finding that the base has too, and that is
  /// therefore not in `findings`.
  FpStrings oldLoops, oldOthers;

  FpStrings shards; ///< "I/N" for each that it holds, until it holds all.
  /// "HASH I/N" for each of those, where HASH stands for the inputs and
  /// options.
  FpStrings shardsOf;
} FpReport;

FpFinding *fpFindingCreate(FpKind kind);
void fpFindingDestroy(FpFinding *finding);

/// Sets `endedBy` and `limit`.
void fpFindingSetLimit(FpFinding *finding, FpLimit limit);
/// Gives `finding` the limit of `other`.
void fpFindingCopyLimit(FpFinding *finding, const FpFinding *other);
/// Fills in what an older release did not record.
void fpFindingUpgrade(FpFinding *finding);

/// Sixteen hex digits that stay the same across runs, inputs and starting
/// points of the lap. Baselines store them; id.c has the recipes.
typedef struct FpId {
  char text[17];
} FpId;
FpId fpFindingId(const FpFinding *finding);
/// The id as a key for a map.
uint64_t fpFindingKey(const FpFinding *finding);
bool fpSameId(const FpFinding *a, const FpFinding *b);
/// The id by the first recipe of its kind. A loop has no other.
FpId fpFindingFirstId(const FpFinding *finding);
/// The id of the loop of its core alone, which all of a group share.
FpId fpFindingGroupId(const FpFinding *finding);
/// The same if a run showed that core, and otherwise its own id.
FpId fpFindingProvenGroupId(const FpFinding *finding);
/// Whether a baseline's `ids` name it, by its id, first id or proven group.
bool fpFindingIsListed(const FpFinding *finding, const FpStrings *ids);

/// How near a finding has come to hanging the user's own compile, least first.
/// The same id may be met with any of these.
typedef enum FpReach {
  FpReachLatent,
  FpReachSelfUse,
  FpReachCapped, ///< Passes went round, but their pipeline's own cap ended
                 ///< that.
  FpReachGenerated,
  FpReachOwnInput,
  FpReachCount
} FpReach;
FpReach fpFindingReach(const FpFinding *finding);

/// For each reach, the ids that a baseline accepts up to there.
typedef struct FpAcceptedIds {
  FpStrings upTo[FpReachCount];
  bool all; ///< It is being updated, and so will accept whatever is met.
} FpAcceptedIds;
bool fpFindingIsAccepted(const FpFinding *finding, const FpAcceptedIds *ids);

/// Adds `count` to the entry for `name`, making it if needed. Linear.
void fpCountsAdd(FpCounts *counts, const char *name, int64_t count);
/// Most first, then by name.
void fpCountsSort(FpCounts *counts);
/// Sorts them, and drops all but the first `most`.
void fpCountsKeepTop(FpCounts *counts, size_t most);
void fpCountsRelease(FpCounts *counts);

/// Shortens the lap to its shortest repeating part, by names. Two objects of
/// one pattern class may take turns, which the detector sees and a reader need
/// not. Then counts growth over as few laps as it divides into.
void fpFindingShortenLap(FpFinding *finding);

/// Whether an op in a step of its lap uses its own result.
bool fpLapUsesOwnResult(const FpFinding *finding);

/// Whether it is a loop in which the IR came back exactly as it was.
bool fpFindingRepeatsExactly(const FpFinding *finding);

/// Where a CI system should show it: at the pattern that a change has made
/// loop, if that is known, and otherwise at its op.
const FpPlace *fpPlaceToAnnotate(const FpFinding *finding);

/// Whether it only says where a signal found the compiler.
bool fpFindingIsInterruption(const FpFinding *finding);

/// With --split-input-file, MLIR up to 21 names a chunk of the file and counts
/// lines in that. This makes such a place one in the real file.
void fpPlaceResolveSplit(FpPlace *place);

/// Counts the hits, inputs and files of `other` into `finding`, and destroys
/// `other`. The more serious of the two is the one whose details stay.
void fpFindingAbsorb(FpFinding *finding, FpFinding *other);
/// Whether `a` would be the example that stays.
bool fpIsBetterExample(const FpFinding *a, const FpFinding *b);

/// Takes `finding`. If the report has one with its id, it is folded into that
/// one and destroyed. Returns the one that the report holds. Linear.
FpFinding *fpReportAdd(FpReport *report, FpFinding *finding);
/// Marks the report as incomplete, for a cause that is worded as a clause.
FP_PRINTF(2, 3)
void fpReportSetIncomplete(FpReport *report, const char *format, ...);
/// Moves everything from `other`, which is left empty. Profile rows of one
/// pattern and pass are added up, and each feed is kept once.
void fpReportMerge(FpReport *report, FpReport *other);
/// Puts findings and lists in an order that does not depend on how they came.
void fpReportSort(FpReport *report);
/// The costliest first.
void fpReportSortProfile(FpReport *report);
/// Whether it holds a pattern, or needs a set, that a user's `names` mean.
bool fpFindingHoldsAny(const FpFinding *finding, const FpStrings *names);
/// Sets `focused` on the findings that hold any of the report's `focus`.
void fpReportMarkFocus(FpReport *report);
void fpReportRelease(FpReport *report);

#endif
