// JUnit XML: a test case for each finding, and one for the watch as a whole, so
// that a clean report is not an empty one. Errors fail; the rest are skipped.
#include "report/formats.h"

#include "report/wording.h"
#include "report/xml.h"

/// Frees `value`.
static void setTaken(mxml_node_t *element, const char *attribute, char *value) {
  mxmlElementSetAttr(element, attribute, value);
  fpFree(value);
}

/// A new element on a line of its own.
static mxml_node_t *addChild(mxml_node_t *parent, const char *name) {
  if (!mxmlGetFirstChild(parent))
    mxmlNewOpaque(parent, "\n");
  mxml_node_t *child = mxmlNewElement(parent, name);
  mxmlNewOpaque(parent, "\n");
  return child;
}

/// Frees `name`.
static mxml_node_t *addCase(mxml_node_t *suite, char *name) {
  mxml_node_t *test = addChild(suite, "testcase");
  mxmlElementSetAttr(test, "classname", "mlir-fixpoint");
  setTaken(test, "name", name);
  return test;
}

static bool isError(const FpFinding *finding) {
  return fpFindingSeverity(finding) == FpSeverityError;
}

static void addFinding(mxml_node_t *suite, const FpFinding *finding,
                       bool diffs) {
  const char *kind = fpKindName(finding->kind);
  // CI services follow a test by its name, so that holds nothing that varies.
  mxml_node_t *test = addCase(
      suite, fpFormat("%s %s", fpKindIsLoop(finding->kind) ? "loop" : kind,
                      fpFindingId(finding).text));
  if (fpPlaceIsFile(&finding->place))
    setTaken(test, "file", fpPrintable(finding->place.file));
  mxml_node_t *result =
      addChild(test, isError(finding) ? "failure" : "skipped");
  setTaken(result, "message", fpHeadline(finding));
  if (isError(finding))
    mxmlElementSetAttr(result, "type", kind);
  char *text = fpPlainText(finding, diffs);
  mxmlNewOpaque(result, text);
  fpFree(text);
}

static bool isWatchSkipped(const FpReport *report) {
  return fpCheckedNothing(report) || report->unwatched.count ||
         fpIsIncomplete(report);
}

static void addWatch(mxml_node_t *suite, const FpReport *report) {
  FpStrings lines = {0};
  fpSummariseSweep(report, &lines);
  if (!lines.count)
    fpListGaps(report, &lines);
  FP_PUSH(lines, fpSummary(report));
  FpText text = {0};
  fpStringsJoin(&lines, "\n", &text);
  mxml_node_t *test = addCase(suite, fpCopy("every compiler was watched"));
  if (isWatchSkipped(report)) {
    // The first gap is the gravest.
    FpStrings gaps = {0};
    fpListGaps(report, &gaps);
    setTaken(addChild(test, "skipped"), "message",
             report->unwatched.count || report->incomplete
                 ? fpCopy(gaps.items[0])
                 : fpSummary(report));
    fpStringsRelease(&gaps);
  }
  mxmlNewOpaque(addChild(test, "system-out"), fpTextGet(&text));
  fpTextRelease(&text);
  fpStringsRelease(&lines);
}

static void setTotals(mxml_node_t *element, const FpReport *report) {
  size_t count = report->findings.count, errors = 0;
  FP_EACH (finding, report->findings)
    errors += isError(*finding);
  mxmlElementSetAttr(element, "name", "mlir-fixpoint");
  setTaken(element, "tests", fpFormat("%zu", count + 1));
  setTaken(element, "failures", fpFormat("%zu", errors));
  mxmlElementSetAttr(element, "errors", "0");
  setTaken(element, "skipped",
           fpFormat("%zu", count - errors + isWatchSkipped(report)));
}

void fpFormatJunit(const FpReport *report, const FpFormatOptions *options,
                   FpText *out) {
  mxml_node_t *suites = mxmlNewElement(MXML_NO_PARENT, "testsuites");
  mxml_node_t *suite = addChild(suites, "testsuite");
  setTotals(suites, report);
  setTotals(suite, report);
  addWatch(suite, report);
  FP_EACH (finding, report->findings)
    addFinding(suite, *finding, options->diffs);
  fpTextAdd(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  fpAddXml(suites, out);
}
