// A baseline: the ids of known findings, in a text file that people may edit.
#ifndef FP_REPORT_BASELINE_H
#define FP_REPORT_BASELINE_H

#include "finding/finding.h"

/// The largest baseline file, in bytes: some 100,000 entries.
#define FP_BASELINE_LIMIT ((size_t)16 << 20)

/// Version 2 added the words that may follow an id, and version 3 added
/// "self-use", "capped" and "check=ID".
enum { FpBaselineVersion = 3 };

typedef struct FpBaselineLine {
  char *text; ///< Trimmed.
  bool isVersion;
  FpId id;          ///< Empty unless the line is an entry.
  FpId group;       ///< Empty unless it says "group=ID".
  FpStrings checks; ///< Those that have met it, as far as is known.
  FpReach reach;    ///< It accepts nothing that reaches further.
  bool ends;        ///< The loop is a false alarm, and must be left to finish.
} FpBaselineLine;

/// All zeros is an empty one.
typedef struct FpBaseline {
  FP_VECTOR(FpBaselineLine) lines;
  FpAcceptedIds accepted; ///< Of findings and of groups.
  FpStrings ending;       ///< Of the suspected loops that it says will end.
  unsigned long version;  ///< 0 if it has no version line.
} FpBaseline;

/// The length of the check that `text` starts with, or 0. A check is an id, and
/// may go on with a slash and the number of driver runs that it had.
size_t fpCheckLength(const char *text);

/// On an error it returns false and puts "path:line: cause" in `error`.
bool fpBaselineParse(FpBaseline *baseline, const char *path, const FpText *text,
                     FpText *error);
void fpBaselineRelease(FpBaseline *baseline);

#endif
