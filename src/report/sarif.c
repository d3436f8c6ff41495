// SARIF 2.1.0. A rule's id is a kind's name, and a result's fingerprint is the
// finding's id.
#include "report/formats.h"

#include "report/json.h"
#include "report/wording.h"

#include <libxml/uri.h>
#include <string.h>
#include <sys/stat.h>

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
  xmlChar *escaped = xmlURIEscapeStr(BAD_CAST path, BAD_CAST "/");
  char *uri = fpFormat("%s%s", *path == '/' ? "file://" : "", (char *)escaped);
  xmlFree(escaped);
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

static json_t *location(const FpFinding *finding) {
  const FpPlace *place = &finding->place;
  bool inFile = fpPlaceIsFile(place);
  json_t *physical =
      json_pack("{so}", "artifactLocation",
                artifact(inFile ? place->file : standIn(finding)));
  if (inFile && place->line) {
    json_t *region = json_pack("{sI}", "startLine", (json_int_t)place->line);
    if (place->column)
      json_object_set_new(region, "startColumn", json_integer(place->column));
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
  return finding->accepted             ? "note"
         : fpFindingIsWarning(finding) ? "warning"
                                       : "error";
}

static json_t *result(const FpFinding *finding, bool diffs) {
  FpId id = fpFindingId(finding);
  json_t *json = json_pack(
      "{sssisssos[o]s{ss}s{ss}sI}", "ruleId", fpKindName(finding->kind),
      "ruleIndex", (int)finding->kind, "level", level(finding), "message",
      message(finding, diffs), "locations", location(finding), "fingerprints",
      "findingId/v1", id.text, "partialFingerprints", "findingId/v1", id.text,
      "occurrenceCount",
      (json_int_t)FP_MIN(FP_MAX(finding->hits, 1), INT32_MAX));
  if (finding->accepted)
    json_object_set_new(json, "suppressions",
                        json_pack("[{ssss}]", "kind", "external",
                                  "justification", "The baseline lists it."));
  return json;
}

static json_t *rule(FpKind kind) {
  const FpFinding typical = {.kind = kind};
  FpStrings advice = {0};
  fpWordAdvice(&typical, &(FpTextStyle){0}, &advice);
  FpText help = {0};
  fpStringsJoin(&advice, "\n", &help);
  fpStringsRelease(&advice);
  return json_pack("{sss{ss}s{ss}s{so}s{ss}}", "id", fpKindName(kind),
                   "shortDescription", "text", fpKindTitle(kind),
                   "fullDescription", "text", fpKindMeaning(kind), "help",
                   "text", messageString(fpTextTake(&help), false),
                   "defaultConfiguration", "level", level(&typical));
}

static json_t *invocation(const FpReport *report) {
  FpStrings gaps = {0};
  fpListGaps(report, &gaps);
  json_t *notifications = json_array();
  FP_EACH (gap, gaps)
    json_array_append_new(
        notifications, json_pack("{sss{so}}", "level", "warning", "message",
                                 "text", messageString(fpCopy(*gap), false)));
  fpStringsRelease(&gaps);
  return json_pack("{sbso}", "executionSuccessful", !fpCheckedNothing(report),
                   "toolExecutionNotifications", notifications);
}

void fpFormatSarif(const FpReport *report, const FpFormatOptions *options,
                   FpText *out) {
  json_t *rules = json_array(), *results = json_array();
  for (int kind = 0; kind < FpKindCount; ++kind)
    json_array_append_new(rules, rule((FpKind)kind));
  FP_EACH (finding, report->findings)
    json_array_append_new(results, result(*finding, options->diffs));
  json_t *run =
      json_pack("{s{s{ssssso}}s[o]so}", "tool", "driver", "name",
                "mlir-fixpoint", "version", FP_VERSION, "rules", rules,
                "invocations", invocation(report), "results", results);
  fpAddJson(json_pack("{sssss[o]}", "$schema",
                      "https://json.schemastore.org/sarif-2.1.0.json",
                      "version", "2.1.0", "runs", run),
            JSON_INDENT(2) | JSON_ENSURE_ASCII, out);
}
