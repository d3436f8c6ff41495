#include "sweep/batch.h"

#include "report/json.h"
#include "sweep/blame.h"

#include <string.h>
#include <sys/wait.h>

typedef struct Observer {
  FpSweepHost *host;
  const FpSubset *choice;
  const size_t *usualRuns;
  bool frozen;
  json_t *observation;
} Observer;

/// What one process did with one of its inputs.
typedef struct Share {
  size_t runs; ///< Driver runs on it alone.
  bool hit;
  bool settled; ///< Another process would tell no more.
  json_t *entry;
} Share;

char *fpPatternKey(const FpSweepHost *host, const char *pass,
                   const char *name) {
  char *raw =
      fpFormat("%s\n%s", pass && host->mode != FpModeDecline ? pass : "", name);
  json_t *valid = fpJsonString(raw);
  char *key = fpCopy(json_string_value(valid));
  json_decref(valid);
  fpFree(raw);
  return key;
}

const char *fpKeyName(const char *key) { return key + strcspn(key, "\n") + 1; }

size_t fpMemberIndex(const json_t *object, const char *member) {
  return (size_t)json_integer_value(json_object_get(object, member));
}

FpSubset fpObservedSubset(const json_t *observation) {
  return fpSubsetFromMarks(
      json_string_value(json_object_get(observation, "choice")));
}

FpFinding *fpObservedFinding(FpSweepHost *host, const json_t *hit) {
  return fpFindingFromJson(json_object_get(hit, "finding"), &host->error);
}

static void increment(json_t *object, const char *member) {
  json_t *count = json_object_get(object, member);
  json_integer_set(count, json_integer_value(count) + 1);
}

static size_t ownerOf(const FpSweepRun *run, const char *function) {
  return run->file.spans.count == 1 ? 0 : fpInputAtSymbol(&run->file, function);
}

/// Returns the keys of the patterns that fired, as a new object.
static json_t *recordPatterns(Observer *observer, const FpTally *tally) {
  json_t *fired = json_object();
  json_t *feeds = json_object_get(observer->observation, "feeds");
  FP_EACH (pattern, tally->patterns) {
    char *key = fpPatternKey(observer->host, tally->pass, pattern->name);
    json_object_set(json_object_get(observer->observation, "tried"), key,
                    json_true());
    if (pattern->fired)
      json_object_set(fired, key, json_true());
    if (pattern->feeds.count && !json_object_get(feeds, key))
      json_object_set_new(feeds, key, json_object());
    FP_EACH (name, pattern->feeds) {
      char *fed = fpPatternKey(observer->host, tally->pass, *name);
      json_object_set(json_object_get(feeds, key), fed, json_true());
      fpFree(fed);
    }
    fpFree(key);
  }
  return fired;
}

static void recordTally(Observer *observer, const FpSweepRun *run,
                        const FpTally *tally, Share *shares) {
  size_t owner = ownerOf(run, tally->function);
  size_t first = owner == FP_NO_INPUT ? 0 : owner;
  size_t end = owner == FP_NO_INPUT ? run->file.spans.count : owner + 1;
  json_t *fired = NULL;
  for (Share *share = shares + first; share != shares + end; ++share) {
    if (!share->entry)
      continue;
    if (!fired) {
      fired = recordPatterns(observer, tally);
      increment(observer->observation, "runs");
    }
    json_object_update(json_object_get(share->entry, "fired"), fired);
    json_object_set(share->entry, "ran", json_true());
  }
  json_decref(fired);
}

static json_t *addEntry(Observer *observer, size_t input, size_t runs) {
  json_t *entry = json_pack("{s:I, s:I, s:{}}", "input", (json_int_t)input,
                            "runs", (json_int_t)runs, "fired");
  json_array_append_new(json_object_get(observer->observation, "inputs"),
                        entry);
  return entry;
}

static void recordHit(Observer *observer, const FpSweepRun *run,
                      const FpHit *hit, size_t number, size_t input) {
  // Several inputs may share the finding, so each relocates a copy.
  json_t *json = fpFindingToJson(hit->finding);
  FpFinding *copy = fpFindingFromJson(json, &observer->host->error);
  json_decref(json);
  if (!copy)
    return;
  fpFree(copy->function);
  copy->function = fpCopy(hit->function);
  fpSweepRunRelocate(run, number, &observer->host->inputs.items[input], copy);
  json_array_append_new(json_object_get(observer->observation, "hits"),
                        json_pack("{s:I, s:o}", "input", (json_int_t)input,
                                  "finding", fpFindingToJson(copy)));
  fpFindingDestroy(copy);
}

static void record(Observer *observer, const FpIndices *inputs,
                   const FpSweepRun *run, Share *shares) {
  for (size_t i = 0; i < inputs->count; ++i)
    if (shares[i].settled)
      shares[i].entry = addEntry(observer, inputs->items[i], shares[i].runs);
  FP_EACH (tally, run->watch.tallies)
    recordTally(observer, run, tally, shares);
  FP_EACH (hit, run->watch.hits) {
    size_t owner = ownerOf(run, hit->function);
    if (owner == FP_NO_INPUT)
      continue;
    recordHit(observer, run, hit, owner, inputs->items[owner]);
    // A driver run that crashed or got stuck has left no tally.
    FP_EACH (name, hit->finding->patterns) {
      char *key = fpPatternKey(observer->host, hit->finding->pass, *name);
      json_t *entry = shares[owner].entry;
      json_object_set(json_object_get(entry, "fired"), key, json_true());
      json_object_set(entry, "ran", json_true());
      fpFree(key);
    }
  }
}

static void reject(json_t *entry, const char *reason) {
  if (!json_object_get(entry, "ran"))
    json_object_set_new(entry, "rejected", fpJsonString(reason));
}

/// Decides which inputs have their result.
static void settle(const Observer *observer, const FpIndices *inputs,
                   const FpSweepRun *run, Share *shares) {
  bool stray = false, culprit = false, allStopped = false;
  FP_EACH (tally, run->watch.tallies) {
    size_t owner = ownerOf(run, tally->function);
    if (owner == FP_NO_INPUT)
      allStopped |= tally->stopped;
    else
      ++shares[owner].runs;
  }
  FP_EACH (hit, run->watch.hits) {
    size_t owner = ownerOf(run, hit->function);
    stray |= owner == FP_NO_INPUT;
    if (owner != FP_NO_INPUT)
      shares[owner].hit = true;
    culprit |= !fpKindIsLoop(hit->finding->kind) &&
               hit->finding->kind != FpKindIterationLimit;
  }
  // Something happened that may be any input's doing, even a finished one's.
  bool unexplained = stray || (fpSweepRunBroke(run) && !culprit);
  for (size_t i = 0; i < inputs->count; ++i) {
    size_t usual = observer->usualRuns[inputs->items[i]];
    bool finished =
        !allStopped && (run->succeeded || (usual && shares[i].runs >= usual));
    shares[i].settled =
        inputs->count == 1 || shares[i].hit || (finished && !unexplained);
  }
}

static bool runTogether(Observer *observer, const FpIndices *inputs,
                        FpSweepRun *run) {
  FpSweepHost *host = observer->host;
  const FpInput **list = fpAllocate(inputs->count, sizeof *list);
  for (size_t i = 0; i < inputs->count; ++i)
    list[i] = &host->inputs.items[inputs->items[i]];
  bool ran = fpHostRun(
      host, list, inputs->count,
      inputs->count == 1 ? FpLayoutAlone : host->layout, observer->choice,
      (FpSweepRunOptions){.hasty = true, .frozen = observer->frozen}, run);
  fpFree(list);
  return ran;
}

static char *whyNoDriver(const FpSweepRun *run) {
  if (run->succeeded)
    return fpCopy("no greedy driver ran on it");
  if (fpSweepRunBroke(run))
    return fpCopy(run->watch.timedOut ? "the command timed out"
                                      : "the command crashed");
  char *error = fpFirstError(fpTextGet(&run->log));
  if (*error)
    return error;
  fpFree(error);
  return fpFormat("the command exited with %d", WEXITSTATUS(run->watch.status));
}

static void observeGroup(Observer *observer, const FpIndices *group);

/// Runs `inputs` once, and leaves in it those that have no result yet. Returns
/// whether it got anywhere.
static bool advance(Observer *observer, FpIndices *inputs) {
  FpSweepRun run;
  size_t count = inputs->count;
  if (!runTogether(observer, inputs, &run)) {
    fpSweepRunRelease(&run);
    inputs->count = 0;
    return true;
  }
  Share *shares = fpAllocate(count, sizeof *shares);
  char **reasons = fpAllocate(count, sizeof *reasons);
  settle(observer, inputs, &run, shares);
  record(observer, inputs, &run, shares);
  if (!fpSweepRunBroke(&run))
    fpBlameInputs(fpTextGet(&run.log), run.path, &run.file, reasons);
  bool parsed = run.watch.tallies.count || run.watch.hits.count;
  char *why = whyNoDriver(&run);

  // A parser stops at its first error. Those it never reached go first next.
  size_t resume = 0;
  for (size_t i = 0; i < count; ++i)
    resume = reasons[i] ? i : resume;
  FpIndices left = {0}, suspects = {0};
  for (size_t step = 0; step < count; ++step) {
    size_t i = (resume + step) % count, input = inputs->items[i];
    if (shares[i].settled)
      reject(shares[i].entry, why);
    else if (!reasons[i])
      FP_PUSH(left, input);
    else if (parsed)
      FP_PUSH(suspects, input);
    else
      reject(addEntry(observer, input, 0), reasons[i]);
    fpFree(reasons[i]);
  }
  fpSweepRunRelease(&run);
  FP_EACH (input, suspects)
    observeGroup(observer, &(FpIndices){.items = input, .count = 1});
  FP_RELEASE(suspects);
  FP_RELEASE(*inputs);
  *inputs = left;
  fpFree(why);
  fpFree(reasons);
  fpFree(shares);
  return left.count < count;
}

static void observeFrozen(Observer *observer, const FpIndices *group) {
  FpSweepRun run;
  if (runTogether(observer, group, &run))
    FP_EACH (tally, run.watch.tallies) {
      json_decref(recordPatterns(observer, tally));
      increment(observer->observation, "runs");
    }
  fpSweepRunRelease(&run);
}

/// Halves the group whenever a failure names no input.
static void observeGroup(Observer *observer, const FpIndices *group) {
  if (group->count && observer->frozen) {
    observeFrozen(observer, group);
    return;
  }
  FpIndices left = {0};
  FP_EACH (input, *group)
    FP_PUSH(left, *input);
  while (left.count && advance(observer, &left))
    continue;
  if (left.count) {
    size_t half = left.count / 2;
    observeGroup(observer, &(FpIndices){.items = left.items, .count = half});
    observeGroup(observer, &(FpIndices){.items = left.items + half,
                                        .count = left.count - half});
  }
  FP_RELEASE(left);
}

static json_t *observe(Observer *observer, const FpIndices *inputs) {
  FpSweepHost *host = observer->host;
  observer->observation =
      json_pack("{s:s, s:i, s:{}, s:{}, s:[], s:[]}", "choice",
                fpTextGet(&observer->choice->marks), "runs", 0, "tried",
                "feeds", "inputs", "hits");
  // A script takes either functions or whole inputs.
  FpIndices groups[2] = {0};
  FP_EACH (index, *inputs) {
    const FpInput *input = &host->inputs.items[*index];
    if (fpHostBatches(host, input))
      FP_PUSH(groups[host->mode == FpModeScript && input->byFunction], *index);
    else
      observeGroup(observer, &(FpIndices){.items = index, .count = 1});
  }
  for (size_t i = 0; i < FP_LENGTH(groups); ++i) {
    observeGroup(observer, &groups[i]);
    FP_RELEASE(groups[i]);
  }
  return observer->observation;
}

json_t *fpBatchObserve(FpSweepHost *host, const FpIndices *inputs,
                       const FpSubset *choice, const size_t *usualRuns) {
  return observe(
      &(Observer){.host = host, .choice = choice, .usualRuns = usualRuns},
      inputs);
}

json_t *fpBatchObserveFrozen(FpSweepHost *host, const FpIndices *inputs,
                             const FpSubset *choice) {
  return observe(&(Observer){.host = host, .choice = choice, .frozen = true},
                 inputs);
}
