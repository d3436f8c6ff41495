// Findings as a made-up compiler would show them.
#ifndef FP_TEST_SWEEP_EXAMPLES_H
#define FP_TEST_SWEEP_EXAMPLES_H

#include "sweep/store.h"

/// A loop of one pattern, on `text`.
static inline FpExample loopOf(const char *pattern, FpStage stage,
                               const char *text) {
  FpExample example = {.finding = fpFindingCreate(FpKindCycle),
                       .stage = stage,
                       .set = fpCopy("set"),
                       .text = fpCopy(text),
                       .isGenerated = stage == FpStageGenerated ||
                                      stage == FpStageSelfUse};
  fpStringsAdd(&example.finding->patterns, pattern);
  return example;
}

/// Ends a check that has begun.
static inline void endCheck(FpStore *store, FpEntry *entry, FpVerdict verdict) {
  FpFinding *confirmed = NULL;
  if (verdict == FpVerdictConfirmed) {
    confirmed = fpFindingCopy(entry->examples.items[0].finding);
    fpStoreClassify(store, entry->examples.items, confirmed);
  }
  fpEntryEndCheck(entry, verdict, confirmed);
}

#endif
