// The lap of a finding, as people should see it.
#include "finding/schema.h"

static bool repeatsEvery(const FpFinding *finding, size_t period) {
  const FpLapStep *steps = finding->lap.items;
  for (size_t i = period; i < finding->lap.count; ++i)
    if (!fpEqual(steps[i].pattern, steps[i - period].pattern) ||
        !fpEqual(steps[i].root, steps[i - period].root))
      return false;
  return true;
}

static uint64_t commonDivisor(uint64_t a, uint64_t b) {
  while (b) {
    uint64_t rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

void fpFindingShortenLap(FpFinding *finding) {
  size_t length = finding->lap.count;
  for (size_t period = 1; period <= length / 2; ++period) {
    if (length % period || !repeatsEvery(finding, period))
      continue;
    finding->lapsPerRepeat *= length / period;
    FP_EACH (entry, finding->made)
      entry->count = FP_MAX(entry->count / (int64_t)(length / period), 1);
    while (finding->lap.count > period)
      fpRecordRelease(&fpLapStepSchema,
                      &finding->lap.items[--finding->lap.count]);
    break;
  }
  uint64_t divisor = finding->lapsPerRepeat;
  FP_EACH (entry, finding->growth)
    divisor = commonDivisor(divisor, (uint64_t)entry->count);
  if (!finding->growth.count || !divisor)
    return;
  finding->lapsPerRepeat /= divisor;
  FP_EACH (entry, finding->growth)
    entry->count /= (int64_t)divisor;
}

bool fpLapUsesOwnResult(const FpFinding *finding) {
  FP_EACH (step, finding->lap)
    if (step->usesItself)
      return true;
  return false;
}
