// What follows the search, for one loop: a loopInput, the test on its
// neighbours, and the guards that the C++ is written from.
#ifndef FP_FIX_CHECK_GUARDS_H
#define FP_FIX_CHECK_GUARDS_H

#include "cut/search.h"
#include "fix/cpp_advice.h"
#include "fix/fix.h"
#include "fix/neighbours.h"
#include "fix/runner.h"
#include "reproduce/loop_input.h"
#include "sweep/probe.h"

/// Set the first fields, which are borrowed, and zero the rest.
typedef struct FpGuardCheck {
  const FpFixOptions *options;
  FpFixRunner *runner;
  FpCutSearch *search;
  size_t index; ///< Of the loop, in the search.

  FpLoopInput loopInput;
  /// If a built-in guard was chosen: a derived one for the same cut point. It
  /// says only what this loop needs, so it makes the shorter C++.
  FpChoice derived;
  FpText neighbours; ///< What they showed.
  FpProbe probe;     ///< Of the guards that the C++ is written from.
} FpGuardCheck;

/// It may change the guards chosen for the loop.
void fpGuardCheckRun(FpGuardCheck *check);
void fpGuardCheckRelease(FpGuardCheck *check);

/// Like fpRenderPatch.
void fpGuardCheckRenderPatch(const FpGuardCheck *check,
                             const FpCompilerFiles *files, bool asSource,
                             FpText *out);

/// Tests a choice for the search's loop `index` on the neighbours. It narrows
/// the guards where they change a neighbour that ends, and widens them where
/// they miss one that loops, as long as the user's command still ends. Adds
/// what it did, and what is left, to `out`.
void fpAdjustChoice(FpNeighbourhood *neighbourhood, FpCutSearch *search,
                    size_t index, FpChoice *choice, FpText *out);

#endif
