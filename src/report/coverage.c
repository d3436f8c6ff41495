#include "report/coverage.h"

#include "report/sentence_parts.h"
#include "support/hash.h"
#include "support/map.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MostRows = 5 };

static FpMap hashAll(const FpStrings *names) {
  FpMap hashes = {0};
  FP_EACH (name, *names)
    fpMapAt(&hashes, fpHashString(*name));
  return hashes;
}

static FpCoverageRow rowOf(const FpSetCoverage *set) {
  FpCoverageRow row = {.set = set};
  FpMap upstream = hashAll(&set->upstream);
  FP_EACH (name, set->firedNames) {
    FpShare *share =
        fpMapFind(&upstream, fpHashString(*name)) ? &row.upstream : &row.own;
    ++share->fired;
    ++share->all;
  }
  FP_EACH (name, set->neverFired) {
    bool isOwn = !fpMapFind(&upstream, fpHashString(*name));
    ++(isOwn ? &row.own : &row.upstream)->all;
    if (isOwn)
      fpStringsAdd(&row.ownNeverFired, *name);
  }
  fpMapRelease(&upstream);
  return row;
}

/// A set with only MLIR's patterns comes after all that have the project's.
static double coveredPart(const FpCoverageRow *row) {
  if (row->set->cause)
    return -1;
  if (row->own.all)
    return (double)row->own.fired / (double)row->own.all;
  return 2 + (row->upstream.all
                  ? (double)row->upstream.fired / (double)row->upstream.all
                  : 1);
}

static int compareRows(const void *left, const void *right) {
  const FpCoverageRow *a = left, *b = right;
  if (coveredPart(a) != coveredPart(b))
    return coveredPart(a) < coveredPart(b) ? -1 : 1;
  if (a->own.all != b->own.all)
    return a->own.all > b->own.all ? -1 : 1;
  return a->set < b->set ? -1 : 1;
}

FpCoverageRows fpCoverageRows(const FpReport *report) {
  FpCoverageRows rows = {0};
  FP_EACH (set, report->patternSets)
    FP_PUSH(rows, rowOf(set));
  if (rows.count)
    qsort(rows.items, rows.count, sizeof *rows.items, compareRows);
  return rows;
}

void fpCoverageRowsRelease(FpCoverageRows *rows) {
  FP_EACH (row, *rows)
    fpStringsRelease(&row->ownNeverFired);
  FP_RELEASE(*rows);
}

size_t fpCountUnsearched(const FpReport *report) {
  size_t count = 0;
  FP_EACH (set, report->patternSets)
    count += set->cause != NULL;
  return count;
}

static void addShares(const FpCoverageRow *row, FpText *out) {
  fpTextFormat(out,
               "fired %zu of %zu of the project's patterns and folds, and %zu "
               "of %zu of MLIR's",
               row->own.fired, row->own.all, row->upstream.fired,
               row->upstream.all);
}

static void addTotals(const FpReport *report, FpStrings *lines) {
  // A pattern counts once, in however many sets it is.
  FpReport all = {0};
  FP_EACH (set, report->patternSets) {
    FpReport part = {0};
    FP_PUSH(part.patternSets, (FpSetCoverage){.key = fpCopy("all")});
    fpStringsAddAll(&part.patternSets.items->firedNames, &set->firedNames);
    fpStringsAddAll(&part.patternSets.items->neverFired, &set->neverFired);
    fpStringsAddAll(&part.patternSets.items->upstream, &set->upstream);
    fpReportMerge(&all, &part);
  }

  FpCoverageRows totals = fpCoverageRows(&all);
  FpText text = {0};
  size_t count = report->patternSets.count, left = fpCountUnsearched(report);
  if (left || report->generated.programs || report->searched.subsets)
    fpTextFormat(&text, "pattern sets: %zu of %zu searched; ", count - left,
                 count);
  else
    fpTextFormat(&text, "pattern sets: %zu reached; ", count);
  FP_EACH (total, totals)
    addShares(total, &text);
  fpEndLine(&text, lines);
  fpCoverageRowsRelease(&totals);
  fpReportRelease(&all);
}

void fpWordCoverage(const FpReport *report, FpStrings *lines) {
  if (!report->patternSets.count)
    return;
  addTotals(report, lines);

  FpCoverageRows rows = fpCoverageRows(report);
  size_t shown = 0;
  FP_EACH (row, rows) {
    if (row->set->cause || ++shown > MostRows)
      continue;
    FpText text = {0};
    fpTextAdd(&text, "  ");
    fpWordName(row->set->pass ? row->set->pass : "", &text);
    fpTextAdd(&text, ": ");
    if (row->own.all || !row->upstream.all)
      fpTextFormat(&text, "%zu of %zu own; ", row->own.fired, row->own.all);
    if (row->upstream.all)
      fpTextFormat(&text, "%zu of %zu of MLIR's; ", row->upstream.fired,
                   row->upstream.all);
    fpWordCount(row->set->programs, "program", &text);
    fpEndLine(&text, lines);
  }
  if (shown > MostRows)
    FP_PUSH(*lines,
            fpFormat("  and %zu more that are better covered; --html lists all",
                     shown - MostRows));
  fpCoverageRowsRelease(&rows);
}

void fpWordUnsearched(const FpReport *report, FpStrings *lines) {
  FpCounts causes = {0};
  FP_EACH (set, report->patternSets)
    if (set->cause)
      fpCountsAdd(&causes, set->cause, 1);
  fpCountsSort(&causes);

  FP_EACH (cause, causes) {
    FpStrings passes = {0};
    FP_EACH (set, report->patternSets)
      if (fpEqual(set->cause, cause->name))
        fpStringsAddOnce(&passes, set->pass ? set->pass : "");
    FpText text = {0};
    fpWordCount((uint64_t)cause->count, "pattern set", &text);
    fpTextAdd(&text, " not searched, since ");
    fpWordSentence(cause->name, &text);
    fpTextAdd(&text, ": ");
    fpWordList(&passes, ", ", fpWordName, &text);
    fpEndLine(&text, lines);
    fpStringsRelease(&passes);
  }
  fpCountsRelease(&causes);
}
