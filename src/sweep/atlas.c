#include "sweep/atlas.h"

#include "finding/name.h"
#include "support/hash.h"

typedef enum Fact { FactFires, FactFeeds, FactLoop } Fact;

FpAtlas fpAtlasCreate(const FpSweepHost *host) {
  size_t count = host->inputs.count;
  return (FpAtlas){.inputs = fpAllocate(count, sizeof(FpKnownInput)),
                   .usualRuns = fpAllocate(count, sizeof(size_t)),
                   .inputCount = count};
}

void fpAtlasRelease(FpAtlas *atlas) {
  FP_EACH (pattern, atlas->patterns) {
    fpFree(pattern->key);
    FP_RELEASE(pattern->owners);
    FP_RELEASE(pattern->feeds);
  }
  FP_RELEASE(atlas->patterns);
  for (size_t i = 0; i < atlas->inputCount; ++i) {
    FP_RELEASE(atlas->inputs[i].whole);
    FP_RELEASE(atlas->inputs[i].fatal);
    FP_RELEASE(atlas->inputs[i].fired);
  }
  FP_EACH (loop, atlas->loops)
    FP_RELEASE(*loop);
  FP_RELEASE(atlas->loops);
  fpFree(atlas->inputs);
  fpFree(atlas->usualRuns);
  fpMapRelease(&atlas->byKey);
  fpMapRelease(&atlas->facts);
}

size_t fpAtlasPattern(FpAtlas *atlas, const char *key) {
  uint64_t *entry = fpMapAt(&atlas->byKey, fpHashString(key));
  if (!*entry) {
    bool fold = fpStartsWith(fpKeyName(key), FP_FOLD_PREFIX);
    FP_PUSH(atlas->patterns,
            (FpKnownPattern){.key = fpCopy(key), .ambient = fold});
    *entry = atlas->patterns.count;
  }
  return *entry - 1;
}

void fpAtlasPatternsOf(FpAtlas *atlas, const FpSweepHost *host,
                       const FpFinding *finding, FpIndices *patterns) {
  FP_EACH (name, finding->patterns) {
    char *key = fpPatternKey(host, finding->pass, *name);
    FP_PUSH(*patterns, fpAtlasPattern(atlas, key));
    fpFree(key);
  }
}

static bool isNew(FpAtlas *atlas, Fact fact, uint64_t a, uint64_t b) {
  return !(*fpMapAt(&atlas->facts, fpHashMix(fpHashMix(fact, a), b)))++;
}

static void learnInput(FpAtlas *atlas, const json_t *entry, bool whole) {
  size_t index = fpMemberIndex(entry, "input");
  FpKnownInput *input = &atlas->inputs[index];
  if (whole)
    input->usable = json_object_get(entry, "ran");
  if (!atlas->usualRuns[index])
    atlas->usualRuns[index] = fpMemberIndex(entry, "runs");
  FP_EACH_KEY (key, json_object_get(entry, "fired")) {
    size_t pattern = fpAtlasPattern(atlas, key);
    atlas->patterns.items[pattern].fired = true;
    if (whole)
      FP_PUSH(input->whole, pattern);
    if (isNew(atlas, FactFires, index, pattern))
      FP_PUSH(input->fired, pattern);
  }
}

static bool learnHit(FpAtlas *atlas, FpSweepHost *host, const json_t *hit,
                     bool whole) {
  FpFinding *finding = fpObservedFinding(host, hit);
  if (!finding)
    return false;
  FpKnownInput *input = &atlas->inputs[fpMemberIndex(hit, "input")];
  input->hangs |= whole && finding->kind == FpKindTimeout;
  if (finding->kind == FpKindCrash || finding->kind == FpKindStuck) {
    input->cutShort |= whole;
    fpAtlasPatternsOf(atlas, host, finding, &input->fatal);
  }
  bool fresh =
      isNew(atlas, FactLoop, fpHashString(fpFindingId(finding).text), 0);
  if (fresh) {
    FpIndices patterns = {0};
    fpAtlasPatternsOf(atlas, host, finding, &patterns);
    FP_PUSH(atlas->loops, patterns);
  }
  fpFindingDestroy(finding);
  return fresh;
}

bool fpAtlasLearn(FpAtlas *atlas, FpSweepHost *host, const json_t *observation,
                  bool whole) {
  FP_EACH_KEY (key, json_object_get(observation, "tried"))
    fpAtlasPattern(atlas, key);
  FP_EACH_ITEM (entry, json_object_get(observation, "inputs"))
    learnInput(atlas, entry, whole);
  json_t *feeds = json_object_get(observation, "feeds");
  FP_EACH_KEY (key, feeds) {
    size_t from = fpAtlasPattern(atlas, key);
    FP_EACH_KEY (fed, json_object_get(feeds, key)) {
      size_t to = fpAtlasPattern(atlas, fed);
      if (isNew(atlas, FactFeeds, from, to))
        FP_PUSH(atlas->patterns.items[from].feeds, to);
    }
  }
  bool fresh = false;
  FP_EACH_ITEM (hit, json_object_get(observation, "hits"))
    fresh |= learnHit(atlas, host, hit, whole);
  return fresh;
}
