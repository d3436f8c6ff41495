// The *names* that a subset can leave out: the lines of --patterns, or without
// those the patterns themselves. Folds always stay.
//
// A subset is the list of the names that it leaves out. A server has it by
// declining the patterns that only those bring.
#ifndef FP_SWEEP_NAMES_H
#define FP_SWEEP_NAMES_H

#include "sweep/state.h"

/// The lists that these return are new.
FpStrings fpNamesOfSet(const FpSweep *sweep, const FpSweptSet *set);
FpStrings fpNamesThatBring(const FpSweep *sweep, const FpSweptSet *set,
                           const FpStrings *patterns);
FpStrings fpPatternsLostWithout(const FpSweep *sweep, const FpSweptSet *set,
                                const FpStrings *leftOut);
/// `leftOut` may be null.
FpStrings fpNamesWithout(const FpStrings *names, const FpStrings *leftOut);

/// The set's patterns that --focus means.
FpStrings fpFocusedPatterns(const FpSweep *sweep, const FpSweptSet *set);

/// The key of FpNameList's `byPattern`.
uint64_t fpPatternKey(const char *pass, const char *pattern);

void fpNameListRelease(FpNameList *list);

#endif
