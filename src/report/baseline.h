// A baseline: the ids of known findings, in a text file that people may edit.
#ifndef FP_REPORT_BASELINE_H
#define FP_REPORT_BASELINE_H

#include "finding/finding.h"

/// The largest baseline file, in bytes: some 100,000 entries.
#define FP_BASELINE_LIMIT ((size_t)16 << 20)

typedef struct FpBaselineLine {
  char *text; ///< Trimmed.
  FpId id;    ///< Empty unless the line is an entry.
} FpBaselineLine;

/// All zeros is an empty one.
typedef struct FpBaseline {
  FP_VECTOR(FpBaselineLine) lines;
  FpStrings ids;
  bool versioned; ///< It has a version line.
} FpBaseline;

/// On an error it returns false and puts "path:line: cause" in `error`.
bool fpBaselineParse(FpBaseline *baseline, const char *path, const FpText *text,
                     FpText *error);
void fpBaselineRelease(FpBaseline *baseline);

/// Sets each finding's `accepted`, and adds the lines of the entries that no
/// finding hit to `stale`.
void fpBaselineApply(const FpBaseline *baseline, FpReport *report,
                     FpStrings *stale);

/// Adds the text of a baseline that accepts all of `report`. Comments and the
/// order of entries stay; entries that were not hit go if `prune` is set.
void fpBaselineUpdate(const FpBaseline *baseline, const FpReport *report,
                      bool prune, FpText *out);

#endif
