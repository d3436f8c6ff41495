#include "finding/finding.h"

#include "finding/schema.h"

#include <stdlib.h>
#include <string.h>

bool fpFindingRepeatsExactly(const FpFinding *finding) {
  bool gains = finding->growth.count || finding->typesDeepen;
  return finding->kind == FpKindCycle ||
         (finding->kind == FpKindNoProgress && !gains);
}

bool fpFindingIsInterruption(const FpFinding *finding) {
  return finding->endedBy == FpEndedByInterrupt;
}

void fpPlaceResolveSplit(FpPlace *place) {
  static const char lead[] = "within split at ";
  while (place->file && fpStartsWith(place->file, lead)) {
    char *name = place->file + strlen(lead), *colon = strrchr(name, ':'), *rest;
    unsigned long firstLine = colon ? strtoul(colon + 1, &rest, 10) : 0;
    if (!firstLine || !fpEqual(rest, " offset "))
      return;
    *colon = '\0';
    memmove(place->file, name, strlen(name) + 1);
    if (place->line)
      place->line += (uint32_t)firstLine - 1;
  }
}

FpFinding *fpFindingCreate(FpKind kind) {
  FpFinding *finding = FP_NEW(FpFinding);
  finding->kind = kind;
  finding->hits = 1;
  return finding;
}

void fpFindingDestroy(FpFinding *finding) {
  if (!finding)
    return;
  fpRecordRelease(&fpFindingSchema, finding);
  fpFree(finding);
}

void fpFindingSetLimit(FpFinding *finding, FpLimit limit) {
  fpFree(finding->limit);
  finding->endedBy = limit.by;
  finding->limit = fpLimitPhrase(limit);
}

void fpFindingCopyLimit(FpFinding *finding, const FpFinding *other) {
  fpFree(finding->limit);
  finding->endedBy = other->endedBy;
  finding->limit = fpCopy(other->limit);
}

void fpCountsAdd(FpCounts *counts, const char *name, int64_t count) {
  FP_EACH (entry, *counts)
    if (fpEqual(entry->name, name)) {
      entry->count += count;
      return;
    }
  FP_PUSH(*counts, (FpCount){fpCopy(name), count});
}

static int compareCounts(const void *left, const void *right) {
  const FpCount *a = left, *b = right;
  if (a->count != b->count)
    return a->count > b->count ? -1 : 1;
  return strcmp(a->name, b->name);
}

void fpCountsSort(FpCounts *counts) {
  if (counts->count)
    qsort(counts->items, counts->count, sizeof(FpCount), compareCounts);
}

void fpCountsKeepTop(FpCounts *counts, size_t most) {
  fpCountsSort(counts);
  while (counts->count > most)
    fpFree(counts->items[--counts->count].name);
}

void fpCountsRelease(FpCounts *counts) {
  FP_EACH (entry, *counts)
    fpFree(entry->name);
  FP_RELEASE(*counts);
}

const FpPlace *fpPlaceToAnnotate(const FpFinding *finding) {
  return finding->base && finding->sources.count
             ? &finding->sources.items[0].place
             : &finding->place;
}
