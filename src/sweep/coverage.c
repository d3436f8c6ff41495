#include "sweep/coverage.h"

#include "finding/name.h"
#include "support/hash.h"
#include "sweep/names.h"
#include "sweep/upstream.h"
#include "sweep/widen.h"
#include "watch/op_classes.h"

#include <ctype.h>

typedef struct Counter {
  FpSetCoverage coverage;
  FpMap fired, counted;
} Counter;

static void count(Counter *counter, const char *pattern, const char *root) {
  uint64_t hash = fpHashString(pattern);
  if ((*fpMapAt(&counter->counted, hash))++)
    return;
  FpSetCoverage *coverage = &counter->coverage;
  fpStringsAdd(fpMapFind(&counter->fired, hash) ? &coverage->firedNames
                                                : &coverage->neverFired,
               pattern);
  if (fpIsUpstream(pattern, root))
    fpStringsAdd(&coverage->upstream, pattern);
}

/// Every op has a fold in every set, so only those count that the set's IR has
/// or its patterns match.
static void countFolds(Counter *counter, const FpSweptSet *set,
                       const FpMap *folds) {
  FpStrings ops = {0};
  FpMap listed = {0};
  FP_EACH (seed, set->seeds)
    fpListOps(seed->text, false, &listed, &ops);
  FP_EACH (pattern, set->record.patterns)
    fpListOps(pattern->root ? pattern->root : "", false, &listed, &ops);

  FP_EACH (op, ops) {
    char *name = fpNameOfFold(*op);
    // A constant's fold only reads it, and the driver never calls that.
    if (fpOpHasFold(folds, *op) && !fpEndsWith(*op, ".constant"))
      count(counter, name, NULL);
    fpFree(name);
  }
  fpStringsRelease(&ops);
  fpMapRelease(&listed);
}

static FpSetCoverage cover(const FpSweep *sweep, const FpSweptSet *set,
                           const FpMap *folds) {
  const FpSetRecord *record = &set->record;
  Counter counter = {
      .coverage = {.key = fpCopy(record->key),
                   .pass = fpCopy(record->pass ? record->pass : "(no pass)"),
                   .pipeline = fpCopy(record->pipeline),
                   .programs = set->programs}};
  if (!set->programs && (sweep->options->programs || sweep->options->trials))
    counter.coverage.cause =
        fpCopy(record->obstacle ? record->obstacle : set->cause);

  FP_EACH (name, set->fired)
    fpMapAt(&counter.fired, fpHashString(*name));
  FP_EACH (pattern, record->patterns)
    count(&counter, pattern->name, pattern->root);
  countFolds(&counter, set, folds);
  FP_EACH (name, set->fired)
    count(&counter, *name, NULL);

  fpMapRelease(&counter.fired);
  fpMapRelease(&counter.counted);
  return counter.coverage;
}

/// With --patterns, the report speaks of its names.
static void addFired(const FpSweep *sweep, const FpSweptSet *set,
                     FpReport *part) {
  const FpSetCoverage *coverage = part->patternSets.items;
  if (sweep->delivery == FpDeliverByDecline) {
    fpStringsAddAll(&part->fired, &coverage->firedNames);
    fpStringsAddAll(&part->neverFired, &coverage->neverFired);
  } else {
    part->fired = fpNamesThatBring(sweep, set, &set->fired);
    fpStringsAddAll(&part->neverFired, &sweep->list.names);
  }

  FP_EACH (focus, sweep->report.focus)
    if (fpFindingHoldsAny(
            &(FpFinding){.patterns = set->fired, .smallestSet = part->fired},
            &(FpStrings){focus, 1, 1}))
      fpStringsAdd(&part->focusFired, *focus);
  FP_EACH (feed, set->feeds)
    FP_PUSH(part->feeds, (FpFeed){fpCopy(feed->from), fpCopy(feed->to)});
}

void fpReportCoverage(FpSweep *sweep) {
  FpMap folds = {0};
  fpListFolds(&sweep->sets.codeFiles, &folds);
  FP_EACH (set, sweep->sets.list) {
    FpReport part = {0};
    FP_PUSH(part.patternSets, cover(sweep, set, &folds));
    addFired(sweep, set, &part);
    fpStringsAddAll(&part.added, &set->added);
    fpStringsAddAll(&part.changed, &set->changed);
    fpStringsAddAll(&part.removed, &set->removed);
    fpReportMerge(&sweep->report, &part);
  }
  fpMapRelease(&folds);
}

/// The edits that turn `typed` into a part of `name`, whatever their case.
static size_t distanceTo(const char *typed, const char *name) {
  size_t length = strlen(typed), least = length;
  size_t *column = fpAllocate(length + 1, sizeof *column);
  for (size_t i = 0; i <= length; ++i)
    column[i] = i;

  for (; *name; ++name) {
    size_t diagonal = 0;
    for (size_t i = 1; i <= length; ++i) {
      size_t replaced = diagonal + (tolower((unsigned char)typed[i - 1]) !=
                                    tolower((unsigned char)*name));
      diagonal = column[i];
      column[i] = FP_MIN(replaced, FP_MIN(column[i], column[i - 1]) + 1);
    }
    least = FP_MIN(least, column[length]);
  }
  fpFree(column);
  return least;
}

static void addNearest(const char *typed, const FpStrings *names, FpText *out) {
  // Of two that are as near, the shorter.
  const int64_t editWeight = 1 << 16;
  const size_t shown = 3;
  FpCounts nearness = {0};
  FP_EACH (name, *names)
    FP_PUSH(nearness,
            (FpCount){fpNameShort(*name),
                      -(int64_t)distanceTo(typed, *name) * editWeight -
                          (int64_t)strlen(*name)});
  fpCountsKeepTop(&nearness, shown);
  FP_EACH (entry, nearness)
    fpTextFormat(out, "%s%s",
                 entry == nearness.items ? "; the nearest are " : ", ",
                 entry->name);
  fpCountsRelease(&nearness);
}

void fpCheckFocus(FpSweep *sweep) {
  FpFinding all = {0};
  FpMap listed = {0};
  fpStringsAddAll(&all.smallestSet, &sweep->list.names);
  FP_EACH (set, sweep->sets.list) {
    FP_EACH (pattern, set->record.patterns)
      if (!(*fpMapAt(&listed, fpHashString(pattern->name)))++)
        fpStringsAdd(&all.patterns, pattern->name);
    FP_EACH (name, set->fired)
      if (!(*fpMapAt(&listed, fpHashString(*name)))++)
        fpStringsAdd(&all.patterns, *name);

    FpStrings ops = {0};
    FP_EACH (seed, set->seeds)
      fpListOps(seed->text, false, &listed, &ops);
    FP_EACH (input, sweep->inputs)
      fpListOps(set == sweep->sets.list.items && !input->hasRunAlone
                    ? input->text.data
                    : "",
                false, &listed, &ops);
    FP_EACH (op, ops)
      FP_PUSH(all.patterns, fpNameOfFold(*op));
    fpStringsRelease(&ops);
  }

  FpText *error = &sweep->trials.error;
  FP_EACH (focus, sweep->options->focus)
    if (!error->length && !fpFindingHoldsAny(&all, &(FpStrings){focus, 1, 1})) {
      fpTextFormat(error,
                   "the focus '%s' never fired, since no pattern set has it",
                   *focus);
      fpStringsAddAll(&all.patterns, &all.smallestSet);
      addNearest(*focus, &all.patterns, error);
    }
  fpRecordRelease(&fpFindingSchema, &all);
  fpMapRelease(&listed);
}
