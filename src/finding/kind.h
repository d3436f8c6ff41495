// The kinds of finding, and what each means.
#ifndef FP_FINDING_KIND_H
#define FP_FINDING_KIND_H

#include <stdbool.h>

/// Reports are sorted in this order.
typedef enum FpKind {
  FpKindCycle,
  FpKindGrowth,
  FpKindNoProgress,
  FpKindStuck,
  FpKindOverBudget,
  FpKindIterationLimit,
  FpKindCrash, ///< The compiler died inside a pattern, a fold or a pass.
  /// The whole command was stopped: by `sweep`'s time limit, or by a signal.
  FpKindTimeout,
  FpKindPassCycle,  ///< Passes of a fixed-point pipeline undo each other.
  FpKindInspection, ///< What `inspect` saw. It is no fault, and proves nothing.
  FpKindCount
} FpKind;

typedef enum FpKindClass {
  FpClassLoop,    ///< A confirmed loop of rewrites.
  FpClassLimit,   ///< It was stopped without proof.
  FpClassWarning, ///< It fails a strict gate, like a loop.
  FpClassCrash,   ///< The command's own status tells of it.
  FpClassRemark,  ///< It is no fault.
} FpKindClass;

typedef struct FpKindFacts {
  const char *name; ///< In reports and in ids.
  FpKindClass kindClass;
  const char *title, *meaning; ///< A few words, and a sentence.
} FpKindFacts;

FpKindFacts fpKindFacts(FpKind kind);

static inline const char *fpKindName(FpKind kind) {
  return fpKindFacts(kind).name;
}
static inline bool fpKindIsLoop(FpKind kind) {
  return fpKindFacts(kind).kindClass == FpClassLoop;
}
static inline bool fpKindIsLimit(FpKind kind) {
  return fpKindFacts(kind).kindClass == FpClassLimit;
}

#endif
