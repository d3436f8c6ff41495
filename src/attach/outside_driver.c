#include "attach/outside_driver.h"

#include "attach/agent.h"
#include "attach/driver_run.h"
#include "attach/profile.h"
#include "attach/running_pass.h"
#include "attach/send_finding.h"
#include "host/layout_check.h"
#include "host/unwind.h"

static _Thread_local FpFolding *innermostFolding;
/// The op whose fold was stopped last, and the state that it was left in.
/// Conversion folds it again, since it was folded before it was stopped.
static _Thread_local struct {
  const void *op;
  uint64_t state;
} stopped;
/// Of the outermost call on this thread, if no driver run is around it.
static _Thread_local FpActivityWriter *sharedWriter;

void fpFoldingEnter(FpFolding *folding, MlirOperation op) {
  *folding = (FpFolding){.folds.op = op, .outer = innermostFolding};
  innermostFolding = folding;
}

void fpFoldingLeave(FpFolding *folding) {
  innermostFolding = folding->outer;
  if (!fpMayComeBack())
    fpInPlaceFoldsRelease(&folding->folds);
}

/// One call of Operation::fold or of PatternApplicator::matchAndRewrite.
typedef struct Call {
  FpHost *host;
  const FpMatchCall *match;
  uint32_t tried;
  FpFoldCall *fold;
  FpPatternTable *table;
  /// Null inside a driver run, whose step is what is timed.
  FpActivityWriter *writer;
  FpActivityWriter own;
} Call;

static void leave(void *data) {
  Call *call = data;
  if (!fpMayComeBack())
    fpPatternTableDestroy(call->table);
  if (call->writer == &call->own) {
    fpActivityEnd(&call->own);
    sharedWriter = NULL;
  }
}

static bool makeCall(Call *call, FpHost *host, bool (*body)(void *call)) {
  call->host = host;
  call->table = fpNeedsPatternTable() ? fpPatternTableCreate(host) : NULL;
  call->writer = fpCurrentRun ? NULL : sharedWriter;
  if (!fpCurrentRun && !sharedWriter) {
    call->writer = sharedWriter = &call->own;
    fpActivityBegin(&call->own, host, false, fpPassName(), NULL);
  }
  return fpCallWithCleanup(body, leave, call);
}

static void noteFolding(const FpHost *host, FpInPlaceFolds *folds) {
  FpDetectorOptions options = fpDetectorOptionsFor(host);
  FpFinding *finding = fpInPlaceFoldsNote(folds, &options);
  if (!finding)
    return;
  stopped.op = folds->op.ptr;
  stopped.state = fpFoldedOpState(&host->getters, folds->op);
  fpSendFinding(host, finding);
}

static bool runFold(void *data) {
  Call *call = data;
  MlirOperation op = call->fold->op;
  // Folding is how a constant is read: callers count on it, and it is no
  // rewrite.
  bool mayBeConstant = !mlirOperationGetNumOperands(op);
  if (call->table && !mayBeConstant &&
      fpPatternTableDeclines(call->table, NULL, 0, op))
    return false;
  if (call->writer == &call->own)
    fpShowOp(call->writer, op, FpDoingFold);
  FpFolding *folding = innermostFolding;
  bool folded = fpAgent.options.profile && !mayBeConstant
                    ? fpProfileFold(call->fold, NULL)
                    : fpFoldMake(call->fold);
  if (folded && folding && folding->folds.op.ptr == op.ptr &&
      fpFoldedInPlace(call->fold))
    noteFolding(call->host, &folding->folds);
  return folded;
}

bool fpFoldOutsideDriver(FpFoldCall *fold) {
  if (fold->op.ptr == stopped.op &&
      fpFoldedOpState(&fold->host->getters, fold->op) == stopped.state)
    return false;
  Call call;
  call.fold = fold;
  return makeCall(&call, fold->host, runFold);
}

static bool canApply(void *user, const void *pattern) {
  Call *call = user;
  const FpMatchCall *match = call->match;
  if (!call->host->namesChecked && !fpLayoutCheckPattern(call->host, pattern))
    return fpMayApply(match, pattern);
  uint32_t index = call->tried++;
  if ((call->table &&
       fpPatternTableDeclines(call->table, pattern, index, match->op)) ||
      !fpMayApply(match, pattern))
    return false;
  // Conversion legalizes whole bodies from inside one call, so each pattern
  // that starts counts as progress.
  if (call->writer) {
    fpShowOp(call->writer, match->op, FpDoingMatch);
    fpShowPattern(call->writer, pattern, index);
  }
  return true;
}

static bool runMatch(void *data) {
  Call *call = data;
  return fpAgent.options.profile
             ? fpProfileMatch(call->host, call->match,
                              (FpCallback){canApply, call}, NULL, NULL)
             : fpMatchWith(call->match, canApply, call);
}

bool fpMatchOutsideDriver(FpHost *host, const FpMatchCall *match) {
  Call call;
  call.match = match;
  call.tried = 0;
  return makeCall(&call, host, runMatch);
}
