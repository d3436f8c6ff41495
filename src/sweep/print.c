#include "sweep/print.h"

#include "report/console.h"
#include "report/groups.h"
#include "report/source_line.h"
#include "report/summary.h"
#include "report/wording.h"

#include <stdio.h>
#include <unistd.h>

/// A log is read from its end, so the counts come again after the findings.
static void repeatCounts(const FpReport *report) {
  FpStrings lines = {0};
  FP_EACH (finding, report->findings)
    if (!(*finding)->accepted && !lines.count)
      fpSummariseSweep(report, &lines);
  static const char *const leads[] = {FP_INPUTS_LEAD, FP_IDLE_CHANGES_LEAD,
                                      FP_LOOPS_LEAD};
  for (size_t i = 0; i < FP_LENGTH(leads); ++i)
    FP_EACH (line, lines)
      if (fpStartsWith(*line, leads[i]))
        fpNote("%s", *line);
  fpStringsRelease(&lines);
}

/// A sweep may meet hundreds of warnings that it has no time to confirm. The
/// summary counts those, and the reports have them.
static bool isWorthShowing(const FpFinding *finding) {
  bool isMinor =
      finding->generated && (finding->selfUse || !fpKindIsLoop(finding->kind));
  return !finding->accepted && !(finding->unconfirmed && isMinor);
}

void fpPrintSweep(const FpReport *report, bool diffs) {
  FpReport grouped = fpGroupedCreate(report);
  FpStrings summary = {0};
  FpText text = {0};
  fpSummariseSweep(&grouped, &summary);
  FP_EACH (line, summary)
    if (**line == ' ')
      fprintf(stderr, "%s\n", *line);
    else
      fpNote("%s", *line);
  for (int severity = FpSeverityNote; severity >= FpSeverityError; --severity)
    FP_EACH (finding, grouped.findings)
      if ((int)fpFindingSeverity(*finding) == severity &&
          isWorthShowing(*finding)) {
        fpTextAdd(&text, "\n");
        fpRenderWithSource(*finding, NULL,
                           (FpTextStyle){.colour = fpWantColour(STDERR_FILENO),
                                         .diffs = diffs},
                           &text);
      }
  fputs(fpTextGet(&text), stderr);
  fpTextRelease(&text);
  fpStringsRelease(&summary);
  repeatCounts(&grouped);
  fpGroupedRelease(&grouped);
}
