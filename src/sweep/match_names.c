// Group testing: each name joins three groups, a different three for each, and
// may bring a pattern only if all three have it. Where that leaves a doubt, the
// names in question run alone.
#include "sweep/match_names.h"

#include "support/hash.h"
#include "sweep/attempt.h"
#include "sweep/names.h"
#include "trial/pool.h"

enum { GroupsPerName = 3 };

/// What one run has listed: hashes by fpPatternKey, halved to fit JSON.
typedef struct Listing {
  FP_VECTOR(uint64_t) patterns;
  bool reachedDriver;
} Listing;

static const FpField listingFields[] = {
    FP_FIELD(Listing, patterns, fpNumbersSchema),
    FP_FIELD(Listing, reachedDriver, fpFlagSchema),
    {0},
};
static const FpSchema listingType = FP_RECORD(Listing, listingFields);

typedef struct Group {
  FpIndices names;
  FpMap patterns;
  bool reachedDriver;
} Group;

typedef struct Survey {
  FpSweep *sweep;
  const FpSweptSet *set;
  FP_VECTOR(Group) groups; ///< The first has no name.
  size_t done;             ///< Those before this round.
} Survey;

static void addGroups(Survey *survey) {
  // Four times the triples that are needed, so that the groups of two names
  // together seldom cover those of a third.
  size_t names = survey->sweep->list.names.count, groups = GroupsPerName;
  while (groups * (groups - 1) * (groups - 2) / 6 < 4 * names)
    ++groups;
  if (names <= 2 * groups)
    return;

  for (size_t group = 0; group < groups; ++group)
    FP_PUSH(survey->groups, (Group){0});
  FpMap used = {0};
  for (uint64_t name = 0, draw = 0; name < names; ++draw) {
    uint64_t a = fpHashMix(draw, 0) % groups, b = fpHashMix(draw, 1) % groups,
             c = fpHashMix(draw, 2) % groups;
    if (a >= b || b >= c || (*fpMapAt(&used, fpHashMix(fpHashMix(a, b), c)))++)
      continue;
    FP_PUSH(survey->groups.items[1 + a].names, name);
    FP_PUSH(survey->groups.items[1 + b].names, name);
    FP_PUSH(survey->groups.items[1 + c].names, name);
    ++name;
  }
  fpMapRelease(&used);
}

static const char *onSet(void *user, FpSetRecord *set, pid_t process) {
  (void)process;
  Listing *listing = user;
  listing->reachedDriver = true;
  FP_EACH (pattern, set->patterns)
    FP_PUSH(listing->patterns, fpPatternKey(set->pass, pattern->name) / 2);
  return NULL;
}

static bool listGroup(size_t job, void *listing, void *user) {
  const Survey *survey = user;
  FpSweep *sweep = survey->sweep;
  FpStrings leftOut = {0};
  for (size_t name = 0; name < sweep->list.names.count; ++name)
    if (!fpIndicesContain(&survey->groups.items[survey->done + job].names,
                          name))
      fpStringsAdd(&leftOut, sweep->list.names.items[name]);

  FpAttempt attempt = fpAttemptOnInput(
      sweep, &sweep->inputs.items[survey->set->input - 1], &leftOut);
  fpAttemptLoadDialects(&attempt, &survey->set->dialects);
  char *all = "*";
  FpRecorder recorder = {.onSet = onSet, .user = listing};
  FpTrial trial;
  return fpAttemptRun(
      sweep, &attempt,
      (FpTrialOptions){.recorder = &recorder, .declined = {&all, 1, 1}},
      &trial);
}

static void takeListing(size_t job, void *result, void *user) {
  Survey *survey = user;
  const Listing *listing = result;
  Group *group = &survey->groups.items[survey->done + job];
  group->reachedDriver = listing->reachedDriver;
  FP_EACH (pattern, listing->patterns)
    fpMapAt(&group->patterns, *pattern);
}

static bool runNewGroups(Survey *survey) {
  FpSweep *sweep = survey->sweep;
  bool done = fpJobsRun(&sweep->trials,
                        &(FpJobs){.what = "matching patterns to names",
                                  .count = survey->groups.count - survey->done,
                                  .deadline = sweep->deadline,
                                  .resultType = &listingType,
                                  .work = listGroup,
                                  .take = takeListing,
                                  .user = survey});
  survey->done = survey->groups.count;
  return done && !fpSweepHalted(sweep);
}

/// The names that no run has ruled out. None for a pattern that is always
/// there.
static FpIndices deduceHolders(const Survey *survey, uint64_t pattern) {
  FpIndices holders = {0};
  size_t count = survey->sweep->list.names.count, with = 0, without = 0;
  bool *isRuledOut = fpAllocate(count + 1, sizeof *isRuledOut);
  FP_EACH (group, survey->groups) {
    if (fpMapFind(&group->patterns, pattern / 2)) {
      ++with;
    } else if (group->reachedDriver) {
      ++without;
      FP_EACH (name, group->names)
        isRuledOut[*name] = true;
    }
  }

  // Some commands refuse an empty list.
  bool isAlwaysThere =
      fpMapFind(&survey->groups.items[0].patterns, pattern / 2) ||
      (with > GroupsPerName && !without);
  for (size_t name = 0; with && !isAlwaysThere && name < count; ++name)
    if (!isRuledOut[name])
      FP_PUSH(holders, name);
  fpFree(isRuledOut);
  return holders;
}

static void deduceAll(const Survey *survey) {
  FpNameList *list = &survey->sweep->list;
  FP_EACH (holders, list->holders)
    FP_RELEASE(*holders);
  list->holders.count = 0;
  fpMapClear(&list->byPattern);

  FP_EACH (set, survey->sweep->sets.list)
    FP_EACH (pattern, set->record.patterns) {
      uint64_t key = fpPatternKey(set->record.pass, pattern->name);
      FpIndices holders = fpMapFind(&list->byPattern, key)
                              ? (FpIndices){0}
                              : deduceHolders(survey, key);
      if (!holders.count)
        continue;
      FP_PUSH(list->holders, holders);
      *fpMapAt(&list->byPattern, key) = list->holders.count;
    }
}

static void addDoubtfulNames(Survey *survey) {
  const FpNameList *list = &survey->sweep->list;
  bool wereGrouped = survey->groups.count > 1;
  for (size_t name = 0; name < list->names.count; ++name) {
    bool isDoubtful = !wereGrouped;
    FP_EACH (holders, list->holders)
      isDoubtful |= holders->count > 1 && fpIndicesContain(holders, name);
    if (!isDoubtful)
      continue;
    Group alone = {0};
    FP_PUSH(alone.names, name);
    FP_PUSH(survey->groups, alone);
  }
}

bool fpMatchNames(FpSweep *sweep, const FpSweptSet *set) {
  Survey survey = {.sweep = sweep, .set = set};
  FP_PUSH(survey.groups, (Group){0});
  addGroups(&survey);
  bool done = runNewGroups(&survey);
  if (done) {
    deduceAll(&survey);
    addDoubtfulNames(&survey);
    done = runNewGroups(&survey);
    deduceAll(&survey);
  }

  FP_EACH (group, survey.groups) {
    FP_RELEASE(group->names);
    fpMapRelease(&group->patterns);
  }
  FP_RELEASE(survey.groups);
  return done;
}
