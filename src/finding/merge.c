// Reports: each finding once, however many runs, inputs or shards met it.
#include "finding/finding.h"

#include "finding/name.h"
#include "finding/schema.h"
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
  FpMap unwanted = {0};
  FP_EACH (string, *other)
    fpMapAt(&unwanted, fpHashString(*string));

  size_t kept = 0;
  FP_EACH (string, *strings) {
    if (fpMapFind(&unwanted, fpHashString(*string)))
      fpFree(*string);
    else
      strings->items[kept++] = *string;
  }
  strings->count = kept;
  fpMapRelease(&unwanted);
}

/// Of two findings with one id, the more serious is kept. For example, a loop
/// that the whole set has on any input is not latent.
bool fpIsBetterExample(const FpFinding *a, const FpFinding *b) {
  if (a->unconfirmed != b->unconfirmed)
    return b->unconfirmed;
  if (fpFindingReach(a) != fpFindingReach(b))
    return fpFindingReach(a) > fpFindingReach(b);
  const bool milder[][2] = {
      {a->selfUse, b->selfUse},
      {a->caught, b->caught},
      {a->cut.pattern != NULL, b->cut.pattern != NULL},
      {!a->stopped, !b->stopped},
      {a->generated, b->generated},
  };
  for (size_t i = 0; i < FP_LENGTH(milder); ++i)
    if (milder[i][0] != milder[i][1])
      return milder[i][1];
  return a->rank < b->rank;
}

void fpFindingAbsorb(FpFinding *finding, FpFinding *other) {
  if (fpIsBetterExample(other, finding)) {
    FpFinding milder = *finding;
    *finding = *other;
    *other = milder;
  }
  finding->hits += other->hits;
  finding->accepted &= other->accepted;
  finding->focused |= other->focused;
  finding->failsPass |= other->failsPass;
  // Under a subset, or with a self-use, fewer patterns may do.
  if (!finding->core.count && finding->latent == other->latent &&
      finding->selfUse == other->selfUse) {
    unite(&finding->core, &other->core);
    finding->coreGuessed = other->coreGuessed;
  }
  unite(&finding->inputs, &other->inputs);
  unite(&finding->files, &other->files);
  unite(&finding->cut.functions, &other->cut.functions);
  fpFindingDestroy(other);
}

FpFinding *fpReportAdd(FpReport *report, FpFinding *finding) {
  uint64_t key = fpFindingKey(finding);
  FP_EACH (known, report->findings)
    if (fpFindingKey(*known) == key) {
      fpFindingAbsorb(*known, finding);
      return *known;
    }
  FP_PUSH(report->findings, finding);
  return finding;
}

static void mergeFindings(FpReport *report, FpReport *other) {
  FpMap positions = {0};
  for (size_t i = 0; i < report->findings.count; ++i)
    *fpMapAt(&positions, fpFindingKey(report->findings.items[i])) = i + 1;
  FP_EACH (finding, other->findings) {
    uint64_t *position = fpMapAt(&positions, fpFindingKey(*finding));
    if (*position && report->findings.items) {
      fpFindingAbsorb(report->findings.items[*position - 1], *finding);
    } else {
      FP_PUSH(report->findings, *finding);
      *position = report->findings.count;
    }
  }
  other->findings.count = 0;
  fpMapRelease(&positions);
}

void fpReportSetIncomplete(FpReport *report, const char *format, ...) {
  FpText cause = {0};
  va_list arguments;
  va_start(arguments, format);
  fpTextFormatList(&cause, format, arguments);
  va_end(arguments);
  report->incomplete = true;
  fpStringsAddOnce(&report->incompleteBecause, fpTextGet(&cause));
  fpTextRelease(&cause);
}

static uint64_t keyOfPair(const char *first, const char *second) {
  return fpHashMix(fpHashString(first ? first : ""),
                   fpHashString(second ? second : ""));
}

static void mergeProfile(FpReport *report, const FpReport *other) {
  FpMap positions = {0};
  for (size_t i = 0; other->profile.count && i < report->profile.count; ++i) {
    const FpProfileRow *row = &report->profile.items[i];
    *fpMapAt(&positions, keyOfPair(row->pattern, row->pass)) = i + 1;
  }
  FP_EACH (row, other->profile) {
    uint64_t *position =
        fpMapAt(&positions, keyOfPair(row->pattern, row->pass));
    if (!*position || !report->profile.items) {
      FP_PUSH(report->profile, (FpProfileRow){.pattern = fpCopy(row->pattern),
                                              .pass = fpCopy(row->pass)});
      *position = report->profile.count;
    }
    FpProfileRow *sum = &report->profile.items[*position - 1];
    sum->tries += row->tries;
    sum->rewrites += row->rewrites;
    sum->unchanged += row->unchanged;
    sum->seconds += row->seconds;
    if (row->requeued > sum->requeued) {
      fpFree(sum->requeuedBy);
      sum->requeuedBy = fpCopy(row->requeuedBy);
      sum->requeued = row->requeued;
    }
  }
  fpMapRelease(&positions);
}

static void mergePassProfile(FpReport *report, const FpReport *other) {
  FpMap positions = {0};
  for (size_t i = 0; i < report->passProfile.count; ++i)
    *fpMapAt(&positions, keyOfPair(report->passProfile.items[i].pass, NULL)) =
        i + 1;
  FP_EACH (cost, other->passProfile) {
    uint64_t *position = fpMapAt(&positions, keyOfPair(cost->pass, NULL));
    if (!*position || !report->passProfile.items) {
      FP_PUSH(report->passProfile, (FpPassCost){.pass = fpCopy(cost->pass)});
      *position = report->passProfile.count;
    }
    FpPassCost *sum = &report->passProfile.items[*position - 1];
    sum->runs += cost->runs;
    sum->seconds += cost->seconds;
    sum->ownSeconds += cost->ownSeconds;
    sum->opsBefore += cost->opsBefore;
    sum->opsAfter += cost->opsAfter;
  }
  fpMapRelease(&positions);
}

static void mergeTimeSplit(FpTimeSplit *sum, const FpTimeSplit *other) {
  sum->total += other->total;
  sum->patterns += other->patterns;
  sum->restOfPasses += other->restOfPasses;
  sum->outsideMlir += other->outsideMlir;
  sum->childProcesses += other->childProcesses;
  FP_EACH (child, other->childMilliseconds)
    fpCountsAdd(&sum->childMilliseconds, child->name, child->count);
  fpCountsSort(&sum->childMilliseconds);
}

static void mergeFeeds(FpReport *report, const FpReport *other) {
  FpMap known = {0};
  FP_EACH (feed, report->feeds)
    *fpMapAt(&known, keyOfPair(feed->from, feed->to)) = 1;
  FP_EACH (feed, other->feeds)
    if (!(*fpMapAt(&known, keyOfPair(feed->from, feed->to)))++)
      FP_PUSH(report->feeds, (FpFeed){fpCopy(feed->from), fpCopy(feed->to)});
  fpMapRelease(&known);
}

/// A set that any shard has searched was searched.
static void addCoverage(FpSetCoverage *sum, const FpSetCoverage *other) {
  sum->programs += other->programs;
  if (!sum->cause)
    sum->cause = fpCopy(other->cause);
  if (sum->programs) {
    fpFree(sum->cause);
    sum->cause = NULL;
  }

  unite(&sum->firedNames, &other->firedNames);
  unite(&sum->neverFired, &other->neverFired);
  unite(&sum->upstream, &other->upstream);
  subtract(&sum->neverFired, &sum->firedNames);
  sum->fired = sum->firedNames.count;
  sum->patterns = sum->fired + sum->neverFired.count;
}

static void mergePatternSets(FpReport *report, const FpReport *other) {
  FP_EACH (set, other->patternSets) {
    size_t place = 0;
    while (
        place < report->patternSets.count &&
        !(set->key && fpEqual(report->patternSets.items[place].key, set->key)))
      ++place;
    if (place == report->patternSets.count)
      FP_PUSH(report->patternSets,
              (FpSetCoverage){fpCopy(set->key), fpCopy(set->pass),
                              fpCopy(set->pipeline), .programs = 0});
    addCoverage(&report->patternSets.items[place], set);
  }
}

static void mergeCounts(FpReport *report, const FpReport *other) {
  report->runs += other->runs;
  report->compared += other->compared;
  report->searched.subsets += other->searched.subsets;
  report->searched.seconds += other->searched.seconds;
  report->generated.programs += other->generated.programs;
  report->generated.valid += other->generated.valid;
  // Every shard of a sweep has tried every input.
  if (report->shards.count && other->shards.count)
    return;
  report->searched.inputs += other->searched.inputs;
  report->searched.onlyStraight += other->searched.onlyStraight;
  FP_EACH (cause, other->rejectedByCause)
    fpCountsAdd(&report->rejectedByCause, cause->name, cause->count);
  FP_EACH (cause, other->failedByCause)
    fpCountsAdd(&report->failedByCause, cause->name, cause->count);
}

/// Each list of strings in a report is a set. Null for any other field.
static FpStrings *setIn(FpReport *report, const FpField *field) {
  return field->type == &fpStringsSchema
             ? (FpStrings *)((char *)report + field->offset)
             : NULL;
}

void fpReportMerge(FpReport *report, FpReport *other) {
  mergeCounts(report, other);
  mergeFindings(report, other);
  mergeProfile(report, other);
  mergePassProfile(report, other);
  mergeTimeSplit(&report->timeSplit, &other->timeSplit);
  mergeFeeds(report, other);
  mergePatternSets(report, other);
  for (const FpField *field = fpReportSchema.fields; field->name; ++field)
    if (setIn(report, field))
      unite(setIn(report, field), setIn(other, field));
  report->incomplete |= other->incomplete;
  report->hasBase |= other->hasBase;
  subtract(&report->neverFired, &report->fired);
  fpReportRelease(other);
}

bool fpFindingHoldsAny(const FpFinding *finding, const FpStrings *names) {
  FP_EACH (wanted, *names) {
    FP_EACH (pattern, finding->patterns)
      if (fpNameMatches(*wanted, *pattern))
        return true;
    FP_EACH (set, finding->smallestSet)
      if (fpSetNameMatches(*wanted, *set))
        return true;
  }
  return false;
}

void fpReportMarkFocus(FpReport *report) {
  FP_EACH (finding, report->findings)
    (*finding)->focused |= fpFindingHoldsAny(*finding, &report->focus);
}

static int compareNames(const char *a, const char *b) {
  return strcmp(a ? a : "", b ? b : "");
}

int fpCompareFeeds(const void *left, const void *right) {
  const FpFeed *a = left, *b = right;
  int order = compareNames(a->from, b->from);
  return order ? order : compareNames(a->to, b->to);
}

static int compareRows(const void *left, const void *right) {
  const FpProfileRow *a = left, *b = right;
  if (a->seconds != b->seconds)
    return a->seconds > b->seconds ? -1 : 1;
  int order = compareNames(a->pattern, b->pattern);
  return order ? order : compareNames(a->pass, b->pass);
}

static int compareCosts(const void *left, const void *right) {
  const FpPassCost *a = left, *b = right;
  if (a->seconds != b->seconds)
    return a->seconds > b->seconds ? -1 : 1;
  return compareNames(a->pass, b->pass);
}

void fpReportSortProfile(FpReport *report) {
  if (report->passProfile.count)
    qsort(report->passProfile.items, report->passProfile.count,
          sizeof(FpPassCost), compareCosts);
  if (report->profile.count)
    qsort(report->profile.items, report->profile.count, sizeof(FpProfileRow),
          compareRows);
}

static int compareFindings(const void *left, const void *right) {
  const FpFinding *a = *(FpFinding *const *)left;
  const FpFinding *b = *(FpFinding *const *)right;
  if (a->kind != b->kind)
    return a->kind < b->kind ? -1 : 1;
  return strcmp(fpFindingId(a).text, fpFindingId(b).text);
}

static int compareSets(const void *left, const void *right) {
  const FpSetCoverage *a = left, *b = right;
  int order = compareNames(a->pass, b->pass);
  return order ? order : compareNames(a->key, b->key);
}

static void sortPatternSets(FpReport *report) {
  if (report->patternSets.count)
    qsort(report->patternSets.items, report->patternSets.count,
          sizeof(FpSetCoverage), compareSets);
  FP_EACH (set, report->patternSets) {
    fpStringsSort(&set->firedNames);
    fpStringsSort(&set->neverFired);
    fpStringsSort(&set->upstream);
  }
}

void fpReportSort(FpReport *report) {
  sortPatternSets(report);
  if (report->findings.count)
    qsort(report->findings.items, report->findings.count, sizeof(FpFinding *),
          compareFindings);
  FP_EACH (finding, report->findings) {
    fpStringsSort(&(*finding)->inputs);
    fpStringsSort(&(*finding)->files);
    fpStringsSort(&(*finding)->cut.functions);
  }
  for (const FpField *field = fpReportSchema.fields; field->name; ++field)
    if (setIn(report, field))
      fpStringsSort(setIn(report, field));
  fpCountsSort(&report->rejectedByCause);
  fpCountsSort(&report->failedByCause);
  fpReportSortProfile(report);
  if (report->feeds.count)
    qsort(report->feeds.items, report->feeds.count, sizeof(FpFeed),
          fpCompareFeeds);
}

void fpReportRelease(FpReport *report) {
  fpRecordRelease(&fpReportSchema, report);
}
