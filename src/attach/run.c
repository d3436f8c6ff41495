#include "attach/run.h"

#include "attach/agent.h"
#include "attach/announce.h"
#include "attach/layout.h"
#include "attach/pass.h"
#include "attach/pattern.h"
#include "finding/name.h"
#include "ir/scope.h"

_Thread_local FpRun *fpCurrentRun;

static char *namePattern(void *user, const void *pattern, const char *root) {
  const FpRun *run = user;
  const uint64_t *index = fpMapFind(&run->indexes, fpKey(pattern));
  return fpPatternName(pattern, root, index ? (uint32_t)*index : 0);
}

void fpRunBegin(FpRun *run, FpHost *host, MlirRegion region, MlirOperation op,
                int64_t maxIterations, int64_t maxRewrites) {
  const FpDoors *doors = &host->doors;
  if (region.ptr) {
    MlirBlock entry = doors->firstBlock(doors, region);
    op.ptr = entry.ptr ? mlirBlockGetParentOperation(entry).ptr : NULL;
  }
  *run = (FpRun){.host = host,
                 .region = region,
                 .function = fpSymbolPath(doors, op),
                 .roster = fpAgent.needsRoster ? fpRosterCreate(host) : NULL,
                 .outer = fpCurrentRun};
  run->detector = fpDetectorCreate(
      &(FpDetectorOptions){.doors = doors,
                           .region = region,
                           .anchor = fpPassOp(),
                           .maxIterations = maxIterations,
                           .maxRewrites = maxRewrites,
                           .maxSteps = fpAgent.settings.maxSteps,
                           .everyStep = fpAgent.settings.everyStep,
                           .namePattern = namePattern,
                           .user = run});
  run->listener =
      (FpListener){.detector = run->detector, .roster = run->roster};
  fpClaimSlot(&run->claim, host, true, fpPassName(), run->function);
  fpCurrentRun = run;
}

void fpRunRelease(FpRun *run) {
  fpCurrentRun = run->outer;
  fpClaimRelease(&run->claim);
  fpDetectorDestroy(run->detector);
  fpRosterDestroy(run->roster);
  fpMapRelease(&run->indexes);
  fpFree(run->function);
}

static void succeed(FpRun *run, const void *pattern) {
  FpSlot *slot = run->claim.slot;
  fpDetectorSucceeded(run->detector, pattern);
  if (run->roster)
    fpRosterFired(run->roster);
  ++slot->steps;
  if (pattern)
    ++slot->patterns[fpCardOf(pattern)].fired;
  else
    ++slot->ops[slot->op].folded;
}

static void settleFold(FpRun *run) {
  if (run->foldPending)
    succeed(run, NULL);
  run->foldPending = false;
}

static void sendTally(FpRun *run) {
  const FpDoors *doors = &run->host->doors;
  FpSample size = {0};
  if (run->region.ptr)
    fpScopeMeasure(doors, &(FpScope){.region = run->region}, UINT64_MAX, &size);
  MlirStringRef pass = fpPassName();
  char *passName = pass.length ? fpNameClean(pass.data, pass.length) : NULL;
  json_t *tally = json_pack("{ss so so sI sb}", "ask", "tally", "pass",
                            fpBytesToJson(passName), "function",
                            fpBytesToJson(run->function), "opsLeft",
                            (json_int_t)size.ops, "stopped", run->stopped);
  fpRosterTally(run->roster, tally);
  json_decref(fpAsk(tally));
  fpFree(passName);
}

static void announce(FpRun *run, FpFinding *finding) {
  if (!finding)
    return;
  if (!finding->function)
    finding->function = fpCopy(run->function);
  // Waiting to print is not rewriting.
  fpSlotShow(run->claim.slot, false);
  fpAnnounce(run->host, finding);
  fpSlotShow(run->claim.slot, true);
}

bool fpRunEnd(FpRun *run, bool converged) {
  settleFold(run);
  run->busy = true;
  if (run->host->state == FpHostRefused || run->delegated)
    return converged;
  if (!run->stopped)
    announce(run, fpDetectorFinish(run->detector, converged));
  if (fpAgent.settings.tally)
    sendTally(run);
  return converged && !run->stopped;
}

void fpRunIteration(FpRun *run) {
  run->iterated = true;
  settleFold(run);
  run->busy = true;
  if (!run->stopped)
    fpDetectorIteration(run->detector);
  run->busy = false;
}

__attribute__((noinline)) static void heedRequest(FpRun *run) {
  run->request = run->claim.slot->request;
  fpDetectorLimit(run->detector, run->request == FpRequestMemory
                                     ? fpAgent.settings.memoryLimit
                                     : fpAgent.settings.timeLimit);
}

/// Returns false once the run is stopped. Otherwise it is left busy.
static inline bool visit(FpRun *run, MlirOperation op, int32_t doing) {
  if (run->stopped)
    return false;
  run->busy = true;
  run->op = op;
  if (atomic_load_explicit(&run->claim.slot->request, memory_order_relaxed) >
      run->request)
    heedRequest(run);
  if (fpDetectorVisit(run->detector, op)) {
    run->stopped = true;
    announce(run, fpDetectorFinish(run->detector, false));
    run->busy = false;
    return false;
  }
  fpShowOp(&run->claim, op, doing);
  return true;
}

static inline void leave(FpRun *run) {
  run->claim.slot->doing = FpDoingNothing;
  run->busy = false;
}

bool fpRunFold(FpRun *run, FpFold *fold, MlirOperation op, void *results) {
  settleFold(run);
  if (!visit(run, op, FpDoingFold))
    return false;
  run->foldPending =
      !(run->roster && fpRosterDeclines(run->roster, NULL, 0, op)) &&
      fold(op, results);
  leave(run);
  return run->foldPending;
}

/// One call of matchAndRewrite, which tries patterns until one succeeds.
typedef struct Attempts {
  FpRun *run;
  const FpMatchCall *call;
  const void *pattern; ///< The one that is running, or ran last.
  uint32_t tried;
  const void *neighbour; ///< What came before the op when that one started.
} Attempts;

static void noteIndex(const Attempts *attempts) {
  if (!fpWordAt(attempts->pattern, FpNameInPattern + 8))
    *fpMapAt(&attempts->run->indexes, fpKey(attempts->pattern)) =
        attempts->tried - 1;
}

/// A pattern with a builder of its own tells no listener what it makes. That
/// mostly goes just before the op, so it shows in the op's link.
__attribute__((noinline)) static void noteUnheard(const Attempts *attempts) {
  const int maxOps = 32;
  MlirOperation op = attempts->call->op;
  FpRun *run = attempts->run;
  const char *list =
      (char *)mlirOperationGetBlock(op).ptr + run->host->opListOffset;
  char *made = fpLinkAt(op.ptr, FpPreviousLink);
  for (int i = 0;
       i < maxOps && made && made != list && made != attempts->neighbour; ++i) {
    fpDetectorInserted(run->detector, (MlirOperation){made});
    made = fpLinkAt(made, FpPreviousLink);
  }
}

static inline void noteFailure(Attempts *attempts) {
  FpRun *run = attempts->run;
  if (!attempts->pattern)
    return;
  if (!fpDetectorHeard(run->detector) &&
      fpLinkAt(attempts->call->op.ptr, FpPreviousLink) != attempts->neighbour)
    noteUnheard(attempts);
  if (fpDetectorHeard(run->detector)) {
    noteIndex(attempts);
    fpDetectorFailed(run->detector, attempts->pattern);
  }
  attempts->pattern = NULL;
}

/// Returns whether the run is ours to judge. libfixpoint gives the driver one
/// pattern, and runs the caller's inside it.
__attribute__((noinline)) static bool
meetFirstPattern(FpRun *run, const void *pattern, void *rewriter) {
  // Blind to iterations, we could stop a run that its cap would have ended.
  if (run->region.ptr && !run->iterated) {
    fpHostRefuse(run->host,
                 "its driver does not show its iterations; build it without "
                 "link-time optimization, or use the library instead");
    return false;
  }
  run->delegated = fpRefEquals(fpPatternGivenName(pattern), FP_LIBRARY_PATTERN);
  if (run->delegated)
    fpCurrentRun = run->outer;
  else
    fpListenerInsert(&run->listener, rewriter);
  return !run->delegated;
}

static bool canApply(void *user, const void *pattern) {
  Attempts *attempts = user;
  FpRun *run = attempts->run;
  const FpMatchCall *call = attempts->call;
  if (!run->host->namesChecked && !fpLayoutCheckPattern(run->host, pattern))
    return fpMayApply(call, pattern);
  if (!run->listener.next && !meetFirstPattern(run, pattern, call->rewriter))
    return fpMayApply(call, pattern);
  noteFailure(attempts);
  uint32_t index = attempts->tried++;
  if ((run->roster &&
       fpRosterDeclines(run->roster, pattern, index, call->op)) ||
      !fpMayApply(call, pattern))
    return false;
  fpShowPattern(&run->claim, pattern, index);
  attempts->pattern = pattern;
  attempts->neighbour = fpLinkAt(call->op.ptr, FpPreviousLink);
  return true;
}

bool fpRunMatch(FpRun *run, const FpMatchCall *call) {
  // Patterns are tried on a folded op only if its result could not be used.
  run->foldPending &= call->op.ptr != run->op.ptr;
  settleFold(run);
  if (!visit(run, call->op, FpDoingMatch))
    return false;
  Attempts attempts = {.run = run, .call = call};
  bool applied = fpMatchWith(call, canApply, &attempts);
  if (!applied) {
    noteFailure(&attempts);
  } else if (attempts.pattern) {
    noteIndex(&attempts);
    succeed(run, attempts.pattern);
  }
  leave(run);
  return applied;
}
