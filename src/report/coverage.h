// A sweep's pattern sets, as people read them: the least covered first.
#ifndef FP_REPORT_COVERAGE_H
#define FP_REPORT_COVERAGE_H

#include "finding/finding.h"

/// Patterns and folds.
typedef struct FpShare {
  size_t fired, all;
} FpShare;

typedef struct FpCoverageRow {
  const FpSetCoverage *set;
  FpShare own, upstream;
  FpStrings ownNeverFired;
} FpCoverageRow;

typedef FP_VECTOR(FpCoverageRow) FpCoverageRows;

/// Those that were not searched, and then those with the least share of their
/// own patterns fired. The rows borrow from `report`.
FpCoverageRows fpCoverageRows(const FpReport *report);
void fpCoverageRowsRelease(FpCoverageRows *rows);

size_t fpCountUnsearched(const FpReport *report);

/// Lines for fpSummariseSweep: the totals, and the first few rows.
void fpWordCoverage(const FpReport *report, FpStrings *lines);

/// A line for each cause for which sets were not searched.
void fpWordUnsearched(const FpReport *report, FpStrings *lines);

#endif
