#include "report/baseline.h"

#include "report/printable.h"
#include "report/wording.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { IdLength = sizeof(FpId) - 1, QuotedWidth = 40 };

static const char Spaces[] = " \t\r\f\v", VersionWord[] = "version";

/// Whether nothing but a comment is left of a line.
static bool atEnd(const char *rest) {
  rest += strspn(rest, Spaces);
  return !*rest || *rest == '#';
}

static bool parseVersion(FpBaseline *baseline, const char *number,
                         FpText *cause) {
  number += strspn(number, Spaces);
  char *rest;
  unsigned long version = strtoul(number, &rest, 10);
  baseline->version = version;
  if (!isdigit((unsigned char)*number) || !version || !atEnd(rest))
    fpTextFormat(cause, "expected 'version %d'", FpBaselineVersion);
  else if (version > FpBaselineVersion)
    fpTextFormat(cause,
                 "this is a baseline of version %lu, and this mlir-fixpoint "
                 "reads up to version %d; use a newer mlir-fixpoint",
                 version, FpBaselineVersion);
  return !cause->length;
}

/// Moves `*at` past a word of `length` bytes, if that is where one ends.
static bool takeLength(const char **at, size_t length) {
  if ((*at)[length] != '#' && !strchr(Spaces, (*at)[length]))
    return false;
  *at += length;
  *at += strspn(*at, Spaces);
  return true;
}

static bool takeWord(const char **at, const char *word) {
  return fpStartsWith(*at, word) && takeLength(at, strlen(word));
}

/// Takes `lead` and an id.
static bool takeId(const char **at, const char *lead, FpId *id) {
  if (!fpStartsWith(*at, lead))
    return false;
  const char *digits = *at + strlen(lead);
  if (strspn(digits, "0123456789abcdefABCDEF") != IdLength ||
      !takeLength(at, strlen(lead) + IdLength))
    return false;
  for (size_t i = 0; i < IdLength; ++i)
    id->text[i] = (char)tolower((unsigned char)digits[i]);
  return true;
}

size_t fpCheckLength(const char *text) {
  if (strspn(text, "0123456789abcdef") != IdLength)
    return 0;
  const char *rest = text + IdLength;
  size_t digits = *rest == '/' ? strspn(rest + 1, "0123456789") : 0;
  return IdLength + (digits ? digits + 1 : 0);
}

static bool takeCheck(const char **at, FpStrings *checks) {
  if (!fpStartsWith(*at, "check="))
    return false;
  const char *check = *at + strlen("check=");
  size_t length = fpCheckLength(check);
  if (!length || !takeLength(at, strlen("check=") + length))
    return false;
  FP_PUSH(*checks, fpCopyBytes(check, length));
  return true;
}

/// Each word narrows the entry, so the one that reaches least holds.
static bool takeReach(const char **at, FpReach *reach) {
  for (FpReach named = 0; named < FpReachOwnInput; ++named)
    if (takeWord(at, fpReachWord(named))) {
      *reach = FP_MIN(*reach, named);
      return true;
    }
  return false;
}

static bool parseEntry(FpBaselineLine *line) {
  const char *at = line->text;
  if (!takeId(&at, "", &line->id))
    return false;
  line->reach = FpReachOwnInput;
  while (!atEnd(at)) {
    if (takeWord(&at, "ends"))
      line->ends = true;
    else if (!takeReach(&at, &line->reach) &&
             !takeId(&at, "group=", &line->group) &&
             !takeCheck(&at, &line->checks))
      return false;
  }
  return true;
}

static bool parseLine(FpBaseline *baseline, FpBaselineLine *line,
                      FpText *cause) {
  const char *text = line->text;
  if (atEnd(text))
    return true;
  line->isVersion = fpStartsWith(text, VersionWord);
  if (line->isVersion)
    return parseVersion(baseline, text + strlen(VersionWord), cause);
  if (!parseEntry(line)) {
    fpTextFormat(cause,
                 "expected a finding's id, of %d hex digits, and then at most "
                 "'ends', 'latent', 'self-use', 'capped', 'generated', "
                 "'group=ID', 'check=ID' and a # comment; "
                 "found '",
                 IdLength);
    fpAddPrintable(cause, text, QuotedWidth);
    fpTextAdd(cause, "'");
    return false;
  }
  FpStrings *ids =
      line->ends ? &baseline->ending : &baseline->accepted.upTo[line->reach];
  fpStringsAdd(ids, line->id.text);
  if (*line->group.text)
    fpStringsAdd(ids, line->group.text);
  return true;
}

bool fpBaselineParse(FpBaseline *baseline, const char *path, const FpText *text,
                     FpText *error) {
  const char *at = fpTextGet(text);
  if (strlen(at) != text->length) {
    fpTextFormat(error, "%s: a baseline must be UTF-8 text, and this is not",
                 path);
    return false;
  }
  at = fpSkipByteOrderMark(at);
  FpText cause = {0};
  bool good = true;
  while (*at && good) {
    at += strspn(at, " \t");
    size_t whole = strcspn(at, "\r\n"), length = whole;
    while (length && isspace((unsigned char)at[length - 1]))
      --length;
    FpBaselineLine line = {.text = fpCopyBytes(at, length)};
    good = parseLine(baseline, &line, &cause);
    FP_PUSH(baseline->lines, line);
    at += whole;
    at += *at == '\r';
    at += *at == '\n';
  }
  if (!good)
    fpTextFormat(error, "%s:%zu: %s", path, baseline->lines.count, cause.data);
  fpTextRelease(&cause);
  return good;
}

void fpBaselineRelease(FpBaseline *baseline) {
  FP_EACH (line, baseline->lines) {
    fpFree(line->text);
    fpStringsRelease(&line->checks);
  }
  FP_RELEASE(baseline->lines);
  for (FpReach reach = 0; reach < FpReachCount; ++reach)
    fpStringsRelease(&baseline->accepted.upTo[reach]);
  fpStringsRelease(&baseline->ending);
}
