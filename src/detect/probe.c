#include "detect/probe.h"

/// Comparisons in a row that must agree.
enum { Confirmations = 8 };

/// A pattern may count in ways that the IR does not show, or look at more IR
/// than it changes. No test can rule that out, but such bounds are mostly
/// small, so a loop must also outlast this many events. The other limit is for
/// laps that sweep a whole large function.
enum { MinEvents = 512, EnoughVisits = 1 << 21 };

void fpProbeStart(FpProbe *probe, uint64_t period, uint64_t stride,
                  uint64_t allowance, uint64_t now, uint64_t visits) {
  *probe = (FpProbe){.period = period,
                     .stride = stride,
                     .strides = 1,
                     .dueAt = now,
                     .startedAt = now,
                     .firstAt = now,
                     .startVisits = visits,
                     .allowance = allowance};
}

void fpProbeSnapshot(FpProbe *probe, FpSymbols *symbols, const FpScope *scope) {
  fpSnapshotTake(&probe->proof.newer, symbols, scope);
  probe->cost += probe->proof.newer.entries.count;
  probe->taken = true;
}

/// How many more strides the loop must last, after all its confirmations.
static uint64_t stridesLeft(const FpProbe *probe, uint64_t visits) {
  uint64_t events = probe->dueAt - probe->startedAt;
  uint64_t spent = FP_MAX(visits - probe->startVisits, 1);
  uint64_t wanted = FP_MIN(MinEvents, events * EnoughVisits / spent);
  return events < wanted ? (wanted - events - 1) / probe->stride + 1 : 0;
}

/// A repeat at a long stride may be a multiple of the cycle, so then the search
/// starts again, lap by lap.
static void noteRepeat(FpProbe *probe, const void *root) {
  if (!probe->streak && probe->stride > probe->period) {
    probe->searchUntil = probe->dueAt + (probe->dueAt - probe->firstAt);
    probe->stride = probe->period;
    probe->firstAt = probe->dueAt;
    fpProofRestart(&probe->proof, root);
  } else if (!probe->streak++) {
    probe->stride = probe->dueAt - probe->firstAt;
  }
}

FpProbeState fpProbeJudge(FpProbe *probe, const void *root, uint64_t visits) {
  probe->taken = false;
  switch (fpProofCompare(&probe->proof, root, probe->strides)) {
  case FpComparisonFirst:
    break;
  case FpComparisonRepeats:
    noteRepeat(probe, root);
    break;
  case FpComparisonGrows:
    ++probe->streak;
    break;
  case FpComparisonSameSize:
    if (!probe->streak && probe->cost < probe->allowance)
      break;
    __attribute__((fallthrough));
  case FpComparisonDiffers:
    if (probe->streak || probe->dueAt >= probe->searchUntil)
      return FpProbeRefuted;
  }
  probe->strides =
      probe->streak < Confirmations ? 1 : stridesLeft(probe, visits);
  if (!probe->strides || probe->streak > Confirmations)
    return FpProbeProved;
  probe->dueAt += probe->strides * probe->stride;
  return FpProbeRunning;
}

void fpProbeDescribe(const FpProbe *probe, FpFinding *finding) {
  const FpProof *proof = &probe->proof;
  finding->kind = proof->growing ? FpKindGrowth : FpKindCycle;
  finding->lapsPerRepeat = probe->stride / probe->period;
  if (proof->growing)
    FP_EACH (entry, proof->growth)
      fpCountsAdd(&finding->growth, entry->name, entry->count);
}

void fpProbeRelease(FpProbe *probe) {
  fpProofRelease(&probe->proof);
  *probe = (FpProbe){0};
}
