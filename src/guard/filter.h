// Applies guards during one driver run, in the agent and in the library.
#ifndef FP_GUARD_FILTER_H
#define FP_GUARD_FILTER_H

#include "guard/guard.h"
#include "support/hash.h"
#include "support/indices.h"

/// One guard. All is borrowed, so it can be copied freely.
typedef struct FpRule {
  const char *name, *pattern;
  /// It declines where both hold, of those that it has: a guard in a set of
  /// shapes...
  const FpGuards *shapes;
  size_t index;
  /// ...and a caller's own.
  bool (*declines)(MlirOperation op, void *user);
  void *user;
} FpRule;
typedef FP_VECTOR(FpRule) FpRules;

/// Adds a rule for each guard of `shapes`.
void fpRulesAddShapes(FpRules *rules, const FpGuards *shapes);

/// What became of a rule. Several threads may count in one.
typedef struct FpRuleCounts {
  _Atomic uint64_t seen; ///< 1 once its pattern was tried.
  _Atomic uint64_t declined;
} FpRuleCounts;

/// A new string: the name of `pattern`, or of the fold if that is null, on an
/// op named `root`. `index` counts the patterns tried before it there.
typedef char *FpStepNamer(const void *pattern, const char *root,
                          uint64_t index);

/// A pattern for any op may have another name on each kind, so both are the
/// key.
static inline uint64_t fpStepKey(const void *pattern, const char *root) {
  return fpHashMix(fpKey(pattern), fpKey(root));
}

/// A pattern or fold that was tried.
typedef struct FpNamedStep {
  char *name;
  FpIndices rules; ///< Those that name it.
} FpNamedStep;

/// Serves one thread. Set the first four fields, and zero the rest.
typedef struct FpFilter {
  const FpRules *rules;
  FpRuleCounts *counts; ///< One for each rule.
  FpStepNamer *nameStep;
  FpReader reader;

  FP_VECTOR(FpNamedStep) steps; ///< One for each name.
  FpMap byKey, byName;          ///< To a position in `steps`, plus 1.
} FpFilter;

/// Returns the position in `steps` of what is about to be tried on `op`. The
/// arguments are as for an FpStepNamer.
size_t fpFilterMeet(FpFilter *filter, const void *pattern, uint64_t index,
                    MlirOperation op);

/// Whether a rule declines that step on `op`. The first that does is counted.
bool fpFilterDeclines(FpFilter *filter, size_t step, MlirOperation op);

void fpFilterRelease(FpFilter *filter);

#endif
