#include "report/wording.h"

#include "finding/name.h"
#include "report/printable.h"
#include "report/text.h"

#include <inttypes.h>

enum {
  /// Items of a list in a sentence; more would fill several lines.
  MostItems = 5,
  /// Above the longest pattern names met, once their templates are shortened.
  NameWidth = 100,
  /// Paths and sentences are needed whole, so this is only against floods.
  SentenceWidth = 500,
  MostNotes = 6,
};

bool fpFindingIsWarning(const FpFinding *finding) {
  return finding->kind == FpKindIterationLimit ||
         finding->kind == FpKindTimeout || finding->latent || finding->accepted;
}

bool fpPlaceIsFile(const FpPlace *place) {
  return place->file && *place->file && !fpEqual(place->file, "-") &&
         !fpEqual(place->file, "<stdin>");
}

const char *fpPlural(uint64_t count) { return count == 1 ? "" : "s"; }

const FpCut *fpBuiltinCut(const FpFinding *finding) {
  FP_EACH (cut, finding->cuts)
    if (cut->builtin)
      return cut;
  return NULL;
}

void fpWordName(const char *name, FpText *out) {
  char *brief = name ? fpNameShort(name) : NULL;
  fpAddPrintable(out, brief, NameWidth);
  fpFree(brief);
}

static void addSentence(const char *text, FpText *out) {
  fpAddPrintable(out, text, SentenceWidth);
}

void fpWordPlace(const FpPlace *place, FpText *out) {
  addSentence(fpEqual(place->file, "-") ? "<input>" : place->file, out);
  if (place->line)
    fpTextFormat(out, ":%" PRIu32, place->line);
  if (place->line && place->column)
    fpTextFormat(out, ":%" PRIu32, place->column);
}

/// Adds what goes before item `index` of `count`. Returns false, having counted
/// the rest, when enough were shown.
static bool nextItem(size_t index, size_t count, const char *separator,
                     FpText *out) {
  if (index >= MostItems && count > MostItems + 1) {
    fpTextFormat(out, " and %zu more", count - index);
    return false;
  }
  fpTextAdd(out, index ? separator : "");
  return index < count;
}

static void addList(const FpStrings *list, const char *separator,
                    void (*add)(const char *, FpText *), FpText *out) {
  for (size_t i = 0;
       i < list->count && nextItem(i, list->count, separator, out); ++i)
    add(list->items[i], out);
}

/// "2 arith.addi, 1 func.func".
static void addOps(const FpCounts *ops, FpText *out) {
  for (size_t i = 0; i < ops->count && nextItem(i, ops->count, ", ", out);
       ++i) {
    fpTextFormat(out, "%" PRId64 " ", ops->items[i].count);
    fpWordName(ops->items[i].name, out);
  }
}

void fpWordStepCounts(const FpCounts *counts, FpText *out) {
  for (size_t i = 0; i < counts->count && nextItem(i, counts->count, ", ", out);
       ++i) {
    int64_t steps = counts->items[i].count;
    fpWordName(counts->items[i].name, out);
    fpTextFormat(out, " (%" PRId64 " step%s)", steps,
                 fpPlural((uint64_t)steps));
  }
}

static const char *const faults[] = {
    [FpOutcomeFailedDirty] = "changes the IR, then reports failure",
    [FpOutcomeNoChange] = "reports success and changes nothing",
};

void fpWordStep(const FpLapStep *step, FpText *out) {
  fpWordName(step->pattern, out);
  if (step->root) {
    fpTextAdd(out, " on ");
    fpWordName(step->root, out);
  }
  if (faults[step->outcome])
    fpTextFormat(out, ": %s", faults[step->outcome]);
}

/// How all steps of the lap ended, if they agree.
static FpOutcome commonOutcome(const FpFinding *finding) {
  if (!finding->lap.count)
    return FpOutcomeRewrote;
  FP_EACH (step, finding->lap)
    if (step->outcome != finding->lap.items[0].outcome)
      return FpOutcomeRewrote;
  return finding->lap.items[0].outcome;
}

/// Adds the patterns as the subject of `predicate`, which is singular.
static void addCulprits(const FpFinding *finding, const char *predicate,
                        FpText *out) {
  if (!finding->patterns.count)
    fpTextAdd(out, "a pattern or fold");
  else if (finding->patterns.count > 1)
    fpTextAdd(out, "each of ");
  addList(&finding->patterns, ", ", fpWordName, out);
  fpTextFormat(out, " %s", predicate);
}

static void addLoopHeadline(const FpFinding *finding, FpText *out) {
  fpTextAdd(out, "endless rewrite loop: ");
  FpOutcome outcome = finding->kind == FpKindNoProgress
                          ? FpOutcomeFailedDirty
                          : commonOutcome(finding);
  if (faults[outcome]) {
    addCulprits(finding, faults[outcome], out);
  } else if (finding->patterns.count < 2) {
    addCulprits(finding, "applies again and again", out);
  } else {
    addList(&finding->patterns, " -> ", fpWordName, out);
  }
}

/// Adds `lead` and the limit, or `otherwise` if that is unknown.
static void addLimit(const FpFinding *finding, const char *lead,
                     const char *otherwise, FpText *out) {
  fpTextAdd(out, lead);
  addSentence(finding->limit ? finding->limit : otherwise, out);
}

/// Adds `lead` and the patterns, if there are any.
static void addPatterns(const FpFinding *finding, const char *lead,
                        FpText *out) {
  fpTextAdd(out, finding->patterns.count ? lead : "");
  addList(&finding->patterns, ", ", fpWordName, out);
}

void fpRenderHeadline(const FpFinding *finding, FpText *out) {
  switch (finding->kind) {
  case FpKindStuck:
    addCulprits(finding, "has not returned", out);
    addLimit(finding, " within ", "the time limit", out);
    break;
  case FpKindOverBudget:
    addLimit(finding, "rewriting was stopped at ", "a limit", out);
    fpTextAdd(out, ", with no proof of a loop");
    addPatterns(finding, "; still firing: ", out);
    break;
  case FpKindIterationLimit:
    addLimit(finding, "the rewrite driver gave up at ", "its cap", out);
    if (faults[commonOutcome(finding)]) {
      fpTextAdd(out, ": ");
      addCulprits(finding, faults[commonOutcome(finding)], out);
    } else {
      addPatterns(finding, "; still firing: ", out);
    }
    break;
  case FpKindCrash:
    fpTextAdd(out, "the compiler crashed");
    if (finding->limit)
      addLimit(finding, " with ", NULL, out);
    addPatterns(finding, " in ", out);
    break;
  case FpKindTimeout:
    addLimit(finding, "the command was stopped at ", "its time limit", out);
    addPatterns(finding, "; it was running ", out);
    break;
  default:
    addLoopHeadline(finding, out);
  }
}

/// Whether the steps are those of the driver's last iteration, which may be
/// more or less than a lap.
static bool listsIteration(const FpFinding *finding) {
  return finding->kind == FpKindIterationLimit && !finding->lapsPerRepeat;
}

void fpWordLapStart(const FpFinding *finding, FpText *out) {
  fpTextFormat(out, "%s %zu step%s",
               listsIteration(finding) ? "the driver's last iteration took"
                                       : "one lap of the loop takes",
               finding->lap.count, fpPlural(finding->lap.count));
}

void fpWordLapEnd(const FpFinding *finding, FpText *out) {
  uint64_t laps = finding->lapsPerRepeat;
  bool iteration = listsIteration(finding);
  fpTextAdd(out, iteration ? "and so on until the cap" : "back at the start");
  if (finding->growth.count) {
    fpTextAdd(out, ", leaving ");
    addOps(&finding->growth, out);
    if (laps > 1)
      fpTextFormat(out, " behind every %" PRIu64 " laps", laps);
    else
      fpTextFormat(out, " behind each %s", iteration ? "iteration" : "lap");
  } else if (finding->kind == FpKindCycle) {
    fpTextAdd(out, ", with the same IR as before");
    if (laps > 1)
      fpTextFormat(out, " every %" PRIu64 " laps", laps);
  }
}

/// Adds a clause, of `lead` and `name`, to the sentence that began at `start`.
static void addClause(size_t start, const char *lead, const char *name,
                      FpText *out) {
  if (!name || !*name)
    return;
  fpTextFormat(out, "%s%s", out->length > start ? ", " : "", lead);
  fpWordName(name, out);
}

void fpWordContext(const FpFinding *finding, FpText *out) {
  size_t start = out->length;
  addClause(start, "on ", finding->lap.count ? NULL : finding->root, out);
  addClause(start, "in @", finding->function, out);
  addClause(start, "in pass ", finding->pass, out);
  if (finding->steps)
    fpTextFormat(out, "%safter %" PRIu64 " step%s",
                 out->length > start ? ", " : "", finding->steps,
                 fpPlural(finding->steps));
}

/// Makes a note of `text`, unless that is empty, and empties it.
static void endNote(FpText *text, FpStrings *notes) {
  if (text->length)
    FP_PUSH(*notes, fpTextTake(text));
}

static void addVerdict(const FpFinding *finding, FpText *out) {
  static const char *const directions[] = {
      [FpDirectionUnknown] = "the IR had not settled; whether it was moving "
                             "forward or going round is not known",
      [FpDirectionForward] = "the IR was still moving forward, so it is left "
                             "only partly rewritten",
      [FpDirectionRound] = "the IR was going round, which is a bug in the "
                           "patterns: only the cap ended the loop",
  };
  if (finding->kind == FpKindIterationLimit)
    fpTextAdd(out, directions[finding->direction]);
  else if (finding->kind == FpKindNoProgress)
    fpTextAdd(out, "no rewrite succeeds, but each change gives the driver more "
                   "work, so it never ends");
  else if (fpKindIsLoop(finding->kind))
    fpTextAdd(out,
              "each lap sets up the next, so the compiler would never finish");
  else if (finding->kind == FpKindOverBudget)
    fpTextAdd(out, "this is no proof: the run may be endless, or just long");
  else if (finding->kind == FpKindStuck || finding->kind == FpKindTimeout)
    fpTextAdd(out, "this is no proof: it may never end, or just be slow");
}

/// How the size changed in all, and in the later half of the run.
static void addTrend(const FpFinding *finding, FpText *out) {
  if (finding->samples.count < 2)
    return;
  const FpSample *first = finding->samples.items, *middle = first;
  const FpSample *last = first + finding->samples.count - 1;
  for (const FpSample *sample = first; sample < last; ++sample)
    if (sample->step <= first->step / 2 + last->step / 2)
      middle = sample;
  // A lap's own ups and downs are no trend.
  const uint64_t noise = 4 + middle->ops / 20;
  const char *trend = last->ops > middle->ops + noise   ? "growing"
                      : last->ops + noise < middle->ops ? "shrinking"
                                                        : "steady in size";
  fpTextFormat(out, "trend: the IR was %s: %" PRIu64 " ops at step %" PRIu64,
               trend, first->ops, first->step);
  if (middle != first)
    fpTextFormat(out, ", %" PRIu64 " at step %" PRIu64, middle->ops,
                 middle->step);
  fpTextFormat(out, ", %" PRIu64 " at step %" PRIu64, last->ops, last->step);
  if (first->functions != last->functions)
    fpTextFormat(out, "; functions went from %" PRIu64 " to %" PRIu64,
                 first->functions, last->functions);
}

/// What the detector saw.
static void noteEvidence(const FpFinding *finding, FpStrings *notes) {
  FpText text = {0};
  if (finding->made.count) {
    fpTextAdd(&text, "ops made by a pattern that then reported failure: ");
    addOps(&finding->made, &text);
  }
  endNote(&text, notes);
  if (finding->growth.count && !finding->lap.count) {
    fpTextAdd(&text, "ops left behind each time round: ");
    addOps(&finding->growth, &text);
  }
  endNote(&text, notes);
  addVerdict(finding, &text);
  endNote(&text, notes);
  if (!finding->lap.count && (finding->kind == FpKindOverBudget ||
                              finding->kind == FpKindIterationLimit)) {
    fpTextAdd(&text, finding->busiest.count ? "busiest patterns: " : "");
    fpWordStepCounts(&finding->busiest, &text);
    endNote(&text, notes);
    addTrend(finding, &text);
    endNote(&text, notes);
  }
  const FpCut *cut = fpBuiltinCut(finding);
  if (cut) {
    fpTextAdd(&text, "the built-in guard '");
    fpWordName(cut->builtin, &text);
    fpTextAdd(&text, "' ends it, by making ");
    fpWordName(cut->pattern, &text);
    fpTextAdd(&text, " skip this shape of IR");
  }
  endNote(&text, notes);
  fpTextRelease(&text);
}

static void noteList(const char *lead, const FpStrings *list,
                     FpStrings *notes) {
  if (!list->count)
    return;
  FpText text = {0};
  fpTextAdd(&text, lead);
  addList(list, ", ", addSentence, &text);
  FP_PUSH(*notes, fpTextTake(&text));
}

void fpWordNotes(const FpFinding *finding, FpStrings *notes) {
  noteEvidence(finding, notes);
  if (finding->latent)
    fpStringsAdd(notes, "latent: it does not happen with the whole set of "
                        "patterns, only with a part of it");
  noteList("hidden in the whole set by: ", &finding->hiddenBy, notes);
  noteList("smallest set that shows it: ", &finding->smallestSet, notes);
  char *met = fpFormat("met %" PRIu64 " times%s", finding->hits,
                       finding->inputs.count ? ", by: " : "");
  if (finding->hits > 1 && !finding->inputs.count)
    fpStringsAdd(notes, met);
  noteList(finding->hits > 1 ? met : "met by: ", &finding->inputs, notes);
  fpFree(met);
  noteList("saved: ", &finding->files, notes);
  for (size_t i = 0; i < FP_MIN(finding->notes.count, MostNotes); ++i) {
    FpText text = {0};
    addSentence(finding->notes.items[i], &text);
    FP_PUSH(*notes, fpTextTake(&text));
  }
  if (finding->notes.count > MostNotes)
    FP_PUSH(*notes, fpFormat("%zu more notes are in the JSON report",
                             finding->notes.count - MostNotes));
  if (finding->accepted)
    fpStringsAdd(notes, "the baseline accepts this finding");
}
