#include "reduce/scan.h"

#include <ctype.h>
#include <string.h>

bool fpSpanIs(FpSpan span, const char *string) {
  return span.length == strlen(string) &&
         memcmp(span.start, string, span.length) == 0;
}

static bool startsComment(const char *at) {
  return at[0] == '/' && at[1] == '/';
}

const char *fpSkipBlank(const char *at) {
  while (isspace((unsigned char)*at) || startsComment(at))
    at = fpSkipToken(at);
  return at;
}

static bool isWordCharacter(char c) {
  return isalnum((unsigned char)c) || c == '_' || c == '$' || c == '.';
}

static const char *skipString(const char *at) {
  for (++at;; at += at[1] ? 2 : 1) {
    at += strcspn(at, "\"\\");
    if (*at != '\\')
      return *at ? at + 1 : at;
  }
}

const char *fpSkipToken(const char *at) {
  if (!*at)
    return at;
  if (*at == '"')
    return skipString(at);
  if (*at == '@' && at[1] == '"')
    return skipString(at + 1);
  if (startsComment(at))
    return at + strcspn(at, "\n");
  if ((*at == '-' && at[1] == '>') || (strchr("<>", *at) && at[1] == '='))
    return at + 2;
  if (!isWordCharacter(*at) && !strchr("%^@#!", *at))
    return at + 1;
  // Names after these sigils may hold dashes, and a value may pick a result.
  bool dashes = strchr("%^#!", *at), value = *at == '%';
  do
    ++at;
  while (isWordCharacter(*at) || (value && *at == '#') ||
         (dashes && *at == '-' && at[1] != '>'));
  return at;
}

const char *fpSkipGroup(const char *at) {
  long depth = 0;
  do {
    const char *end = fpSkipToken(at);
    if (end == at + 1)
      depth += (strchr("<([{", *at) != NULL) - (strchr(">)]}", *at) != NULL);
    at = end;
  } while (depth > 0 && *at);
  return at;
}
