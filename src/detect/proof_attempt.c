#include "detect/proof_attempt.h"

/// Comparisons in a row that must agree.
enum { Confirmations = 8 };

/// A pattern may count in ways that the IR does not show, or look at more IR
/// than it changes. The patience is for those. But such bounds are mostly
/// small, so even without it a loop must outlast this many events. The other
/// limit is for laps that sweep a whole large function.
enum { MinEvents = 512, EnoughVisits = 1 << 21 };

FpProofAttempt *fpProofAttemptCreate(uint64_t period, uint64_t stride,
                                     uint64_t allowance, uint64_t now,
                                     uint64_t visits) {
  FpProofAttempt *attempt = FP_NEW(FpProofAttempt);
  *attempt = (FpProofAttempt){.period = period,
                              .stride = stride,
                              .strides = 1,
                              .dueAt = now,
                              .startedAt = now,
                              .firstAt = now,
                              .startVisits = visits,
                              .allowance = allowance};
  return attempt;
}

void fpProofAttemptInserted(FpProofAttempt *attempt, MlirOperation op) {
  ++*fpMapAt(&attempt->births, fpKey(op.ptr));
}

void fpProofAttemptSnapshot(FpProofAttempt *attempt, FpFreshSymbols *symbols,
                            const FpScope *scope) {
  attempt->series.newer.births = &attempt->births;
  fpSnapshotTake(&attempt->series.newer, symbols, scope);
  attempt->cost += attempt->series.newer.entries.count;
  attempt->taken = true;
}

/// How many more strides the loop must last, after all its confirmations.
static uint64_t stridesLeft(const FpProofAttempt *attempt, uint64_t visits) {
  uint64_t events = attempt->dueAt - attempt->startedAt;
  uint64_t spent = FP_MAX(visits - attempt->startVisits, 1);
  uint64_t wanted = FP_MIN(MinEvents, events * EnoughVisits / spent);
  return events < wanted ? (wanted - events - 1) / attempt->stride + 1 : 0;
}

/// A repeat at a long stride may be a multiple of the cycle, so then the search
/// starts again, lap by lap.
static void noteRepeat(FpProofAttempt *attempt, const void *root) {
  if (!attempt->streak && attempt->stride > attempt->period) {
    attempt->searchUntil = attempt->dueAt + (attempt->dueAt - attempt->firstAt);
    attempt->stride = attempt->period;
    attempt->firstAt = attempt->dueAt;
    fpSeriesRestart(&attempt->series, root);
  } else if (!attempt->streak++) {
    attempt->stride = attempt->dueAt - attempt->firstAt;
  }
}

FpAttemptState fpProofAttemptJudge(FpProofAttempt *attempt, const void *root,
                                   uint64_t visits) {
  attempt->taken = false;
  switch (fpSeriesCompare(&attempt->series, root, attempt->strides)) {
  case FpComparisonFirst:
  case FpComparisonDeepens: // The series counts these: they may be part of a
                            // cycle.
    break;
  case FpComparisonRepeats:
    noteRepeat(attempt, root);
    break;
  case FpComparisonGrows:
    ++attempt->streak;
    break;
  case FpComparisonSameSize:
    if (!attempt->streak && attempt->cost < attempt->allowance)
      break;
    __attribute__((fallthrough));
  case FpComparisonDiffers:
    if (attempt->streak || attempt->dueAt >= attempt->searchUntil)
      return FpAttemptRefuted;
  }

  size_t agreed = FP_MAX(attempt->streak, attempt->series.deepenings);
  attempt->strides = agreed < Confirmations ? 1 : stridesLeft(attempt, visits);
  if (!attempt->strides || agreed > Confirmations)
    return FpAttemptProved;
  attempt->dueAt += attempt->strides * attempt->stride;
  return FpAttemptRunning;
}

void fpProofAttemptDescribe(const FpProofAttempt *attempt, FpFinding *finding) {
  const FpSnapshotSeries *series = &attempt->series;
  bool gains = series->growing || series->deepenings;
  finding->kind = gains ? FpKindGrowth : FpKindCycle;
  finding->typesDeepen = series->deepenings;
  finding->lapsPerRepeat = attempt->stride / attempt->period;
  if (gains)
    FP_EACH (entry, series->growth)
      fpCountsAdd(&finding->growth, entry->name, entry->count);
}

void fpProofAttemptDestroy(FpProofAttempt *attempt) {
  if (!attempt)
    return;
  fpSeriesRelease(&attempt->series);
  fpMapRelease(&attempt->births);
  fpFree(attempt);
}
