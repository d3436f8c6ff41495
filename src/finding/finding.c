#include "finding/finding.h"

#include "finding/lap.h"
#include "finding/name.h"
#include "support/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

const char *fpKindName(FpKind kind) {
  static const char *const names[FpKindCount] = {
      "cycle",       "growth",          "no-progress", "stuck",
      "over-budget", "iteration-limit", "crash",       "timeout"};
  return names[kind];
}

bool fpKindIsLoop(FpKind kind) { return kind <= FpKindNoProgress; }

bool fpKindIsLimit(FpKind kind) {
  return kind == FpKindStuck || kind == FpKindOverBudget;
}

int fpKindStatus(FpKind kind) {
  return fpKindIsLoop(kind)    ? FpExitLoop
         : fpKindIsLimit(kind) ? FpExitLimit
                               : 0;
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
  FpCounts *counts[] = {&finding->growth, &finding->made, &finding->busiest};
  for (size_t i = 0; i < FP_LENGTH(counts); ++i)
    fpCountsRelease(counts[i]);
  FpStrings *lists[] = {&finding->patterns, &finding->stack,
                        &finding->inputs,   &finding->hiddenBy,
                        &finding->files,    &finding->smallestSet,
                        &finding->notes};
  for (size_t i = 0; i < FP_LENGTH(lists); ++i)
    fpStringsRelease(lists[i]);
  char *strings[] = {finding->pass, finding->function,   finding->root,
                     finding->host, finding->place.file, finding->limit};
  for (size_t i = 0; i < FP_LENGTH(strings); ++i)
    fpFree(strings[i]);
  fpFree(finding);
}

// The same patterns may repeat the IR on one input and grow it on another, so
// all confirmed loops share one class. Names count in their portable form.
FpId fpFindingId(const FpFinding *finding) {
  FpStrings names = {0};
  FP_EACH (pattern, finding->patterns)
    FP_PUSH(names, fpNamePortable(*pattern));
  fpStringsSort(&names);
  FpText recipe = {0};
  fpTextAdd(&recipe,
            fpKindIsLoop(finding->kind) ? "loop" : fpKindName(finding->kind));
  for (size_t i = 0; i < names.count; ++i)
    if (!i || !fpEqual(names.items[i], names.items[i - 1]))
      fpTextFormat(&recipe, "\n%s", names.items[i]);
  if (!names.count && finding->pass)
    fpTextFormat(&recipe, "\n\n%s", finding->pass);
  FpId id;
  snprintf(id.text, sizeof id.text, "%016" PRIx64, fpHashString(recipe.data));
  fpTextRelease(&recipe);
  fpStringsRelease(&names);
  return id;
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
