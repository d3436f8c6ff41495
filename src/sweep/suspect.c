#include "sweep/suspect.h"

#include "finding/name.h"
#include "reduce/reduce.h"

/// How many inputs to try for a more direct example.
enum { DirectInputs = 200 };

bool fpIsSlow(const FpFinding *finding) {
  return finding->kind == FpKindStuck || finding->kind == FpKindTimeout;
}

static bool sameId(const FpFinding *a, const FpFinding *b) {
  return fpEqual(fpFindingId(a).text, fpFindingId(b).text);
}

/// Whether `part` is `whole` without some patterns that only tidied up after
/// it.
static bool isCoreOf(const FpFinding *part, const FpFinding *whole) {
  if (part->kind != whole->kind &&
      !(fpKindIsLoop(part->kind) && fpKindIsLoop(whole->kind)))
    return false;
  FP_EACH (name, part->patterns)
    if (!fpStringsContain(&whole->patterns, *name))
      return false;
  return part->patterns.count;
}

static FpHit *findHit(const FpSuspect *suspect, FpSweepRun *run) {
  FP_EACH (hit, run->watch.hits)
    if (sameId(hit->finding, suspect->finding))
      return hit;
  FP_EACH (hit, run->watch.hits)
    if (isCoreOf(hit->finding, suspect->finding))
      return hit;
  // Which patterns were last seen firing depends on where a limit falls.
  FP_EACH (hit, run->watch.hits)
    if (suspect->finding->kind == FpKindOverBudget &&
        (hit->finding->kind == FpKindOverBudget ||
         fpKindIsLoop(hit->finding->kind)))
      return hit;
  return NULL;
}

FpHit *fpSuspectRun(const FpSuspect *suspect, const FpInput *input,
                    const FpSubset *choice, bool capture, FpSweepRun *run) {
  FpSweepRunOptions options = {.hasty = true,
                               .capture = capture,
                               .extraSteps =
                                   fpKindIsLoop(suspect->finding->kind)
                                       ? 2 * suspect->finding->steps
                                       : 0};
  return fpHostRunAlone(suspect->host, input, choice, options, run)
             ? findHit(suspect, run)
             : NULL;
}

bool fpWholeSetHas(const FpSuspect *suspect, const FpInput *input) {
  FpSweepRun run;
  FpHit *hit = fpSuspectRun(suspect, input, &(FpSubset){0}, false, &run);
  bool has = hit && sameId(hit->finding, suspect->finding);
  fpSweepRunRelease(&run);
  return has;
}

bool fpSuspectRecurs(const FpSuspect *suspect, const FpInput *input,
                     const FpSubset *choice) {
  FpSweepRun run;
  bool recurs = fpSuspectRun(suspect, input, choice, false, &run);
  fpSweepRunRelease(&run);
  return recurs;
}

static const FpInput *inputOf(const FpSuspect *suspect) {
  return &suspect->host->inputs.items[suspect->input];
}

/// Swaps the suspect's finding for the one that `run` has.
static void adopt(FpSuspect *suspect, const FpSweepRun *run, const FpHit *hit) {
  FpFinding old = *suspect->finding;
  *suspect->finding = *hit->finding;
  *hit->finding = old;
  fpSweepRunRelocate(run, 0, inputOf(suspect), suspect->finding);
}

static void addOwners(const FpSuspect *suspect, const FpIndices *patterns,
                      const FpSubset *among, FpStrings *names) {
  FP_EACH (pattern, *patterns)
    FP_EACH (set, suspect->atlas->patterns.items[*pattern].owners)
      if (fpSubsetHas(among, *set))
        fpStringsAddOnce(names, suspect->host->sets.items[*set]);
}

static FpIndices firedIn(const FpSuspect *suspect, const FpSweepRun *run) {
  FpIndices patterns = {0};
  FP_EACH (tally, run->watch.tallies)
    FP_EACH (pattern, tally->patterns) {
      char *key = fpPatternKey(suspect->host, tally->pass, pattern->name);
      if (pattern->fired)
        FP_PUSH(patterns, fpAtlasPattern(suspect->atlas, key));
      fpFree(key);
    }
  return patterns;
}

static FpTrial verdict(const FpSuspect *suspect, bool kept) {
  return fpHostHalted(suspect->host) ? FpTrialStop
         : kept                      ? FpTrialKept
                                     : FpTrialLost;
}

/// A latent loop takes on each simpler lap that is met, so that it ends up
/// described as its smallest set shows it.
static FpTrial recursWith(const FpStrings *names, void *user) {
  FpSuspect *suspect = user;
  // A command may take an empty list for anything, and crash in its own way.
  if (!names->count && suspect->host->mode == FpModeArgument)
    return FpTrialLost;
  FpSubset choice = fpSubsetOfNames(&suspect->host->sets, names);
  FpSweepRun run;
  FpHit *hit = fpSuspectRun(suspect, inputOf(suspect), &choice, false, &run);
  if (hit && !suspect->exact && hit->finding->kind != FpKindOverBudget)
    adopt(suspect, &run, hit);
  fpSweepRunRelease(&run);
  fpSubsetRelease(&choice);
  return verdict(suspect, hit);
}

/// Small inputs, above all those on which a pattern of the lap has fired.
static FpIndices likelyInputs(const FpAtlas *atlas, const FpIndices *lap) {
  FpIndices inputs = {0};
  for (int wanted = 1; wanted >= 0; --wanted)
    for (size_t i = 0; i < atlas->inputCount && inputs.count < DirectInputs;
         ++i) {
      const FpKnownInput *known = &atlas->inputs[i];
      bool near = false;
      FP_EACH (pattern, *lap)
        near |= fpIndicesContain(&known->fired, *pattern);
      if (near == wanted && known->fired.count && !known->hangs &&
          !known->fatal.count)
        FP_PUSH(inputs, i);
    }
  return inputs;
}

/// The first example may need other sets just to lead up to the loop. Moves to
/// the smallest input that has it with only the sets in `own`, if there is one.
static bool findDirectInput(FpSuspect *suspect, const FpIndices *lap,
                            const FpStrings *own) {
  FpSweepHost *host = suspect->host;
  FpIndices inputs = likelyInputs(suspect->atlas, lap);
  FpSubset choice = fpSubsetOfNames(&host->sets, own);
  json_t *observation =
      fpBatchObserve(host, &inputs, &choice, suspect->atlas->usualRuns);
  size_t best = FP_NO_INPUT, first = suspect->input;
  FP_EACH_ITEM (hit, json_object_get(observation, "hits")) {
    FpFinding *finding = fpObservedFinding(host, hit);
    if (finding && sameId(finding, suspect->finding))
      best = FP_MIN(best, fpMemberIndex(hit, "input"));
    fpFindingDestroy(finding);
  }
  json_decref(observation);
  fpSubsetRelease(&choice);
  FP_RELEASE(inputs);
  suspect->input = best;
  if (best == FP_NO_INPUT || recursWith(own, suspect) != FpTrialKept)
    suspect->input = first;
  return suspect->input != first;
}

/// If a pattern of the lap is of no known set, its set is among the `names`
/// beside those that only lead up to the loop. Tries without each.
static void dropLeadIns(FpSuspect *suspect, const FpIndices *lap,
                        FpStrings *names) {
  bool unplaced = false;
  FP_EACH (index, *lap) {
    const FpKnownPattern *pattern = &suspect->atlas->patterns.items[*index];
    unplaced |= !pattern->ambient && !pattern->owners.count;
  }
  FpStrings own = {0};
  addOwners(suspect, lap, &suspect->choice, &own);
  for (size_t i = names->count;
       unplaced && i-- && names->count > own.count + 1;) {
    FpStrings fewer = {0};
    for (size_t j = 0; j < names->count; ++j)
      if (j != i)
        fpStringsAdd(&fewer, names->items[j]);
    if (!fpStringsContain(&own, names->items[i]) &&
        findDirectInput(suspect, lap, &fewer)) {
      FpStrings old = *names;
      *names = fewer;
      fewer = old;
    }
    fpStringsRelease(&fewer);
  }
  fpStringsRelease(&own);
}

/// Starts from the first of these that has the finding: the sets of the lap,
/// the same on another input, all sets that fired, all that were chosen.
static void cutDown(FpSuspect *suspect, const FpIndices *fired) {
  FpIndices lap = {0};
  fpAtlasPatternsOf(suspect->atlas, suspect->host, suspect->finding, &lap);
  FpStrings names = {0};
  addOwners(suspect, &lap, &suspect->choice, &names);
  // What needs no declining is saved with the command as it is.
  bool movable = fpKindIsLoop(suspect->finding->kind) &&
                 !(suspect->exact && suspect->host->mode == FpModeDecline);
  size_t own = names.count;
  if (recursWith(&names, suspect) != FpTrialKept &&
      !(movable && own && findDirectInput(suspect, &lap, &names))) {
    addOwners(suspect, fired, &suspect->choice, &names);
    if (names.count == own || recursWith(&names, suspect) != FpTrialKept) {
      fpStringsRelease(&names);
      fpSubsetNames(&suspect->choice, &suspect->host->sets, true, &names);
    }
  }
  fpShrinkNames(&names, NULL, recursWith, suspect);
  if (movable)
    dropLeadIns(suspect, &lap, &names);
  fpSubsetRelease(&suspect->choice);
  suspect->choice = fpSubsetOfNames(&suspect->host->sets, &names);
  fpStringsRelease(&names);
  FP_RELEASE(lap);
}

bool fpSuspectConfirm(FpSuspect *suspect) {
  FpSweepHost *host = suspect->host;
  FpSweepRun run;
  FpHit *hit = fpHostRunAlone(host, inputOf(suspect), &suspect->choice,
                              (FpSweepRunOptions){0}, &run)
                   ? findHit(suspect, &run)
                   : NULL;
  FpIndices fired = firedIn(suspect, &run);
  if (hit)
    adopt(suspect, &run, hit);
  fpSweepRunRelease(&run);
  if (hit && !fpIsSlow(suspect->finding)) {
    cutDown(suspect, &fired);
    fpSubsetNames(&suspect->choice, &host->sets, true,
                  &suspect->finding->smallestSet);
  }
  FP_RELEASE(fired);
  return hit && !fpHostHalted(host);
}

static FpSubset choiceWith(const FpSuspect *suspect, const FpStrings *names) {
  FpSubset choice = fpSubsetOfNames(&suspect->host->sets, names);
  for (size_t set = 0; set < suspect->host->sets.count; ++set)
    if (fpSubsetHas(&suspect->choice, set))
      fpSubsetSet(&choice, set, true);
  return choice;
}

static FpTrial hides(const FpStrings *names, void *user) {
  FpSuspect *suspect = user;
  if (!names->count)
    return FpTrialLost;
  FpSubset choice = choiceWith(suspect, names);
  bool hidden = !fpSuspectRecurs(suspect, inputOf(suspect), &choice);
  fpSubsetRelease(&choice);
  return verdict(suspect, hidden);
}

/// A set may hold many patterns: name those of the hiders that fire.
static void nameHidingPatterns(FpSuspect *suspect) {
  FpFinding *finding = suspect->finding;
  FpSubset choice = choiceWith(suspect, &finding->hiddenBy);
  FpSweepRun run;
  fpSuspectRun(suspect, inputOf(suspect), &choice, false, &run);
  FpIndices fired = firedIn(suspect, &run);
  FpStrings names = {0};
  FP_EACH (index, fired) {
    const FpKnownPattern *pattern = &suspect->atlas->patterns.items[*index];
    bool added = false, there = false;
    FP_EACH (set, pattern->owners) {
      added |= fpSubsetHas(&choice, *set);
      there |= fpSubsetHas(&suspect->choice, *set);
    }
    char *name = fpNameShort(fpKeyName(pattern->key));
    if (added && !there)
      fpStringsAddOnce(&names, name);
    fpFree(name);
  }
  if (names.count) {
    FpText note = {0};
    fpTextAdd(&note, "what hides it does so by firing: ");
    fpStringsSort(&names);
    fpStringsJoin(&names, ", ", &note);
    FP_PUSH(finding->notes, fpTextTake(&note));
  }
  fpStringsRelease(&names);
  FP_RELEASE(fired);
  fpSweepRunRelease(&run);
  fpSubsetRelease(&choice);
}

void fpSuspectFindHiders(FpSuspect *suspect) {
  FpSweepHost *host = suspect->host;
  FpStrings names = {0}, likely = {0};
  fpSubsetNames(&suspect->choice, &host->sets, false, &names);
  FpSubset others = fpSubsetOfNames(&host->sets, &names);
  addOwners(suspect, &suspect->atlas->inputs[suspect->input].whole, &others,
            &likely);
  if (names.count && fpShrinkNames(&names, &likely, hides, suspect)) {
    FP_EACH (name, names)
      fpStringsAdd(&suspect->finding->hiddenBy, *name);
    if (host->mode != FpModeDecline)
      nameHidingPatterns(suspect);
  }
  fpSubsetRelease(&others);
  fpStringsRelease(&names);
  fpStringsRelease(&likely);
}
