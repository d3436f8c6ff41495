// A guard as C++, for the source of the pattern or fold that it declines.
#ifndef FP_FIX_SNIPPET_H
#define FP_FIX_SNIPPET_H

#include "guard/shape.h"

/// Adds a block that returns failure on the guard's shape. It needs only MLIR's
/// IR headers. In a pattern it takes the op from `op`.
void fpRenderSnippet(const FpGuard *guard, FpText *out);

#endif
