// Annotations for GitHub Actions: a workflow command for each finding.
#include "report/formats.h"

#include "report/wording.h"

#include <inttypes.h>
#include <string.h>

/// The runner undoes this for these characters alone: the first three in a
/// message, and all five in a property.
static const char InMessage[] = "%\r\n", InProperty[] = "%\r\n:,";

/// Adds and frees `text`, without its last newline.
static void addEscaped(char *text, const char *special, FpText *out) {
  for (const char *at = text; *at && !fpEqual(at, "\n"); ++at) {
    if (strchr(special, *at))
      fpTextFormat(out, "%%%02X", (unsigned)*at);
    else
      fpTextAddBytes(out, at, 1);
  }
  fpFree(text);
}

static void annotate(const FpFinding *finding, bool diffs, FpText *out) {
  const FpPlace *place = fpPlaceToAnnotate(finding);
  static const char *const commands[] = {[FpSeverityError] = "error",
                                         [FpSeverityWarning] = "warning",
                                         [FpSeverityNote] = "notice"};
  fpTextFormat(out, "::%s ", commands[fpFindingSeverity(finding)]);
  if (fpPlaceIsFile(place)) {
    fpTextAdd(out, "file=");
    addEscaped(fpPrintable(place->file), InProperty, out);
    if (place->line)
      fpTextFormat(out, ",line=%" PRIu32, place->line);
    if (place->line && place->column)
      fpTextFormat(out, ",col=%" PRIu32, place->column);
    fpTextAdd(out, ",");
  }
  fpTextFormat(out, "title=%s::", fpKindFacts(finding->kind).title);
  addEscaped(fpPlainText(finding, diffs), InMessage, out);
  fpTextAdd(out, "\n");
}

/// Frees `text`.
static void warn(const char *title, char *text, FpText *out) {
  fpTextFormat(out, "::warning title=%s::", title);
  addEscaped(text, InMessage, out);
  fpTextAdd(out, "\n");
}

void fpFormatGithub(const FpReport *report, const FpFormatOptions *options,
                    FpText *out) {
  FpText commands = {0}, cause = {0};
  FP_EACH (finding, report->findings)
    annotate(*finding, options->diffs, &commands);
  FP_EACH (host, report->unwatched)
    warn("Compiler that could not be watched", fpPrintable(*host), &commands);
  if (fpIsIncomplete(report)) {
    fpWordIncomplete(report, &cause);
    warn("Incomplete check", fpTextTake(&cause), &commands);
  }
  // The runner obeys only what starts a line, and the user's command may have
  // left one unfinished, on a stream that we cannot read.
  if (commands.length)
    fpTextFormat(out, "%s%s", out->length ? "" : "\n", commands.data);
  fpTextRelease(&commands);
}
