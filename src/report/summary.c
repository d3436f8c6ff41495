#include "report/summary.h"

#include "report/coverage.h"
#include "report/printable.h"
#include "report/wording.h"

#include <inttypes.h>

// Together these keep a summary on one screen. JSON and HTML have it all.
enum {
  MostFindings = 8,
  MostCauses = 3,
  MostNames = 20,
  ListWidth = 400,
  CauseWidth = 100,
};

static bool isSweep(const FpReport *report) {
  return report->searched.inputs || report->patternSets.count ||
         report->rejectedByCause.count || report->failedByCause.count;
}

bool fpCheckedNothing(const FpReport *report) {
  return !report->runs && !report->hosts.count && !report->findings.count;
}

bool fpIsIncomplete(const FpReport *report) {
  FP_EACH (finding, report->findings)
    if (fpFindingSeverity(*finding) == FpSeverityError)
      return false;
  return report->incomplete;
}

char *fpSummary(const FpReport *report) {
  if (fpCheckedNothing(report))
    return fpCopy("nothing was checked: no MLIR compiler was watched");
  const char *const nouns[] = {[FpSeverityError] = "error",
                               [FpSeverityWarning] = "warning",
                               [FpSeverityNote] = "note",
                               "accepted finding"};
  size_t counts[FP_LENGTH(nouns)] = {0};
  FP_EACH (finding, report->findings)
    ++counts[fpFindingSeverity(*finding) + (*finding)->accepted];
  FpText text = {0};
  for (size_t i = 0; i < FP_LENGTH(nouns); ++i)
    if (counts[i]) {
      fpTextAdd(&text, text.length ? ", " : "");
      fpWordCount(counts[i], nouns[i], &text);
    }
  fpTextAdd(&text, text.length ? " in " : "no findings in ");
  fpWordCount(report->runs, "driver run", &text);
  if (fpIsIncomplete(report))
    fpTextAdd(&text, ", but the check is incomplete");
  return fpTextTake(&text);
}

void fpWordIncomplete(const FpReport *report, FpText *out) {
  if (!report->incompleteBecause.count)
    fpTextAdd(out, "the command failed or was interrupted");
  fpWordList(&report->incompleteBecause, "; ", fpWordSentence, out);
}

static void addNames(const FpStrings *list, FpText *out) {
  size_t shown = 0;
  for (size_t width = 0;
       shown < FP_MIN(list->count, MostNames) && width < ListWidth; ++shown) {
    fpTextAdd(out, shown ? ", " : "");
    width += fpAddPrintable(out, list->items[shown], FP_WHOLE);
  }
  if (shown < list->count)
    fpTextFormat(out, " and %zu more", list->count - shown);
}

static void addGap(const char *lead, const FpStrings *list, FpStrings *gaps) {
  if (!list->count)
    return;
  FpText text = {0};
  fpTextFormat(&text, "%s (%zu): ", lead, list->count);
  addNames(list, &text);
  fpEndLine(&text, gaps);
}

/// Counts the inputs by cause, or lists them if the report has no counts.
static void addInputs(const char *lead, const FpStrings *inputs,
                      const FpCounts *causes, FpStrings *gaps) {
  if (!causes->count) {
    addGap(lead, inputs, gaps);
    return;
  }
  FpText text = {0};
  fpTextFormat(&text, "%s (%zu), by cause: ", lead, inputs->count);
  for (size_t i = 0; i < FP_MIN(causes->count, MostCauses); ++i) {
    fpTextAdd(&text, i ? "; " : "");
    fpAddPrintable(&text, causes->items[i].name, CauseWidth);
    fpTextFormat(&text, " (%" PRId64 ")", causes->items[i].count);
  }
  if (causes->count > MostCauses) {
    fpTextAdd(&text, "; and ");
    fpWordCount(causes->count - MostCauses, "more cause", &text);
  }
  fpEndLine(&text, gaps);
}

static void addNeverFired(const FpReport *report, FpStrings *gaps) {
  const FpStrings *idle = &report->neverFired;
  if (!isSweep(report) || !idle->count) {
    addGap("patterns that never fired, so were not checked", idle, gaps);
    return;
  }
  FpText text = {0};
  fpTextFormat(&text, "%zu of %zu never fired, so nothing is known of them: ",
               idle->count, idle->count + report->fired.count);
  addNames(idle, &text);
  fpEndLine(&text, gaps);
}

static void addIdleChanges(const FpReport *report, FpStrings *gaps) {
  FpStrings idle = {0};
  const FpStrings *lists[] = {&report->added, &report->changed};
  for (size_t i = 0; i < FP_LENGTH(lists); ++i)
    FP_EACH (name, *lists[i]) {
      bool hasFired = false;
      FP_EACH (set, report->patternSets)
        hasFired = hasFired || fpStringsContain(&set->firedNames, *name);
      if (!hasFired)
        fpStringsAddOnce(&idle, *name);
    }
  addGap(FP_IDLE_CHANGES_LEAD, &idle, gaps);
  fpStringsRelease(&idle);
}

void fpListGaps(const FpReport *report, FpStrings *gaps) {
  FpText text = {0};
  if (report->incomplete) {
    fpTextAdd(&text, "the check is incomplete: ");
    fpWordIncomplete(report, &text);
  }
  fpEndLine(&text, gaps);
  addGap("hosts that could not be watched", &report->unwatched, gaps);
  addGap("only a part of the sweep; shards in it", &report->shards, gaps);
  addInputs("inputs that the compiler rejected", &report->rejected,
            &report->rejectedByCause, gaps);
  addInputs("inputs on which the command failed", &report->failed,
            &report->failedByCause, gaps);
  addGap("names that the compiler refused", &report->refused, gaps);
  fpTextAdd(&text, report->notSearched.count ? "not searched: " : "");
  fpWordList(&report->notSearched, "; ", fpWordSentence, &text);
  fpEndLine(&text, gaps);
  fpWordUnsearched(report, gaps);
  addNeverFired(report, gaps);
  addIdleChanges(report, gaps);
}

static void countFindings(const FpReport *report, FpStrings *lines) {
  size_t whole = 0, latent = 0, others = 0, accepted = 0, unconfirmed = 0;
  FP_EACH (finding, report->findings) {
    if ((*finding)->accepted)
      ++accepted;
    else if ((*finding)->unconfirmed)
      ++unconfirmed;
    else if (!fpKindIsLoop((*finding)->kind))
      ++others;
    else
      ++*((*finding)->latent ? &latent : &whole);
  }

  FpText text = {0};
  fpTextFormat(&text,
               FP_LOOPS_LEAD "%zu with the whole set, %zu latent; other "
                             "findings: %zu; in the baseline: %zu",
               whole, latent, others, accepted);
  if (unconfirmed)
    fpTextFormat(&text, "; unconfirmed: %zu", unconfirmed);
  fpEndLine(&text, lines);
}

static const char *describeReach(const FpFinding *finding) {
  if (!fpKindIsLoop(finding->kind))
    return fpKindName(finding->kind);
  if (finding->unconfirmed)
    return "loop";
  return finding->latent ? "latent" : "whole set";
}

static char *describeBriefly(const FpFinding *finding) {
  FpText text = {0};
  fpTextFormat(&text, "  %s  %s%s%s%s: ", fpFindingId(finding).text,
               describeReach(finding),
               finding->selfUse     ? ", self-use"
               : finding->generated ? ", generated"
                                    : "",
               finding->focused ? ", in focus" : "",
               finding->unconfirmed ? ", unconfirmed" : "");
  const FpStrings *names =
      finding->passes.count ? &finding->passes : &finding->patterns;
  if (names->count)
    fpWordList(names, ", ", fpWordName, &text);
  else
    fpRenderHeadline(finding, &text);
  return fpTextTake(&text);
}

/// Errors, then other loops, then the rest. Past the last is what is not
/// listed.
enum { Urgencies = 3 };
static int urgency(const FpFinding *finding) {
  if (finding->accepted)
    return Urgencies;
  if (fpFindingSeverity(finding) == FpSeverityError)
    return 0;
  return fpKindIsLoop(finding->kind) && !finding->unconfirmed ? 1 : 2;
}

static void listFindings(const FpReport *report, FpStrings *lines) {
  size_t count = 0;
  for (int wanted = 0; wanted < Urgencies; ++wanted)
    FP_EACH (finding, report->findings)
      if (urgency(*finding) == wanted && ++count <= MostFindings)
        FP_PUSH(*lines, describeBriefly(*finding));
  if (count > MostFindings)
    FP_PUSH(*lines, fpFormat("  and %zu more", count - MostFindings));
  bool selfUse = false;
  FP_EACH (finding, report->findings)
    selfUse |= (*finding)->selfUse && !(*finding)->accepted;
  if (selfUse)
    fpStringsAdd(lines, "  (self-use: it needs an op that uses its own result "
                        "where no test has it, "
                        "and fails only under --strict or --focus)");
}

static void describeSearch(const FpReport *report, FpStrings *lines) {
  const FpSearched *searched = &report->searched;
  FpText text = {0};
  if (searched->inputs || report->rejected.count || report->failed.count) {
    fpTextFormat(&text, FP_INPUTS_LEAD "%" PRIu64 " used", searched->inputs);
    if (searched->onlyStraight)
      fpTextFormat(&text,
                   " (%" PRIu64 " only by the driver, without the command)",
                   searched->onlyStraight);
    fpTextFormat(&text, ", %zu rejected", report->rejected.count);
    if (report->failed.count)
      fpTextFormat(&text, ", %zu failed", report->failed.count);
    fpTextAdd(&text, "; ");
  }
  fpTextFormat(&text, "subsets: %" PRIu64 "; driver runs: %" PRIu64,
               searched->subsets, report->runs);
  if (searched->seconds) {
    fpTextAdd(&text, "; time: ");
    fpWordSeconds(searched->seconds, &text);
  }
  fpEndLine(&text, lines);
  if (report->generated.programs)
    FP_PUSH(*lines,
            fpFormat("generated programs: %" PRIu64 ", of which %" PRIu64
                     " were valid",
                     report->generated.programs, report->generated.valid));
  FP_EACH (name, report->focus) {
    fpTextAdd(&text, text.length ? ", " : "focus: ");
    fpWordName(*name, &text);
    fpTextAdd(&text, fpStringsContain(&report->focusFired, *name)
                         ? ""
                         : " (never fired)");
  }
  fpEndLine(&text, lines);
}

static void describeChange(const FpReport *report, FpStrings *lines) {
  if (!report->hasBase)
    return;
  size_t before = lines->count;
  addGap("patterns that are new", &report->added, lines);
  addGap("patterns and folds that act differently", &report->changed, lines);
  addGap("patterns that are gone", &report->removed, lines);
  FP_PUSH(*lines,
          fpFormat("compared with the base on %" PRIu64 " programs%s",
                   report->compared,
                   lines->count == before ? ", and found no change" : ""));

  if (!report->oldLoops.count && !report->oldOthers.count)
    return;
  FpText text = {0};
  fpTextAdd(&text, "the base has these too, so they do not count: ");
  fpWordCount(report->oldLoops.count, "old loop", &text);
  if (report->oldOthers.count) {
    fpTextAdd(&text, " and ");
    fpWordCount(report->oldOthers.count, "other finding", &text);
  }
  fpEndLine(&text, lines);
}

void fpSummariseSweep(const FpReport *report, FpStrings *lines) {
  if (!isSweep(report))
    return;
  countFindings(report, lines);
  listFindings(report, lines);
  describeChange(report, lines);
  describeSearch(report, lines);
  fpWordCoverage(report, lines);
  fpListGaps(report, lines);
}
