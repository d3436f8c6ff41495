// Each hook takes the arguments of the function that it stands for, and its
// host. An exception may pass through any of them. With no session in force,
// they only forward.
#include "attach/hooks.h"

#include "attach/agent.h"
#include "attach/capture.h"
#include "attach/copy.h"
#include "attach/driver_run.h"
#include "attach/go_back.h"
#include "attach/op_counts.h"
#include "attach/outside_driver.h"
#include "attach/pattern_name.h"
#include "attach/pipeline_rounds.h"
#include "attach/record.h"
#include "attach/running_pass.h"
#include "attach/send_finding.h"
#include "attach/serve.h"
#include "finding/name.h"
#include "host/backup.h"
#include "host/diagnostic.h"
#include "host/driver_config.h"
#include "host/layout_check.h"
#include "host/parse.h"
#include "host/unwind.h"
#include "support/clock.h"

/// The innermost run, if the call comes straight from its driver.
static inline FpDriverRun *callingRun(void) {
  FpDriverRun *run = fpCurrentRun;
  return run && run->state != FpRunBusy ? run : NULL;
}

static inline bool isRoutine(const FpDriverRun *run) {
  return __builtin_expect(run && run->state == FpRunRoutine, 1);
}

static inline bool isSound(FpHost *host, MlirOperation op) {
  return host->state == FpHostSound || fpLayoutCheckOp(host, op);
}

typedef struct WatchedCall {
  FpPin pin;
  FpDriverCall *call;
  FpDriverSettings settings;
  MlirOperation root; ///< To go back on, or null.
} WatchedCall;

static bool runDriver(void *run) {
  return fpDriverRunEnd(run, fpCallDriver(((FpDriverRun *)run)->call));
}

static void leaveDriver(void *run) { fpDriverRunRelease(run); }

static bool watchDriver(void *data) {
  WatchedCall *watched = data;
  FpDriverRun run;
  fpDriverRunBegin(&run, watched->call, &watched->settings);
  bool converged = fpCallWithCleanup(runDriver, leaveDriver, &run);
  // To stop at the driver's own cap is no fault of a cut.
  return converged ||
         (watched->root.ptr && fpCurrentAttempt->kind == FpAttemptTrial);
}

static bool watchDriverGoingBack(void *data) {
  WatchedCall *watched = data;
  return watched->root.ptr ? fpRunGoingBack(watched->call->host, watched->root,
                                            watchDriver, watched)
                           : watchDriver(watched);
}

static void unpinDriver(void *data) {
  fpUnpinSession(&((WatchedCall *)data)->pin);
}

/// For a call outside any pass manager. A listener would keep ops that are
/// thrown away, and only a symbol or a top-level op is sure to be isolated.
static MlirOperation findRootToGoBack(const WatchedCall *watched) {
  const FpDriverCall *call = watched->call;
  MlirOperation owner = {NULL};
  if (call->region.ptr && !fpCurrentAttempt && !fpCurrentRun &&
      !watched->settings.hasListener && fpMayGoBack(call->host))
    owner.ptr = fpWordAt(call->region.ptr, FpOwnerInRegion);
  bool isIsolated = owner.ptr && (!mlirOperationGetBlock(owner).ptr ||
                                  fpQuickSymbolName(call->host, owner).length);
  return isIsolated ? owner : (MlirOperation){NULL};
}

static bool onDriver(FpDriverCall *call) {
  FpHost *host = call->host;
  WatchedCall watched = {.call = call};
  if (!fpPinSession(&watched.pin))
    return fpCallDriver(call);

  MlirOperation first = fpFirstListedOp(call);
  bool isWatched = (call->region.ptr ? fpLayoutCheckRegion(host, call->region)
                                     : first.ptr && isSound(host, first)) &&
                   fpReadDriverConfig(host, call->config, &watched.settings);
  // A region without ops leaves the host unchecked, and cannot loop.
  if (isWatched || (call->region.ptr && host->state != FpHostRefused)) {
    ++fpAgent.shared->runs;
    if (fpCurrentAttempt)
      ++fpCurrentAttempt->driverRuns;
  }
  if (!isWatched) {
    fpUnpinSession(&watched.pin);
    return fpCallDriver(call);
  }

  if (fpAgent.options.records && !fpAgent.answer &&
      (!call->region.ptr || watched.settings.maxIterations))
    call->set = fpRecordCall(call, &watched.settings);
  watched.root = findRootToGoBack(&watched);
  return fpCallWithCleanup(watchDriverGoingBack, unpinDriver, &watched);
}

static bool onRegionDriver(MlirRegion region, void *patterns,
                           FpDriverConfig config, bool *changed,
                           FpHookContext context) {
  return onDriver(&(FpDriverCall){.host = fpHookContextGet(context),
                                  .caller = __builtin_return_address(0),
                                  .region = region,
                                  .patterns = patterns,
                                  .config = &config,
                                  .changed = changed});
}

static bool onListDriver(const MlirOperation *ops, size_t count, void *patterns,
                         FpDriverConfig config, bool *changed, bool *allErased,
                         FpHookContext context) {
  return onDriver(&(FpDriverCall){.host = fpHookContextGet(context),
                                  .caller = __builtin_return_address(0),
                                  .ops = ops,
                                  .count = count,
                                  .patterns = patterns,
                                  .config = &config,
                                  .changed = changed,
                                  .allErased = allErased});
}

/// A call of any other hook, while it has the session pinned.
typedef struct Call {
  FpHost *host;
  FpSymbol symbol;
  void *arguments[FpMostPlainArguments];
  uintptr_t result;
  FpPin pin;
  void *frame;
} Call;

/// Returns the result as a bool.
static bool callOriginal(void *data) {
  Call *call = data;
  void *const *given = call->arguments;
  call->result = ((FpPlainFunction *)call->host->code[call->symbol])(
      given[0], given[1], given[2], given[3], given[4], given[5]);
  return (uint8_t)call->result;
}

static void unpin(void *data) { fpUnpinSession(&((Call *)data)->pin); }

static bool forwardMatch(const FpMatchCall *match) {
  return fpMatchWith(match, match->canApply.call, match->canApply.user);
}

static bool matchOutsideDriver(void *data) {
  const Call *call = data;
  const FpMatchCall *match = call->frame;
  return isSound(call->host, match->op)
             ? fpMatchOutsideDriver(call->host, match)
             : forwardMatch(match);
}

/// The calls that come for every op are passed on with the least work. The rest
/// is kept out of their way, in functions with the same arguments.
#define OUT_OF_LINE __attribute__((noinline))

OUT_OF_LINE static bool onOtherMatch(void *applicator, MlirOperation op,
                                     void *rewriter, FpCallback canApply,
                                     FpCallback onFailure, FpCallback onSuccess,
                                     FpHost *host) {
  FpMatchCall match = {(FpMatch *)host->code[FpSymbolMatch],
                       applicator,
                       op,
                       rewriter,
                       canApply,
                       onFailure,
                       onSuccess};
  if (callingRun() && host->state == FpHostSound)
    return fpDriverRunMatch(fpCurrentRun, &match);
  Call call = {.host = host, .frame = &match};
  return fpPinSession(&call.pin)
             ? fpCallWithCleanup(matchOutsideDriver, unpin, &call)
             : forwardMatch(&match);
}

static bool onMatch(void *applicator, MlirOperation op, void *rewriter,
                    FpCallback canApply, FpCallback onFailure,
                    FpCallback onSuccess, FpHookContext context) {
  FpHost *host = fpHookContextGet(context);
  FpDriverRun *run = fpCurrentRun;
  if (!isRoutine(run) || !fpRoutineMatchBegin(run, op, rewriter, canApply))
    return onOtherMatch(applicator, op, rewriter, canApply, onFailure,
                        onSuccess, host);
  return fpRoutineMatchEnd(run, ((FpMatch *)host->code[FpSymbolMatch])(
                                    applicator, op, rewriter,
                                    (FpCallback){fpRoutineTry, run}, onFailure,
                                    onSuccess));
}

static bool foldOutsideDriver(void *data) {
  FpFoldCall *fold = ((Call *)data)->frame;
  return isSound(fold->host, fold->op) ? fpFoldOutsideDriver(fold)
                                       : fpFoldMake(fold);
}

static bool watchFold(FpFoldCall *fold) {
  if (fpFoldIsForwarded(fold))
    return fpFoldMake(fold);
  if (callingRun() && fold->host->state == FpHostSound)
    return fpDriverRunFold(fpCurrentRun, fold);
  Call call = {.frame = fold};
  return fpPinSession(&call.pin)
             ? fpCallWithCleanup(foldOutsideDriver, unpin, &call)
             : fpFoldMake(fold);
}

OUT_OF_LINE static bool onOtherFold(MlirOperation op, void *results,
                                    FpHost *host) {
  return watchFold(&(FpFoldCall){host, FpSymbolFold, op, results, false});
}

static bool onFold(MlirOperation op, void *results, FpHookContext context) {
  FpHost *host = fpHookContextGet(context);
  FpDriverRun *run = fpCurrentRun;
  // The short way does not note a call that is passed on to the other form.
  if (!isRoutine(run) || host->code[FpSymbolFoldToResults] ||
      !fpRoutineFoldBegin(run, op))
    return onOtherFold(op, results, host);
  return fpRoutineFoldEnd(run, op,
                          ((FpFold *)host->code[FpSymbolFold])(op, results));
}

static void *onFoldToResults(void *results, MlirOperation op,
                             FpHookContext context) {
  FpFoldCall fold = {fpHookContextGet(context), FpSymbolFoldToResults, op,
                     results, false};
  FpDriverRun *run = fpCurrentRun;
  if (isRoutine(run) && fpRoutineFoldBegin(run, op))
    fpRoutineFoldEnd(run, op, fpFoldMake(&fold));
  else
    watchFold(&fold);
  fpFoldFinish(&fold);
  return results;
}

static bool hasActionHandler(void *context, FpHost *host) {
  return ((bool (*)(void *))host->code[FpSymbolHasActionHandler])(context);
}

OUT_OF_LINE static bool onIteration(void *context, FpHost *host) {
  if (fpCurrentRun->region.ptr && host->state == FpHostSound)
    fpDriverRunIteration(fpCurrentRun);
  bool hasHandler = hasActionHandler(context, host);
  // A handler, such as a debug counter, may skip the iteration.
  if (hasHandler)
    fpCurrentRun->hearing.expectsMatches = false;
  return hasHandler;
}

/// The driver runs each outer iteration as an Action, and asks this first.
/// Nothing else marks an iteration in every build.
static bool onHasActionHandler(void *mlirContext, FpHookContext context) {
  FpHost *host = fpHookContextGet(context);
  return callingRun() ? onIteration(mlirContext, host)
                      : hasActionHandler(mlirContext, host);
}

static void leaveTryFold(void *data) {
  fpFoldingLeave(((Call *)data)->frame);
  unpin(data);
}

static uintptr_t watchTryFold(Call call, MlirOperation op) {
  FpFolding folding;
  call.frame = &folding;
  if (fpPinSession(&call.pin)) {
    fpFoldingEnter(&folding, op);
    fpCallWithCleanup(callOriginal, leaveTryFold, &call);
  } else {
    callOriginal(&call);
  }
  return call.result;
}

static uintptr_t onTryFold(void *builder, MlirOperation op, void *results,
                           void *constants, FpHookContext context) {
  return watchTryFold(
      (Call){.host = fpHookContextGet(context),
             .symbol = FpSymbolTryFold,
             .arguments = {builder, op.ptr, results, constants}},
      op);
}

static uintptr_t onTryFoldWithMode(void *builder, MlirOperation op,
                                   void *results, void *constants, void *mode,
                                   void *inPlace, FpHookContext context) {
  return watchTryFold(
      (Call){.host = fpHookContextGet(context),
             .symbol = FpSymbolTryFoldWithMode,
             .arguments = {builder, op.ptr, results, constants, mode, inPlace}},
      op);
}

static uintptr_t onTryFoldToResults(void *results, void *builder,
                                    MlirOperation op, FpHookContext context) {
  return watchTryFold((Call){.host = fpHookContextGet(context),
                             .symbol = FpSymbolTryFoldToResults,
                             .arguments = {results, builder, op.ptr}},
                      op);
}

typedef struct PassFrame {
  FpPipelineWatch rounds;
  FpPass pass;
  FpAttempt *outerAttempt;
} PassFrame;

static void noteFailure(FpAttempt *attempt, MlirStringRef pass) {
  fpAgentLock();
  if (!attempt->failedPass)
    attempt->failedPass = fpNameClean(pass.data, pass.length);
  fpAgentUnlock();
}

static bool runPass(void *data) {
  const Call *call = data;
  PassFrame *frame = call->frame;
  bool succeeded = callOriginal(data);
  frame->pass.succeeded = succeeded;
  fpPipelineWatchLeave(&frame->rounds, succeeded);

  FpFinding *cap = frame->pass.heldCap;
  if (cap) {
    cap->failsPass = !succeeded;
    fpSendFinding(call->host, cap);
  }

  FpAttempt *attempt = fpCurrentAttempt;
  if (!attempt)
    return succeeded;
  ++attempt->passes;
  if (!succeeded)
    noteFailure(attempt, frame->pass.name);
  return succeeded && !attempt->isSpoilt;
}

static void leavePass(void *data) {
  PassFrame *frame = ((Call *)data)->frame;
  if (!fpMayComeBack())
    fpCurrentAttempt = frame->outerAttempt;
  fpPassLeave(&frame->pass);
  fpPipelineWatchRelease(&frame->rounds);
  unpin(data);
}

static bool watchPass(Call *call) {
  PassFrame frame;
  call->frame = &frame;
  void *pass = call->arguments[0], *analyses = call->arguments[2];
  MlirOperation op = {call->arguments[1]};
  FpAttempt *attempt = fpAttemptFind(op);
  // MLIR would go on with the other functions, and each may have the loop.
  if (attempt && attempt->isSpoilt) {
    unpin(call);
    return false;
  }

  if (fpPipelineWatchEnter(&frame.rounds, call->host, pass, op, analyses)) {
    frame.outerAttempt = fpCurrentAttempt;
    fpCurrentAttempt = attempt;
    fpPassEnter(&frame.pass, call->host, pass, op);
    return fpCallWithCleanup(runPass, leavePass, call);
  }
  fpPipelineWatchRelease(&frame.rounds);
  unpin(call);
  return false;
}

static bool onRunPass(void *pass, MlirOperation op, void *analyses,
                      void *verify, void *generation, FpHookContext context) {
  Call call = {.host = fpHookContextGet(context),
               .symbol = FpSymbolRunPass,
               .arguments = {pass, op.ptr, analyses, verify, generation}};
  if (pass == fpPassToCapture)
    fpCaptureAndExit(call.host, op);
  uint64_t failures = fpPassFailures();
  bool succeeded =
      fpPinSession(&call.pin) ? watchPass(&call) : callOriginal(&call);
  // Most passes ignore a driver's failure, and would hand on half-rewritten IR.
  return succeeded && fpPassFailures() == failures;
}

static void leaveRuns(void) { fpCurrentRun = NULL; }

static void dropInput(void *data) {
  (void)data;
  if (!fpMayComeBack())
    fpHostErase(fpKeptInput->host, fpKeptInput->clone);
  fpKeptInput = NULL;
}

static bool runKeepingInput(Call *call, MlirOperation root) {
  FpKeptInput input = {call->host, call->arguments[0],
                       fpBackupCreate(call->host, root), fpNow(), leaveRuns};
  fpKeptInput = &input;
  return fpCallWithCleanup(callOriginal, dropInput, call);
}

static bool canClone(FpHost *host, MlirOperation root) {
  return host->state != FpHostRefused &&
         !fpFindMissingForGoingBack(host->code) &&
         (host->state == FpHostSound || fpLayoutCheckInside(host, root));
}

static bool runPassManager(void *data) {
  Call *call = data;
  MlirOperation root = {call->arguments[1]};
  fpOpCountsForget();
  if (!fpAttemptFind(root) && fpMayGoBack(call->host) &&
      canClone(call->host, root))
    return fpRunGoingBack(call->host, root, callOriginal, call);

  bool keepsInput = fpAgent.options.capture == FpCaptureAtLoop &&
                    !fpRunningPass() && !fpKeptInput &&
                    !mlirOperationGetBlock(root).ptr;
  return keepsInput && canClone(call->host, root) ? runKeepingInput(call, root)
                                                  : callOriginal(call);
}

static bool onRunPassManager(void *manager, MlirOperation root,
                             FpHookContext context) {
  Call call = {.host = fpHookContextGet(context),
               .symbol = FpSymbolRunPassManager,
               .arguments = {manager, root.ptr}};
  return fpPinSession(&call.pin)
             ? fpCallWithCleanup(runPassManager, unpin, &call)
             : callOriginal(&call);
}

static void *onCreatePdlPattern(void *result, MlirOperation recordMatch,
                                void *configs, void *address,
                                FpHookContext context) {
  FpHost *host = fpHookContextGet(context);
  ((FpCreatePdlPattern *)host->code[FpSymbolCreatePdlPattern])(
      result, recordMatch, configs, address);
  FpPin pin;
  if (fpPinSession(&pin)) {
    if (isSound(host, recordMatch))
      fpPatternNamePdl(host, result, recordMatch);
    fpUnpinSession(&pin);
  }
  return result;
}

/// A sweep needs one thread, to read the ops around a function and to fork.
static bool onUsesThreads(void *mlirContext, FpHookContext context) {
  FpHost *host = fpHookContextGet(context);
  return !host->isRecorded && !fpIsCopy() &&
         ((bool (*)(void *))host->code[FpSymbolUsesThreads])(mlirContext);
}

static bool followsCapToCut(void) {
  FpFinding **cap = fpHeldCap();
  return cap && *cap && fpAgent.options.fix;
}

static void onReportDiagnostic(void *inFlight, FpHookContext context) {
  FpHost *host = fpHookContextGet(context);
  const void *diagnostic =
      host->state == FpHostSound ? fpDiagnosticInFlight(inFlight) : NULL;
  if (diagnostic && (fpServeTakesDiagnostic(diagnostic) ||
                     !fpAttemptLetsThrough(diagnostic, followsCapToCut())))
    fpDiagnosticSilence(inFlight);
  ((void (*)(void *))host->code[FpSymbolReportDiagnostic])(inFlight);
}

/// The transform dialect's diagnostics come only this way.
static void onEmitDiagnostic(void *engine, void *diagnostic,
                             FpHookContext context) {
  FpHost *host = fpHookContextGet(context);
  if (host->state != FpHostSound ||
      fpAttemptLetsEmit(diagnostic, followsCapToCut()))
    ((void (*)(void *, void *))host->code[FpSymbolEmitDiagnostic])(engine,
                                                                   diagnostic);
}

FpCode *const fpHooks[FpHookCount] = {
    [FpSymbolRegionDriver] = (FpCode *)onRegionDriver,
    [FpSymbolListDriver] = (FpCode *)onListDriver,
    [FpSymbolMatch] = (FpCode *)onMatch,
    [FpSymbolFold] = (FpCode *)onFold,
    [FpSymbolFoldToResults] = (FpCode *)onFoldToResults,
    [FpSymbolHasActionHandler] = (FpCode *)onHasActionHandler,
    [FpSymbolTryFold] = (FpCode *)onTryFold,
    [FpSymbolTryFoldWithMode] = (FpCode *)onTryFoldWithMode,
    [FpSymbolTryFoldToResults] = (FpCode *)onTryFoldToResults,
    [FpSymbolRunPass] = (FpCode *)onRunPass,
    [FpSymbolCreatePdlPattern] = (FpCode *)onCreatePdlPattern,
    [FpSymbolRunPassManager] = (FpCode *)onRunPassManager,
    [FpSymbolEmitDiagnostic] = (FpCode *)onEmitDiagnostic,
    [FpSymbolUsesThreads] = (FpCode *)onUsesThreads,
    [FpSymbolReportDiagnostic] = (FpCode *)onReportDiagnostic,
};
