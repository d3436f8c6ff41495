// Patterns and folds known by name, for guards and for tallies. A table serves
// one driver run, or one call outside any.
#ifndef FP_ATTACH_PATTERN_TABLE_H
#define FP_ATTACH_PATTERN_TABLE_H

#include "host/host.h"
#include "protocol/options.h"
#include "protocol/tally.h"

typedef struct FpPatternTable FpPatternTable;

FpPatternTable *fpPatternTableCreate(const FpHost *host);
void fpPatternTableDestroy(FpPatternTable *table);

/// From now on also declines the pattern of `cut` where the one guard in
/// `guards` holds, and counts that in `cut`. Both are borrowed. An op whose
/// fold is cut gets no patterns either.
void fpPatternTableAddCut(FpPatternTable *table, const FpGuards *guards,
                          FpAppliedCut *cut);

/// The driver is about to fold `op`, or to try patterns on it.
void fpPatternTableVisit(FpPatternTable *table, MlirOperation op);

/// Whether `pattern`, or the op's fold if that is null, must be declined at
/// `op`. `index` counts the patterns tried before it.
bool fpPatternTableDeclines(FpPatternTable *table, const void *pattern,
                            uint32_t index, MlirOperation op);

/// These speak of the pattern or fold last asked about.
void fpPatternTableInserted(FpPatternTable *table, MlirOperation op);
void fpPatternTableFired(FpPatternTable *table);
void fpPatternTableFailedDirty(FpPatternTable *table);

/// Declines everything from now on in the top-level symbol in which the IR was
/// last changed. False if that is not known; it takes a tally to know.
bool fpPatternTableSkipLastSymbol(FpPatternTable *table);

/// Moves the counts and the places of declines into `tally`.
void fpPatternTableTally(FpPatternTable *table, FpTally *tally);

#endif
