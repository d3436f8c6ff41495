#include "driver/run.h"

#include "detect/detector.h"
#include "driver/clock.h"
#include "driver/names.h"
#include "driver/rescan.h"
#include "driver/stock.h"
#include "ir/linked.h"

typedef struct Run {
  const FpJob *job;
  FpStock *stock;
  FpStockSettings settings;
  FpGate gate;
  bool guarded;
  FpMap indexes; ///< From a pattern without a name to its last index.
  FpRunEnd end;

  // The state of one region's driver run.
  FpDetector *detector; ///< Null once the run is stopped.
  FpRescan rescan;
  bool stepped; ///< A pattern or fold succeeded in this iteration.
  FpClock clock;
  const char *root; ///< The visited op's name, if the job has `listFired`.
} Run;

MlirRegion fpJobRegion(const FpJob *job, intptr_t index) {
  MlirRegion region = mlirOperationGetRegion(job->root, index);
  return !job->only.ptr || job->only.ptr == region.ptr ? region
                                                       : (MlirRegion){NULL};
}

/// Takes the verdict. Of several regions' findings the first is kept, unless a
/// later one stopped its run.
static void finish(Run *run, bool converged, bool stopped) {
  run->end.steps += fpDetectorSteps(run->detector);
  FpFinding *finding = fpDetectorFinish(run->detector, converged);
  fpDetectorDestroy(run->detector);
  run->detector = NULL;
  if (run->end.finding && !stopped) {
    fpFindingDestroy(finding);
    return;
  }
  fpFindingDestroy(run->end.finding);
  run->end.finding = finding;
}

static void beginIteration(Run *run) {
  run->stepped = false;
  fpDetectorIteration(run->detector);
}

/// Shows the detector `op`. Returns false once the run is stopped.
static bool goesOn(Run *run, MlirOperation op) {
  if (fpClockVisit(&run->clock, run->detector, op))
    finish(run, false, true);
  return run->detector;
}

static char *namePattern(void *user, const void *pattern, const char *root) {
  const uint64_t *index = fpMapFind(&((Run *)user)->indexes, fpKey(pattern));
  return fpNameAttempt(pattern, root, index ? *index : 0);
}

/// Keeps what namePattern will need.
static void noteIndex(Run *run, const void *pattern, uint64_t index) {
  if (fpLacksName(pattern))
    *fpMapAt(&run->indexes, fpKey(pattern)) = index;
}

static bool declines(void *user, const void *pattern, uint64_t index,
                     MlirOperation op) {
  return fpGateDeclines(&((Run *)user)->gate, pattern, index, op);
}

static void succeeded(void *user, const void *pattern, uint64_t index) {
  Run *run = user;
  run->stepped = true;
  noteIndex(run, pattern, index);
  fpDetectorSucceeded(run->detector, pattern);
  if (run->job->listFired) {
    char *name = fpNameAttempt(pattern, run->root, index);
    fpStringsAddOnce(&run->end.fired, name);
    fpFree(name);
  }
}

static void failed(void *user, const void *pattern, uint64_t index) {
  Run *run = user;
  noteIndex(run, pattern, index);
  fpDetectorFailed(run->detector, pattern);
}

static bool visit(void *user, MlirOperation op) {
  Run *run = user;
  if (!run->detector)
    return false;
  if (run->settings.existingOpsOnly && fpRescanVisit(&run->rescan, op))
    beginIteration(run);
  if (!goesOn(run, op))
    return false;
  if (run->job->listFired)
    run->root = fpOpName(op);

  bool mayFold =
      run->settings.fold && !(run->guarded && declines(run, NULL, 0, op));
  FpFold fold = mayFold ? fpStockFold(run->stock, op) : FpFoldNothing;
  if (fold == FpFoldDone) {
    // A cap on rewrites does not count folds, so the driver must not hear of
    // them. When the outer loop is its own, it needs one step to go round.
    bool counts = run->settings.maxRewrites == FP_NO_CAP ||
                  (run->settings.existingOpsOnly && !run->stepped);
    succeeded(run, NULL, 0);
    return counts;
  }
  // What the fold made and erased is not the doing of the next pattern.
  if (fold == FpFoldAbandoned && !goesOn(run, op))
    return false;
  return fpStockMatch(run->stock, op);
}

/// Whether `op` is in the same IR as the job, but outside its regions. What a
/// pattern builds apart from the IR is neither inside nor outside yet.
static bool isOutside(const FpJob *job, MlirOperation op) {
  MlirOperation top = op;
  for (; op.ptr; op = mlirOperationGetParentOperation(op)) {
    if (op.ptr == job->root.ptr)
      return job->only.ptr && top.ptr != op.ptr &&
             mlirBlockGetParentRegion(mlirOperationGetBlock(top)).ptr !=
                 job->only.ptr;
    top = op;
  }
  for (op = job->root; op.ptr; op = mlirOperationGetParentOperation(op))
    if (op.ptr == top.ptr)
      return true;
  return false;
}

static void noteEscape(Run *run, MlirOperation op) {
  if (run->job->options.fix && isOutside(run->job, op))
    run->end.escaped = true;
}

static void blocksChanged(void *user) {
  Run *run = user;
  if (run->detector)
    fpDetectorChanged(run->detector);
}

static void inserted(void *user, MlirOperation op, bool moved) {
  Run *run = user;
  noteEscape(run, op);
  if (run->settings.existingOpsOnly)
    fpRescanTouched(&run->rescan, op);
  if (run->detector && moved)
    fpDetectorChanged(run->detector);
  else if (run->detector)
    fpDetectorInserted(run->detector, op);
}

static void modified(void *user, MlirOperation op) { inserted(user, op, true); }

static void erased(void *user, MlirOperation op) {
  Run *run = user;
  noteEscape(run, op);
  if (run->settings.existingOpsOnly)
    fpRescanErased(&run->rescan, op);
  if (run->detector)
    fpDetectorErased(run->detector);
}

/// Runs the driver's outer loop, one call for each iteration, because no event
/// tells where they begin. Returns whether it converged.
static bool iterate(Run *run, MlirRegion region) {
  int64_t cap = run->settings.maxIterations;
  bool changed = false;
  for (int64_t done = 0; run->detector && (cap == FP_NO_CAP || done < cap);
       ++done) {
    beginIteration(run);
    fpStockApply(run->stock, region, 1, &changed);
    changed |= run->stepped;
    run->end.changed |= changed;
    if (!changed)
      break;
  }
  return !changed;
}

/// A second call would take the ops that the first one made for existing ones.
/// So here the outer loop stays the driver's, and its iterations are inferred.
static bool iterateOverExistingOps(Run *run, MlirRegion region) {
  bool changed = false;
  beginIteration(run);
  bool converged =
      fpStockApply(run->stock, region, run->settings.maxIterations, &changed);
  run->end.changed |= changed;
  fpRescanRelease(&run->rescan);
  return converged;
}

/// Returns false if the run had to be stopped.
static bool runRegion(Run *run, MlirRegion region) {
  const FixpointOptions *options = &run->job->options;
  run->clock = fpClockStart(options, region);
  run->detector = fpDetectorCreate(
      &(FpDetectorOptions){.doors = fpLinkedDoors(),
                           .region = region,
                           .maxIterations = run->settings.maxIterations,
                           .maxRewrites = run->settings.maxRewrites,
                           .maxSteps = options->maxSteps,
                           .everyStep = !options->cheap,
                           .namePattern = namePattern,
                           .user = run});
  bool converged = run->settings.existingOpsOnly
                       ? iterateOverExistingOps(run, region)
                       : iterate(run, region);
  bool stopped = !run->detector;
  if (!stopped)
    finish(run, converged, false);
  run->end.converged &= converged && !stopped;
  return !stopped;
}

FpRunEnd fpRunJob(const FpJob *job, const FpRules *rules) {
  const FpStockEvents events = {.visit = visit,
                                .declines = rules->count ? declines : NULL,
                                .succeeded = succeeded,
                                .failed = failed,
                                .inserted = inserted,
                                .modified = modified,
                                .erased = erased,
                                .blocksChanged = blocksChanged};
  Run run = {.job = job, .guarded = rules->count, .end.converged = true};
  run.stock = fpStockCreate(mlirOperationGetContext(job->root), job->patterns,
                            job->config, &events, &run);
  run.settings = fpStockSettings(run.stock);
  fpGateInit(&run.gate, rules);
  for (intptr_t i = 0; i < mlirOperationGetNumRegions(job->root); ++i) {
    MlirRegion region = fpJobRegion(job, i);
    if (region.ptr && !runRegion(&run, region))
      break;
  }
  run.end.uses = fpGateFinish(&run.gate);
  fpMapRelease(&run.indexes);
  fpStockDestroy(run.stock);
  return run.end;
}

void fpRunEndRelease(FpRunEnd *end) {
  fpFindingDestroy(end->finding);
  FP_RELEASE(end->uses);
  fpStringsRelease(&end->fired);
  *end = (FpRunEnd){0};
}
