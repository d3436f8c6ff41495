#include "finding/exit_status.h"

int fpFindingStatus(const FpFinding *finding) {
  if (finding->cut.pattern || finding->caught)
    return 0;
  if (fpKindIsLoop(finding->kind) ||
      (finding->kind == FpKindPassCycle && finding->stopped))
    return FpExitLoop;
  return fpKindIsLimit(finding->kind) ? FpExitLimit : 0;
}

bool fpFindingFails(const FpFinding *finding) {
  if (finding->unconfirmed)
    return false;
  if (fpKindIsLoop(finding->kind) && finding->focused)
    return true;
  return fpFindingStatus(finding) && !finding->latent && !finding->selfUse &&
         !(finding->generated && fpKindIsLimit(finding->kind));
}

bool fpFindingCanCount(const FpFinding *finding) {
  return !finding->caught && !finding->unconfirmed &&
         fpKindFacts(finding->kind).kindClass != FpClassRemark &&
         !fpFindingIsInterruption(finding);
}

/// For a finding that counts. `crashStatus` is what a crash gives.
static int statusOfKind(FpKind kind, int crashStatus) {
  switch (fpKindFacts(kind).kindClass) {
  case FpClassLoop:
  case FpClassWarning:
    return FpExitLoop;
  case FpClassLimit:
    return FpExitLimit;
  case FpClassCrash:
    return crashStatus;
  case FpClassRemark:
    break;
  }
  return 0;
}

static int worstStatus(const FpReport *report, bool strict, int crashStatus) {
  int worst = 0;
  FP_EACH (finding, report->findings) {
    bool counts = !(*finding)->accepted && fpFindingCanCount(*finding) &&
                  (strict || fpFindingFails(*finding));
    int status = counts ? statusOfKind((*finding)->kind, crashStatus) : 0;
    if (status && worst != FpExitLoop)
      worst = status;
  }
  return worst;
}

int fpReportStatus(const FpReport *report, bool strict) {
  return worstStatus(report, strict, 0);
}

int fpGateStatus(const FpReport *report, bool strict) {
  return worstStatus(report, strict, FpExitLoop);
}
