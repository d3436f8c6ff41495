// The change to the compiler that ends a loop for good.
#ifndef FP_FIX_CPP_ADVICE_H
#define FP_FIX_CPP_ADVICE_H

#include "cut/choice.h"
#include "guard/shape.h"
#include "sweep/probe.h"

/// What the compiler's own files say.
typedef struct FpCompilerFiles {
  const FpStrings *paths;
  FpStrings opClasses;
} FpCompilerFiles;

/// Adds advice and C++ for a choice of derived guards. With `asSource` the
/// advice is in comments, and names a source file without its folder.
void fpRenderPatch(const FpFinding *loop, const FpChoice *choice,
                   const FpProbe *probe, const FpCompilerFiles *files,
                   bool asSource, FpText *out);

/// Adds a statement that fails, with `reason`, on the shape of a
/// guard that `fix` derived. In a pattern it uses `op` and `rewriter`. An op is
/// tested by its class if `classes` has that, and otherwise by its name.
void fpRenderSnippet(const FpGuard *guard, const FpStrings *classes,
                     const char *reason, FpText *out);

#endif
