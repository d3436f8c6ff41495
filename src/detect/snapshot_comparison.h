// Compares snapshots taken whole laps apart, to see whether the laps can go on
// for ever. It reads no op.
#ifndef FP_DETECT_SNAPSHOT_COMPARISON_H
#define FP_DETECT_SNAPSHOT_COMPARISON_H

#include "detect/type_depth.h"
#include "ir/snapshot.h"

typedef enum FpComparison {
  FpComparisonFirst,    ///< There was nothing to compare with yet.
  FpComparisonRepeats,  ///< It is the first snapshot again, at the same root.
  FpComparisonGrows,    ///< It is the last one, plus the same as ever.
  FpComparisonDeepens,  ///< It has the last one's ops, and a deeper type.
  FpComparisonSameSize, ///< None of those, but a longer cycle could look like
                        ///< this.
  FpComparisonDiffers,
} FpComparison;

/// An op, block or value that no lap has touched yet.
typedef struct FpUntouched {
  const void *object;
  uint64_t surroundings;
} FpUntouched;

/// Snapshots of one run, of which the last two are kept. All zeros is none.
typedef struct FpSnapshotSeries {
  /// Take each snapshot into `newer`, then call fpSeriesCompare.
  FpSnapshot newer, older;
  size_t samples;
  bool growing;
  /// How many comparisons brought a deeper type, if all of them did; else 0.
  size_t deepenings;
  FpTypeDepth typeDepth; ///< Of the latest such type.
  FpReader reader;

  FpFingerprint first;
  size_t firstRoot, firstSize;
  uint64_t rootLabel;
  /// What the first stride added: how many entries, and their labels' sum.
  uint64_t moreEntries, moreLabels;
  FpCounts growth;
  FP_VECTOR(FpUntouched) untouched;
} FpSnapshotSeries;

/// Judges `newer`, and makes it `older`. `root` is the op of the step that
/// followed it, or null. It is `strides` times as far from the last snapshot as
/// the second was from the first.
FpComparison fpSeriesCompare(FpSnapshotSeries *series, const void *root,
                             uint64_t strides);

/// If the laps gain anything, sets `objects` to 1 for all that they have not
/// touched.
void fpSeriesListUntouched(const FpSnapshotSeries *series, FpMap *objects);

/// Forgets all but the latest snapshot, which becomes the first.
void fpSeriesRestart(FpSnapshotSeries *series, const void *root);

/// Leaves it empty.
void fpSeriesRelease(FpSnapshotSeries *series);

#endif
