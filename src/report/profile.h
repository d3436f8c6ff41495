// Where the time went: in all, by pass, and by pattern.
#ifndef FP_REPORT_PROFILE_H
#define FP_REPORT_PROFILE_H

#include "finding/finding.h"

typedef struct FpPassProfile {
  const char *pass;       ///< Null for rewriting outside any pass.
  const FpPassCost *cost; ///< Null for that too, and in older reports.
  double patternSeconds;
  FP_VECTOR(const FpProfileRow *) rows; ///< In the report's order.
} FpPassProfile;
typedef FP_VECTOR(FpPassProfile) FpPassProfiles;

/// The report's passes with their rows, the costliest first. They are borrowed.
FpPassProfiles fpProfileByPass(const FpReport *report);
void fpPassProfilesRelease(FpPassProfiles *passes);

/// "3.20 seconds in all: ...".
void fpWordTimeSplit(const FpTimeSplit *split, FpText *out);
/// "pass 'cse': 0.1200 seconds in 2 runs; 40 ops before, 32 after".
void fpWordPassProfile(const FpPassProfile *pass, FpText *out);
/// A sentence for each thing in the profile that is worth a look.
void fpWordProfileNotes(const FpReport *report, FpStrings *notes);

/// Adds the costliest passes and rows, or nothing if there is no profile.
void fpRenderProfile(const FpReport *report, FpText *out);

#endif
