// What has been learnt so far, and steers the search: which patterns fire on
// which input, which feed one another, and which sets hold them.
#ifndef FP_SWEEP_ATLAS_H
#define FP_SWEEP_ATLAS_H

#include "support/map.h"
#include "sweep/batch.h"

typedef struct FpKnownPattern {
  char *key;
  FpIndices owners; ///< The sets that hold it, as far as is known.
  FpIndices feeds;  ///< Patterns that have fired on what it made.
  bool ambient;     ///< It is there whatever is chosen, as a fold is.
  bool fired;
} FpKnownPattern;

typedef struct FpKnownInput {
  bool usable;
  bool hangs;      ///< With the whole set, and in no one pattern.
  bool cutShort;   ///< The whole set killed the host, so `whole` lacks some.
  FpIndices fatal; ///< Patterns that have crashed or got stuck on it.
  FpIndices whole; ///< The patterns that fire on it with the whole set.
  FpIndices fired; ///< Those that ever have.
} FpKnownInput;

typedef struct FpAtlas {
  FP_VECTOR(FpKnownPattern) patterns;
  FpKnownInput *inputs; ///< One for each of the host's.
  size_t *usualRuns;    ///< As fpBatchObserve takes them.
  size_t inputCount;
  FP_VECTOR(FpIndices) loops; ///< The patterns of each finding.
  FpMap byKey, facts;
} FpAtlas;

FpAtlas fpAtlasCreate(const FpSweepHost *host);
void fpAtlasRelease(FpAtlas *atlas);

/// The number of the pattern, which is added if it is new.
size_t fpAtlasPattern(FpAtlas *atlas, const char *key);
/// Adds the numbers of a finding's patterns.
void fpAtlasPatternsOf(FpAtlas *atlas, const FpSweepHost *host,
                       const FpFinding *finding, FpIndices *patterns);

/// `whole` says that the observation had every set. Returns whether it holds a
/// finding that was not known.
bool fpAtlasLearn(FpAtlas *atlas, FpSweepHost *host, const json_t *observation,
                  bool whole);

#endif
