// Just enough of MLIR's lexer to move text about without knowing its dialects.
#ifndef FP_SWEEP_TOKEN_H
#define FP_SWEEP_TOKEN_H

#include <stdbool.h>
#include <stddef.h>

typedef enum FpTokenKind {
  FpTokenEnd,
  FpTokenSpace,
  FpTokenNewline,
  FpTokenComment, ///< Up to its newline.
  FpTokenString,  ///< With its quotes.
  FpTokenWord,
  FpTokenAlias,    ///< #name or !name, which may be a dialect's instead.
  FpTokenSymbol,   ///< @name or @"name".
  FpTokenOpen,     ///< One of ( [ {
  FpTokenClose,    ///< One of ) ] }
  FpTokenMetadata, ///< All of {-# ... #-}
  FpTokenOther,    ///< "->", ">=", or any one byte.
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
bool fpTokenIs(FpToken token, const char *spelling);

#define FP_EACH_TOKEN(token, text)                                             \
  for (FpToken token = fpTokenAt(text); (token).kind != FpTokenEnd;            \
       (token) = fpTokenAfter(token))

#endif
