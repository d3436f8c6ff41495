// What tells a lap from another one with the same patterns: its ops, with their
// attributes and types. One of those attributes may be a bound that it counts
// up to.
#ifndef FP_DETECT_LAP_TRAITS_H
#define FP_DETECT_LAP_TRAITS_H

#include "ir/reader.h"

/// All zeros is those of no step.
typedef struct FpLapTraits {
  /// Of the roots and their neighbours. It is made from text, so it is the same
  /// in every context.
  uint64_t hash;
  /// The largest integer that could be a bound, in their attributes or in those
  /// of the ops around them.
  uint64_t bound;
  uint64_t plainBound; ///< The same, of attributes that are not lists.
} FpLapTraits;

/// An op, as far as it outlives the step that may erase it.
typedef struct FpOpRemains {
  const char *name;
  FpDictionaries attributes;
  MlirType type; ///< Of its first result, or null.
  bool hasOperands;
  bool isAround; ///< It holds the root.
} FpOpRemains;
typedef FP_VECTOR(FpOpRemains) FpStepOps;

FpOpRemains fpOpRemains(const FpIrGetters *getters, MlirOperation op);

/// Replaces `ops` with `root`, the ops that feed and use it, and those around
/// it up to its function. Nothing is printed yet, since most visits are no
/// step.
void fpStepOpsRead(FpStepOps *ops, const FpIrGetters *getters,
                   MlirOperation root);

void fpLapTraitsAdd(FpLapTraits *traits, FpReader *reader,
                    const FpStepOps *ops);

#endif
