// Passes that undo each other: a pipeline that is run again and again on one op
// comes back to the same IR. One run of that pipeline is a round.
//
// It reads the IR after every pass, so it is made only for a pipeline that has
// gone round several times. Calls must not overlap, but those for passes on
// nested ops may come from other threads.
#ifndef FP_DETECT_PASS_CYCLE_H
#define FP_DETECT_PASS_CYCLE_H

#include "ir/reader.h"

typedef struct FpPassCycle FpPassCycle;

/// `rounds` have been run on `op` so far. `patience` is processor time.
FpPassCycle *fpPassCycleCreate(const FpIrGetters *getters, MlirOperation op,
                               uint64_t rounds, double patience);
void fpPassCycleDestroy(FpPassCycle *cycle);

/// A round begins. Returns a finding once the pipeline should be stopped.
FpFinding *fpPassCycleRound(FpPassCycle *cycle);

/// The enclosing pass has ended. Returns a warning if its last round was still
/// part of a cycle. It reads no IR, since the op may be gone.
FpFinding *fpPassCycleFinish(FpPassCycle *cycle);

/// Whether it needs to hear of a pass on `op`.
bool fpPassCycleWatches(const FpPassCycle *cycle, MlirOperation op);

/// What a pass found, to compare with what it leaves.
typedef struct FpIrBeforePass {
  MlirOperation op;
  uint64_t contents, addresses;
  FpDictionaries attributes;
  FpStrings lines; ///< Only while a cycle is being recorded.
} FpIrBeforePass;

/// The caller releases the result's `lines`.
FpIrBeforePass fpPassCycleBefore(FpPassCycle *cycle, MlirOperation op);
/// `name` is null for a pass that only runs others on nested ops.
void fpPassCycleAfter(FpPassCycle *cycle, const FpIrBeforePass *before,
                      const char *name);

#endif
