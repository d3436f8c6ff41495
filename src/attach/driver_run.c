#include "attach/driver_run.h"

#include "attach/agent.h"
#include "attach/attempt.h"
#include "attach/loaded_symbols.h"
#include "attach/pattern_name.h"
#include "attach/running_pass.h"
#include "attach/send_finding.h"
#include "finding/name.h"
#include "host/host.h"
#include "host/unwind.h"
#include "ir/scope.h"

#include <string.h>

_Thread_local FpDriverRun *fpCurrentRun;

static char *namePattern(void *user, const void *pattern, const char *root) {
  FpDriverRun *run = user;
  const uint64_t *index = fpMapFind(&run->indexes, fpStepKey(pattern, root));
  char *name = fpStepName(pattern, root, index ? *index : 0);
  if (!fpIsNameByPlace(name))
    return name;

  uint64_t address = fpPeekPatternWords(pattern, 0).addedFunction;
  char *file = fpLoadedFileAt(&address);
  if (file)
    FP_PUSH(run->lambdas,
            (FpPatternSource){fpCopy(name), {file, 0, 0}, address});
  return name;
}

static void addFunction(const FpDriverRun *run, FpFinding *finding) {
  if (!finding->function)
    finding->function = fpCopy(run->function);
}

static void tellNews(void *run, FpNews news, FpFinding *finding) {
  addFunction(run, finding);
  fpSendNews(news, finding);
}

static bool hasLooped(const char *function) {
  return fpAttemptHasFunction(fpCurrentAttempt, function);
}

FpDetectorOptions fpDetectorOptionsFor(const FpHost *host) {
  const FpWatchOptions *options = &fpAgent.options;
  // Timing or counting each try can take as long as the try, and is not the
  // host's time.
  bool countsTries = options->profile || options->records;
  double patience = options->limits.patience * (countsTries ? 2 : 1);
  return (FpDetectorOptions){
      .getters = &host->getters,
      .maxSteps = options->limits.maxSteps,
      .patience = patience,
      .isHasty =
          fpCurrentAttempt && fpCurrentAttempt->isHasty ? hasLooped : NULL,
      .knownToEnd = &options->knownToEnd,
      .everyStep = options->everyStep};
}

static MlirStringRef quickSymbol(const FpIrGetters *getters, MlirOperation op) {
  return fpQuickSymbolName((const FpHost *)getters, op);
}

/// The driver's calls no longer reach a run that was left.
static void refuseIfBack(const FpDriverRun *run) {
  if (run->isLeft)
    run->host->refuse(run->host,
                      "a driver run was left by longjmp and taken up again, as "
                      "when a pattern switches tasks; keep patterns from "
                      "yielding, or use the library instead");
}

static void hearChange(void *user, FpChange change, MlirOperation op) {
  FpDriverRun *run = user;
  refuseIfBack(run);
  switch (change) {
  case FpChangeInserted:
    fpDetectorInserted(run->detector, op);
    if (run->table)
      fpPatternTableInserted(run->table, op);
    break;
  case FpChangeErased:
    fpDetectorErased(run->detector);
    break;
  case FpChangeOther:
    fpDetectorChanged(run->detector);
    break;
  }
}

static void hearFailure(void *run, uint64_t reason) {
  fpPatternTableFailed(((const FpDriverRun *)run)->table, reason);
}

void fpDriverRunBegin(FpDriverRun *run, const FpDriverCall *call,
                      const FpDriverSettings *settings) {
  FpHost *host = call->host;
  const FpIrGetters *getters = &host->getters;
  MlirRegion region = call->region;
  MlirOperation op = fpFirstListedOp(call);
  if (region.ptr) {
    MlirBlock entry = getters->firstBlock(getters, region);
    op.ptr = entry.ptr ? mlirBlockGetParentOperation(entry).ptr : NULL;
  }
  // The writer is most of it, and fpActivityBegin clears that.
  memset(run, 0, offsetof(FpDriverRun, writer));
  run->host = host;
  run->region = region;
  run->profiled = fpAgent.options.profile;
  run->function = fpSymbolPathWith(getters, op, quickSymbol);
  run->call = call;
  run->table = call->keptTable;
  if (!run->table && fpNeedsPatternTable())
    run->table = fpPatternTableCreate(host);
  run->outer = fpCurrentRun;
  FpDetectorOptions options = fpDetectorOptionsFor(host);
  options.region = region;
  options.anchor = fpPassOp();
  options.maxIterations = region.ptr ? settings->maxIterations : FP_NO_CAP;
  options.maxRewrites = settings->maxRewrites;
  options.namePattern = namePattern;
  options.tell = tellNews;
  options.user = run;
  run->detector = fpDetectorCreate(&options);
  run->listener =
      (FpListener){.hear = hearChange,
                   .hearFailure = call->keptTable ? hearFailure : NULL,
                   .user = run};
  run->hearing = fpHearingStart(host, region, settings);
  fpActivityBegin(&run->writer, host, true, fpPassName(), run->function);
  fpCurrentRun = run;
}

void fpDriverRunRelease(FpDriverRun *run) {
  fpCurrentRun = run->outer;
  fpActivityEnd(&run->writer);
  run->isLeft = fpMayComeBack();
  if (run->isLeft)
    return;
  fpDetectorDestroy(run->detector);
  if (run->call->keptTable)
    fpPatternTableReset(run->table);
  else
    fpPatternTableDestroy(run->table);
  fpMapRelease(&run->indexes);
  if (run->profiled)
    fpMapRelease(&run->profile.visits);
  fpRecordRelease(&fpPatternSourcesSchema, &run->lambdas);
  fpFree(run->function);
}

void fpDriverRunStep(FpDriverRun *run, const void *pattern) {
  FpActivity *activity = run->writer.activity;
  fpDetectorSucceeded(run->detector, pattern);
  if (run->table)
    fpPatternTableFired(run->table);
  ++activity->steps;
  if (pattern)
    ++activity->patterns[fpPatternEntry(&run->writer, pattern, run->tried - 1)]
          .fired;
  else
    ++activity->ops[activity->op].folded;
}

void fpDriverRunSettleFold(FpDriverRun *run) {
  if (run->foldPending)
    fpDriverRunStep(run, NULL);
  run->foldPending = false;
}

static void sendTally(FpDriverRun *run) {
  const FpIrGetters *getters = &run->host->getters;
  FpIrSize size = {0};
  if (run->region.ptr && fpAgent.options.tally)
    fpScopeMeasure(getters, &(FpScope){.region = run->region}, UINT64_MAX,
                   &size);
  MlirStringRef pass = fpPassName();
  FpTally tally = {.pass =
                       pass.length ? fpNameClean(pass.data, pass.length) : NULL,
                   .function = fpCopy(run->function),
                   .set = fpCopy(run->call->set),
                   .opsLeft = size.ops,
                   .stopped = run->stopped};
  fpPatternTableTally(run->table, &tally);
  json_decref(fpAsk(json_pack("{ss so}", "ask", "tally", "tally",
                              fpRecordToJson(&fpTallySchema, &tally))));
  fpRecordRelease(&fpTallySchema, &tally);
}

static void announce(FpDriverRun *run, FpFinding *finding) {
  if (!finding)
    return;
  addFunction(run, finding);
  if (fpKindIsLoop(finding->kind) && !fpAgent.options.trial) {
    finding->sources = run->lambdas;
    run->lambdas = (FpPatternSources){0};
  }
  // Waiting to print is not rewriting.
  fpActivityShow(run->writer.activity, false);
  fpSendFinding(run->host, finding);
  fpActivityShow(run->writer.activity, true);
}

/// Whether the pass fails of it shows only when the pass ends.
static void announceAtEnd(FpDriverRun *run, FpFinding *finding) {
  FpFinding **held = fpHeldCap();
  if (finding && held && finding->kind == FpKindIterationLimit &&
      finding->direction == FpDirectionRound && !run->call->keptTable) {
    addFunction(run, finding);
    FpFinding *earlier = *held;
    *held = finding;
    finding = earlier;
  }
  announce(run, finding);
}

bool fpDriverRunEnd(FpDriverRun *run, bool converged) {
  refuseIfBack(run);
  fpDriverRunSettleFold(run);
  run->state = FpRunBusy;
  if (!run->hearing.isSettled && !run->stopped)
    fpHearingEnd(&run->hearing, run->host, run->region);
  if (run->host->state == FpHostRefused || run->delegated)
    return converged;
  if (!run->stopped)
    announceAtEnd(run, fpDetectorFinish(run->detector, converged));
  if (fpAgent.options.tally || fpAgent.options.records)
    sendTally(run);
  return converged && !run->stopped;
}

void fpDriverRunHeedRequest(FpDriverRun *run) {
  uint32_t request =
      atomic_exchange(&run->writer.activity->request, FpRequestNone);
  if (request == FpRequestAccount) {
    fpDetectorAskForAccount(run->detector);
    return;
  }

  FpLimit limit = fpLimitOfRequest(&fpAgent.options.limits, request);
  fpDetectorLimit(run->detector, limit);
  // A last search would need memory for its snapshots.
  if (request & FpRequestShortage)
    fpDetectorLimit(run->detector, limit);
}

/// So one trial finds all the functions that have a loop.
static bool extendsCuts(const FpFinding *finding) {
  FpAttempt *attempt = fpCurrentAttempt;
  return attempt && attempt->kind == FpAttemptTrial &&
         fpKindIsLoop(finding->kind) &&
         fpAttemptAddFunction(attempt, finding->function);
}

void fpDriverRunHeedVerdict(FpDriverRun *run) {
  // Its last snapshot may have misread the IR.
  if (run->host->state == FpHostRefused)
    return;
  FpFinding *finding = fpDetectorFinish(run->detector, false);
  addFunction(run, finding);
  run->stopped = !extendsCuts(finding);
  if (run->stopped) {
    announce(run, finding);
    return;
  }

  fpFindingDestroy(finding);
  fpDetectorResume(run->detector);
  fpDetectorVisit(run->detector, run->op);
}
