// The file of --baseline: read before the work, and applied or updated after
// it.
#ifndef FP_REPORT_BASELINE_FILE_H
#define FP_REPORT_BASELINE_FILE_H

#include "report/baseline.h"

typedef struct FpBaselineFile {
  const char *path; ///< Null for none.
  bool update;      ///< That needs all findings, not just the first.
  FpBaseline entries;
} FpBaselineFile;

bool fpBaselineFileRead(FpBaselineFile *file, FpText *error);

/// Marks the findings that it accepts, and lists its entries that were not hit,
/// or rewrites it. Prints the cause if it returns false.
bool fpBaselineFileApply(const FpBaselineFile *file, FpReport *report);

#endif
