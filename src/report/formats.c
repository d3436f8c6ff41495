// What the formats share, and the two that need little else: text and JSON.
#include "report/formats.h"

#include "report/json.h"
#include "report/printable.h"
#include "report/profile.h"
#include "report/source_line.h"
#include "report/text.h"
#include "report/wording.h"

char *fpHeadline(const FpFinding *finding) {
  FpText text = {0};
  fpRenderHeadline(finding, &text);
  return fpTextTake(&text);
}

char *fpPlainText(const FpFinding *finding, bool diffs) {
  FpText text = {0};
  fpRenderWithSource(finding, NULL, (FpTextStyle){.diffs = diffs}, &text);
  return fpTextTake(&text);
}

char *fpPrintable(const char *text) {
  FpText shown = {0};
  fpAddPrintable(&shown, text, FP_WHOLE);
  return fpTextTake(&shown);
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

/// Releases `lines`.
static void addLines(FpStrings *lines, FpText *out) {
  FP_EACH (line, *lines)
    fpTextFormat(out, "%s%s\n", **line == ' ' ? "" : "mlir-fixpoint: ", *line);
  fpStringsRelease(lines);
}

void fpFormatText(const FpReport *report, const FpFormatOptions *options,
                  FpText *out) {
  FpStrings lines = {0};
  fpSummariseSweep(report, &lines);
  bool isSweep = lines.count;
  addLines(&lines, out);
  fpTextAdd(out, isSweep ? "\n" : "");
  FP_EACH (finding, report->findings) {
    fpRenderWithSource(
        *finding, NULL,
        (FpTextStyle){.colour = options->colour, .diffs = options->diffs}, out);
    fpTextAdd(out, "\n");
  }
  fpRenderProfile(report, out);
  if (!isSweep)
    fpListGaps(report, &lines);
  FP_PUSH(lines, fpSummary(report));
  addLines(&lines, out);
}
