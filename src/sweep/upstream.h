// Tells MLIR's own patterns and folds from those of the project.
#ifndef FP_SWEEP_UPSTREAM_H
#define FP_SWEEP_UPSTREAM_H

#include <stdbool.h>

/// By the names in the MLIR that we were built with. So a pattern that a later
/// MLIR has added, or that is a plain function, passes for the project's.
/// `root` is the op that it matches, or null.
bool fpIsUpstream(const char *pattern, const char *root);
bool fpIsOwn(const char *pattern, const char *root);

#endif
