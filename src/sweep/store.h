// The findings of a sweep: each once, with its best examples and its verdict.
#ifndef FP_SWEEP_STORE_H
#define FP_SWEEP_STORE_H

#include "finding/finding.h"
#include "protocol/recording.h"

/// How a finding was met. An earlier stage is nearer to the user's own compile.
typedef enum FpStage {
  FpStageOwn,       ///< With the whole set, on the user's IR.
  FpStageGenerated, ///< The same on a program that we wrote.
  FpStageSelfUse,   ///< The same, and an op in it uses its own result.
  FpStageSubset,
} FpStage;

typedef struct FpExample {
  FpFinding *finding;
  FpStage stage;
  bool wasRun;         ///< The user's command has shown it, with patience.
  uint64_t input;      ///< As in FpSeed.
  FpStrings arguments; ///< Of the process in a suite that met it.
  FpOnBase onBase;     ///< As far as that is known before its check.

  // What a server needs to show it. These may be null if it was run.
  char *set, *text;
  FpPlacement placement;
  bool isGenerated;
  bool isInGraph;    ///< Its ops may use their own results, as the tests' may.
  FpStrings leftOut; ///< See names.h.

  const char *path; ///< Of a file of the user's that is no input. Not sent.
} FpExample;

typedef enum FpVerdict {
  FpVerdictNone,
  FpVerdictEnds,          ///< Given time, it ends.
  FpVerdictNotReproduced, ///< No command showed it.
  FpVerdictOld,           ///< The base has it too.
  FpVerdictConfirmed,
} FpVerdict;

/// If the best example shows nothing in a fresh process, another may.
enum { FpMostExamples = 3 };

typedef struct FpEntry {
  FP_VECTOR(FpExample) examples; ///< Best first.
  uint64_t hits;
  FpStrings inputs; ///< Their labels.

  // These are not sent.
  uint64_t key;
  FpVerdict verdict;
  FpFinding *confirmed; ///< It may have another id, if fewer patterns will do.
  unsigned checkedStanding; ///< That of the best example, at the last check.
  uint64_t checkedRank;
  unsigned checks;
  bool isBeingChecked;
} FpEntry;

/// All zeros is an empty one, for a gate that is not strict.
typedef struct FpStore {
  FP_VECTOR(FpEntry) entries;

  // What decides whether a finding would fail. Borrowed, and not sent.
  bool strict;
  const FpStrings *focus;
  const FpAcceptedIds *accepted;
} FpStore;

extern const FpSchema fpStoreSchema, fpExampleSchema;

/// Whether it takes too long to be met again and again.
bool fpIsSlow(const FpFinding *finding);

/// The same in every shard, and lower for a better example.
uint64_t fpExampleRank(const FpExample *example);

/// Null if no finding with that id was met.
FpEntry *fpStoreFind(const FpStore *store, const FpFinding *finding);

/// Takes `example`. Unless `label` is null, it counts as a hit on that input.
void fpStoreAdd(FpStore *store, FpExample example, const char *label);

/// Moves all from `other`. Returns how many findings were new.
size_t fpStoreMerge(FpStore *store, FpStore *other);

/// The examples of one set become those of another.
void fpStoreMoveSet(FpStore *store, const char *from, const char *to);

/// Sets `latent`, `generated`, `selfUse`, `focused` and `rank` by the example.
void fpStoreClassify(const FpStore *store, const FpExample *example,
                     FpFinding *finding);

/// Whether the example would fail the gate, if it were confirmed and new.
bool fpStoreWouldFail(const FpStore *store, const FpExample *example);
/// Whether a loop that fails the gate has been confirmed.
bool fpStoreHasFailed(const FpStore *store);

/// Call it after changing the `onBase` of its examples.
void fpEntrySort(FpEntry *entry);
/// Whether the base has it too, so that it is only counted.
bool fpEntryIsOld(const FpEntry *entry);

/// How soon an entry should be checked, least first.
typedef enum FpUrgency {
  FpUrgencyNone,    ///< It has been, or is being checked.
  FpUrgencySlow,    ///< A warning whose check would wait for a limit.
  FpUrgencyWarning, ///< It would not fail the gate, or seems a form of what
                    ///< does.
  FpUrgencyFailure, ///< It would, but something else does already.
  FpUrgencyVerdict, ///< The exit status depends on it.
} FpUrgency;

/// Returns the urgency of the next entry to check, whose number goes to
/// `number`.
FpUrgency fpStoreNext(const FpStore *store, size_t *number);

void fpEntryBeginCheck(FpEntry *entry);
/// Takes `confirmed`, which is null unless that is the verdict.
void fpEntryEndCheck(FpEntry *entry, FpVerdict verdict, FpFinding *confirmed);

/// A new finding for the report, marked if it is unconfirmed. Null if there is
/// nothing to tell. `whyUnchecked` is a clause.
FpFinding *fpStoreConclude(const FpStore *store, const FpEntry *entry,
                           const char *whyUnchecked);

void fpStoreRelease(FpStore *store);

#endif
