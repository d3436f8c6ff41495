// A pipeline that lists a pass ten times holds ten objects, so it is the object
// that has to come again.
#include "attach/pipeline_rounds.h"

#include "attach/agent.h"
#include "attach/running_pass.h"
#include "attach/send_finding.h"
#include "finding/name.h"
#include "host/layout_check.h"

/// A healthy pipeline mostly converges within this many, and pays nothing.
enum { UsualRounds = 3 };
/// Passes that may run before the first is taken for one that will not come
/// again. Doubles each time.
enum { LongestUsualRound = 256 };

static _Thread_local FpPipelineWatch *innermost;

/// Under the agent's lock, as are all calls of a cycle.
static FP_VECTOR(FpPassCycle *) cycles;
static _Atomic bool anyCycle;

static void startCycle(FpPipelineWatch *pipeline) {
  fpAgentLock();
  pipeline->cycle =
      fpPassCycleCreate(&pipeline->host->getters, pipeline->op,
                        pipeline->rounds - 1, fpAgent.options.limits.patience);
  FP_PUSH(cycles, pipeline->cycle);
  anyCycle = true;
  fpAgentUnlock();
}

static void dropCycle(FpPipelineWatch *pipeline) {
  if (!pipeline->cycle)
    return;
  fpAgentLock();
  for (size_t i = cycles.count; i--;)
    if (cycles.items[i] == pipeline->cycle)
      cycles.items[i] = cycles.items[--cycles.count];
  anyCycle = cycles.count;
  fpAgentUnlock();
  fpPassCycleDestroy(pipeline->cycle);
  pipeline->cycle = NULL;
}

/// Takes `finding`. Returns whether the baseline says that it ends.
static bool sendUnlessKnownToEnd(const FpHost *host, FpFinding *finding) {
  bool known = fpFindingIsListed(finding, &fpAgent.options.knownToEnd);
  if (known)
    fpFindingDestroy(finding);
  else
    fpSendFinding(host, finding);
  return known;
}

static void warnIfUnconverged(FpPipelineWatch *pipeline) {
  FpFinding *finding = pipeline->cycle && pipeline->warns
                           ? fpPassCycleFinish(pipeline->cycle)
                           : NULL;
  dropCycle(pipeline);
  if (finding)
    sendUnlessKnownToEnd(pipeline->host, finding);
}

/// Returns false if the pipeline is to be stopped.
static bool beginRound(FpPipelineWatch *pipeline) {
  if (++pipeline->rounds <= UsualRounds ||
      !fpLayoutCheckInside(pipeline->host, pipeline->op))
    return true;
  if (!pipeline->cycle)
    startCycle(pipeline);
  fpAgentLock();
  FpFinding *finding = fpPassCycleRound(pipeline->cycle);
  fpAgentUnlock();
  if (!finding)
    return true;
  dropCycle(pipeline);
  pipeline->knownToEnd = sendUnlessKnownToEnd(pipeline->host, finding);
  return pipeline->knownToEnd;
}

static bool countPass(FpPipelineWatch *pipeline, const FpPipelineWatch *inner,
                      const void *pass, MlirOperation op) {
  bool sameOp = op.ptr == pipeline->op.ptr;
  if (!sameOp || ++pipeline->passesInRound > pipeline->longestRound) {
    warnIfUnconverged(pipeline);
    pipeline->op = op;
    pipeline->firstPass = pass;
    pipeline->rounds = 0;
    pipeline->knownToEnd &= sameOp;
    pipeline->longestRound =
        sameOp ? 2 * pipeline->longestRound : LongestUsualRound;
    // Only Pass::runPipeline passes its analyses on. A new pass manager has new
    // passes, though their addresses may be the old ones: so a few rounds of
    // those may be a script that lists a pass often.
    pipeline->warns = inner->analyses == pipeline->analyses;
  }
  if (pass != pipeline->firstPass)
    return true;
  pipeline->passesInRound = 0;
  return pipeline->knownToEnd || beginRound(pipeline);
}

bool fpPipelineWatchEnter(FpPipelineWatch *rounds, FpHost *host,
                          const void *pass, MlirOperation op,
                          const void *analyses) {
  FpPipelineWatch *outer = innermost;
  *rounds =
      (FpPipelineWatch){.host = host, .analyses = analyses, .outer = outer};
  innermost = rounds;
  if (outer && outer->host == host && !countPass(outer, rounds, pass, op))
    return false;
  if (!anyCycle || host->state != FpHostSound)
    return true;
  fpAgentLock();
  FP_EACH (cycle, cycles)
    if (fpPassCycleWatches(*cycle, op))
      FP_PUSH(rounds->watchers,
              (FpWatchedPass){*cycle, fpPassCycleBefore(*cycle, op)});
  fpAgentUnlock();
  return true;
}

void fpPipelineWatchLeave(FpPipelineWatch *rounds, bool succeeded) {
  warnIfUnconverged(rounds);
  // A pass that failed may have left IR that is not fit to read.
  if (!rounds->watchers.count || !succeeded)
    return;
  MlirStringRef given = fpPassName();
  char *name = fpNameClean(given.data, given.length);
  bool onlyNests = fpEndsWith(name, "::OpToOpPassAdaptor");
  fpAgentLock();
  FP_EACH (watcher, rounds->watchers)
    fpPassCycleAfter(watcher->cycle, &watcher->before, onlyNests ? NULL : name);
  fpAgentUnlock();
  fpFree(name);
}

void fpPipelineWatchRelease(FpPipelineWatch *rounds) {
  innermost = rounds->outer;
  dropCycle(rounds);
  if (!rounds->watchers.count)
    return;
  FP_EACH (watcher, rounds->watchers)
    fpStringsRelease(&watcher->before.lines);
  FP_RELEASE(rounds->watchers);
}
