#include "attach/attempt.h"

#include "attach/agent.h"
#include "guard/shape.h"
#include "host/diagnostic.h"

_Thread_local FpAttempt *fpCurrentAttempt;

/// Under the agent's lock.
static FP_VECTOR(FpAttempt *) opened;
static _Atomic bool isAnyOpen;

void fpAttemptOpen(FpAttempt *attempt) {
  attempt->thread = pthread_self();
  fpAgentLock();
  FP_PUSH(opened, attempt);
  isAnyOpen = true;
  fpAgentUnlock();
  fpCurrentAttempt = attempt;
}

void fpAttemptClose(FpAttempt *attempt) {
  fpCurrentAttempt = NULL;
  fpAgentLock();
  for (size_t i = opened.count; i--;)
    if (opened.items[i] == attempt)
      opened.items[i] = opened.items[--opened.count];
  isAnyOpen = opened.count;
  fpAgentUnlock();
}

static void dropCuts(FpAttempt *attempt) {
  FP_EACH (use, attempt->uses) {
    fpStringsRelease(&use->functions);
    fpMapRelease(&use->listed);
    fpFree(use->rejected.file);
  }
  FP_RELEASE(attempt->uses);
  FP_RELEASE(attempt->rules);
  fpFree(attempt->counts);
  attempt->counts = NULL;
}

void fpAttemptRelease(FpAttempt *attempt) {
  dropCuts(attempt);
  fpFindingDestroy(attempt->loop);
  fpFree(attempt->failedPass);
  fpMapRelease(&attempt->looping);
  fpStringsRelease(&attempt->added);
  fpMapRelease(&attempt->told);
}

/// Out of line, since every pass asks and few come this far.
__attribute__((noinline)) static FpAttempt *findAround(MlirOperation op) {
  FpAttempt *found = NULL;
  fpAgentLock();
  for (; op.ptr && !found; op = mlirOperationGetParentOperation(op))
    FP_EACH (attempt, opened)
      found = (*attempt)->root.ptr == op.ptr ? *attempt : found;
  fpAgentUnlock();
  return found;
}

FpAttempt *fpAttemptFind(MlirOperation op) {
  return fpCurrentAttempt || !isAnyOpen ? fpCurrentAttempt : findAround(op);
}

// A symbol around it counts too.
bool fpAttemptHasFunction(const FpAttempt *attempt, const char *function) {
  const char *path = function ? function : "";
  for (size_t end = 0, length = strlen(path); end <= length; ++end)
    if ((!end || end == length || fpStartsWith(path + end, "::")) &&
        fpMapFind(&attempt->looping, XXH3_64bits(path, end)))
      return true;
  return false;
}

bool fpAttemptAddFunction(FpAttempt *attempt, const char *function) {
  const char *path = function ? function : "";
  if (fpAttemptHasFunction(attempt, path))
    return false;
  fpMapAt(&attempt->looping, XXH3_64bits(path, strlen(path)));
  fpStringsAdd(&attempt->added, path);
  return true;
}

static MlirStringRef quickSymbol(const FpIrGetters *getters, MlirOperation op) {
  return fpQuickSymbolName((const FpHost *)getters, op);
}

/// For an op that has the shape of the cut's guard.
static bool cutDeclines(MlirOperation op, void *user) {
  FpCutUse *use = user;
  char *function =
      fpSymbolPathWith(&use->attempt->host->getters, op, quickSymbol);
  fpAgentLock();
  bool declines =
      use->isEverywhere || fpAttemptHasFunction(use->attempt, function);
  if (declines)
    fpMapAt(&use->listed, fpKey(fpLocationOfOp(op).ptr));
  if (declines && function &&
      !(*fpMapAt(&use->listed, fpHashString(function)))++)
    fpStringsAdd(&use->functions, function);
  fpAgentUnlock();
  fpFree(function);
  return declines;
}

static void addCuts(FpAttempt *attempt, const FpGuards *cuts) {
  FP_EACH (rule, fpAgent.rules)
    FP_PUSH(attempt->rules, *rule);
  fpRulesAddShapes(&attempt->rules, cuts);
  attempt->counts = fpAllocate(attempt->rules.count + 1, sizeof(FpRuleCounts));

  // A built-in guard has just the shape that loops.
  FP_EACH (guard, cuts->list)
    FP_PUSH(attempt->uses,
            (FpCutUse){attempt, .isEverywhere = guard->builtin != NULL});
  FpRule *rule = attempt->rules.items + fpAgent.rules.count;
  FP_EACH (use, attempt->uses) {
    rule->declines = cutDeclines;
    rule++->user = use;
  }
}

void fpAttemptRestart(FpAttempt *attempt, FpAttemptKind kind,
                      const FpGuards *cuts) {
  dropCuts(attempt);
  fpStringsRelease(&attempt->added);
  fpFree(attempt->failedPass);
  attempt->failedPass = NULL;
  attempt->kind = kind;
  attempt->isSpoilt = false;
  attempt->passes = 0;
  if (cuts)
    addCuts(attempt, cuts);
}

/// Its place in its block, after that of the op around it.
static uint64_t orderOf(const FpAttempt *attempt, MlirOperation op) {
  const unsigned bitsForLevel = 21;
  uint64_t order = 0;
  for (; op.ptr && op.ptr != attempt->root.ptr && mlirOperationGetBlock(op).ptr;
       op = mlirOperationGetParentOperation(op)) {
    uint64_t place = 0;
    for (MlirOperation at = op; at.ptr; at = fpPreviousOp(attempt->host, at))
      ++place;
    order = order >> bitsForLevel | place << 2 * bitsForLevel;
  }
  return order;
}

void fpAttemptSpoil(FpAttempt *attempt, FpFinding *loop, MlirOperation op) {
  uint64_t order = orderOf(attempt, op);
  fpAgentLock();
  attempt->isSpoilt = true;
  if (!attempt->loop || order < attempt->loopOrder) {
    FpFinding *later = attempt->loop;
    attempt->loop = loop;
    attempt->loopOrder = order;
    loop = later;
  }
  fpAgentUnlock();
  fpFindingDestroy(loop);
}

static bool isThrownAway(const FpAttempt *attempt) {
  return attempt->isSpoilt || attempt->kind == FpAttemptTrial;
}

bool fpAttemptMayTell(FpAttempt *attempt, uint64_t message) {
  if (isThrownAway(attempt))
    return false;

  fpAgentLock();
  uint64_t *times = fpMapAt(&attempt->told, message);
  bool mayTell = attempt->kind == FpAttemptFirst || !*times;
  if (attempt->kind == FpAttemptFirst)
    ++*times;
  else if (*times)
    --*times;
  fpAgentUnlock();
  return mayTell;
}

/// The verifier has threads of its own, which are in no pass.
static FpAttempt *findByContext(const void *context) {
  FP_EACH (attempt, opened)
    if (fpContextOf(fpLocationOfOp((*attempt)->root)) == context)
      return *attempt;
  return NULL;
}

static void noteRejection(FpAttempt *attempt, MlirLocation location) {
  FP_EACH (use, attempt->uses) {
    if (use->rejected.file || !fpMapFind(&use->listed, fpKey(location.ptr)))
      continue;
    FpPlaces places = {0};
    fpReadPlaces(&attempt->host->getters, location, 1, &places);
    if (places.count)
      use->rejected = places.items[0];
    FP_RELEASE(places);
  }
}

static uint64_t hashDiagnostic(const void *diagnostic) {
  FpText message = {0};
  fpDiagnosticMessage(diagnostic, &message);
  uint64_t hash = fpHashMix(fpHashString(fpTextGet(&message)),
                            fpKey(fpDiagnosticLocation(diagnostic).ptr));
  fpTextRelease(&message);
  return hash;
}

/// Under the lock. Returns the attempt that it belongs to, or null.
static FpAttempt *hear(const void *diagnostic, bool mayBeCut) {
  MlirLocation location = fpDiagnosticLocation(diagnostic);
  FpAttempt *attempt = fpCurrentAttempt ? fpCurrentAttempt
                                        : findByContext(fpContextOf(location));
  if (!attempt || !fpDiagnosticIsError(diagnostic))
    return attempt;

  attempt->isSpoilt |= mayBeCut && attempt->kind == FpAttemptFirst;
  noteRejection(attempt, location);
  return attempt;
}

bool fpAttemptLetsThrough(const void *diagnostic, bool mayBeCut) {
  if (!isAnyOpen)
    return true;
  fpAgentLock();
  FpAttempt *attempt = hear(diagnostic, mayBeCut);
  bool letsThrough = true;
  // MLIR keeps those of other threads a while, and they may yet be dropped.
  if (attempt && fpDiagnosticIsError(diagnostic) &&
      !pthread_equal(attempt->thread, pthread_self()))
    letsThrough = !isThrownAway(attempt);
  else if (attempt)
    letsThrough = fpAttemptMayTell(attempt, hashDiagnostic(diagnostic));
  fpAgentUnlock();
  return letsThrough;
}

bool fpAttemptLetsEmit(const void *diagnostic, bool mayBeCut) {
  if (!isAnyOpen || !fpDiagnosticIsError(diagnostic))
    return true;
  fpAgentLock();
  const FpAttempt *attempt = hear(diagnostic, mayBeCut);
  bool letsEmit = !attempt || !isThrownAway(attempt);
  fpAgentUnlock();
  return letsEmit;
}
