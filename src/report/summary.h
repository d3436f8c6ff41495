// A report as a whole, in sentences: what was found, and what was not checked.
#ifndef FP_REPORT_SUMMARY_H
#define FP_REPORT_SUMMARY_H

#include "finding/finding.h"

/// Whether the report shows no sign that any compiler was watched.
bool fpCheckedNothing(const FpReport *report);

/// Whether it is incomplete with no error among its findings to explain that.
bool fpIsIncomplete(const FpReport *report);

/// One new line: how many findings of which weight, in how many driver runs.
char *fpSummary(const FpReport *report);

/// Why an incomplete report is so, as a clause.
void fpWordIncomplete(const FpReport *report, FpText *out);

/// A line for each thing that was not checked: hosts, inputs and patterns.
void fpListGaps(const FpReport *report, FpStrings *gaps);

/// Two lines of a sweep's summary start with these.
#define FP_IDLE_CHANGES_LEAD "new or changed, but never fired, so not checked"
#define FP_LOOPS_LEAD "loops: "
#define FP_INPUTS_LEAD "inputs: "

/// The one screen that a sweep's report starts with: what was found, how much
/// was searched, and the gaps. A line that starts with a space belongs to the
/// one above it. Adds nothing for another report.
void fpSummariseSweep(const FpReport *report, FpStrings *lines);

#endif
