#include "report/baseline.h"

#include "report/printable.h"
#include "report/text.h"
#include "support/hash.h"
#include "support/map.h"

#include <ctype.h>
#include <stdlib.h>

enum { Version = 1, IdLength = sizeof(FpId) - 1, QuotedWidth = 40 };

static const char Spaces[] = " \t\r\f\v", VersionWord[] = "version";

/// Whether nothing but a comment is left of a line.
static bool atEnd(const char *rest) {
  rest += strspn(rest, Spaces);
  return !*rest || *rest == '#';
}

static bool parseVersion(const char *number, FpText *cause) {
  number += strspn(number, Spaces);
  char *rest;
  unsigned long version = strtoul(number, &rest, 10);
  if (!isdigit((unsigned char)*number) || !version || !atEnd(rest))
    fpTextFormat(cause, "expected 'version %d'", Version);
  else if (version > Version)
    fpTextFormat(cause,
                 "this is a baseline of version %lu, and this mlir-fixpoint "
                 "reads up to version %d; use a newer mlir-fixpoint",
                 version, Version);
  return !cause->length;
}

static bool parseLine(FpBaseline *baseline, FpBaselineLine *line,
                      FpText *cause) {
  const char *text = line->text;
  if (atEnd(text))
    return true;
  if (fpStartsWith(text, VersionWord)) {
    baseline->versioned = true;
    return parseVersion(text + strlen(VersionWord), cause);
  }
  if (strspn(text, "0123456789abcdefABCDEF") != IdLength ||
      !atEnd(text + IdLength)) {
    fpTextFormat(cause,
                 "expected a finding's id, of %d hex digits, and then at most "
                 "a # comment; found '",
                 IdLength);
    fpAddPrintable(cause, text, QuotedWidth);
    fpTextAdd(cause, "'");
    return false;
  }
  for (size_t i = 0; i < IdLength; ++i)
    line->id.text[i] = (char)tolower((unsigned char)text[i]);
  fpStringsAdd(&baseline->ids, line->id.text);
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
  if (fpStartsWith(at, "\xef\xbb\xbf"))
    at += 3;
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
  FP_EACH (line, baseline->lines)
    fpFree(line->text);
  FP_RELEASE(baseline->lines);
  fpStringsRelease(&baseline->ids);
}

static FpMap idsOfBaseline(const FpBaseline *baseline) {
  FpMap ids = {0};
  FP_EACH (id, baseline->ids)
    fpMapAt(&ids, fpHashString(*id));
  return ids;
}

static FpMap idsOfReport(const FpReport *report) {
  FpMap ids = {0};
  FP_EACH (finding, report->findings)
    fpMapAt(&ids, fpHashString(fpFindingId(*finding).text));
  return ids;
}

static bool holds(const FpMap *ids, FpId id) {
  return fpMapFind(ids, fpHashString(id.text));
}

void fpBaselineApply(const FpBaseline *baseline, FpReport *report,
                     FpStrings *stale) {
  FpMap known = idsOfBaseline(baseline), hit = idsOfReport(report);
  FP_EACH (finding, report->findings)
    (*finding)->accepted = holds(&known, fpFindingId(*finding));
  FP_EACH (line, baseline->lines)
    if (*line->id.text && !holds(&hit, line->id))
      fpStringsAdd(stale, line->text);
  fpMapRelease(&known);
  fpMapRelease(&hit);
}

/// Copies the lines, without the entries that are not in `keep`, unless that is
/// null. Comments right above entries go when all of those entries do.
static void copyLines(const FpBaseline *baseline, const FpMap *keep,
                      FpText *out) {
  size_t settled = out->length;
  bool dropped = false;
  FP_EACH (line, baseline->lines) {
    bool entry = *line->id.text;
    if (entry && keep && !holds(keep, line->id)) {
      dropped = true;
      continue;
    }
    if (dropped && !entry)
      fpTextTruncate(out, settled);
    dropped = false;
    fpTextFormat(out, "%s\n", line->text);
    if (*line->text != '#')
      settled = out->length;
  }
  if (dropped)
    fpTextTruncate(out, settled);
}

void fpBaselineUpdate(const FpBaseline *baseline, const FpReport *report,
                      bool prune, FpText *out) {
  if (!baseline->versioned)
    fpTextFormat(out,
                 "# Known findings that mlir-fixpoint --baseline accepts, one "
                 "id a line.\n"
                 "# --update-baseline rewrites this file, and keeps your "
                 "comments.\n"
                 "%s %d\n\n",
                 VersionWord, Version);
  FpMap known = idsOfBaseline(baseline), hit = idsOfReport(report);
  copyLines(baseline, prune ? &hit : NULL, out);
  // Sorted, so that the file does not depend on which was met first.
  FpStrings added = {0};
  FP_EACH (finding, report->findings) {
    FpId id = fpFindingId(*finding);
    if (holds(&known, id))
      continue;
    FpText line = {0};
    fpTextFormat(&line, "%s  # ", id.text);
    fpRenderHeadline(*finding, &line);
    fpTextAdd(&line, "\n");
    FP_PUSH(added, fpTextTake(&line));
  }
  fpStringsSort(&added);
  fpStringsJoin(&added, "", out);
  fpStringsRelease(&added);
  fpMapRelease(&known);
  fpMapRelease(&hit);
}
