// Where patterns and folds are written, by a compiler's debug information.
#ifndef FP_WATCH_PATTERN_SOURCE_H
#define FP_WATCH_PATTERN_SOURCE_H

#include "finding/finding.h"

/// `classes` is from fpListOpClasses. The place owns its file, which is null
/// without debug information.
FpPlace fpFindPatternSource(const FpStrings *files, const FpStrings *classes,
                            const char *pattern);

/// Fills in the finding's `sources`, from those of the ELF `files` that have
/// debug information.
void fpFindingAddSources(FpFinding *finding, const FpStrings *files);

#endif
