#include "sweep/known_faults.h"

#include <stdlib.h>

enum {
  /// The first time may be the only one, and declining changes the set.
  KillsBeforeDecline = 2,
  /// Examples of one stage to hand in. After the second, only smaller ones.
  SpareExamples = 2,
  MostExamples = 6,
};

void fpKnownFaultsRelease(FpKnownFaults *faults) {
  FP_EACH (fault, faults->list)
    fpFindingDestroy(fault->finding);
  FP_RELEASE(faults->list);
  fpMapRelease(&faults->byId);
}

FpKnownFault *fpKnownFaultsCount(FpKnownFaults *faults,
                                 const FpFinding *finding) {
  uint64_t id = fpFindingKey(finding), *number = fpMapAt(&faults->byId, id);
  if (!*number) {
    FP_PUSH(faults->list,
            (FpKnownFault){.id = id, .finding = fpFindingCopy(finding)});
    *number = faults->list.count;
  }
  FpKnownFault *fault = &faults->list.items[*number - 1];
  ++fault->hits;
  return fault;
}

bool fpKnownFaultWants(FpKnownFault *fault, FpStage stage, size_t size) {
  if (!fault->examples || stage < fault->stage) {
    fault->stage = stage;
    fault->size = size;
    fault->examples = 0;
  }
  if (stage > fault->stage || fault->examples == MostExamples ||
      (fault->examples >= SpareExamples && size >= fault->size))
    return false;
  fault->size = FP_MIN(fault->size, size);
  ++fault->examples;
  return true;
}

void fpDeclineKillers(const FpKnownFaults *faults, bool selfUse,
                      FpSubset *subset) {
  FP_EACH (fault, faults->list) {
    FpKind kind = fault->finding->kind;
    if ((kind == FpKindCrash || kind == FpKindStuck) &&
        (selfUse || (fault->plain && (fault->hits >= KillsBeforeDecline ||
                                      kind == FpKindStuck))))
      FP_EACH (name, fault->finding->patterns)
        fpStringsAddOnce(&subset->declined, *name);
  }
}

void fpCutKnownLoops(const FpKnownFaults *faults, FpRandom *random,
                     FpSubset *subset) {
  FpText guards = {0};
  FP_EACH (fault, faults->list) {
    const FpFinding *finding = fault->finding;
    if (!fault->whole || !fault->plain || !fpKindIsLoop(finding->kind) ||
        !finding->patterns.count)
      continue;
    // A guard spares the pattern's other uses, but may miss other shapes.
    const FpStrings *derived =
        finding->cutPoints.count && fpRandomChance(random, 0.5)
            ? &FP_RANDOM_ITEM(random, finding->cutPoints).guards
            : NULL;
    if (derived && derived->count)
      fpTextFormat(&guards, "%s\n", derived->items[derived->count - 1]);
    else
      fpStringsAddOnce(&subset->declined,
                       FP_RANDOM_ITEM(random, finding->patterns));
  }
  subset->guards = guards.data;
}
