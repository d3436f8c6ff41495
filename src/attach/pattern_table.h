// Patterns and folds known by name, for guards and for tallies. A table serves
// one driver run, or one call outside any.
#ifndef FP_ATTACH_PATTERN_TABLE_H
#define FP_ATTACH_PATTERN_TABLE_H

#include "host/host.h"
#include "protocol/options.h"
#include "protocol/tally.h"

typedef struct FpPatternTable FpPatternTable;

/// Whether this thread's patterns must be known by name as they are tried.
bool fpNeedsPatternTable(void);

FpPatternTable *fpPatternTableCreate(const FpHost *host);
void fpPatternTableDestroy(FpPatternTable *table);

/// Makes it fit for another run of the very same patterns, whose names it
/// keeps.
void fpPatternTableReset(FpPatternTable *table);
/// Call it when the options' `declined` have changed.
void fpPatternTableRereadDeclined(FpPatternTable *table);

/// Whether `pattern`, or the op's fold if that is null, must be declined at
/// `op`. `index` counts the patterns tried before it.
bool fpPatternTableDeclines(FpPatternTable *table, const void *pattern,
                            uint32_t index, MlirOperation op);

/// These speak of the pattern or fold last asked about.
void fpPatternTableInserted(FpPatternTable *table, MlirOperation op);
void fpPatternTableFired(FpPatternTable *table);
/// `reason` is as in FpLead.
void fpPatternTableFailed(FpPatternTable *table, uint64_t reason);
/// Its name, or null if there was none. Safe in a signal handler.
const char *fpPatternTableCurrent(const FpPatternTable *table);
/// The same for the name of its op.
const char *fpPatternTableCurrentOp(const FpPatternTable *table);

/// Moves the counts, the leads and the places of declines into `tally`.
void fpPatternTableTally(FpPatternTable *table, FpTally *tally);

#endif
