#include "program/lexer.h"

#include "support/text.h"

#include <ctype.h>
#include <string.h>

static size_t nameLength(const char *text, const char *punctuation) {
  size_t length = 0;
  while (isalnum((unsigned char)text[length]) ||
         (text[length] && strchr(punctuation, text[length]) &&
          !(text[length] == '-' && text[length + 1] == '>')))
    ++length;
  return length;
}

/// A string that is not closed ends with its line.
static size_t stringLength(const char *text) {
  for (size_t length = 1;; length += text[length + 1] ? 2 : 1) {
    length += strcspn(text + length, "\"\\\n");
    if (text[length] != '\\')
      return length + (text[length] == '"');
  }
}

FpToken fpTokenAt(const char *text) {
  if (text[0] == '/' && text[1] == '/')
    return (FpToken){FpTokenComment, text, strcspn(text, "\r\n")};
  if ((text[0] == '-' && text[1] == '>') ||
      ((text[0] == '>' || text[0] == '<') && text[1] == '='))
    return (FpToken){FpTokenOther, text, 2};
  if (text[0] == '{' && fpStartsWith(text, "{-#")) {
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
  case '%':
  case '^':
    return (FpToken){FpTokenLocal, text, 1 + nameLength(text + 1, "_$.-#")};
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
    if (isdigit((unsigned char)*text))
      return (FpToken){FpTokenNumber, text, nameLength(text, "_$.")};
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

const char *fpSkipToken(const char *at) { return at + fpTokenAt(at).length; }

const char *fpSkipBlank(const char *at) {
  return fpTokenSkipBlank(fpTokenAt(at)).text;
}

const char *fpSkipGroup(const char *at) {
  long depth = 0;
  do {
    size_t length = fpTokenAt(at).length;
    if (length == 1)
      depth += (strchr("<([{", *at) != NULL) - (strchr(">)]}", *at) != NULL);
    at += length;
  } while (depth > 0 && *at);
  return at;
}
