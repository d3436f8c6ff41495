// SARIF 2.1.0. A rule's id is a kind's name, and a result's fingerprint is the
// finding's id.
//
// GitHub's code scanning opens an alert for every result, whether it is
// suppressed or not. So what needs no action is a notification, not a result.
#include "report/formats.h"

#include "report/json.h"
#include "report/source_line.h"
#include "report/wording.h"

#include <string.h>
#include <sys/stat.h>
#include <uriparser/Uri.h>

/// Frees `text`. In a message, braces mark arguments, so literal ones are
/// doubled. Outside Markdown's fences, `[text](target)` would be a link.
static json_t *messageString(char *text, bool fenced) {
  bool link = !fenced && strstr(text, "](");
  FpText out = {0};
  for (const char *at = text; *at; ++at) {
    if (*at == '{' || *at == '}')
      fpTextAddBytes(&out, at, 1);
    else if (link && strchr("[]\\", *at))
      fpTextAdd(&out, "\\");
    fpTextAddBytes(&out, at, 1);
  }
  fpFree(text);
  return fpJsonTake(fpTextTake(&out));
}

static json_t *message(const FpFinding *finding, bool diffs) {
  char *headline = fpHeadline(finding), *text = fpPlainText(finding, diffs);
  // Viewers show the place themselves, and take the first line for a title.
  char *plain = fpFormat("%s%s", headline, text + strcspn(text, "\n"));
  FpText markdown = {0};
  fpAddFenced("text", text, &markdown);
  fpFree(headline);
  fpFree(text);
  return json_pack("{soso}", "text", messageString(plain, false), "markdown",
                   messageString(fpTextTake(&markdown), true));
}

static json_t *artifact(const char *path) {
  // The room that uriparser asks for.
  char *uri = fpAllocate(sizeof "file://" + 3 * strlen(path), 1);
  uriUnixFilenameToUriStringA(path, uri);
  return json_pack("{so}", "uri", fpJsonTake(uri));
}

/// GitHub refuses a whole upload for one result that is in no file. So IR that
/// came from none is put at an input, or failing that at the current folder.
static const char *standIn(const FpFinding *finding) {
  struct stat status;
  FP_EACH (input, finding->inputs)
    if (stat(*input, &status) == 0 && S_ISREG(status.st_mode))
      return *input;
  return ".";
}

/// MLIR counts columns in bytes, for which SARIF has no unit.
static json_int_t columnInCharacters(const FpFinding *finding) {
  const FpPlace *place = &finding->place;
  json_int_t column = place->column;
  char *line = fpSourceLine(finding, NULL);
  for (size_t i = 0; line && line[i] && i + 1 < place->column; ++i)
    column -= (line[i] & 0xc0) == 0x80;
  fpFree(line);
  return column;
}

static json_t *location(const FpFinding *finding) {
  const FpPlace *place = fpPlaceToAnnotate(finding);
  bool inFile = fpPlaceIsFile(place);
  json_t *physical =
      json_pack("{so}", "artifactLocation",
                artifact(inFile ? place->file : standIn(finding)));
  if (inFile && place->line) {
    json_t *region = json_pack("{sI}", "startLine", (json_int_t)place->line);
    if (place->column)
      json_object_set_new(region, "startColumn",
                          json_integer(columnInCharacters(finding)));
    json_object_set_new(physical, "region", region);
  }
  json_t *json = json_pack("{so}", "physicalLocation", physical);
  if (finding->function)
    json_object_set_new(json, "logicalLocations",
                        json_pack("[{so}]", "fullyQualifiedName",
                                  fpJsonString(finding->function)));
  return json;
}

static const char *level(const FpFinding *finding) {
  return fpFindingSeverity(finding) == FpSeverityError ? "error" : "warning";
}

static int ruleIndex(FpKind wanted) {
  int index = 0;
  for (FpKind kind = 0; kind < wanted; ++kind)
    index += fpKindFacts(kind).kindClass != FpClassRemark;
  return index;
}

static json_t *result(const FpFinding *finding, bool diffs) {
  FpId id = fpFindingId(finding);
  // The only fingerprint that GitHub reads. Left to itself it would hash the
  // source line, and take two loops on one line for the same.
  char *forGithub = fpFormat("%s:1", fpFindingGroupId(finding).text);
  return json_pack(
      "{sssisssos[o]s{ss}s{ssso}sI}", "ruleId", fpKindName(finding->kind),
      "ruleIndex", ruleIndex(finding->kind), "level", level(finding), "message",
      message(finding, diffs), "locations", location(finding), "fingerprints",
      "findingId/v1", id.text, "partialFingerprints", "findingId/v1", id.text,
      "primaryLocationLineHash", fpJsonTake(forGithub), "occurrenceCount",
      (json_int_t)FP_MIN(FP_MAX(finding->hits, 1), INT32_MAX));
}

static json_t *rule(FpKind kind) {
  const FpFinding typical = {.kind = kind, .stopped = true};
  FpStrings advice = {0};
  fpWordAdvice(&typical, &(FpTextStyle){0}, &advice);
  FpText help = {0};
  fpStringsJoin(&advice, "\n", &help);
  fpStringsRelease(&advice);
  return json_pack("{sss{ss}s{ss}s{so}s{ss}}", "id", fpKindName(kind),
                   "shortDescription", "text", fpKindFacts(kind).title,
                   "fullDescription", "text", fpKindFacts(kind).meaning, "help",
                   "text", messageString(fpTextTake(&help), false),
                   "defaultConfiguration", "level", level(&typical));
}

static json_t *notification(const FpFinding *finding, bool diffs) {
  return json_pack("{sssos[o]s{ss}}", "level", "note", "message",
                   message(finding, diffs), "locations", location(finding),
                   "properties", "findingId", fpFindingId(finding).text);
}

void fpFormatSarif(const FpReport *report, const FpFormatOptions *options,
                   FpText *out) {
  json_t *rules = json_array(), *results = json_array(), *notes = json_array();
  for (FpKind kind = 0; kind < FpKindCount; ++kind)
    if (fpKindFacts(kind).kindClass != FpClassRemark)
      json_array_append_new(rules, rule(kind));
  FP_EACH (finding, report->findings)
    if (fpFindingSeverity(*finding) == FpSeverityNote)
      json_array_append_new(notes, notification(*finding, options->diffs));
    else
      json_array_append_new(results, result(*finding, options->diffs));
  FpStrings gaps = {0};
  fpListGaps(report, &gaps);
  FP_EACH (gap, gaps)
    json_array_append_new(notes, json_pack("{sss{so}}", "level", "warning",
                                           "message", "text",
                                           messageString(fpCopy(*gap), false)));
  fpStringsRelease(&gaps);
  json_t *invocation =
      json_pack("{sbso}", "executionSuccessful",
                !fpCheckedNothing(report) && !fpIsIncomplete(report),
                "toolExecutionNotifications", notes);
  json_t *run = json_pack("{s{s{ssssso}}s[o]ssso}", "tool", "driver", "name",
                          "mlir-fixpoint", "version", FP_VERSION, "rules",
                          rules, "invocations", invocation, "columnKind",
                          "unicodeCodePoints", "results", results);
  fpAddJson(json_pack("{sssss[o]}", "$schema",
                      "https://json.schemastore.org/sarif-2.1.0.json",
                      "version", "2.1.0", "runs", run),
            JSON_INDENT(2) | JSON_ENSURE_ASCII, out);
}
