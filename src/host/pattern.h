// A pattern that has no debug name: what else tells it apart, and a name from
// the host's symbols.
#ifndef FP_HOST_PATTERN_H
#define FP_HOST_PATTERN_H

#include "support/text.h"

#include <stdint.h>

typedef struct FpPatternWords {
  uint64_t vtable;
  /// Where the two classes that wrap a plain function keep it: the one behind
  /// RewritePatternSet::add(function), and the one behind the C API.
  uint64_t addedFunction, externalFunction;
  uint32_t index; ///< How many patterns are tried before it on its op.
} FpPatternWords;

FpPatternWords fpPeekPatternWords(const void *pattern, uint32_t index);
/// Quicker, but it may give the words of a freed pattern at the same address.
FpPatternWords fpPatternWords(const void *pattern, uint32_t index);

/// Makes its empty debug name point at `text`. The name stays empty, so the
/// host sees no difference.
void fpPatternMark(void *pattern, const char *text);

/// Returns a new string: the demangled symbol at `address`, or null.
typedef char *FpSymbolLookup(void *user, uint64_t address);

/// A new string: the pattern's function, or its class, or `root` and its index.
char *fpNameUnnamed(const FpPatternWords *words, const char *root,
                    FpSymbolLookup *lookUp, void *user);

#endif
