#include "sweep/token.h"

#include "support/text.h"

#include <ctype.h>
#include <string.h>

static size_t nameLength(const char *text, const char *punctuation) {
  size_t length = 0;
  while (isalnum((unsigned char)text[length]) ||
         (text[length] && strchr(punctuation, text[length])))
    ++length;
  return length;
}

/// A string that is not closed ends with its line.
static size_t stringLength(const char *text) {
  size_t length = 1;
  while (text[length] && text[length] != '"' && text[length] != '\n')
    length += text[length] == '\\' && text[length + 1] ? 2 : 1;
  return length + (text[length] == '"');
}

FpToken fpTokenAt(const char *text) {
  if (fpStartsWith(text, "//"))
    return (FpToken){FpTokenComment, text, strcspn(text, "\r\n")};
  if (fpStartsWith(text, "->") || fpStartsWith(text, ">="))
    return (FpToken){FpTokenOther, text, 2};
  if (fpStartsWith(text, "{-#")) {
    const char *end = strstr(text, "#-}");
    return (FpToken){FpTokenMetadata, text,
                     end ? (size_t)(end - text) + 3 : strlen(text)};
  }
  switch (*text) {
  case 0:
    return (FpToken){FpTokenEnd, text, 0};
  case '\n':
    return (FpToken){FpTokenNewline, text, 1};
  case '\r':
    return (FpToken){FpTokenNewline, text, text[1] == '\n' ? 2 : 1};
  case ' ':
  case '\t':
    return (FpToken){FpTokenSpace, text, strspn(text, " \t")};
  case '"':
    return (FpToken){FpTokenString, text, stringLength(text)};
  case '#':
  case '!':
    return (FpToken){FpTokenAlias, text, 1 + nameLength(text + 1, "_$.-")};
  case '@':
    return (FpToken){FpTokenSymbol, text,
                     1 + (text[1] == '"' ? stringLength(text + 1)
                                         : nameLength(text + 1, "_$."))};
  case '(':
  case '[':
  case '{':
    return (FpToken){FpTokenOpen, text, 1};
  case ')':
  case ']':
  case '}':
    return (FpToken){FpTokenClose, text, 1};
  default:
    if (isalpha((unsigned char)*text) || *text == '_')
      return (FpToken){FpTokenWord, text, nameLength(text, "_$.")};
    return (FpToken){FpTokenOther, text, 1};
  }
}

FpToken fpTokenAfter(FpToken token) {
  return fpTokenAt(token.text + token.length);
}

FpToken fpTokenSkipBlank(FpToken token) {
  while (token.kind == FpTokenSpace || token.kind == FpTokenNewline ||
         token.kind == FpTokenComment)
    token = fpTokenAfter(token);
  return token;
}

bool fpTokenIs(FpToken token, const char *spelling) {
  return token.length == strlen(spelling) &&
         memcmp(token.text, spelling, token.length) == 0;
}
