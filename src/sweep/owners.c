// With every pattern declined the IR stands still, so a pattern is tried if and
// only if a chosen set holds it. That allows group testing: each set joins
// three groups, a different three for each, and may hold a pattern only if all
// three tried it. Where that leaves a doubt, the sets in question run alone.
#include "sweep/owners.h"

#include "support/hash.h"
#include "sweep/pool.h"

enum {
  GroupsPerSet = 3,
  /// An op may be dead in one input, and is then erased untried.
  InputsPerOp = 2,
};

typedef struct Survey {
  FpSweepHost *host;
  FpAtlas *atlas;
  FpIndices inputs;
  FP_VECTOR(FpSubset) choices; ///< The first is the empty one.
  json_t *seen;                ///< An observation for each choice.
  size_t done;
} Survey;

static bool namesOp(FpToken token) {
  return (token.kind == FpTokenWord && memchr(token.text, '.', token.length)) ||
         (token.kind == FpTokenString && token.text[token.length] == '(');
}

/// A few small inputs that have every kind of op between them.
static void chooseInputs(Survey *survey) {
  FpMap uses = {0}, own = {0};
  for (size_t i = 0; i < survey->host->inputs.count; ++i) {
    const FpKnownInput *known = &survey->atlas->inputs[i];
    if (!known->usable || !known->whole.count)
      continue;
    bool needed = !survey->inputs.count;
    fpMapClear(&own);
    FP_EACH_TOKEN (token, survey->host->inputs.items[i].text) {
      uint64_t name = XXH3_64bits(token.text, token.length);
      if (namesOp(token) && !(*fpMapAt(&own, name))++)
        needed |= (*fpMapAt(&uses, name))++ < InputsPerOp;
    }
    if (needed)
      FP_PUSH(survey->inputs, i);
  }
  fpMapRelease(&uses);
  fpMapRelease(&own);
}

static void addChoice(Survey *survey) {
  FP_PUSH(survey->choices, fpSubsetOfNone(survey->host->sets.count));
}

static void addGroups(Survey *survey) {
  // Four times the triples that are needed, so that the groups of two sets
  // together seldom cover those of a third.
  size_t sets = survey->host->sets.count, groups = GroupsPerSet;
  while (groups * (groups - 1) * (groups - 2) / 6 < 4 * sets)
    ++groups;
  if (sets <= 2 * groups)
    return;
  for (size_t group = 0; group < groups; ++group)
    addChoice(survey);
  FpMap used = {0};
  for (uint64_t set = 0, draw = 0; set < sets; ++draw) {
    uint64_t a = fpHashMix(draw, 0) % groups, b = fpHashMix(draw, 1) % groups,
             c = fpHashMix(draw, 2) % groups;
    if (a >= b || b >= c || (*fpMapAt(&used, fpHashMix(fpHashMix(a, b), c)))++)
      continue;
    fpSubsetSet(&survey->choices.items[1 + a], set, true);
    fpSubsetSet(&survey->choices.items[1 + b], set, true);
    fpSubsetSet(&survey->choices.items[1 + c], set, true);
    ++set;
  }
  fpMapRelease(&used);
}

static json_t *work(size_t job, void *user) {
  Survey *survey = user;
  return fpBatchObserveFrozen(survey->host, &survey->inputs,
                              &survey->choices.items[survey->done + job]);
}

static void take(size_t job, json_t *result, void *user) {
  (void)job;
  Survey *survey = user;
  json_array_append(survey->seen, result);
  FP_EACH_KEY (key, json_object_get(result, "tried"))
    fpAtlasPattern(survey->atlas, key);
}

static bool runNewChoices(Survey *survey) {
  bool done = fpJobsRun(survey->host,
                        &(FpJobs){.what = "matching patterns to sets",
                                  .count = survey->choices.count - survey->done,
                                  .work = work,
                                  .take = take,
                                  .user = survey});
  survey->done = survey->choices.count;
  return done;
}

/// Leaves as owners the sets that no choice has ruled out.
static void deduce(const Survey *survey, FpKnownPattern *pattern) {
  size_t sets = survey->host->sets.count, tried = 0, untried = 0;
  FpSubset possible = {0};
  for (size_t i = 0; i < survey->done; ++i) {
    const json_t *seen = json_array_get(survey->seen, i);
    if (json_object_get(json_object_get(seen, "tried"), pattern->key)) {
      pattern->ambient |= !i;
      ++tried;
    } else if (fpMemberIndex(seen, "runs")) {
      ++untried;
      for (size_t set = 0; set < sets; ++set)
        if (fpSubsetHas(&survey->choices.items[i], set))
          fpSubsetSet(&possible, set, false);
    }
  }
  // Some commands refuse an empty list.
  pattern->ambient |= tried > GroupsPerSet && !untried;
  pattern->owners.count = 0;
  for (size_t set = 0; tried && !pattern->ambient && set < sets; ++set)
    if (fpSubsetHas(&possible, set))
      FP_PUSH(pattern->owners, set);
  fpSubsetRelease(&possible);
}

static void addDoubtfulSets(Survey *survey) {
  size_t sets = survey->host->sets.count;
  bool grouped = survey->done > 1;
  FpSubset doubtful = grouped ? fpSubsetOfNone(sets) : (FpSubset){0};
  FP_EACH (pattern, survey->atlas->patterns) {
    deduce(survey, pattern);
    if (pattern->owners.count > 1)
      FP_EACH (set, pattern->owners)
        fpSubsetSet(&doubtful, *set, true);
  }
  for (size_t set = 0; set < sets; ++set)
    if (fpSubsetHas(&doubtful, set)) {
      addChoice(survey);
      fpSubsetSet(&survey->choices.items[survey->choices.count - 1], set, true);
    }
  fpSubsetRelease(&doubtful);
}

void fpFindOwners(FpSweepHost *host, FpAtlas *atlas) {
  Survey survey = {.host = host, .atlas = atlas, .seen = json_array()};
  chooseInputs(&survey);
  addChoice(&survey);
  addGroups(&survey);
  if (survey.inputs.count && runNewChoices(&survey)) {
    addDoubtfulSets(&survey);
    if (runNewChoices(&survey))
      FP_EACH (pattern, atlas->patterns)
        deduce(&survey, pattern);
  }
  FP_EACH (choice, survey.choices)
    fpSubsetRelease(choice);
  FP_RELEASE(survey.choices);
  FP_RELEASE(survey.inputs);
  json_decref(survey.seen);
}

void fpAdoptPatterns(FpSweepHost *host, FpAtlas *atlas) {
  FP_EACH (pattern, atlas->patterns)
    if (!pattern->ambient && !pattern->owners.count) {
      FP_PUSH(pattern->owners, host->sets.count);
      fpStringsAdd(&host->sets, fpKeyName(pattern->key));
    }
}
