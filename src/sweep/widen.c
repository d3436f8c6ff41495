#include "sweep/widen.h"

#include "program/lexer.h"
#include "support/hash.h"
#include "sweep/server.h"
#include "trial/pool.h"

#include <ctype.h>

void fpListOps(const char *text, bool dialects, FpMap *listed,
               FpStrings *names) {
  FP_EACH_TOKEN (token, text) {
    bool isGeneric =
        token.kind == FpTokenString && token.text[token.length] == '(';
    if (token.kind != FpTokenWord && !isGeneric)
      continue;
    const char *name = token.text + isGeneric;
    size_t length = token.length - (isGeneric ? 2 : 0),
           prefix = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
    if (!islower((unsigned char)*name) || prefix >= length ||
        name[prefix] != '.')
      continue;
    length = dialects ? prefix : length;
    if (!(*fpMapAt(listed, XXH3_64bits(name, length)))++)
      FP_PUSH(*names, fpCopyBytes(name, length));
  }
}

typedef struct Widening {
  FpSweep *sweep;
  FpIndices smallest; ///< One set for each job.
  FpStrings ofInputs; ///< The dialects of those that have not run.
} Widening;

static FpStrings listDialects(const Widening *widening, const char *family) {
  FpStrings dialects = {0};
  FpMap listed = {0};
  FP_EACH (set, widening->sweep->sets.list)
    if (fpEqual(set->record.family, family)) {
      FP_EACH (pattern, set->record.patterns)
        fpListOps(pattern->root ? pattern->root : "", true, &listed, &dialects);
      FP_EACH (seed, set->seeds)
        fpListOps(seed->text, true, &listed, &dialects);
    }
  FP_EACH (dialect, widening->ofInputs)
    fpStringsAddOnce(&dialects, *dialect);
  fpStringsSort(&dialects);
  fpMapRelease(&listed);
  return dialects;
}

static bool startWide(size_t job, void *result, void *user) {
  const Widening *widening = user;
  FpSweptSet *smallest =
      &widening->sweep->sets.list.items[widening->smallest.items[job]];
  smallest->dialects = listDialects(widening, smallest->record.family);

  FpSweptSet wide = {.dialects = smallest->dialects};
  char *socket = fpStartCompiler(widening->sweep, smallest, &wide.record);
  fpDismiss(&socket);
  FP_PUSH(((FpSets *)result)->list, wide);
  return wide.record.key;
}

/// `set` keeps its process, by which it is started, and gets the patterns.
static void becomeWide(FpSweep *sweep, FpSweptSet *set, FpSweptSet *wide) {
  FpSweptSet old = *set;
  set->record.key = wide->record.key;
  set->record.patterns = wide->record.patterns;
  set->dialects = wide->dialects;
  wide->record.key = old.record.key;
  wide->record.patterns = old.record.patterns;
  wide->dialects = old.dialects;
  fpDismiss(&set->socket);
  fpStoreMoveSet(&sweep->store, wide->record.key, set->record.key);
}

static void takeWide(size_t job, void *result, void *user) {
  const Widening *widening = user;
  FpSets *sets = &widening->sweep->sets;
  FpSweptSet *set = &sets->list.items[widening->smallest.items[job]],
             *wide = ((FpSets *)result)->list.items;
  if (!fpEqual(wide->record.key, set->record.key))
    becomeWide(widening->sweep, set, wide);

  FP_EACH (other, sets->list)
    if (other != set && fpEqual(other->record.family, set->record.family) &&
        fpSetIncludes(&set->record, &other->record)) {
      fpSetAbsorb(set, other);
      fpStoreMoveSet(&widening->sweep->store, other->record.key,
                     set->record.key);
      fpDismiss(&other->socket);
      fpSetRelease(other);
    }
}

/// A pattern for an interface is listed once, so more dialects may not show in
/// the count.
static bool isSmaller(const FpSweptSet *a, const FpSweptSet *b) {
  if (a->record.patterns.count != b->record.patterns.count)
    return a->record.patterns.count < b->record.patterns.count;
  if (a->recordedBytes != b->recordedBytes)
    return a->recordedBytes < b->recordedBytes;
  return a < b;
}

static bool isFirstToWiden(const Widening *widening, const FpSweptSet *set) {
  bool isAlone = true;
  FP_EACH (other, widening->sweep->sets.list) {
    if (other == set || !fpEqual(other->record.family, set->record.family))
      continue;
    if (isSmaller(other, set))
      return false;
    isAlone = false;
  }
  return !set->record.obstacle && (!isAlone || widening->ofInputs.count);
}

void fpWidenSets(FpSweep *sweep) {
  FpSets *sets = &sweep->sets;
  Widening widening = {.sweep = sweep};
  FpMap listed = {0};
  FP_EACH (input, sweep->inputs)
    if (!input->hasRunAlone && !input->isBytecode && !input->isSpare)
      fpListOps(input->text.data, true, &listed, &widening.ofInputs);
  for (size_t i = 0; i < sets->list.count; ++i)
    if (isFirstToWiden(&widening, &sets->list.items[i]))
      FP_PUSH(widening.smallest, i);

  fpJobsRun(&sweep->trials, &(FpJobs){.what = "joining pattern sets",
                                      .count = widening.smallest.count,
                                      .deadline = sweep->deadline,
                                      .resultType = &fpSetsSchema,
                                      .work = startWide,
                                      .take = takeWide,
                                      .user = &widening});

  size_t kept = 0;
  FP_EACH (set, sets->list)
    if (set->record.key)
      sets->list.items[kept++] = *set;
  sets->list.count = kept;
  fpMapRelease(&listed);
  fpStringsRelease(&widening.ofInputs);
  FP_RELEASE(widening.smallest);
}
