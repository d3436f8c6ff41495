// A snapshot: the IR as a list that can be compared after the IR has changed.
#ifndef FP_IR_SNAPSHOT_H
#define FP_IR_SNAPSHOT_H

#include "ir/fingerprint.h"
#include "ir/numbering.h"

/// An op, the start of a block, or the end of a region. The ops around the
/// scope come first, and the symbols beside it last.
typedef struct FpSnapshotEntry {
  const void *object; ///< Only an identity: it may have been freed since.
  const char *name;   ///< Null unless it is an op.
  /// Its name, attributes, properties and types, and those of the ops that feed
  /// it. So a change in a constant operand changes it.
  uint64_t label;
  /// Changes whenever it is edited or moved, or gains or loses a use.
  uint64_t surroundings;
  /// The longest chains of values that lead to it, and on from it.
  uint32_t depth, height;
} FpSnapshotEntry;

/// All zeros is an empty one.
typedef struct FpSnapshot {
  FP_VECTOR(FpSnapshotEntry) entries;
  FpNumbering positions; ///< Counted from 1.
  /// Block arguments, and the results of ops that have several. Their owner's
  /// entry cannot tell them apart.
  FP_VECTOR(const void *) values;
  FpMap uses;                 ///< From each of those to a hash of its uses.
  FP_VECTOR(MlirType) types;  ///< Of all values in the scope.
  const FpIrGetters *getters; ///< For those, which outlive the IR.
  size_t firstBeside;         ///< Entries from here on are outside the scope.
  FpFingerprint fingerprint;
  FpIrSize size; ///< Without the step.
  /// How many ops have been made at each address, or null. The caller sets it,
  /// so that `surroundings` and `uses` tell an op from one that had its memory.
  const FpMap *births;
} FpSnapshot;

/// Overwrites `snapshot`, reusing its memory. Scans `symbols` first.
void fpSnapshotTake(FpSnapshot *snapshot, FpFreshSymbols *symbols,
                    const FpScope *scope);
void fpSnapshotRelease(FpSnapshot *snapshot);

/// The entry of an op or block, or null if it was not there.
const FpSnapshotEntry *fpSnapshotFind(const FpSnapshot *snapshot,
                                      const void *object);

/// The fingerprint that a snapshot would have, at a fraction of the cost.
FpFingerprint fpScopeFingerprint(FpFreshSymbols *symbols, const FpScope *scope);

#endif
