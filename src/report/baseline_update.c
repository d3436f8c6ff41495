#include "report/baseline_update.h"

#include "finding/exit_status.h"
#include "report/wording.h"
#include "support/hash.h"
#include "support/map.h"

#include <stdlib.h>

/// Every id by which an entry can name a finding.
typedef struct Names {
  FpId ids[3];
} Names;

static Names namesOf(const FpFinding *finding) {
  return (Names){{fpFindingId(finding), fpFindingFirstId(finding),
                  fpFindingProvenGroupId(finding)}};
}

/// The maps here hold numbers from 1, so that 0 is none.
static uint64_t lookUp(const FpMap *map, const char *id) {
  const uint64_t *value = *id ? fpMapFind(map, fpHashString(id)) : NULL;
  return value ? *value : 0;
}

static void raiseTo(FpMap *map, const char *id, uint64_t value) {
  uint64_t *known = fpMapAt(map, fpHashString(id));
  *known = FP_MAX(*known, value);
}

/// From an id to the furthest reach that is accepted for it, plus 1.
static FpMap indexEntries(const FpBaseline *baseline) {
  FpMap entries = {0};
  for (FpReach reach = 0; reach < FpReachCount; ++reach)
    FP_EACH (id, baseline->accepted.upTo[reach])
      raiseTo(&entries, *id, reach + 1);
  return entries;
}

/// The same number for the entries that name `finding`.
static uint64_t listedReach(const FpMap *entries, const FpFinding *finding) {
  Names names = namesOf(finding);
  uint64_t furthest = 0;
  for (size_t i = 0; i < FP_LENGTH(names.ids); ++i)
    furthest = FP_MAX(furthest, lookUp(entries, names.ids[i].text));
  return furthest;
}

void fpBaselineAccept(const FpBaseline *baseline, FpReport *report) {
  FpMap entries = indexEntries(baseline), groups = {0};
  FP_EACH (finding, report->findings)
    raiseTo(&groups, fpFindingProvenGroupId(*finding).text,
            listedReach(&entries, *finding));
  FP_EACH (finding, report->findings)
    (*finding)->accepted =
        fpFindingReach(*finding) <
        lookUp(&groups, fpFindingProvenGroupId(*finding).text);
  fpMapRelease(&entries);
  fpMapRelease(&groups);
}

bool fpBaselineTakes(const FpBaseline *baseline, const FpFinding *finding) {
  return fpFindingCanCount(finding) &&
         !fpFindingIsListed(finding, &baseline->ending);
}

typedef struct Updater {
  const FpReport *report;
  /// From an id to the number of the finding that reaches most.
  FpMap findings;
  /// From a check's id to its driver runs, plus 1. Empty unless the report left
  /// nothing out.
  FpMap checked;
  FpBaselineUpdate update;
} Updater;

static const FpFinding *findingNamed(const Updater *updater, const char *id) {
  uint64_t number = lookUp(&updater->findings, id);
  return number ? updater->report->findings.items[number - 1] : NULL;
}

static void indexFindings(Updater *updater) {
  for (size_t index = 0; index < updater->report->findings.count; ++index) {
    const FpFinding *finding = updater->report->findings.items[index];
    Names names = namesOf(finding);
    for (size_t i = 0; i < FP_LENGTH(names.ids); ++i) {
      const FpFinding *known = findingNamed(updater, names.ids[i].text);
      if (!known || fpFindingReach(finding) > fpFindingReach(known))
        *fpMapAt(&updater->findings, fpHashString(names.ids[i].text)) =
            index + 1;
    }
  }
}

static bool leftNothingOut(const FpReport *report) {
  return !report->incomplete && !report->unwatched.count &&
         !report->shards.count && !report->focus.count &&
         !report->refused.count && !report->notSearched.count;
}

/// Whether a search of the report's sort would meet the entry again. A run that
/// ends leaves no finding, and another seed writes other programs.
static bool isExpected(const FpBaselineLine *line, const FpReport *report) {
  if (line->ends || line->reach == FpReachGenerated ||
      line->reach == FpReachSelfUse)
    return false;
  return line->reach != FpReachLatent || report->searched.subsets;
}

typedef struct Check {
  FpId id; ///< Empty if it is none: a saved report may hold anything there.
  uint64_t runs;
} Check;

static Check readCheck(const char *text) {
  Check check = {0};
  const size_t digits = sizeof check.id - 1;
  if (!text || !*text || fpCheckLength(text) != strlen(text))
    return check;
  memcpy(check.id.text, text, digits);
  check.runs = text[digits] ? strtoull(text + digits + 1, NULL, 10) : 0;
  return check;
}

/// With fewer driver runs than before, it has skipped some of its work.
static bool ranAgain(const Updater *updater, const char *text) {
  Check check = readCheck(text);
  return lookUp(&updater->checked, check.id.text) > check.runs;
}

/// Whether every check that had met the entry has run again.
static bool couldHaveMet(const Updater *updater, const FpBaselineLine *line) {
  FP_EACH (check, line->checks)
    if (!ranAgain(updater, *check))
      return false;
  return line->checks.count && isExpected(line, updater->report);
}

static void addCheck(const char *check, FpText *out) {
  if (*readCheck(check).id.text)
    fpTextFormat(out, " check=%s", check);
}

/// Adds the checks that are known to meet the entry now. `finding` may be null.
static void addChecks(const Updater *updater, const FpBaselineLine *line,
                      const FpFinding *finding, FpText *out) {
  Check met = readCheck(finding ? finding->check : NULL);
  bool isListed = false;
  FP_EACH (text, line->checks) {
    Check old = readCheck(*text);
    bool isSame = finding && fpEqual(old.id.text, met.id.text);
    bool hasMissed = !finding && isExpected(line, updater->report) &&
                     ranAgain(updater, *text);
    if (!hasMissed)
      addCheck(isSame && met.runs > old.runs ? finding->check : *text, out);
    isListed |= isSame;
  }
  if (finding && !isListed)
    addCheck(finding->check, out);
}

static FpReach newReach(const Updater *updater, const FpBaselineLine *line,
                        const FpFinding *finding) {
  FpReach reach = finding ? fpFindingReach(finding) : line->reach;
  return reach > line->reach || couldHaveMet(updater, line) ? reach
                                                            : line->reach;
}

/// A line whose meaning stays keeps its form too.
static void addUpdated(const Updater *updater, const FpBaselineLine *line,
                       const FpFinding *finding, FpText *out) {
  FpReach reach = newReach(updater, line, finding);
  FpText checks = {0}, old = {0};
  addChecks(updater, line, finding, &checks);
  FP_EACH (check, line->checks)
    addCheck(*check, &old);

  if (line->ends ||
      (reach == line->reach && fpEqual(fpTextGet(&checks), fpTextGet(&old)))) {
    fpTextFormat(out, "%s\n", line->text);
  } else {
    const char *comment = strchr(line->text, '#');
    fpTextAddBytes(out, line->text, strlen(line->id.text));
    if (*line->group.text)
      fpTextFormat(out, " group=%s", line->group.text);
    if (reach != FpReachOwnInput)
      fpTextFormat(out, " %s", fpReachWord(reach));
    fpTextFormat(out, "%s%s%s\n", fpTextGet(&checks), comment ? "  " : "",
                 comment ? comment : "");
  }
  fpTextRelease(&checks);
  fpTextRelease(&old);
}

/// Returns false, having added nothing, if the entry is gone.
static bool addEntry(Updater *updater, const FpBaselineLine *line) {
  FpBaselineUpdate *update = &updater->update;
  const FpFinding *finding = findingNamed(updater, line->id.text);
  if (!finding)
    finding = findingNamed(updater, line->group.text);

  if (!finding && couldHaveMet(updater, line)) {
    fpStringsAdd(&update->gone, line->text);
    return false;
  }
  if (!finding && isExpected(line, updater->report))
    fpStringsAdd(&update->missed, line->text);
  if (finding && !line->ends && fpFindingReach(finding) > line->reach)
    fpStringsAdd(&update->widened, line->text);
  addUpdated(updater, line, finding, &update->text);
  return true;
}

static void addOtherLine(const FpBaselineLine *line, FpText *out) {
  const char *comment = strchr(line->text, '#');
  if (line->isVersion)
    fpTextFormat(out, "version %d%s%s\n", FpBaselineVersion,
                 comment ? "  " : "", comment ? comment : "");
  else
    fpTextFormat(out, "%s\n", line->text);
}

/// Comments right above entries go when all of those entries do.
static void addOldLines(Updater *updater, const FpBaseline *baseline) {
  FpText *out = &updater->update.text;
  size_t settled = out->length;
  bool dropped = false;
  FP_EACH (line, baseline->lines) {
    if (*line->id.text) {
      dropped = !addEntry(updater, line);
    } else {
      if (dropped)
        fpTextTruncate(out, settled);
      dropped = false;
      addOtherLine(line, out);
    }
    if (!dropped && *line->text != '#')
      settled = out->length;
  }
  if (dropped)
    fpTextTruncate(out, settled);
}

/// Whether an old line accepts it, now that those lines are rewritten.
static bool hasEntry(const FpMap *entries, const FpFinding *finding) {
  return fpFindingReach(finding) < listedReach(entries, finding) ||
         lookUp(entries, fpFindingId(finding).text);
}

static void addNewEntries(Updater *updater, const FpBaseline *baseline) {
  FpMap entries = indexEntries(baseline);
  FpStrings lines = {0};
  FP_EACH (finding, updater->report->findings) {
    if (!fpBaselineTakes(baseline, *finding) || hasEntry(&entries, *finding))
      continue;
    FpText line = {0};
    fpWordBaselineEntry(*finding, &line);
    addCheck((*finding)->check, &line);
    fpTextAdd(&line, "  # ");
    fpRenderHeadline(*finding, &line);
    fpTextAdd(&line, "\n");
    fpEndLine(&line, &lines);
  }

  // Sorted, so that the file does not depend on which was met first.
  fpStringsSort(&lines);
  fpStringsJoin(&lines, "", &updater->update.text);
  updater->update.added = lines.count;
  fpStringsRelease(&lines);
  fpMapRelease(&entries);
}

FpBaselineUpdate fpBaselineUpdate(const FpBaseline *baseline,
                                  const FpReport *report) {
  Updater updater = {.report = report};
  indexFindings(&updater);
  if (leftNothingOut(report))
    FP_EACH (text, report->checked) {
      Check check = readCheck(*text);
      raiseTo(&updater.checked, check.id.text, check.runs + 1);
    }
  updater.update.anyRanWhole = updater.checked.count;

  if (!baseline->version)
    fpTextFormat(&updater.update.text,
                 "# Known findings that mlir-fixpoint --baseline accepts, one "
                 "id a line.\n"
                 "# --update-baseline rewrites this file, and keeps your "
                 "comments.\n"
                 "version %d\n\n",
                 FpBaselineVersion);
  addOldLines(&updater, baseline);
  addNewEntries(&updater, baseline);

  fpMapRelease(&updater.findings);
  fpMapRelease(&updater.checked);
  return updater.update;
}

void fpBaselineUpdateRelease(FpBaselineUpdate *update) {
  fpTextRelease(&update->text);
  fpStringsRelease(&update->widened);
  fpStringsRelease(&update->gone);
  fpStringsRelease(&update->missed);
}
