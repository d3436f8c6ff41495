#include "sweep/sets.h"

#include "finding/name.h"
#include "support/hash.h"
#include "sweep/upstream.h"

#include <stdlib.h>

/// For each set. More would not be read in a job's time.
enum { MostRecordedBytes = 4 << 20, MostGeneratedBytes = 4 << 20 };

static const FpField seedFields[] = {
    FP_FIELD(FpSeed, text, fpStringSchema),
    FP_FIELD(FpSeed, placement, fpPlacementSchema),
    FP_FIELD(FpSeed, input, fpUint64Schema),
    FP_FIELD(FpSeed, isGenerated, fpFlagSchema),
    FP_FIELD(FpSeed, fired, fpStringsSchema),
    {0},
};
static const FpSchema seedType = FP_RECORD(FpSeed, seedFields),
                      seedsType = FP_LIST(seedType);

static const FpSchema corpusType = FP_LIST(fpCorpusProgramSchema);

static const FpField setFields[] = {
    FP_FIELD(FpSweptSet, record, fpSetRecordSchema),
    FP_FIELD(FpSweptSet, input, fpUint64Schema),
    FP_FIELD(FpSweptSet, dialects, fpStringsSchema),
    FP_FIELD(FpSweptSet, socket, fpStringSchema),
    FP_FIELD(FpSweptSet, cause, fpStringSchema),
    FP_FIELD(FpSweptSet, seeds, seedsType),
    FP_FIELD(FpSweptSet, fired, fpStringsSchema),
    FP_FIELD(FpSweptSet, feeds, fpFeedsSchema),
    FP_FIELD(FpSweptSet, turns, fpNumbersSchema),
    FP_FIELD(FpSweptSet, programs, fpUint64Schema),
    FP_FIELD(FpSweptSet, corpus, corpusType),
    FP_FIELD(FpSweptSet, hasReplayed, fpFlagSchema),
    FP_FIELD(FpSweptSet, baseKey, fpStringSchema),
    FP_FIELD(FpSweptSet, added, fpStringsSchema),
    FP_FIELD(FpSweptSet, changed, fpStringsSchema),
    FP_FIELD(FpSweptSet, removed, fpStringsSchema),
    {0},
};
static const FpSchema setType = FP_RECORD(FpSweptSet, setFields),
                      listType = FP_LIST(setType);

static const FpField setsFields[] = {
    FP_FIELD(FpSets, list, listType),
    FP_FIELD(FpSets, codeFiles, fpStringsSchema),
    {0},
};
const FpSchema fpSetsSchema = FP_RECORD(FpSets, setsFields);

FpPlacement fpPlacementCopy(const FpPlacement *placement) {
  return (FpPlacement){fpCopy(placement->driverOp), fpCopy(placement->passOp)};
}

FpSweptSet *fpSetsFind(const FpSets *sets, const char *key) {
  FP_EACH (set, sets->list)
    if (fpEqual(set->record.key, key))
      return set;
  return NULL;
}

FpSweptSet *fpSetsAt(FpSets *sets, const char *key) {
  FpSweptSet *set = fpSetsFind(sets, key);
  if (set)
    return set;
  FP_PUSH(sets->list, (FpSweptSet){.record.key = fpCopy(key)});
  return &sets->list.items[sets->list.count - 1];
}

/// One that names its input comes first, since it is the easier to run again.
static uint64_t orderOf(const FpSetRecord *record, uint64_t input) {
  if (input)
    return input;
  uint64_t hash = 0;
  FP_EACH (word, record->arguments)
    hash = fpHashMix(hash, fpHashString(*word));
  return hash >> 1 | (uint64_t)record->readsStdin << 63;
}

void fpSetOffer(FpSweptSet *set, FpSetRecord *record, uint64_t input) {
  if (!record->family ||
      (set->record.family &&
       orderOf(&set->record, set->input) <= orderOf(record, input)))
    return;
  FpSetRecord old = set->record;
  set->record = *record;
  set->input = input;
  *record = old;
}

static int compareNames(const char *a, const char *b) {
  return strcmp(a ? a : "", b ? b : "");
}

static int compareSeeds(const void *left, const void *right) {
  const FpSeed *a = left, *b = right;
  if (a->isGenerated != b->isGenerated)
    return a->isGenerated ? 1 : -1;
  size_t sizeOfA = strlen(a->text), sizeOfB = strlen(b->text);
  if (sizeOfA != sizeOfB)
    return sizeOfA < sizeOfB ? -1 : 1;
  return strcmp(a->text, b->text);
}

static void sortAndTrimSeeds(FpSweptSet *set) {
  if (set->seeds.count)
    qsort(set->seeds.items, set->seeds.count, sizeof(FpSeed), compareSeeds);

  size_t kept = 0;
  set->recordedBytes = 0;
  FP_EACH (seed, set->seeds) {
    bool fits = seed->isGenerated || set->recordedBytes < MostRecordedBytes;
    *fpMapAt(&set->known, fpHashString(seed->text)) = fits ? kept + 1 : 0;
    if (!fits) {
      fpRecordRelease(&seedType, seed);
      continue;
    }
    set->recordedBytes += seed->isGenerated ? 0 : strlen(seed->text);
    set->seeds.items[kept++] = *seed;
  }
  set->seeds.count = kept;
}

FpSeed *fpSetFindSeed(const FpSweptSet *set, const char *text) {
  const uint64_t *place = fpMapFind(&set->known, fpHashString(text));
  return place && *place ? &set->seeds.items[*place - 1] : NULL;
}

/// Two meetings of one text give the same seed, whichever came first.
static void joinSeeds(FpSeed *seed, FpSeed *other) {
  FP_EACH (name, other->fired)
    fpStringsAddOnce(&seed->fired, *name);
  if (other->input && (!seed->input || other->input < seed->input))
    seed->input = other->input;

  int order = compareNames(other->placement.driverOp, seed->placement.driverOp);
  if (order < 0 || (!order && compareNames(other->placement.passOp,
                                           seed->placement.passOp) < 0)) {
    FpPlacement old = seed->placement;
    seed->placement = other->placement;
    other->placement = old;
  }
}

void fpSetAddSeed(FpSweptSet *set, FpSeed seed) {
  FpSeed *same = fpSetFindSeed(set, seed.text);
  if (same)
    joinSeeds(same, &seed);
  if (same || (seed.isGenerated && set->generatedBytes > MostGeneratedBytes)) {
    fpRecordRelease(&seedType, &seed);
    return;
  }

  *(seed.isGenerated ? &set->generatedBytes : &set->recordedBytes) +=
      strlen(seed.text);
  FP_PUSH(set->seeds, seed);
  *fpMapAt(&set->known, fpHashString(seed.text)) = set->seeds.count;
  if (set->recordedBytes > 3 * (size_t)MostRecordedBytes)
    sortAndTrimSeeds(set);
}

FpPlacement fpSetUsualPlacement(const FpSweptSet *set) {
  FpPlacement placement = {0};
  FP_EACH (seed, set->seeds)
    if (seed == set->seeds.items || !seed->placement.driverOp)
      placement = seed->placement;
  return placement;
}

bool fpSetNoteFeatures(FpSweptSet *set, const FpCorpusProgram *program) {
  bool isBest = false;
  FP_EACH (feature, program->features) {
    uint64_t *least = fpMapAt(&set->leastCosts, *feature);
    if (!*least || program->cost < *least) {
      *least = program->cost;
      isBest = true;
    }
  }
  return isBest;
}

static bool isNew(FpSweptSet *set, uint64_t hash) {
  return !(*fpMapAt(&set->known, hash))++;
}

static void learnFired(FpSweptSet *set, FpSweptSet *news, const char *name) {
  if (!isNew(set, fpHashMix(fpHashString(name), 0)))
    return;
  fpStringsAdd(&set->fired, name);
  if (news)
    fpStringsAdd(&news->fired, name);
}

static void learnFeed(FpSweptSet *set, FpSweptSet *news, const char *from,
                      const char *to) {
  if (!isNew(set, fpHashMix(fpHashString(from), fpHashString(to))))
    return;
  FP_PUSH(set->feeds, (FpFeed){fpCopy(from), fpCopy(to)});
  if (news)
    FP_PUSH(news->feeds, (FpFeed){fpCopy(from), fpCopy(to)});
}

void fpSetLearn(FpSweptSet *set, const FpTally *tally, FpSweptSet *news) {
  FP_EACH (pattern, tally->patterns) {
    learnFired(set, news, pattern->name);
    FP_EACH (fed, pattern->feeds)
      learnFeed(set, news, pattern->name, *fed);
  }
}

void fpSetLearnTurn(FpSweptSet *set, uint64_t turn, FpSweptSet *news) {
  if (!isNew(set, turn))
    return;
  FP_PUSH(set->turns, turn);
  if (news)
    FP_PUSH(news->turns, turn);
}

void fpSetAbsorb(FpSweptSet *set, FpSweptSet *other) {
  FP_EACH (name, other->fired)
    learnFired(set, NULL, *name);
  FP_EACH (feed, other->feeds)
    learnFeed(set, NULL, feed->from, feed->to);
  FP_EACH (turn, other->turns)
    fpSetLearnTurn(set, *turn, NULL);
  FP_EACH (name, other->changed)
    fpStringsAddOnce(&set->changed, *name);

  FP_EACH (seed, other->seeds)
    fpSetAddSeed(set, *seed);
  other->seeds.count = 0;
  FP_EACH (program, other->corpus) {
    fpSetNoteFeatures(set, program);
    FP_PUSH(set->corpus, *program);
  }
  other->corpus.count = 0;
  set->hasReplayed |= other->hasReplayed;
  set->programs += other->programs;
  if (!set->cause)
    set->cause = fpCopy(other->cause);
}

void fpSetsMerge(FpSets *sets, FpSets *other) {
  FP_EACH (incoming, other->list) {
    FpSweptSet *set = fpSetsAt(sets, incoming->record.key);
    fpSetOffer(set, &incoming->record, incoming->input);
    fpSetAbsorb(set, incoming);
  }
  FP_EACH (path, other->codeFiles)
    fpStringsAddOnce(&sets->codeFiles, *path);
}

static int compareSets(const void *a, const void *b) {
  return strcmp(((const FpSweptSet *)a)->record.key,
                ((const FpSweptSet *)b)->record.key);
}

void fpSetsSort(FpSets *sets) {
  if (sets->list.count)
    qsort(sets->list.items, sets->list.count, sizeof(FpSweptSet), compareSets);
  FP_EACH (set, sets->list) {
    sortAndTrimSeeds(set);
    FP_EACH (seed, set->seeds)
      fpStringsSort(&seed->fired);
    fpStringsSort(&set->fired);
    if (set->feeds.count)
      qsort(set->feeds.items, set->feeds.count, sizeof(FpFeed), fpCompareFeeds);
  }
}

static uint64_t hashRoot(const FpListedPattern *pattern) {
  return pattern->root ? fpHashString(pattern->root) : 0;
}

/// `met` tells apart those that are alike. A name that tells a place depends on
/// the other patterns, and so is left out.
static uint64_t identify(const FpListedPattern *pattern, FpMap *met) {
  uint64_t hash = fpHashMix(
      hashRoot(pattern) + pattern->benefit,
      fpIsNameByPlace(pattern->name) ? 0 : fpHashString(pattern->name));
  return hash + (*fpMapAt(met, hash))++;
}

bool fpSetIncludes(const FpSetRecord *record, const FpSetRecord *other) {
  FpMap places = {0}, met = {0}, lastOfRoot = {0};
  for (size_t i = 0; i < record->patterns.count; ++i)
    *fpMapAt(&places, identify(&record->patterns.items[i], &met)) = i;
  fpMapClear(&met);

  bool includes = fpEqual(record->family, other->family);
  FP_EACH (pattern, other->patterns) {
    const uint64_t *place = fpMapFind(&places, identify(pattern, &met));
    includes &= place != NULL;
    // The order of MLIR's own depends on the order in which dialects were
    // loaded.
    if (!place || !pattern->root || fpIsNameByPlace(pattern->name) ||
        fpIsUpstream(pattern->name, pattern->root))
      continue;
    uint64_t *last = fpMapAt(&lastOfRoot, hashRoot(pattern));
    includes &= *place >= *last;
    *last = *place;
  }
  fpMapRelease(&places);
  fpMapRelease(&met);
  fpMapRelease(&lastOfRoot);
  return includes;
}

void fpSetRelease(FpSweptSet *set) {
  fpMapRelease(&set->known);
  fpMapRelease(&set->leastCosts);
  fpRecordRelease(&setType, set);
}

void fpSetsRelease(FpSets *sets) {
  FP_EACH (set, sets->list)
    fpSetRelease(set);
  fpRecordRelease(&fpSetsSchema, sets);
}
