// The coverage has an entry for each pattern that fired:
//
//   {KEY: {"with": marks of the sets that were ever in when it did,
//          "choice": marks, "inputs": [...]}}     one occasion
#include "sweep/coverage.h"

#include "reduce/reduce.h"
#include "sweep/pool.h"

static void widen(json_t *entry, const FpSubset *choice) {
  FpSubset with =
      fpSubsetFromMarks(json_string_value(json_object_get(entry, "with")));
  for (size_t set = 0; set < with.marks.length; ++set)
    if (fpSubsetHas(choice, set))
      fpSubsetSet(&with, set, true);
  json_object_set_new(entry, "with", json_string(fpTextGet(&with.marks)));
  fpSubsetRelease(&with);
}

void fpCoverageAdd(json_t *coverage, const json_t *observation) {
  json_t *marks = json_object_get(observation, "choice");
  json_t *fired = json_object();
  FP_EACH_ITEM (entry, json_object_get(observation, "inputs"))
    FP_EACH_KEY (key, json_object_get(entry, "fired")) {
      json_t *inputs = json_object_get(fired, key);
      if (!inputs)
        json_object_set_new(fired, key, inputs = json_array());
      // Without driver runs of its own, an input may only have been near.
      if (!json_array_size(inputs) || !fpMemberIndex(entry, "runs"))
        json_array_append(inputs, json_object_get(entry, "input"));
    }
  FpSubset choice = fpObservedSubset(observation);
  FP_EACH_KEY (key, fired) {
    json_t *entry = json_object_get(coverage, key);
    if (entry)
      widen(entry, &choice);
    else
      json_object_set_new(coverage, key,
                          json_pack("{s:O, s:O, s:O}", "with", marks, "choice",
                                    marks, "inputs",
                                    json_object_get(fired, key)));
  }
  fpSubsetRelease(&choice);
  json_decref(fired);
}

/// Patterns that fire only on ops which others make have no known set.
typedef struct Orphans {
  FpSweepHost *host;
  const FpAtlas *atlas;
  json_t *coverage;
  FpStrings keys;
  FpSubset known, fired; ///< Sets that fired: before the jobs, and by now.
  // In a job:
  const char *key;
  FpIndices inputs;
  FpSubset occasion;
} Orphans;

static FpTrial stillFires(const FpStrings *subset, void *user) {
  Orphans *orphans = user;
  FpSweepHost *host = orphans->host;
  FpSubset choice = fpSubsetOfNames(&host->sets, subset);
  for (size_t set = 0; set < host->sets.count; ++set)
    if (fpSubsetHas(&orphans->known, set))
      fpSubsetSet(&choice, set, fpSubsetHas(&orphans->occasion, set));
  json_t *observation = fpBatchObserve(host, &orphans->inputs, &choice,
                                       orphans->atlas->usualRuns);
  bool fires = false;
  FP_EACH_ITEM (entry, json_object_get(observation, "inputs"))
    fires |= !!json_object_get(json_object_get(entry, "fired"), orphans->key);
  json_decref(observation);
  fpSubsetRelease(&choice);
  return fpHostHalted(host) ? FpTrialStop : fires ? FpTrialKept : FpTrialLost;
}

/// The sets that the pattern needs beyond those known to fire. Each holds it or
/// prepares its op, so each has fired.
static json_t *findNeeded(size_t job, void *user) {
  Orphans *orphans = user;
  const FpStrings *sets = &orphans->host->sets;
  orphans->key = orphans->keys.items[job];
  const json_t *entry = json_object_get(orphans->coverage, orphans->key);
  orphans->occasion = fpObservedSubset(entry);
  FP_EACH_ITEM (input, json_object_get(entry, "inputs"))
    FP_PUSH(orphans->inputs, (size_t)json_integer_value(input));
  FpStrings names = {0};
  for (size_t set = 0; set < sets->count; ++set)
    if (fpSubsetHas(&orphans->occasion, set) &&
        !fpSubsetHas(&orphans->known, set))
      fpStringsAdd(&names, sets->items[set]);
  json_t *result = NULL;
  if (names.count && stillFires(&(FpStrings){0}, orphans) == FpTrialLost &&
      stillFires(&names, orphans) == FpTrialKept &&
      fpShrinkNames(&names, NULL, stillFires, orphans)) {
    FpSubset needed = fpSubsetOfNames(sets, &names);
    result = json_pack("{s:s}", "choice", fpTextGet(&needed.marks));
    fpSubsetRelease(&needed);
  }
  fpStringsRelease(&names);
  return result;
}

static void takeNeeded(size_t job, json_t *result, void *user) {
  (void)job;
  Orphans *orphans = user;
  FpSubset needed = fpObservedSubset(result);
  for (size_t set = 0; set < orphans->host->sets.count; ++set)
    if (fpSubsetHas(&needed, set))
      fpSubsetSet(&orphans->fired, set, true);
  fpSubsetRelease(&needed);
}

void fpCoverageReport(FpSweepHost *host, FpAtlas *atlas, json_t *coverage,
                      FpReport *report) {
  Orphans orphans = {.host = host,
                     .atlas = atlas,
                     .coverage = coverage,
                     .known = fpSubsetOfNone(host->sets.count)};
  FP_EACH_KEY (key, coverage) {
    size_t number = fpAtlasPattern(atlas, key);
    const FpKnownPattern *pattern = &atlas->patterns.items[number];
    FpSubset with = fpSubsetFromMarks(json_string_value(
        json_object_get(json_object_get(coverage, key), "with")));
    FP_EACH (set, pattern->owners)
      if (fpSubsetHas(&with, *set))
        fpSubsetSet(&orphans.known, *set, true);
    fpSubsetRelease(&with);
    if (!pattern->ambient && !pattern->owners.count)
      fpStringsAdd(&orphans.keys, key);
  }
  orphans.fired = fpSubsetFromMarks(fpTextGet(&orphans.known.marks));
  fpJobsRun(host, &(FpJobs){.what = "finding which sets fired",
                            .count = orphans.keys.count,
                            .work = findNeeded,
                            .take = takeNeeded,
                            .user = &orphans});
  fpSubsetNames(&orphans.fired, &host->sets, true, &report->fired);
  fpSubsetNames(&orphans.fired, &host->sets, false, &report->neverFired);
  fpSubsetRelease(&orphans.known);
  fpSubsetRelease(&orphans.fired);
  fpStringsRelease(&orphans.keys);
}
