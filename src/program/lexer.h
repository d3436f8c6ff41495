// Just enough of MLIR's lexer to move text about without knowing its dialects.
#ifndef FP_PROGRAM_LEXER_H
#define FP_PROGRAM_LEXER_H

#include "support/text.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef enum FpTokenKind {
  FpTokenEnd,
  FpTokenSpace,
  FpTokenNewline,
  FpTokenComment, ///< Up to its newline.
  FpTokenString,  ///< With its quotes.
  FpTokenWord,
  FpTokenNumber,   ///< A digit and the letters after it: 7, 0x7F, 4x4xf32.
  FpTokenLocal,    ///< %value, %value#1 or ^block.
  FpTokenAlias,    ///< #name or !name, which may be a dialect's instead.
  FpTokenSymbol,   ///< @name or @"name".
  FpTokenOpen,     ///< One of ( [ {
  FpTokenClose,    ///< One of ) ] }
  FpTokenMetadata, ///< All of {-# ... #-}
  FpTokenOther,    ///< "->", ">=", "<=", or any one byte.
} FpTokenKind;

typedef struct FpToken {
  FpTokenKind kind;
  const char *text;
  size_t length;
} FpToken;

/// The token at the start of `text`, which is terminated.
FpToken fpTokenAt(const char *text);
FpToken fpTokenAfter(FpToken token);
/// `token`, or the first after it that is no space, newline or comment.
FpToken fpTokenSkipBlank(FpToken token);
static inline bool fpTokenIs(FpToken token, const char *spelling) {
  return token.length == strlen(spelling) &&
         memcmp(token.text, spelling, token.length) == 0;
}

// The same by position. None goes past the end of the text.

const char *fpSkipToken(const char *at);
/// Past spaces, newlines and comments.
const char *fpSkipBlank(const char *at);
/// Past a token or, if it is one of ( [ { <, past the bracket that closes it.
const char *fpSkipGroup(const char *at);

#define FP_EACH_TOKEN(token, text)                                             \
  for (FpToken token = fpTokenAt(text); (token).kind != FpTokenEnd;            \
       (token) = fpTokenAfter(token))

/// Adds each line of `text` as an MLIR comment.
void fpAddComment(const char *text, FpText *out);

/// The lines of `text` that start an op, in custom or generic form, apart from
/// modules and functions themselves. 0 if `text` is not MLIR.
uint64_t fpCountPrintedOps(const char *text);

#endif
