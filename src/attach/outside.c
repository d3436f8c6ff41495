#include "attach/outside.h"

#include "attach/agent.h"
#include "attach/announce.h"
#include "attach/layout.h"
#include "attach/pass.h"
#include "attach/run.h"

static _Thread_local FpFolding *innermostFolding;
/// The op whose fold was stopped last, and the state that it was left in.
/// Conversion folds it again, since it was folded before it was stopped.
static _Thread_local struct {
  const void *op;
  uint64_t state;
} stopped;
/// Of the outermost call on this thread, if no driver run is around it.
static _Thread_local FpClaim *sharedClaim;

void fpFoldingEnter(FpFolding *folding, MlirOperation op) {
  *folding = (FpFolding){.refold.op = op, .outer = innermostFolding};
  innermostFolding = folding;
}

void fpFoldingLeave(FpFolding *folding) { innermostFolding = folding->outer; }

typedef struct Call {
  FpHost *host;
  const FpMatchCall *match;
  FpRoster *roster;
  uint32_t tried;
  FpClaim *claim; ///< Null inside a driver run, whose step is what is timed.
  FpClaim own;
} Call;

static void enter(Call *call, FpHost *host, const FpMatchCall *match) {
  call->host = host;
  call->match = match;
  call->tried = 0;
  call->roster = fpAgent.needsRoster ? fpRosterCreate(host) : NULL;
  call->claim = fpCurrentRun ? NULL : sharedClaim;
  if (fpCurrentRun || sharedClaim)
    return;
  call->claim = sharedClaim = &call->own;
  fpClaimSlot(&call->own, host, false, fpPassName(), NULL);
}

static void leave(Call *call) {
  fpRosterDestroy(call->roster);
  if (call->claim == &call->own) {
    fpClaimRelease(&call->own);
    sharedClaim = NULL;
  }
}

static void noteFolding(const FpHost *host, FpRefold *refold) {
  FpFinding *finding =
      fpRefoldNote(refold, &host->doors, fpAgent.settings.maxSteps);
  if (!finding)
    return;
  stopped.op = refold->op.ptr;
  stopped.state = fpRefoldState(&host->doors, refold->op);
  fpAnnounce(host, finding);
}

bool fpOutsideFold(FpHost *host, FpFold *fold, MlirOperation op,
                   void *results) {
  FpFolding *folding = innermostFolding;
  if (folding && folding->refold.op.ptr != op.ptr)
    folding = NULL;
  if (op.ptr == stopped.op && fpRefoldState(&host->doors, op) == stopped.state)
    return false;
  __attribute__((cleanup(leave))) Call call;
  enter(&call, host, NULL);
  // Callers count on a constant to fold.
  if (call.roster && mlirOperationGetNumOperands(op) &&
      fpRosterDeclines(call.roster, NULL, 0, op))
    return false;
  if (call.claim == &call.own)
    fpShowOp(call.claim, op, FpDoingFold);
  bool folded = fold(op, results);
  if (folded && folding && fpFoldedInPlace(results))
    noteFolding(host, &folding->refold);
  return folded;
}

static bool canApply(void *user, const void *pattern) {
  Call *call = user;
  const FpMatchCall *match = call->match;
  if (!call->host->namesChecked && !fpLayoutCheckPattern(call->host, pattern))
    return fpMayApply(match, pattern);
  uint32_t index = call->tried++;
  if ((call->roster &&
       fpRosterDeclines(call->roster, pattern, index, match->op)) ||
      !fpMayApply(match, pattern))
    return false;
  // Conversion legalizes whole bodies from inside one call, so each pattern
  // that starts counts as progress.
  if (call->claim) {
    fpShowOp(call->claim, match->op, FpDoingMatch);
    fpShowPattern(call->claim, pattern, index);
  }
  return true;
}

bool fpOutsideMatch(FpHost *host, const FpMatchCall *match) {
  __attribute__((cleanup(leave))) Call call;
  enter(&call, host, match);
  return fpMatchWith(match, canApply, &call);
}
