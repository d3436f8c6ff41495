#include "finding/finding.h"

#include "finding/lap.h"

#include <stdlib.h>
#include <string.h>

const char *fpKindName(FpKind kind) {
  static const char *const names[FpKindCount] = {
      "cycle",           "growth", "no-progress", "stuck",      "over-budget",
      "iteration-limit", "crash",  "timeout",     "pass-cycle", "inspection"};
  return names[kind];
}

bool fpKindIsLoop(FpKind kind) { return kind <= FpKindNoProgress; }

bool fpKindIsLimit(FpKind kind) {
  return kind == FpKindStuck || kind == FpKindOverBudget;
}

bool fpFindingRepeatsExactly(const FpFinding *finding) {
  bool gains = finding->growth.count || finding->typesDeepen;
  return finding->kind == FpKindCycle ||
         (finding->kind == FpKindNoProgress && !gains);
}

bool fpFindingIsInterruption(const FpFinding *finding) {
  return finding->kind == FpKindTimeout && finding->limit &&
         fpStartsWith(finding->limit, "SIG");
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
  FP_EACH (step, finding->lap)
    fpLapStepRelease(step);
  FP_RELEASE(finding->lap);
  FP_EACH (place, finding->touched)
    fpFree(place->file);
  FP_RELEASE(finding->touched);
  FP_RELEASE(finding->samples);
  fpCutsRelease(&finding->cuts);
  FP_EACH (pass, finding->account.nesting) {
    fpFree(pass->name);
    fpFree(pass->op);
    fpFree(pass->symbol);
  }
  FP_RELEASE(finding->account.nesting);
  FpCounts *counts[] = {&finding->growth,
                        &finding->made,
                        &finding->busiest,
                        &finding->cut.leftBehind,
                        &finding->account.timeIn,
                        &finding->account.passShares,
                        &finding->account.patternShares};
  for (size_t i = 0; i < FP_LENGTH(counts); ++i)
    fpCountsRelease(counts[i]);
  FpStrings *lists[] = {
      &finding->patterns,     &finding->stack,   &finding->inputs,
      &finding->hiddenBy,     &finding->files,   &finding->smallestSet,
      &finding->notes,        &finding->core,    &finding->passes,
      &finding->passDiffs,    &finding->command, &finding->options,
      &finding->cut.functions};
  for (size_t i = 0; i < FP_LENGTH(lists); ++i)
    fpStringsRelease(lists[i]);
  char *strings[] = {finding->pass,
                     finding->function,
                     finding->root,
                     finding->host,
                     finding->place.file,
                     finding->limit,
                     finding->signature,
                     finding->check,
                     finding->cut.pattern,
                     finding->cut.root,
                     finding->cut.builtin,
                     finding->cut.guard,
                     finding->account.sharedFrame,
                     finding->account.blockedIn};
  for (size_t i = 0; i < FP_LENGTH(strings); ++i)
    fpFree(strings[i]);
  fpFree(finding);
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

void fpCutsRelease(FpCuts *cuts) {
  FP_EACH (cut, *cuts) {
    fpFree(cut->pattern);
    fpFree(cut->root);
    fpFree(cut->builtin);
    fpStringsRelease(&cut->guards);
  }
  FP_RELEASE(*cuts);
}
