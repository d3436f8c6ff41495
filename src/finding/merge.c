// Reports: each finding once, however many runs, inputs or shards met it.
#include "finding/finding.h"

#include "support/hash.h"
#include "support/map.h"

#include <stdlib.h>

/// Adds the strings of `other` that `strings` lacks, in order.
static void unite(FpStrings *strings, const FpStrings *other) {
  if (!other->count)
    return;
  FpMap known = {0};
  FP_EACH (string, *strings)
    *fpMapAt(&known, fpHashString(*string)) = 1;
  FP_EACH (string, *other)
    if (!(*fpMapAt(&known, fpHashString(*string)))++)
      fpStringsAdd(strings, *string);
  fpMapRelease(&known);
}

/// Removes the strings that `other` has.
static void subtract(FpStrings *strings, const FpStrings *other) {
  size_t kept = 0;
  FP_EACH (string, *strings) {
    if (fpStringsContain(other, *string))
      fpFree(*string);
    else
      strings->items[kept++] = *string;
  }
  strings->count = kept;
}

static void fold(FpFinding *known, FpFinding *finding) {
  // A loop that the whole set has on any input is not latent.
  if (known->latent == finding->latent ? finding->rank < known->rank
                                       : known->latent) {
    FpFinding other = *known;
    *known = *finding;
    *finding = other;
  }
  known->hits += finding->hits;
  known->accepted &= finding->accepted;
  unite(&known->inputs, &finding->inputs);
  unite(&known->files, &finding->files);
  fpFindingDestroy(finding);
}

static uint64_t keyOf(const FpFinding *finding) {
  return fpHashString(fpFindingId(finding).text);
}

FpFinding *fpReportAdd(FpReport *report, FpFinding *finding) {
  uint64_t key = keyOf(finding);
  FP_EACH (known, report->findings)
    if (keyOf(*known) == key) {
      fold(*known, finding);
      return *known;
    }
  FP_PUSH(report->findings, finding);
  return finding;
}

static void mergeFindings(FpReport *report, FpReport *other) {
  FpMap positions = {0};
  for (size_t i = 0; i < report->findings.count; ++i)
    *fpMapAt(&positions, keyOf(report->findings.items[i])) = i + 1;
  FP_EACH (finding, other->findings) {
    uint64_t *position = fpMapAt(&positions, keyOf(*finding));
    if (*position && report->findings.items) {
      fold(report->findings.items[*position - 1], *finding);
    } else {
      FP_PUSH(report->findings, *finding);
      *position = report->findings.count;
    }
  }
  other->findings.count = 0;
  fpMapRelease(&positions);
}

void fpReportMerge(FpReport *report, FpReport *other) {
  report->runs += other->runs;
  mergeFindings(report, other);
  unite(&report->hosts, &other->hosts);
  unite(&report->unwatched, &other->unwatched);
  unite(&report->rejected, &other->rejected);
  unite(&report->fired, &other->fired);
  unite(&report->neverFired, &other->neverFired);
  unite(&report->shards, &other->shards);
  report->incomplete |= other->incomplete;
  subtract(&report->neverFired, &report->fired);
  fpReportRelease(other);
}

static int compareFindings(const void *left, const void *right) {
  const FpFinding *a = *(FpFinding *const *)left;
  const FpFinding *b = *(FpFinding *const *)right;
  if (a->kind != b->kind)
    return a->kind < b->kind ? -1 : 1;
  return strcmp(fpFindingId(a).text, fpFindingId(b).text);
}

void fpReportSort(FpReport *report) {
  if (report->findings.count)
    qsort(report->findings.items, report->findings.count, sizeof(FpFinding *),
          compareFindings);
  FP_EACH (finding, report->findings) {
    fpStringsSort(&(*finding)->inputs);
    fpStringsSort(&(*finding)->files);
  }
  FpStrings *lists[] = {&report->hosts, &report->unwatched, &report->rejected,
                        &report->fired, &report->neverFired};
  for (size_t i = 0; i < FP_LENGTH(lists); ++i)
    fpStringsSort(lists[i]);
}

void fpReportRelease(FpReport *report) {
  FP_EACH (finding, report->findings)
    fpFindingDestroy(*finding);
  FP_RELEASE(report->findings);
  FpStrings *lists[] = {&report->hosts, &report->unwatched, &report->rejected,
                        &report->fired, &report->neverFired};
  for (size_t i = 0; i < FP_LENGTH(lists); ++i)
    fpStringsRelease(lists[i]);
  fpStringsRelease(&report->shards);
  report->incomplete = false;
  report->runs = 0;
}
