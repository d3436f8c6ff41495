#include "report/profile.h"

#include "report/wording.h"
#include "support/hash.h"
#include "support/map.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/// Text stops after these. JSON and HTML have every row.
enum { MostPasses = 8, MostRows = 10, MostNotes = 12, MostRequeued = 3 };
/// Patterns below this share of the passes' time are not worth a word.
static const double leastShare = 0.01;

static double secondsOf(const FpPassProfile *pass) {
  return pass->cost ? pass->cost->seconds : pass->patternSeconds;
}

static int comparePasses(const void *left, const void *right) {
  const FpPassProfile *a = left, *b = right;
  if (secondsOf(a) != secondsOf(b))
    return secondsOf(a) > secondsOf(b) ? -1 : 1;
  return strcmp(a->pass ? a->pass : "", b->pass ? b->pass : "");
}

static FpPassProfile *findPass(FpPassProfiles *passes, FpMap *positions,
                               const char *name) {
  uint64_t *position = fpMapAt(positions, fpHashString(name ? name : ""));
  if (!*position || !passes->items) {
    FP_PUSH(*passes, (FpPassProfile){.pass = name});
    *position = passes->count;
  }
  return &passes->items[*position - 1];
}

FpPassProfiles fpProfileByPass(const FpReport *report) {
  FpPassProfiles passes = {0};
  FpMap positions = {0};
  FP_EACH (cost, report->passProfile)
    findPass(&passes, &positions, cost->pass)->cost = cost;
  FP_EACH (row, report->profile) {
    FpPassProfile *pass = findPass(&passes, &positions, row->pass);
    pass->patternSeconds += row->seconds;
    FP_PUSH(pass->rows, row);
  }
  if (passes.count)
    qsort(passes.items, passes.count, sizeof *passes.items, comparePasses);
  fpMapRelease(&positions);
  return passes;
}

void fpPassProfilesRelease(FpPassProfiles *passes) {
  FP_EACH (pass, *passes)
    FP_RELEASE(pass->rows);
  FP_RELEASE(*passes);
}

void fpWordTimeSplit(const FpTimeSplit *split, FpText *out) {
  if (!split->total) {
    fpTextAdd(out, "where the rewriting time went");
    return;
  }
  int digits = split->total < 1 ? 3 : 2;
  fpTextFormat(out,
               "%.*f seconds in all: %.*f in patterns, %.*f in the rest of the "
               "passes, %.*f outside MLIR's passes, %.*f in child processes",
               digits, split->total, digits, split->patterns, digits,
               split->restOfPasses, digits, split->outsideMlir, digits,
               split->childProcesses);
}

void fpWordPassProfile(const FpPassProfile *pass, FpText *out) {
  if (pass->pass) {
    fpTextAdd(out, "pass '");
    fpWordName(pass->pass, out);
  }
  fpTextFormat(out, "%s: %.4f seconds", pass->pass ? "'" : "outside any pass",
               secondsOf(pass));
  const FpPassCost *cost = pass->cost;
  if (!cost)
    return;
  fpTextAdd(out, " in ");
  fpWordCount(cost->runs, "run", out);
  if (cost->ownSeconds < cost->seconds)
    fpTextFormat(out, ", %.4f in passes inside it",
                 cost->seconds - cost->ownSeconds);
  if (pass->rows.count)
    fpTextFormat(out, ", %.4f in patterns", pass->patternSeconds);
  fpTextFormat(out, "; %" PRIu64 " ops before, %" PRIu64 " after",
               cost->opsBefore, cost->opsAfter);
}

static void noteGrowth(const FpReport *report, FpStrings *notes) {
  const FpPassCost *most = NULL;
  uint64_t added = 0;
  FP_EACH (cost, report->passProfile)
    if (cost->opsAfter > cost->opsBefore + added) {
      most = cost;
      added = cost->opsAfter - cost->opsBefore;
    }
  FpText text = {0};
  if (most)
    fpWordGrowth(most, &text);
  fpEndLine(&text, notes);
}

static void noteChildren(const FpTimeSplit *split, FpStrings *notes) {
  FpText text = {0};
  if (split->childProcesses < leastShare * split->total ||
      !split->childMilliseconds.count)
    return;
  fpTextAdd(&text, "child processes: ");
  fpWordShares(&split->childMilliseconds,
               FP_MAX((uint64_t)(split->childProcesses * 1e3), 1), &text);
  fpEndLine(&text, notes);
}

static bool isWorthAWord(const FpReport *report, double seconds) {
  const FpTimeSplit *split = &report->timeSplit;
  return seconds >= leastShare * (split->patterns + split->restOfPasses);
}

static void noteRequeued(const FpReport *report, FpStrings *notes) {
  const uint64_t leastTries = 100, shareOfTries = 4;
  size_t count = 0;
  FP_EACH (row, report->profile) {
    if (row->rewrites || !row->requeuedBy || row->tries < leastTries ||
        row->requeued < row->tries / shareOfTries ||
        !isWorthAWord(report, row->seconds) || ++count > MostRequeued)
      continue;
    FpText text = {0};
    fpWordName(row->pattern, &text);
    fpTextAdd(&text, " is only ever tried, and its ops keep being queued again "
                     "after rewrites by ");
    fpWordName(row->requeuedBy, &text);
    fpTextFormat(&text, ": at least %" PRIu64 " of its %" PRIu64 " tries",
                 row->requeued, row->tries);
    fpEndLine(&text, notes);
  }
}

void fpWordProfileNotes(const FpReport *report, FpStrings *notes) {
  noteGrowth(report, notes);
  noteChildren(&report->timeSplit, notes);
  noteRequeued(report, notes);
  FP_EACH (row, report->profile) {
    if (!row->unchanged)
      continue;
    FpText text = {0};
    fpWordName(row->pattern, &text);
    fpTextAdd(&text, " reported success and changed nothing ");
    fpWordCount(row->unchanged, "time", &text);
    if (row->pass) {
      fpTextAdd(&text, ", in pass '");
      fpWordName(row->pass, &text);
      fpTextAdd(&text, "'");
    }
    fpEndLine(&text, notes);
  }
}

static void addTable(const FpPassProfile *pass, FpText *out) {
  fpTextFormat(out, "%10s %10s %10s  %s\n", "seconds", "tries", "rewrites",
               "pattern or fold");
  for (size_t i = 0; i < FP_MIN(pass->rows.count, MostRows); ++i) {
    const FpProfileRow *row = pass->rows.items[i];
    fpTextFormat(out, "%10.4f %10" PRIu64 " %10" PRIu64 "  ", row->seconds,
                 row->tries, row->rewrites);
    fpWordName(row->pattern, out);
    fpTextAdd(out, "\n");
  }
  if (pass->rows.count > MostRows)
    fpTextFormat(out, "%34s... %zu more\n", "", pass->rows.count - MostRows);
}

void fpRenderProfile(const FpReport *report, FpText *out) {
  if (!report->profile.count && !report->timeSplit.total)
    return;
  fpTextAdd(out, "mlir-fixpoint: ");
  fpWordTimeSplit(&report->timeSplit, out);
  fpTextAdd(out, "\n");
  FpPassProfiles passes = fpProfileByPass(report);
  for (size_t i = 0; i < FP_MIN(passes.count, MostPasses); ++i) {
    const FpPassProfile *pass = &passes.items[i];
    fpWordPassProfile(pass, out);
    fpTextAdd(out, "\n");
    if (pass->rows.count && isWorthAWord(report, pass->patternSeconds))
      addTable(pass, out);
  }
  if (passes.count > MostPasses)
    fpTextFormat(out, "... and %zu more; --json and --html have every pass\n",
                 passes.count - MostPasses);
  fpPassProfilesRelease(&passes);

  FpStrings notes = {0};
  fpWordProfileNotes(report, &notes);
  for (size_t i = 0; i < FP_MIN(notes.count, MostNotes); ++i)
    fpTextFormat(out, "note: %s\n", notes.items[i]);
  if (notes.count > MostNotes)
    fpTextFormat(out, "note: so did %zu more\n", notes.count - MostNotes);
  fpStringsRelease(&notes);
}
