#include "sweep/base.h"

#include "report/console.h"
#include "report/sentence_parts.h"
#include "support/hash.h"
#include "sweep/command_check.h"
#include "sweep/names.h"
#include "sweep/recording.h"
#include "sweep/widen.h"
#include "trial/interrupt.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/// A sweep comes first, so that FpSweep's `base` can point at it.
typedef struct Base {
  FpSweep sweep;
  FpSweepOptions options;
  char *command[4];
} Base;

static FpSweep *createBase(const FpSweep *sweep) {
  Base *base = FP_NEW(Base);
  *base = (Base){.options = *sweep->options,
                 .command = {"sh", "-c", (char *)sweep->options->base}};
  base->options.command = base->command;
  base->options.corpus = NULL;

  base->sweep = (FpSweep){.options = &base->options,
                          .delivery = sweep->delivery,
                          .trials = {.watch = sweep->trials.watch,
                                     .jobs = sweep->trials.jobs,
                                     .folder = sweep->trials.folder},
                          .replayScript = sweep->replayScript,
                          .savesNothing = true};
  base->sweep.trials.watch.accepted = (FpAcceptedIds){0};
  fpStringsAddAll(&base->sweep.list.names, &sweep->list.names);
  FP_EACH (input, sweep->inputs) {
    FpInput unrun = *input;
    unrun.end = FpInputNotRun;
    unrun.hasRunAlone = false;
    unrun.cause = NULL;
    FP_PUSH(base->sweep.inputs, unrun);
  }
  return &base->sweep;
}

FpSweep *fpBaseOf(const FpSweep *sweep) {
  sweep->base->deadline = sweep->deadline;
  return sweep->base;
}

FpSweptSet *fpBaseSetOf(const FpSweep *sweep, const FpSweptSet *set) {
  return set && set->baseKey ? fpSetsFind(&sweep->base->sets, set->baseKey)
                             : NULL;
}

static bool hasPass(const FpSets *sets, const char *pass) {
  FP_EACH (set, sets->list)
    if (fpEqual(set->record.pass, pass))
      return true;
  return false;
}

/// `input` is as in FpSeed. Returns whether it was run now.
static bool recordInput(FpSweep *base, uint64_t input) {
  if (!input || base->inputs.items[input - 1].end != FpInputNotRun)
    return false;
  FpJobNews news = {0};
  fpRecordInput(base, input - 1, true, &news);
  fpSweepTake(base, &news);
  fpSetsMerge(&base->sets, &news.sets);
  fpSetsRelease(&news.sets);
  fpRecordRelease(&fpJobNewsSchema, &news);
  return true;
}

/// Runs the input that reached each set. The base may not take that, so a few
/// others get a chance.
static void recordInputs(const FpSweep *sweep, FpSweep *base) {
  const int mostOthers = 8;
  fpDropRefusedNames(base);
  FP_EACH (set, sweep->sets.list) {
    recordInput(base, set->input);
    int others = 0;
    FP_EACH (seed, set->seeds)
      if (others < mostOthers && !hasPass(&base->sets, set->record.pass))
        others += recordInput(base, seed->input);
  }
}

static void explainFailure(const FpSweep *base, const char *log,
                           FpText *error) {
  char *excerpt = fpExcerpt(log);
  const char *cause = excerpt;
  FP_EACH (input, base->inputs)
    cause = input->cause ? input->cause : cause;

  fpTextAdd(error, "the base cannot be run: ");
  if (base->trials.error.length) {
    fpTextAdd(error, base->trials.error.data);
  } else if (base->report.unwatched.count) {
    fpTextFormat(error, "cannot watch %s", base->report.unwatched.items[0]);
  } else {
    fpTextAdd(error, base->sets.list.count ? "its line did not run to its end"
                                           : "its line reached no pattern set");
    FP_EACH (clause, base->report.incompleteBecause)
      fpTextFormat(error, "; %s", *clause);
    fpTextAdd(error, *cause ? ": " : "");
    fpWordSentence(cause, error);
  }
  fpFree(excerpt);
}

/// Counts each pattern by its name and by its op, so that a renamed one still
/// counts for half.
static double likeness(const FpSetRecord *a, const FpSetRecord *b) {
  FpMap unmatched = {0};
  FP_EACH (pattern, a->patterns) {
    ++*fpMapAt(&unmatched, fpHashString(pattern->name));
    ++*fpMapAt(&unmatched, fpHashString(pattern->root ? pattern->root : ""));
  }

  double shared = 0;
  FP_EACH (pattern, b->patterns) {
    const char *words[] = {pattern->name, pattern->root ? pattern->root : ""};
    for (size_t i = 0; i < FP_LENGTH(words); ++i) {
      uint64_t *left = fpMapAt(&unmatched, fpHashString(words[i]));
      shared += *left > 0;
      *left -= *left > 0;
    }
  }
  fpMapRelease(&unmatched);
  return (shared + 1) / (double)(a->patterns.count + b->patterns.count + 1);
}

/// One of the same pass, best with the same options. A pass that only one build
/// has may have been renamed.
static const FpSweptSet *findCounterpart(const FpSweep *sweep,
                                         const FpSetRecord *record) {
  const double sameOptions = 0.25, leastForRenamed = 0.6;
  const FpSets *old = &sweep->base->sets;
  bool isKnownPass = hasPass(old, record->pass);
  const FpSweptSet *best = NULL;
  double most = isKnownPass ? 0 : leastForRenamed;
  FP_EACH (other, old->list) {
    if (isKnownPass ? !fpEqual(other->record.pass, record->pass)
                    : hasPass(&sweep->sets, other->record.pass))
      continue;
    double score = likeness(record, &other->record);
    if (isKnownPass && fpEqual(other->record.pipeline, record->pipeline))
      score += sameOptions;
    if (score > most) {
      best = other;
      most = score;
    }
  }
  return best;
}

/// From a pattern's name to its highest benefit, plus 1.
static FpMap mapBenefits(const FpSetRecord *record) {
  FpMap benefits = {0};
  FP_EACH (pattern, record->patterns) {
    uint64_t *most = fpMapAt(&benefits, fpHashString(pattern->name));
    *most = FP_MAX(*most, pattern->benefit + UINT64_C(1));
  }
  return benefits;
}

static void pair(const FpSweep *sweep, FpSweptSet *set) {
  const FpSweptSet *other = findCounterpart(sweep, &set->record);
  const FpSetRecord *old = other ? &other->record : &(FpSetRecord){0};
  set->baseKey = fpCopy(old->key);

  FpMap now = mapBenefits(&set->record), before = mapBenefits(old);
  FP_EACH (pattern, set->record.patterns) {
    uint64_t hash = fpHashString(pattern->name);
    const uint64_t *benefit = fpMapFind(&before, hash);
    if (!benefit)
      fpStringsAddOnce(&set->added, pattern->name);
    else if (*benefit != *fpMapAt(&now, hash))
      fpStringsAddOnce(&set->changed, pattern->name);
  }
  FP_EACH (pattern, old->patterns)
    if (!fpMapFind(&now, fpHashString(pattern->name)))
      fpStringsAddOnce(&set->removed, pattern->name);
  fpMapRelease(&now);
  fpMapRelease(&before);
}

static bool isOfThisProject(const char *path) {
  char *folder = getcwd(NULL, 0), *lead = fpFormat("%s/", folder ? folder : "");
  bool isInside = folder && fpStartsWith(path, lead);
  fpFree(lead);
  free(folder);
  return isInside;
}

/// A copied program may still load the new build's libraries, and then every
/// loop would pass. With files in common, all looks unchanged.
static void warnOfSameFiles(const FpSweep *sweep) {
  const FpStrings *old = &sweep->base->sets.codeFiles;
  FpStrings shared = {0};
  FP_EACH (path, sweep->sets.codeFiles)
    if (fpStringsContain(old, *path))
      fpStringsAdd(&shared, *path);

  if (shared.count == sweep->sets.codeFiles.count)
    fpWarning("the base ran the very programs and libraries that the command "
              "ran; is its line right?");
  else
    FP_EACH (path, shared)
      if (isOfThisProject(*path)) {
        fpWarning("the base loaded %s, as the command did; if that is of the "
                  "new build, give the base its own with LD_LIBRARY_PATH",
                  *path);
        break;
      }
  fpStringsRelease(&shared);
}

void fpBaseRecord(FpSweep *sweep) {
  if (fpTrialsHalted(&sweep->trials) || !sweep->sets.list.count)
    return;
  fpNote("running the base");
  FpSweep *base = sweep->base = createBase(sweep);
  FpKeptStream log = {.mostAtStart = 1 << 16, .mostAtEnd = 1 << 12};
  if (base->inputs.count)
    recordInputs(sweep, base);
  else
    fpRecordSuite(base, &log);

  bool lacksCommand = base->suiteStatus == 126 || base->suiteStatus == 127;
  bool isUnwatched =
      base->report.unwatched.count && !sweep->options->watch.allowUnwatched;
  if (!fpInterrupt() && (!base->sets.list.count || lacksCommand ||
                         base->trials.error.length || isUnwatched))
    explainFailure(base, fpTextGet(&log.text), &sweep->trials.error);
  fpTextRelease(&log.text);
  if (fpTrialsHalted(&sweep->trials))
    return;

  fpSetsSort(&base->sets);
  fpWidenSets(base);
  fpSetsSort(&base->sets);
  FP_EACH (set, sweep->sets.list)
    pair(sweep, set);
  sweep->report.hasBase = true;
  warnOfSameFiles(sweep);

  // Without --time, the result must not depend on which job ends first.
  void *shared = mmap(NULL, sizeof *sweep->isSettled, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (sweep->options->seconds && shared != MAP_FAILED)
    sweep->isSettled = base->isSettled = shared;
}

void fpBaseRelease(FpSweep *sweep) {
  FpSweep *base = sweep->base;
  if (!base)
    return;
  FP_EACH (set, base->sets.list)
    fpDismiss(&set->socket);
  FP_EACH (input, base->inputs)
    fpFree(input->cause);
  FP_RELEASE(base->inputs);

  fpReportRelease(&base->trials.met);
  fpTextRelease(&base->trials.error);
  fpNameListRelease(&base->list);
  fpSetsRelease(&base->sets);
  fpStoreRelease(&base->store);
  fpReportRelease(&base->report);
  fpFree(base);
}

FpStrings fpDeclinedInBase(const FpSweptSet *set, const FpStrings *declined) {
  FpStrings names = {0};
  fpStringsAddAll(&names, declined);
  // A pattern that is new may be one that is gone, by another name.
  bool declinesNew = false;
  FP_EACH (name, set->added)
    declinesNew = declinesNew || fpStringsContain(declined, *name);
  if (declinesNew)
    fpStringsAddAll(&names, &set->removed);
  return names;
}

static bool start(FpBaseServer *base) {
  FpSweptSet *old =
      base->sweep->base ? fpBaseSetOf(base->sweep, base->set) : NULL;
  base->wasStarted = true;
  if (!old || old->cause)
    return false;

  FpSweptSet *news = fpSetsAt(&base->news->baseSets, old->record.key);
  // An earlier server of this job may have started a compiler.
  old->socket = news->socket ? news->socket : old->socket;
  return fpServerOpen(&base->server, fpBaseOf(base->sweep), old, news);
}

bool fpBaseServerRun(FpBaseServer *base, const FpExample *example,
                     const FpStrings *declined, FpEcho echo,
                     FpServeReply *reply) {
  *reply = (FpServeReply){0};
  if (!base->wasStarted)
    base->isOpen = start(base);
  if (!base->isOpen || !example->text)
    return false;

  fpServerDecline(&base->server, fpDeclinedInBase(base->set, declined));
  *reply = fpServerRun(&base->server, example->text, &example->placement, echo);
  return !base->server.isLost;
}

void fpBaseServerClose(FpBaseServer *base) {
  if (base->server.sweep)
    fpServerClose(&base->server);
}
