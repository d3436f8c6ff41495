// The pattern sets that a command has reached, and all that is known of each.
#ifndef FP_SWEEP_SETS_H
#define FP_SWEEP_SETS_H

#include "finding/finding.h"
#include "protocol/recording.h"
#include "support/map.h"
#include "sweep/corpus_files.h"

/// IR to start from.
typedef struct FpSeed {
  char *text; ///< As in FpSeedRecord.
  FpPlacement placement;
  uint64_t input;   ///< The user's input that it came from, plus 1; or 0.
  bool isGenerated; ///< We wrote it, and it was the first to do something.
  FpStrings fired;  ///< With the whole set.
} FpSeed;

/// A job gives back what it has learnt in one of these too, with just the key
/// in its record.
typedef struct FpSweptSet {
  FpSetRecord record;
  uint64_t input; ///< That of the process in `record`, as in FpSeed.
  FpStrings
      dialects; ///< To load before the pass starts, or it has fewer patterns.
  char *socket; ///< Of a parked process, or null.
  char *cause;  ///< Why it could not be searched, or null.

  FP_VECTOR(FpSeed) seeds;
  FpStrings fired;
  FP_VECTOR(FpFeed) feeds;
  FP_VECTOR(uint64_t) turns;         ///< That the generator has taken.
  uint64_t programs;                 ///< Valid ones that we wrote.
  FP_VECTOR(FpCorpusProgram) corpus; ///< Each was once the best for a feature.
  bool hasReplayed;                  ///< All of --corpus that is for it.

  // With --base.
  char *baseKey; ///< Of the base's set that is most like it, or null.
  FpStrings added, changed, removed; ///< As in FpReport.

  // These are not sent.
  FpMap known; ///< The hashes of `fired`, `feeds` and `turns`, and those of
               ///< `seeds` with their places.
  FpMap leastCosts; ///< In `corpus`, by feature.
  size_t recordedBytes, generatedBytes;
} FpSweptSet;

typedef struct FpSets {
  FP_VECTOR(FpSweptSet) list;
  FpStrings codeFiles; ///< The programs and libraries of their processes.
} FpSets;

extern const FpSchema fpSetsSchema;

/// Null if there is none. Valid until a set is added.
FpSweptSet *fpSetsFind(const FpSets *sets, const char *key);
/// The same, but it adds one that has only the key.
FpSweptSet *fpSetsAt(FpSets *sets, const char *key);

/// Takes `record` if the set has none, or if it is of an earlier process by an
/// order that does not depend on chance.
void fpSetOffer(FpSweptSet *set, FpSetRecord *record, uint64_t input);

/// Takes `seed`. Of too many recorded seeds, the smallest stay.
void fpSetAddSeed(FpSweptSet *set, FpSeed seed);
/// The seed with that text, or null.
FpSeed *fpSetFindSeed(const FpSweptSet *set, const char *text);

/// Where a program goes that says nothing of that: the whole of it gets the
/// driver, if a seed ever did. It is borrowed.
FpPlacement fpSetUsualPlacement(const FpSweptSet *set);

/// Returns whether the program costs less than any before for some feature.
bool fpSetNoteFeatures(FpSweptSet *set, const FpCorpusProgram *program);

// These two add what the set lacks to it, and to `news` unless that is null.

void fpSetLearn(FpSweptSet *set, const FpTally *tally, FpSweptSet *news);
void fpSetLearnTurn(FpSweptSet *set, uint64_t turn, FpSweptSet *news);

/// Moves the seeds and counts of `other` to `set`.
void fpSetAbsorb(FpSweptSet *set, FpSweptSet *other);
/// The same for each set, with its record.
void fpSetsMerge(FpSets *sets, FpSets *other);

/// Puts sets, seeds and feeds in an order that does not depend on how they
/// came.
void fpSetsSort(FpSets *sets);

/// Whether `record` has every pattern of `other`, with its benefit, and the
/// project's in the same order among those for its op.
bool fpSetIncludes(const FpSetRecord *record, const FpSetRecord *other);

void fpSetRelease(FpSweptSet *set);
void fpSetsRelease(FpSets *sets);

FpPlacement fpPlacementCopy(const FpPlacement *placement);

#endif
