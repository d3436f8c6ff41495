// A repeat needs the same fingerprint and the same root. Without the root, a
// pattern that does nothing to each of a thousand ops would pass for a cycle.
//
// Growth needs three things, each of which rules out a kind of run that ends:
// - The older list is a subsequence of the newer, with no op nearer to either
//   end of its chain of values. So the lap used nothing up.
// - Every stride adds the same labels. So nothing is counting.
// - The laps have stopped reaching ops and blocks that they had not touched
//   before. So the root is not walking along something that has an end.
#include "detect/proof.h"

/// What the first snapshot holds may be leftovers of the laps just before it,
/// which the next laps are bound to touch.
enum { SettlingSamples = 3 };

static bool embeds(const FpSnapshot *older, const FpSnapshot *newer) {
  size_t matched = 0;
  FP_EACH (entry, newer->entries) {
    if (matched == older->entries.count)
      break;
    const FpEntry *wanted = &older->entries.items[matched];
    matched += entry->label == wanted->label && entry->depth >= wanted->depth &&
               entry->height >= wanted->height;
  }
  return matched == older->entries.count;
}

static uint64_t sumLabels(const FpSnapshot *snapshot) {
  uint64_t sum = 0;
  FP_EACH (entry, snapshot->entries)
    sum += entry->label;
  return sum;
}

static void countGrowth(FpProof *proof) {
  FpMap counts = {0};
  FP_EACH (entry, proof->newer.entries)
    ++*fpMapAt(&counts, fpKey(entry->name));
  FP_EACH (entry, proof->older.entries)
    --*fpMapAt(&counts, fpKey(entry->name));
  FP_EACH (entry, proof->newer.entries) {
    uint64_t *count = fpMapAt(&counts, fpKey(entry->name));
    if (entry->name && *count)
      fpCountsAdd(&proof->growth, entry->name, (int64_t)*count);
    *count = 0;
  }
  fpCountsSort(&proof->growth);
  fpMapRelease(&counts);
}

/// Drops from `untouched` what `newer` shows to be changed or gone, and the
/// root. Returns whether there was any.
static bool touch(FpProof *proof, const void *root) {
  size_t kept = 0, before = proof->untouched.count;
  FP_EACH (old, proof->untouched) {
    const FpEntry *entry = fpSnapshotFind(&proof->newer, old->object);
    if (entry && old->object != root &&
        entry->surroundings == old->surroundings)
      proof->untouched.items[kept++] = *old;
  }
  proof->untouched.count = kept;
  return kept != before;
}

static bool grows(FpProof *proof, const void *root, uint64_t strides) {
  const FpSnapshot *older = &proof->older, *newer = &proof->newer;
  if (newer->entries.count <= older->entries.count || !embeds(older, newer))
    return false;
  uint64_t entries = newer->entries.count - older->entries.count;
  uint64_t labels = sumLabels(newer) - sumLabels(older);
  if (proof->samples == 1) {
    proof->moreEntries = entries;
    proof->moreLabels = labels;
    countGrowth(proof);
    FP_EACH (entry, older->entries)
      if (entry->object)
        FP_PUSH(proof->untouched,
                (FpUntouched){entry->object, entry->surroundings});
  }
  bool reachedFurther = touch(proof, root);
  return entries == strides * proof->moreEntries &&
         labels == strides * proof->moreLabels &&
         (proof->samples < SettlingSamples || !reachedFurther);
}

/// A position, counted from 1; 0 for no root, or one that is not there.
static size_t locate(const FpSnapshot *snapshot, const void *root,
                     uint64_t *label) {
  const FpEntry *entry = fpSnapshotFind(snapshot, root);
  *label = entry ? entry->label : 0;
  return entry ? (size_t)(entry - snapshot->entries.items) + 1 : 0;
}

void fpProofRestart(FpProof *proof, const void *root) {
  proof->samples = 1;
  proof->growing = false;
  proof->first = proof->older.fingerprint;
  proof->firstSize = proof->older.entries.count;
  proof->firstRoot = locate(&proof->older, root, &proof->rootLabel);
  fpCountsRelease(&proof->growth);
  FP_RELEASE(proof->untouched);
}

static FpComparison judge(FpProof *proof, const void *root, uint64_t strides) {
  uint64_t label = 0;
  size_t position = locate(&proof->newer, root, &label);
  // Work on an op outside the scope is work that no snapshot shows.
  if (root && (!position || position > proof->newer.firstBeside))
    return FpComparisonDiffers;
  if (!proof->growing && position == proof->firstRoot &&
      fpFingerprintEqual(proof->newer.fingerprint, proof->first))
    return FpComparisonRepeats;
  if ((proof->growing || proof->samples == 1) && label == proof->rootLabel &&
      grows(proof, root, strides)) {
    proof->growing = true;
    return FpComparisonGrows;
  }
  return proof->newer.entries.count == proof->firstSize ? FpComparisonSameSize
                                                        : FpComparisonDiffers;
}

FpComparison fpProofCompare(FpProof *proof, const void *root,
                            uint64_t strides) {
  FpComparison result =
      proof->samples ? judge(proof, root, strides) : FpComparisonFirst;
  FpSnapshot spare = proof->older;
  proof->older = proof->newer;
  proof->newer = spare;
  if (!proof->samples++)
    fpProofRestart(proof, root);
  return result;
}

void fpProofRelease(FpProof *proof) {
  fpSnapshotRelease(&proof->newer);
  fpSnapshotRelease(&proof->older);
  fpCountsRelease(&proof->growth);
  FP_RELEASE(proof->untouched);
  *proof = (FpProof){0};
}
