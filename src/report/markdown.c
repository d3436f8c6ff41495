// Markdown to paste into an issue. Users' text stands only in fenced blocks,
// where it cannot become markup, a link or a mention.
#include "report/formats.h"

#include "report/printable.h"
#include "report/profile.h"
#include "report/wording.h"

#include <string.h>

void fpAddFenced(const char *language, const char *text, FpText *out) {
  FpText fence = {0};
  fpTextAdd(&fence, "```");
  for (const char *at = text; (at = strchr(at, '`'));) {
    size_t run = strspn(at, "`");
    while (fence.length <= run)
      fpTextAdd(&fence, "`");
    at += run;
  }
  fpTextFormat(out, "%s%s\n%s%s\n", fence.data, language, text, fence.data);
  fpTextRelease(&fence);
}

static void addDiffs(const FpFinding *finding, FpText *out) {
  FpText diffs = {0};
  FpLap lap = fpLapToShow(finding);
  FP_EACH (step, lap) {
    if (!step->diff)
      continue;
    fpTextFormat(&diffs, "@@ %td. ", step - lap.items + 1);
    fpWordStep(step, &diffs);
    fpTextAdd(&diffs, " @@\n");
    fpAddPrintableLines(&diffs, step->diff);
  }
  if (diffs.length) {
    fpTextAdd(out,
              "\n<details><summary>The IR diff of each step</summary>\n\n");
    fpAddFenced("diff", diffs.data, out);
    fpTextAdd(out, "\n</details>\n");
  }
  fpTextRelease(&diffs);
  FP_RELEASE(lap);
}

static void addFinding(const FpFinding *finding, bool diffs, FpText *out) {
  fpTextFormat(out, "\n### %s (`%s`%s%s)\n\n%s\n\n",
               fpKindFacts(finding->kind).title, fpFindingId(finding).text,
               finding->latent ? ", latent" : "",
               finding->accepted ? ", accepted" : "",
               fpKindFacts(finding->kind).meaning);
  char *text = fpPlainText(finding, false);
  fpAddFenced("text", text, out);
  fpFree(text);
  if (diffs)
    addDiffs(finding, out);
}

/// Adds `heading` and a block of the lines, if there are any, and releases
/// them.
static void addBlock(const char *heading, FpStrings *lines, FpText *out) {
  FpText text = {0};
  FP_EACH (line, *lines)
    fpTextFormat(&text, "%s\n", *line);
  if (text.length) {
    fpTextFormat(out, "\n### %s\n\n", heading);
    fpAddFenced("text", text.data, out);
  }
  fpTextRelease(&text);
  fpStringsRelease(lines);
}

void fpFormatMarkdown(const FpReport *report, const FpFormatOptions *options,
                      FpText *out) {
  char *summary = fpSummary(report);
  fpTextFormat(out, "## mlir-fixpoint: %s\n", summary);
  fpFree(summary);
  FpStrings lines = {0};
  fpSummariseSweep(report, &lines);
  bool isSweep = lines.count;
  addBlock("Summary", &lines, out);
  FP_EACH (finding, report->findings)
    addFinding(*finding, options->diffs, out);
  FpText profile = {0};
  fpRenderProfile(report, &profile);
  fpTextTruncate(&profile, profile.length ? profile.length - 1 : 0);
  fpEndLine(&profile, &lines);
  addBlock("Profile", &lines, out);
  if (!isSweep)
    fpListGaps(report, &lines);
  addBlock("Not checked", &lines, out);
}
