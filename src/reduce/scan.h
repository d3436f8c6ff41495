// The lexical bones of MLIR's text: words, strings, comments and brackets.
//
// Each function takes a position in terminated text and returns a later one,
// never past the end.
#ifndef FP_REDUCE_SCAN_H
#define FP_REDUCE_SCAN_H

#include <stdbool.h>
#include <stddef.h>

/// A stretch of someone else's text.
typedef struct FpSpan {
  const char *start;
  size_t length;
} FpSpan;

static inline FpSpan fpSpan(const char *start, const char *end) {
  return (FpSpan){start, (size_t)(end - start)};
}

bool fpSpanIs(FpSpan span, const char *string);

/// Past spaces, line breaks and comments.
const char *fpSkipBlank(const char *at);

/// Past a string, a comment, `->`, `>=`, `<=`, a word with its sigil, or else
/// one character.
const char *fpSkipToken(const char *at);

/// Past a token or, if that opens a bracket, past the one that closes it.
const char *fpSkipGroup(const char *at);

#endif
