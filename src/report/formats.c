// What the formats share, and the two that need little else: text and JSON.
#include "report/formats.h"

#include "report/json.h"
#include "report/printable.h"
#include "report/source.h"
#include "report/text.h"
#include "report/wording.h"

#include <inttypes.h>

static const struct {
  const char *title, *meaning;
} kinds[FpKindCount] = {
    [FpKindCycle] = {"Endless rewrite loop",
                     "Rewrites bring the IR back to an earlier state, so the "
                     "driver never ends."},
    [FpKindGrowth] = {"Endless rewrite loop that grows the IR",
                      "Each lap of rewrites leaves its own start behind, plus "
                      "more ops or functions."},
    [FpKindNoProgress] = {"Endless loop in which no rewrite succeeds",
                          "A pattern changes the IR and then reports failure, "
                          "so the driver tries it again for ever."},
    [FpKindStuck] = {"Pattern that does not return",
                     "One pattern or fold had not returned at the time limit. "
                     "This is no proof that it never would."},
    [FpKindOverBudget] = {"Rewriting stopped at a limit",
                          "A driver run passed the limit on steps, time or "
                          "memory. This is no proof of a loop."},
    [FpKindIterationLimit] = {"Driver gave up at its cap",
                              "The driver reached its own cap before the IR "
                              "settled, which may hide a loop."},
    [FpKindCrash] = {"Compiler crash",
                     "The compiler died while it was watched."},
    [FpKindTimeout] = {"Command took too long",
                       "The whole command passed the sweep's time limit. This "
                       "is no proof of a loop."},
};

const char *fpKindTitle(FpKind kind) { return kinds[kind].title; }
const char *fpKindMeaning(FpKind kind) { return kinds[kind].meaning; }

char *fpHeadline(const FpFinding *finding) {
  FpText text = {0};
  fpRenderHeadline(finding, &text);
  return fpTextTake(&text);
}

char *fpPlainText(const FpFinding *finding, bool diffs) {
  FpText text = {0};
  fpRenderWithSource(finding, NULL, false, diffs, &text);
  return fpTextTake(&text);
}

char *fpPrintable(const char *text) {
  FpText shown = {0};
  fpAddPrintable(&shown, text, FP_WHOLE);
  return fpTextTake(&shown);
}

bool fpCheckedNothing(const FpReport *report) {
  return !report->runs && !report->hosts.count && !report->findings.count;
}

char *fpSummary(const FpReport *report) {
  if (fpCheckedNothing(report))
    return fpCopy("nothing was checked: no MLIR compiler was watched");
  size_t errors = 0, warnings = 0, accepted = 0;
  FP_EACH (finding, report->findings)
    ++*((*finding)->accepted           ? &accepted
        : fpFindingIsWarning(*finding) ? &warnings
                                       : &errors);
  FpText text = {0};
  if (errors)
    fpTextFormat(&text, "%zu error%s", errors, fpPlural(errors));
  if (warnings)
    fpTextFormat(&text, "%s%zu warning%s", text.length ? ", " : "", warnings,
                 fpPlural(warnings));
  if (accepted)
    fpTextFormat(&text, "%s%zu accepted finding%s", text.length ? ", " : "",
                 accepted, fpPlural(accepted));
  fpTextFormat(&text, "%s in %" PRIu64 " driver run%s",
               text.length ? "" : "no findings", report->runs,
               fpPlural(report->runs));
  return fpTextTake(&text);
}

static void addGap(const char *lead, const FpStrings *list, FpStrings *gaps) {
  // A sweep of a real suite leaves hundreds; JSON and HTML have them all.
  const size_t mostShown = 20;
  if (!list->count)
    return;
  FpText text = {0};
  fpTextFormat(&text, "%s (%zu): ", lead, list->count);
  for (size_t i = 0; i < FP_MIN(list->count, mostShown); ++i) {
    fpTextAdd(&text, i ? ", " : "");
    fpAddPrintable(&text, list->items[i], FP_WHOLE);
  }
  if (list->count > mostShown)
    fpTextFormat(&text, " and %zu more", list->count - mostShown);
  FP_PUSH(*gaps, fpTextTake(&text));
}

void fpListGaps(const FpReport *report, FpStrings *gaps) {
  addGap("hosts that could not be watched", &report->unwatched, gaps);
  addGap("inputs that the compiler rejected", &report->rejected, gaps);
  addGap("patterns that never fired, so were not checked", &report->neverFired,
         gaps);
}

static int addChunk(const char *bytes, size_t length, void *out) {
  fpTextAddBytes(out, bytes, length);
  return 0;
}

void fpAddJson(json_t *json, size_t flags, FpText *out) {
  json_dump_callback(json, addChunk, out, flags);
  fpTextAdd(out, "\n");
  json_decref(json);
}

json_t *fpJsonTake(char *text) {
  json_t *json = fpJsonString(text);
  fpFree(text);
  return json;
}

void fpFormatJson(const FpReport *report, const FpFormatOptions *options,
                  FpText *out) {
  (void)options;
  // In ASCII, so that printing the file sends a terminal no control character.
  fpAddJson(fpReportToJson(report), JSON_INDENT(2) | JSON_ENSURE_ASCII, out);
}

void fpFormatText(const FpReport *report, const FpFormatOptions *options,
                  FpText *out) {
  FP_EACH (finding, report->findings) {
    fpRenderWithSource(*finding, NULL, options->colour, options->diffs, out);
    fpTextAdd(out, "\n");
  }
  FpStrings lines = {0};
  fpListGaps(report, &lines);
  FP_PUSH(lines, fpSummary(report));
  FP_EACH (line, lines)
    fpTextFormat(out, "mlir-fixpoint: %s\n", *line);
  fpStringsRelease(&lines);
}
