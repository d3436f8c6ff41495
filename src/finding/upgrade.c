// Findings from releases up to 3851198 have their limit only as a phrase. This
// is the one place that reads one.
#include "finding/finding.h"

#include "support/system.h"

#include <signal.h>
#include <string.h>

static FpEndedBy readSignal(const char *phrase) {
  FpEndedBy by = FpEndedByUnknown;
  for (int signal = 1; signal < NSIG && !by; ++signal) {
    char *name = fpSignalName(signal);
    if (fpEqual(name, phrase))
      by = fpLimitOfSignal(signal).by;
    fpFree(name);
  }
  return by;
}

static FpEndedBy readBudget(const char *phrase) {
  bool isMemory = strstr(phrase, " MiB");
  if (fpEndsWith(phrase, " for a pass"))
    return isMemory ? FpEndedByPassMemory : FpEndedByPassSeconds;
  if (isMemory)
    return FpEndedByMemory;
  return fpEndsWith(phrase, " steps") ? FpEndedBySteps : FpEndedByUnknown;
}

void fpFindingUpgrade(FpFinding *finding) {
  if (finding->endedBy || !finding->limit)
    return;

  finding->wasUpgraded = true;
  if (finding->kind == FpKindOverBudget)
    finding->endedBy = readBudget(finding->limit);
  else if (finding->kind == FpKindCrash)
    finding->endedBy = readSignal(finding->limit);
  else if (finding->kind == FpKindTimeout && readSignal(finding->limit))
    finding->endedBy = FpEndedByInterrupt;
}
