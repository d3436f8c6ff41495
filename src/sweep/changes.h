// Finds what a change has changed, without its diff: the patterns and folds
// that act differently in the two builds on the same programs.
#ifndef FP_SWEEP_CHANGES_H
#define FP_SWEEP_CHANGES_H

#include "sweep/search.h"

bool fpSetHasChanged(const FpSweptSet *set);

/// Adds the patterns to steer by: those that are new or act differently, and
/// those that now get the ops of one that is gone.
void fpListChanges(const FpSweep *sweep, const FpSweptSet *set,
                   FpStrings *patterns);

// These two add to the `changed` of the search's set and of its news.

/// Compares what the builds make of the example's text.
void fpCompareResults(FpSearch *search, const FpExample *example);
/// Quicker, since it looks further only if other patterns fire than in `reply`.
void fpCompareSteps(FpSearch *search, const FpExample *example,
                    const FpServeReply *reply);

#endif
