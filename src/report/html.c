// One self-contained page. The sentences are made here and handed over as JSON;
// the scripts of page/ lay them out, and never read any of them as markup.
#include "report/formats.h"

#include "report/coverage.h"
#include "report/printable.h"
#include "report/profile.h"
#include "report/source_line.h"
#include "report/wording.h"
#include "report/xml.h"

#include <string.h>

/// The files of page/, which the build turns into arrays.
extern const char fpPageStyle[], fpPageElements[], fpPageFinding[],
    fpPageFeeds[], fpPageProfile[], fpPageScript[];

/// Enough to read, where a whole line of source may be a huge constant.
enum { SourceWidth = 240 };

static json_t *take(FpText *text) { return fpJsonTake(fpTextTake(text)); }

static json_t *line(const char *text) {
  return text ? fpJsonTake(fpPrintable(text)) : json_null();
}

static json_t *block(const char *text) {
  FpText out = {0};
  fpAddPrintableLines(&out, text ? text : "");
  return take(&out);
}

static json_t *lines(const FpStrings *strings) {
  json_t *array = json_array();
  FP_EACH (string, *strings)
    json_array_append_new(array, line(*string));
  return array;
}

/// Releases `strings`.
static json_t *takeLines(FpStrings *strings) {
  json_t *array = lines(strings);
  fpStringsRelease(strings);
  return array;
}

static json_t *shortName(const char *name) {
  FpText text = {0};
  fpWordName(name, &text);
  return take(&text);
}

static json_t *describeLap(const FpFinding *finding) {
  json_t *steps = json_array();
  FpLap lap = fpLapToShow(finding);
  FP_EACH (step, lap) {
    FpText title = {0};
    fpWordStep(step, &title);
    json_array_append_new(
        steps,
        json_pack("{sososososo}", "pattern", shortName(step->pattern), "title",
                  take(&title), "before", line(step->before), "after",
                  line(step->after), "diff", block(step->diff)));
  }
  FP_RELEASE(lap);
  return steps;
}

static json_t *describeSamples(const FpFinding *finding) {
  json_t *samples = json_array();
  FP_EACH (sample, finding->samples)
    json_array_append_new(samples,
                          json_pack("{sfsfsf}", "step", (double)sample->step,
                                    "ops", (double)sample->ops, "functions",
                                    (double)sample->functions));
  return samples;
}

static json_t *describeBusiest(const FpFinding *finding) {
  json_t *busiest = json_array();
  FP_EACH (entry, finding->busiest)
    json_array_append_new(busiest,
                          json_pack("{sosI}", "name", shortName(entry->name),
                                    "steps", (json_int_t)entry->count));
  return busiest;
}

/// The lists that the sentences shorten, by title.
static json_t *describeLists(const FpFinding *finding) {
  json_t *guards = json_array();
  FP_EACH (cut, finding->cutPoints)
    if (cut->guards.count)
      json_array_append_new(guards, block(cut->guards.items[0]));
  json_t *applied = json_array();
  if (finding->cut.guard)
    json_array_append_new(applied, block(finding->cut.guard));
  return json_pack("{sosososososo}", "Patterns", lines(&finding->patterns),
                   "Inputs that hit it", lines(&finding->inputs), "Saved files",
                   lines(&finding->files), "Smallest set that shows it",
                   lines(&finding->smallestSet), "Guards to try", guards,
                   "The guard that cut it", applied);
}

static json_t *describeSource(const FpFinding *finding) {
  char *source = fpSourceLine(finding, NULL);
  FpText text = {0};
  if (source)
    fpAddPrintable(&text, source + strspn(source, " \t"), SourceWidth);
  fpFree(source);
  return take(&text);
}

/// What the title of its kind does not say already, with every name.
static json_t *describeSubject(const FpFinding *finding) {
  const FpStrings *ring = fpFindingRing(finding);
  FpText text = {0};
  for (size_t i = 0; ring && i < ring->count; ++i) {
    fpTextAdd(&text, i ? " -> " : "");
    fpAddPrintable(&text, ring->items[i], FP_WHOLE);
  }
  if (!ring)
    (fpKindIsLoop(finding->kind) ? fpWordLoop : fpRenderHeadline)(finding,
                                                                  &text);
  return take(&text);
}

static const char *severityName(const FpFinding *finding) {
  static const char *const names[] = {[FpSeverityError] = "error",
                                      [FpSeverityWarning] = "warning",
                                      [FpSeverityNote] = "note"};
  return finding->accepted ? "accepted" : names[fpFindingSeverity(finding)];
}

static json_t *describe(const FpFinding *finding) {
  FpText blame = {0}, place = {0}, context = {0}, start = {0}, end = {0};
  FpStrings notes = {0}, advice = {0};
  if (finding->place.file)
    fpWordPlace(&finding->place, &place);
  fpWordContext(finding, &context);
  fpWordLapStart(finding, &start);
  fpWordLapEnd(finding, &end);
  fpWordBlame(finding, &blame);
  fpWordStart(finding, &notes);
  fpWordAccount(finding, &notes);
  fpWordNotes(finding, &notes);
  fpWordAdvice(finding, &(FpTextStyle){0}, &advice);
  const struct {
    const char *key;
    json_t *value;
  } fields[] = {
      {"id", json_string(fpFindingId(finding).text)},
      {"kind", json_string(fpKindName(finding->kind))},
      {"severity", json_string(severityName(finding))},
      {"title", json_string(fpKindFacts(finding->kind).title)},
      {"blame", take(&blame)},
      {"headline", describeSubject(finding)},
      {"place", take(&place)},
      {"source", describeSource(finding)},
      {"context", take(&context)},
      {"lap", describeLap(finding)},
      {"isLoop", json_boolean(fpKindIsLoop(finding->kind))},
      {"lapStart", take(&start)},
      {"lapEnd", take(&end)},
      {"stack", lines(&finding->stack)},
      {"samples", describeSamples(finding)},
      {"busiest", describeBusiest(finding)},
      {"notes", takeLines(&notes)},
      {"advice", takeLines(&advice)},
      {"lists", describeLists(finding)},
  };
  json_t *json = json_object();
  for (size_t i = 0; i < FP_LENGTH(fields); ++i)
    json_object_set_new(json, fields[i].key, fields[i].value);
  return json;
}

static json_t *describeFeeds(const FpReport *report) {
  json_t *feeds = json_array();
  FP_EACH (feed, report->feeds)
    json_array_append_new(
        feeds, json_pack("[oo]", shortName(feed->from), shortName(feed->to)));
  return feeds;
}

static json_t *describeSplit(const FpTimeSplit *split) {
  json_t *programs = json_array();
  FP_EACH (child, split->childMilliseconds)
    json_array_append_new(programs,
                          json_pack("{so sf}", "name", line(child->name),
                                    "seconds", (double)child->count * 1e-3));
  return json_pack("{sf sf sf sf so}", "total", split->total, "passes",
                   split->patterns + split->restOfPasses, "outside",
                   split->outsideMlir, "children", split->childProcesses,
                   "programs", programs);
}

static json_t *describeProfile(const FpReport *report) {
  json_t *tables = json_array();
  FpPassProfiles passes = fpProfileByPass(report);
  FP_EACH (pass, passes) {
    json_t *rows = json_array();
    FP_EACH (row, pass->rows)
      json_array_append_new(
          rows,
          json_pack("{sosfsfsfsf}", "pattern", line((*row)->pattern), "seconds",
                    (*row)->seconds, "tries", (double)(*row)->tries, "rewrites",
                    (double)(*row)->rewrites, "unchanged",
                    (double)(*row)->unchanged));
    FpText title = {0};
    fpWordPassProfile(pass, &title);
    json_array_append_new(
        tables,
        json_pack("{so so sf so}", "title", take(&title), "pass",
                  line(pass->pass), "seconds",
                  pass->cost ? pass->cost->ownSeconds : pass->patternSeconds,
                  "rows", rows));
  }
  fpPassProfilesRelease(&passes);
  FpStrings notes = {0};
  fpWordProfileNotes(report, &notes);
  FpText title = {0};
  fpWordTimeSplit(&report->timeSplit, &title);
  return json_pack("{so so so so}", "title", take(&title), "split",
                   describeSplit(&report->timeSplit), "tables", tables, "notes",
                   takeLines(&notes));
}

static json_t *describeCoverage(const FpReport *report) {
  json_t *table = json_array();
  FpCoverageRows rows = fpCoverageRows(report);
  FP_EACH (row, rows)
    json_array_append_new(
        table,
        json_pack(
            "{so so so sf s[ff] s[ff] so}", "pass", line(row->set->pass),
            "pipeline", line(row->set->pipeline), "cause",
            line(row->set->cause), "programs", (double)row->set->programs,
            "own", (double)row->own.fired, (double)row->own.all, "upstream",
            (double)row->upstream.fired, (double)row->upstream.all,
            "neverFired",
            lines(row->own.all ? &row->ownNeverFired : &row->set->neverFired)));
  fpCoverageRowsRelease(&rows);
  return table;
}

/// The lists that the gaps shorten, by title.
static json_t *describeUnchecked(const FpReport *report) {
  return json_pack("{sososososo}", "Hosts that could not be watched",
                   lines(&report->unwatched),
                   "Inputs that the compiler rejected",
                   lines(&report->rejected),
                   "Inputs on which the command failed", lines(&report->failed),
                   "Names that the compiler refused", lines(&report->refused),
                   "Patterns that never fired", lines(&report->neverFired));
}

static void addData(const FpReport *report, FpText *out) {
  json_t *findings = json_array();
  FP_EACH (finding, report->findings)
    json_array_append_new(findings, describe(*finding));
  FpStrings sweep = {0}, gaps = {0};
  fpSummariseSweep(report, &sweep);
  if (!sweep.count)
    fpListGaps(report, &gaps);
  FpText data = {0};
  fpAddJson(json_pack("{sosososososososo}", "summary",
                      fpJsonTake(fpSummary(report)), "sweep", takeLines(&sweep),
                      "findings", findings, "coverage",
                      describeCoverage(report), "feeds", describeFeeds(report),
                      "profile", describeProfile(report), "gaps",
                      takeLines(&gaps), "unchecked", describeUnchecked(report)),
            JSON_COMPACT, &data);
  // Without a "<", nothing can close the script element.
  for (const char *at = fpTextGet(&data); *at;) {
    size_t length = strcspn(at, "<");
    fpTextAddBytes(out, at, length);
    at += length;
    if (*at) {
      fpTextAdd(out, "\\u003c");
      ++at;
    }
  }
  fpTextRelease(&data);
}

/// For viewers that run no script, as some CI services are.
static void addText(const FpReport *report, FpText *out) {
  FpText text = {0};
  fpFormatText(report, &(FpFormatOptions){.diffs = true}, &text);
  mxml_node_t *element = mxmlNewElement(MXML_NO_PARENT, "pre");
  mxmlNewOpaque(element, fpTextGet(&text));
  fpAddXml(element, out);
  fpTextRelease(&text);
}

void fpFormatHtml(const FpReport *report, const FpFormatOptions *options,
                  FpText *out) {
  (void)options;
  fpTextFormat(out,
               "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n"
               "<meta charset=\"utf-8\">\n"
               "<meta name=\"viewport\" content=\"width=device-width\">\n"
               "<meta http-equiv=\"Content-Security-Policy\" content=\""
               "default-src 'none'; style-src 'unsafe-inline'; "
               "script-src 'unsafe-inline'\">\n"
               "<title>mlir-fixpoint report</title>\n"
               "<style>\n%s</style>\n</head>\n<body>\n<main>",
               fpPageStyle);
  addText(report, out);
  fpTextAdd(out, "</main>\n<script id=\"data\" type=\"application/json\">");
  addData(report, out);
  fpTextFormat(
      out, "</script>\n<script>\n%s%s%s%s%s</script>\n</body>\n</html>\n",
      fpPageElements, fpPageFinding, fpPageFeeds, fpPageProfile, fpPageScript);
}
