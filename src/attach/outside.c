#include "attach/outside.h"

#include "attach/agent.h"
#include "attach/announce.h"
#include "attach/layout.h"
#include "attach/pass.h"
#include "attach/run.h"
#include "finding/name.h"
#include "guard/derive.h"
#include "ir/describe.h"
#include "ir/fingerprint.h"

#include <inttypes.h>

/// Folds before an op is looked at, and repeats before a loop is believed.
enum { UsualFolds = 16, MinRepeats = 512 };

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
  *folding = (FpFolding){.op = op, .outer = innermostFolding};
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

/// The op and the identities of its operands; nothing else is read.
static uint64_t stateOf(const FpHost *host, MlirOperation op) {
  return fpFingerprintOp(&host->doors, op).low;
}

static FpFinding *describeFolding(const FpHost *host, const FpFolding *folding,
                                  FpKind kind) {
  MlirOperation op = folding->op;
  FpFinding *finding = fpFindingCreate(kind);
  char *name = fpFormat(FP_FOLD_PREFIX "%s", fpOpName(op));
  FP_PUSH(finding->patterns, name);
  finding->steps = folding->folds;
  finding->function = fpSymbolPath(&host->doors, op);
  fpFindingAddPlace(&host->doors, mlirOperationGetLocation(op), finding);
  fpStringsAdd(&finding->notes,
               "This is outside the greedy driver: OpBuilder::tryFold folds an "
               "op again for as long as it is folded in place.");
  if (kind == FpKindOverBudget) {
    finding->limit =
        fpFormat("the limit of %" PRIu64 " steps", fpAgent.settings.maxSteps);
    fpCountsAdd(&finding->busiest, name, (int64_t)folding->folds);
    return finding;
  }
  FpReader reader = {.doors = &host->doors};
  FpDescriber describer = {.reader = &reader};
  finding->lapsPerRepeat =
      (folding->folds - folding->anchoredAt) / folding->repeats;
  FP_PUSH(finding->lap,
          (FpLapStep){.pattern = fpCopy(name),
                      .root = fpCopy(fpOpName(op)),
                      .outcome = finding->lapsPerRepeat == 1 ? FpOutcomeNoChange
                                                             : FpOutcomeRewrote,
                      .before = fpDescribeOp(&describer, op),
                      .after = fpDescribeOp(&describer, op)});
  FpDeriver *deriver = fpDeriverCreate(&reader);
  fpDeriverVisit(deriver, op);
  fpDeriverStep(deriver, name);
  fpDeriverFinish(deriver, &finding->cuts);
  fpDeriverDestroy(deriver);
  fpDescriberRelease(&describer);
  fpReaderRelease(&reader);
  return finding;
}

/// Brent's cycle search on the op's state, one in-place fold at a time.
static void noteFolding(const FpHost *host, FpFolding *folding) {
  if (++folding->folds < UsualFolds)
    return;
  uint64_t state = stateOf(host, folding->op);
  if (state == folding->anchor) {
    ++folding->repeats;
  } else if (folding->folds >=
             2 * folding->anchoredAt * (folding->repeats + 1)) {
    folding->anchor = state;
    folding->anchoredAt = folding->folds;
    folding->repeats = 0;
  }
  uint64_t maxSteps = fpAgent.settings.maxSteps;
  bool loops = folding->repeats == MinRepeats;
  if (!loops && (!maxSteps || folding->folds <= maxSteps))
    return;
  stopped.op = folding->op.ptr;
  stopped.state = state;
  fpAnnounce(host, describeFolding(host, folding,
                                   loops ? FpKindCycle : FpKindOverBudget));
}

bool fpOutsideFold(FpHost *host, FpFold *fold, MlirOperation op,
                   void *results) {
  FpFolding *folding = innermostFolding;
  if (folding && folding->op.ptr != op.ptr)
    folding = NULL;
  if (op.ptr == stopped.op && stateOf(host, op) == stopped.state)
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
    noteFolding(host, folding);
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
