// Patterns and folds known by name, for guards and for tallies. A roster serves
// one driver run, or one call outside any.
#ifndef FP_ATTACH_ROSTER_H
#define FP_ATTACH_ROSTER_H

#include "attach/host.h"

typedef struct FpRoster FpRoster;

FpRoster *fpRosterCreate(const FpHost *host);
void fpRosterDestroy(FpRoster *roster);

/// Whether `pattern`, or the op's fold if that is null, must be declined at
/// `op`. `index` counts the patterns tried before it.
bool fpRosterDeclines(FpRoster *roster, const void *pattern, uint32_t index,
                      MlirOperation op);

/// These speak of the pattern or fold last asked about.
void fpRosterInserted(FpRoster *roster, MlirOperation op);
void fpRosterFired(FpRoster *roster);

/// Adds "patterns" and "declinedAt" to `tally`; see FpTally.
void fpRosterTally(const FpRoster *roster, json_t *tally);

#endif
