#include "attach/hearing.h"

#include "ir/walk.h"
#include "protocol/messages.h"

/// A listener or a dialect may fold a few ops between the driver's own calls.
enum { MostFoldsWithoutMatch = 64 };

static bool isSettled(const FpHearing *hearing, const FpHost *host) {
  return host->matchesAreHeard &&
         (host->foldsAreHeard || !hearing->expectsFolds);
}

FpHearing fpHearingStart(const FpHost *host, MlirRegion region,
                         const FpDriverSettings *settings) {
  bool coversRegion =
      region.ptr && (!settings->scope.ptr || settings->scope.ptr == region.ptr);
  FpHearing hearing = {.expectsFolds = settings->surelyFolds,
                       .expectsMatches = coversRegion &&
                                         settings->maxIterations &&
                                         settings->maxRewrites};
  hearing.isSettled = isSettled(&hearing, host);
  return hearing;
}

void fpHearingFold(FpHearing *hearing, FpHost *host, MlirOperation op,
                   bool folded) {
  hearing->lastFolded = op.ptr;
  hearing->failedFolds += !folded;
  if (!host->matchesAreHeard && hearing->failedFolds > MostFoldsWithoutMatch)
    host->refuse(host, FP_UNHEARD);
}

void fpHearingMatch(FpHearing *hearing, FpHost *host, MlirOperation op) {
  host->matchesAreHeard = true;
  // The driver folds no constant, and a constant has no operands.
  if (op.ptr == hearing->lastFolded)
    host->foldsAreHeard = true;
  else if (hearing->expectsFolds && !host->foldsAreHeard &&
           mlirOperationGetNumOperands(op))
    host->refuse(host, FP_UNHEARD);
  hearing->isSettled = isSettled(hearing, host);
}

/// Such an op is no constant that a fold has left, so the driver has come to
/// it.
static bool holdsOpWithOperands(const FpHost *host, MlirRegion region) {
  const FpIrGetters *getters = &host->getters;
  bool found = false;
  FpWalk walk = fpWalkRegion(getters, region);
  for (FpWalkEvent event; !found && (event = fpWalkStep(&walk)) != FpWalkDone;)
    found = event == FpWalkOp && mlirOperationGetNumOperands(walk.op);
  fpWalkRelease(&walk);
  return found;
}

void fpHearingEnd(const FpHearing *hearing, FpHost *host, MlirRegion region) {
  if (hearing->expectsMatches && !host->matchesAreHeard &&
      holdsOpWithOperands(host, region))
    host->refuse(host, FP_UNHEARD);
}
