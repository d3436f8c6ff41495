// JUnit XML: a test case for each finding, and one for the watch as a whole, so
// that a clean report is not an empty one. Errors fail; warnings are skipped.
#include "report/formats.h"

#include "report/wording.h"

#include <libxml/xmlwriter.h>

static void start(xmlTextWriter *xml, const char *element) {
  xmlTextWriterStartElement(xml, BAD_CAST element);
}

static void set(xmlTextWriter *xml, const char *attribute, const char *value) {
  xmlTextWriterWriteAttribute(xml, BAD_CAST attribute, BAD_CAST value);
}

/// Frees `value`.
static void setTaken(xmlTextWriter *xml, const char *attribute, char *value) {
  set(xml, attribute, value);
  fpFree(value);
}

static void writeFinding(xmlTextWriter *xml, const FpFinding *finding,
                         bool diffs) {
  bool warning = fpFindingIsWarning(finding);
  char *headline = fpHeadline(finding), *text = fpPlainText(finding, diffs);
  start(xml, "testcase");
  set(xml, "classname", "mlir-fixpoint");
  // CI services follow a test by its name, so that holds nothing that varies.
  setTaken(
      xml, "name",
      fpFormat("%s %s",
               fpKindIsLoop(finding->kind) ? "loop" : fpKindName(finding->kind),
               fpFindingId(finding).text));
  if (fpPlaceIsFile(&finding->place))
    setTaken(xml, "file", fpPrintable(finding->place.file));
  start(xml, warning ? "skipped" : "failure");
  set(xml, "message", headline);
  if (!warning)
    set(xml, "type", fpKindName(finding->kind));
  xmlTextWriterWriteString(xml, BAD_CAST text);
  xmlTextWriterEndElement(xml);
  xmlTextWriterEndElement(xml);
  fpFree(headline);
  fpFree(text);
}

static bool isWatchSkipped(const FpReport *report) {
  return fpCheckedNothing(report) || report->unwatched.count;
}

static void writeWatch(xmlTextWriter *xml, const FpReport *report) {
  FpStrings lines = {0};
  fpListGaps(report, &lines);
  FP_PUSH(lines, fpSummary(report));
  FpText text = {0};
  fpStringsJoin(&lines, "\n", &text);
  start(xml, "testcase");
  set(xml, "classname", "mlir-fixpoint");
  set(xml, "name", "every compiler was watched");
  if (isWatchSkipped(report)) {
    start(xml, "skipped");
    set(xml, "message",
        lines.items[report->unwatched.count ? 0 : lines.count - 1]);
    xmlTextWriterEndElement(xml);
  }
  xmlTextWriterWriteElement(xml, BAD_CAST "system-out",
                            BAD_CAST fpTextGet(&text));
  xmlTextWriterEndElement(xml);
  fpTextRelease(&text);
  fpStringsRelease(&lines);
}

static void startSuite(xmlTextWriter *xml, const char *element,
                       const FpReport *report) {
  size_t count = report->findings.count, warnings = 0;
  FP_EACH (finding, report->findings)
    warnings += fpFindingIsWarning(*finding);
  start(xml, element);
  set(xml, "name", "mlir-fixpoint");
  setTaken(xml, "tests", fpFormat("%zu", count + 1));
  setTaken(xml, "failures", fpFormat("%zu", count - warnings));
  set(xml, "errors", "0");
  setTaken(xml, "skipped", fpFormat("%zu", warnings + isWatchSkipped(report)));
}

static int addChunk(void *out, const char *bytes, int length) {
  fpTextAddBytes(out, bytes, (size_t)length);
  return length;
}

void fpFormatJunit(const FpReport *report, const FpFormatOptions *options,
                   FpText *out) {
  xmlTextWriter *xml =
      xmlNewTextWriter(xmlOutputBufferCreateIO(addChunk, NULL, out, NULL));
  xmlTextWriterSetIndent(xml, 1);
  xmlTextWriterStartDocument(xml, NULL, "UTF-8", NULL);
  startSuite(xml, "testsuites", report);
  startSuite(xml, "testsuite", report);
  writeWatch(xml, report);
  FP_EACH (finding, report->findings)
    writeFinding(xml, *finding, options->diffs);
  xmlTextWriterEndDocument(xml);
  xmlFreeTextWriter(xml);
}
