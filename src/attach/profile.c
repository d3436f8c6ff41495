#include "attach/profile.h"

#include "attach/agent.h"
#include "attach/pattern_name.h"
#include "attach/running_pass.h"
#include "finding/name.h"
#include "host/unwind.h"
#include "support/clock.h"
#include "support/hash.h"

#include <stdio.h>

/// Whose time this thread is spending, if any pattern's, and since when.
static _Thread_local FpProfileEntry *running;
static _Thread_local double runningSince;

static void switchTo(FpProfileEntry *entry) {
  if (!entry && !running)
    return;
  double now = fpNow();
  if (running)
    running->nanoseconds += (uint64_t)((now - runningSince) * 1e9);
  running = entry;
  runningSince = now;
}

/// A pattern is known by its name, since addresses differ from pass to pass and
/// come back for other patterns. `pattern` is null for the op's fold.
static uint64_t keyOf(const void *pattern, uint32_t index, const char *root) {
  if (!pattern)
    return fpHashString(root);
  MlirStringRef name = fpPatternGivenName(pattern);
  if (name.length)
    return XXH3_64bits(name.data, name.length) + 1;
  return fpHashMix(fpHashString(root) + index,
                   fpPatternWords(pattern, index).vtable);
}

static FpProfileEntry *countTry(const void *pattern, uint32_t index,
                                MlirOperation op) {
  MlirStringRef pass = fpPassName();
  const char *root = fpOpName(op);
  bool isNew;
  FpProfileEntry *entry = fpProfileTableAt(
      &fpAgent.shared->profile,
      XXH3_64bits_withSeed(pass.data, pass.length, keyOf(pattern, index, root)),
      &isNew);
  if (isNew) {
    char *name = fpStepName(pattern, root, index);
    char *passName = fpNameClean(pass.length ? pass.data : "", pass.length);
    snprintf(entry->pattern, sizeof entry->pattern, "%s", name);
    snprintf(entry->pass, sizeof entry->pass, "%s", passName);
    fpFree(name);
    fpFree(passName);
  }
  ++entry->tries;
  return entry;
}

/// A hash of what a pattern could change about `op` without telling the
/// rewriter. It does not look into regions, so it is cheap.
static uint64_t stateOf(const FpIrGetters *getters, MlirOperation op) {
  uint64_t state = fpHashMix(fpKey(getters->storedAttributes(getters, op).ptr),
                             getters->hashProperties(getters, op));
  state = fpHashMix(state, fpKey(mlirOperationGetLocation(op).ptr));
  state = fpHashMix(state, fpKey(fpNodeBefore(op)));
  state = fpHashMix(state, fpKey(fpNodeAfter(op)));
  for (intptr_t i = mlirOperationGetNumOperands(op); i--;)
    state = fpHashMix(state, fpKey(mlirOperationGetOperand(op, i).ptr));
  for (intptr_t i = mlirOperationGetNumSuccessors(op); i--;)
    state = fpHashMix(state, fpKey(mlirOperationGetSuccessor(op, i).ptr));
  for (intptr_t i = mlirOperationGetNumResults(op); i--;) {
    MlirValue result = mlirOperationGetResult(op, i);
    state = fpHashMix(state, fpKey(mlirValueGetType(result).ptr));
    state = fpHashMix(state, fpKey(mlirValueGetFirstUse(result).ptr));
  }
  return state;
}

typedef struct Call {
  const FpIrGetters *getters;
  MlirOperation op;
  FpProfileEntry *outer; ///< What was running when the call began.
  FpProfiledRun *run;
  bool isRepeat; ///< The run has made such a call on this op before.

  const FpMatchCall *match;
  FpCallback canApply;
  const FpDetector *detector;
  FpProfileEntry *last; ///< Of the pattern that was tried last.
  uint32_t tried;
  uint64_t state; ///< Of the op, before the first pattern.

  FpFoldCall *fold;
} Call;

static void leave(void *call) { switchTo(((Call *)call)->outer); }

static bool noteVisit(FpProfiledRun *run, MlirOperation op, bool isFold) {
  return run && (*fpMapAt(&run->visits, fpKey(op.ptr) + isFold))++;
}

static void noteRepeat(const Call *call, FpProfileEntry *entry) {
  if (call->isRepeat && call->run->lastRewriter)
    fpProfileNoteRequeuer(&fpAgent.shared->profile, entry,
                          call->run->lastRewriter);
}

static void noteRewrite(const Call *call, FpProfileEntry *entry) {
  ++entry->rewrites;
  if (call->run)
    call->run->lastRewriter = entry;
}

static bool tryPattern(void *user, const void *pattern) {
  Call *call = user;
  uint32_t index = call->tried++;
  switchTo(NULL);
  if (!call->canApply.call(call->canApply.user, pattern))
    return false;
  if (!call->last && call->detector)
    call->state = stateOf(call->getters, call->op);
  call->last = countTry(pattern, index, call->op);
  noteRepeat(call, call->last);
  switchTo(call->last);
  return true;
}

/// A pattern may erase its op unheard, so the op is read only if it is still in
/// `block`.
static bool isUnchanged(const Call *call, MlirBlock block) {
  return call->detector && !fpDetectorHeard(call->detector) &&
         fpIsStillInBlock(call->op, block) &&
         stateOf(call->getters, call->op) == call->state;
}

static bool runMatch(void *data) {
  Call *call = data;
  MlirBlock block = mlirOperationGetBlock(call->op);
  bool applied = fpMatchWith(call->match, tryPattern, call);
  switchTo(NULL);
  if (applied && call->last) {
    noteRewrite(call, call->last);
    call->last->unchanged += isUnchanged(call, block);
  }
  return applied;
}

bool fpProfileMatch(const FpHost *host, const FpMatchCall *call,
                    FpCallback canApply, const FpDetector *detector,
                    FpProfiledRun *run) {
  return fpCallWithCleanup(runMatch, leave,
                           &(Call){.getters = &host->getters,
                                   .op = call->op,
                                   .outer = running,
                                   .run = run,
                                   .isRepeat = noteVisit(run, call->op, false),
                                   .match = call,
                                   .canApply = canApply,
                                   .detector = detector});
}

static bool runFold(void *data) {
  Call *call = data;
  switchTo(NULL);
  uint64_t before = stateOf(call->getters, call->op);
  FpProfileEntry *entry = countTry(NULL, 0, call->op);
  noteRepeat(call, entry);
  switchTo(entry);
  bool folded = fpFoldMake(call->fold);
  switchTo(NULL);
  if (folded) {
    noteRewrite(call, entry);
    entry->unchanged += fpFoldedInPlace(call->fold) &&
                        !mlirOperationGetNumRegions(call->op) &&
                        stateOf(call->getters, call->op) == before;
  }
  return folded;
}

bool fpProfileFold(FpFoldCall *fold, FpProfiledRun *run) {
  return fpCallWithCleanup(runFold, leave,
                           &(Call){.getters = &fold->host->getters,
                                   .op = fold->op,
                                   .outer = running,
                                   .run = run,
                                   .isRepeat = noteVisit(run, fold->op, true),
                                   .fold = fold});
}
