// Holds a report against a baseline: what is accepted, and what has changed.
#ifndef FP_REPORT_BASELINE_UPDATE_H
#define FP_REPORT_BASELINE_UPDATE_H

#include "report/baseline.h"

/// Sets each finding's `accepted`. An entry accepts its finding's whole group,
/// as far as the entry reaches.
void fpBaselineAccept(const FpBaseline *baseline, FpReport *report);

/// How a baseline would have to change to accept just what a report holds.
typedef struct FpBaselineUpdate {
  FpText text;      ///< The new file. Comments and the order of entries stay.
  bool anyRanWhole; ///< The report shows a check that left nothing out.
  size_t added;
  FpStrings
      widened; ///< The lines of entries whose finding now reaches further.
  /// The lines of the entries that were not hit. They are `gone` from the text
  /// if the report shows that the checks which had met them ran whole.
  FpStrings gone, missed;
} FpBaselineUpdate;

FpBaselineUpdate fpBaselineUpdate(const FpBaseline *baseline,
                                  const FpReport *report);
void fpBaselineUpdateRelease(FpBaselineUpdate *update);

/// Whether an update gives it an entry, or keeps the one that it has.
bool fpBaselineTakes(const FpBaseline *baseline, const FpFinding *finding);

#endif
