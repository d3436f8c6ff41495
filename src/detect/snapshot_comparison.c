// A repeat needs the same fingerprint and the same root. Without the root, a
// pattern that does nothing to each of a thousand ops would pass for a cycle.
//
// Growth needs three things, each of which rules out a kind of run that ends:
// - The older list is a subsequence of the newer, with no op nearer to either
//   end of its chain of values. So the lap used nothing up.
// - Every stride adds the same labels. So nothing is counting.
// - The laps have stopped reaching ops, blocks, arguments and results that they
//   had not touched before. So they are not walking along something that ends.
//
// A lap may also make its types deeper, and then no label ever comes again.
// That needs the first and the last of the three, by the names of the ops, and
// a new type each stride that is deeper than any before it.
#include "detect/snapshot_comparison.h"

/// What the first snapshot holds may be leftovers of the laps just before it,
/// which the next laps are bound to touch.
enum { SettlingSamples = 3 };

typedef enum Likeness { SameName, SameLabel } Likeness;

static bool standsFor(const FpSnapshotEntry *entry,
                      const FpSnapshotEntry *wanted, Likeness likeness) {
  bool alike = likeness == SameLabel ? entry->label == wanted->label
                                     : entry->name == wanted->name;
  return alike && entry->depth >= wanted->depth &&
         entry->height >= wanted->height;
}

static bool embeds(const FpSnapshot *older, const FpSnapshot *newer,
                   Likeness likeness) {
  size_t matched = 0;
  FP_EACH (entry, newer->entries) {
    if (matched == older->entries.count)
      break;
    matched += standsFor(entry, &older->entries.items[matched], likeness);
  }
  return matched == older->entries.count;
}

static uint64_t sumLabels(const FpSnapshot *snapshot) {
  uint64_t sum = 0;
  FP_EACH (entry, snapshot->entries)
    sum += entry->label;
  return sum;
}

static void countGrowth(FpSnapshotSeries *series) {
  FpMap counts = {0};
  FP_EACH (entry, series->newer.entries)
    ++*fpMapAt(&counts, fpKey(entry->name));
  FP_EACH (entry, series->older.entries)
    --*fpMapAt(&counts, fpKey(entry->name));
  FP_EACH (entry, series->newer.entries) {
    uint64_t *count = fpMapAt(&counts, fpKey(entry->name));
    if (entry->name && *count)
      fpCountsAdd(&series->growth, entry->name, (int64_t)*count);
    *count = 0;
  }
  fpCountsSort(&series->growth);
  fpMapRelease(&counts);
}

static void listUntouched(FpSnapshotSeries *series) {
  const FpSnapshot *older = &series->older;
  FP_EACH (entry, older->entries)
    if (entry->object)
      FP_PUSH(series->untouched,
              (FpUntouched){entry->object, entry->surroundings});
  FP_EACH (value, older->values)
    FP_PUSH(series->untouched,
            (FpUntouched){*value, *fpMapFind(&older->uses, fpKey(*value))});
}

/// Drops from `untouched` what `newer` shows to be changed or gone, and the
/// root. Returns whether there was any.
static bool touch(FpSnapshotSeries *series, const void *root) {
  size_t kept = 0, before = series->untouched.count;
  FP_EACH (old, series->untouched) {
    const FpSnapshotEntry *entry = fpSnapshotFind(&series->newer, old->object);
    const uint64_t *now =
        entry ? &entry->surroundings
              : fpMapFind(&series->newer.uses, fpKey(old->object));
    if (now && *now == old->surroundings && old->object != root)
      series->untouched.items[kept++] = *old;
  }
  series->untouched.count = kept;
  return kept != before;
}

static bool addsTheSame(FpSnapshotSeries *series, uint64_t strides) {
  const FpSnapshot *older = &series->older, *newer = &series->newer;
  if (newer->entries.count <= older->entries.count ||
      !embeds(older, newer, SameLabel))
    return false;

  uint64_t entries = newer->entries.count - older->entries.count;
  uint64_t labels = sumLabels(newer) - sumLabels(older);
  if (series->samples == 1) {
    series->moreEntries = entries;
    series->moreLabels = labels;
  }
  return entries == strides * series->moreEntries &&
         labels == strides * series->moreLabels;
}

static bool deepensTypes(FpSnapshotSeries *series) {
  if (!embeds(&series->older, &series->newer, SameName))
    return false;

  series->reader.getters = series->newer.getters;
  FpTypeDepth before = series->typeDepth;
  series->typeDepth =
      fpDeepestNewType(&series->reader, &series->older, &series->newer);
  return series->typeDepth.total > before.total;
}

/// Whether the laps keep to what they had touched before. Call it once for each
/// comparison, from the first on.
static bool staysPut(FpSnapshotSeries *series, const void *root) {
  if (series->samples == 1) {
    countGrowth(series);
    listUntouched(series);
  }
  bool reachedFurther = touch(series, root);
  return series->samples < SettlingSamples || !reachedFurther;
}

/// A position, counted from 1; 0 for no root, or one that is not there.
static size_t locate(const FpSnapshot *snapshot, const void *root,
                     uint64_t *label) {
  const FpSnapshotEntry *entry = fpSnapshotFind(snapshot, root);
  *label = entry ? entry->label : 0;
  return entry ? (size_t)(entry - snapshot->entries.items) + 1 : 0;
}

void fpSeriesRestart(FpSnapshotSeries *series, const void *root) {
  series->samples = 1;
  series->growing = false;
  series->deepenings = 0;
  series->typeDepth = (FpTypeDepth){0};
  series->first = series->older.fingerprint;
  series->firstSize = series->older.entries.count;
  series->firstRoot = locate(&series->older, root, &series->rootLabel);
  fpCountsRelease(&series->growth);
  FP_RELEASE(series->untouched);
}

static FpComparison judge(FpSnapshotSeries *series, const void *root,
                          uint64_t strides) {
  bool deepenedAllAlong = series->deepenings + 1 == series->samples;
  series->deepenings = 0;

  uint64_t label = 0;
  size_t position = locate(&series->newer, root, &label);
  // Work on an op outside the scope is work that no snapshot shows.
  if (root && (!position || position > series->newer.firstBeside))
    return FpComparisonDiffers;
  if (!series->growing && position == series->firstRoot &&
      fpFingerprintEqual(series->newer.fingerprint, series->first))
    return FpComparisonRepeats;

  bool grows = (series->growing || series->samples == 1) &&
               label == series->rootLabel && addsTheSame(series, strides);
  bool deepens = deepenedAllAlong && deepensTypes(series);
  if ((grows || deepens) && staysPut(series, root)) {
    series->growing |= grows;
    series->deepenings = deepens ? series->samples : 0;
    return grows ? FpComparisonGrows : FpComparisonDeepens;
  }
  return series->newer.entries.count == series->firstSize ? FpComparisonSameSize
                                                          : FpComparisonDiffers;
}

FpComparison fpSeriesCompare(FpSnapshotSeries *series, const void *root,
                             uint64_t strides) {
  FpComparison result =
      series->samples ? judge(series, root, strides) : FpComparisonFirst;
  FpSnapshot spare = series->older;
  series->older = series->newer;
  series->newer = spare;
  if (!series->samples++)
    fpSeriesRestart(series, root);
  return result;
}

void fpSeriesListUntouched(const FpSnapshotSeries *series, FpMap *objects) {
  if (series->growing || series->deepenings)
    FP_EACH (old, series->untouched)
      *fpMapAt(objects, fpKey(old->object)) = 1;
}

void fpSeriesRelease(FpSnapshotSeries *series) {
  fpSnapshotRelease(&series->newer);
  fpSnapshotRelease(&series->older);
  fpCountsRelease(&series->growth);
  FP_RELEASE(series->untouched);
  fpReaderRelease(&series->reader);
  *series = (FpSnapshotSeries){0};
}
