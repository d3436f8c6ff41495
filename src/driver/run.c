#include "driver/run.h"

#include "detect/detector.h"
#include "driver/bridge.h"
#include "driver/mlir_driver.h"
#include "driver/time_limit.h"
#include "driver/worklist.h"
#include "finding/name.h"
#include "ir/reader.h"

typedef struct Run {
  const FpRewriteRequest *job;
  FpMlirDriver *driver;
  FpMlirDriverSettings settings;
  FpFilter filter;
  bool guarded;
  FpMap indexes; ///< From a pattern without a name to its last index.
  FpRunEnd end;

  // The state of one region's driver run.
  FpDetector *detector; ///< Null once the run is stopped.
  FpWorklist *worklist; ///< Null while MLIR's driver keeps it.
  FpTimeLimit clock;
} Run;

MlirRegion fpJobRegion(const FpRewriteRequest *job, intptr_t index) {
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

/// Shows the detector `op`. Returns false once the run is stopped.
static bool goesOn(Run *run, MlirOperation op) {
  if (fpTimeLimitVisit(&run->clock, run->detector, op))
    finish(run, false, true);
  return run->detector;
}

/// An FpStepNamer.
static char *nameStep(const void *pattern, const char *root, uint64_t index) {
  if (!pattern)
    return fpNameOfFold(root);
  MlirStringRef name = fpBridgePatternName(pattern);
  return name.length ? fpNameClean(name.data, name.length)
                     : fpNameByPlace(root, index);
}

static char *namePattern(void *user, const void *pattern, const char *root) {
  const Run *run = user;
  const uint64_t *index = fpMapFind(&run->indexes, fpStepKey(pattern, root));
  return nameStep(pattern, root, index ? *index : 0);
}

/// Keeps what namePattern will need.
static void noteIndex(Run *run, const void *pattern, uint64_t index) {
  if (pattern && !fpBridgePatternName(pattern).length)
    *fpMapAt(&run->indexes, fpStepKey(pattern, fpDetectorRoot(run->detector))) =
        index;
}

static bool declines(void *user, const void *pattern, uint64_t index,
                     MlirOperation op) {
  FpFilter *filter = &((Run *)user)->filter;
  return fpFilterDeclines(filter, fpFilterMeet(filter, pattern, index, op), op);
}

static void succeeded(void *user, const void *pattern, uint64_t index) {
  Run *run = user;
  noteIndex(run, pattern, index);
  fpDetectorSucceeded(run->detector, pattern);
  if (run->job->listFired) {
    char *name = nameStep(pattern, fpDetectorRoot(run->detector), index);
    fpCountsAdd(&run->end.fired, name, 1);
    fpFree(name);
  }
}

static void failed(void *user, const void *pattern, uint64_t index) {
  Run *run = user;
  noteIndex(run, pattern, index);
  fpDetectorFailed(run->detector, pattern);
}

static FpVisitResult visit(void *user, MlirOperation op) {
  Run *run = user;
  if (!run->detector || !goesOn(run, op))
    return FpVisitNothing;

  bool mayFold =
      run->settings.fold && !(run->guarded && declines(run, NULL, 0, op));
  FpFoldResult fold =
      mayFold ? fpMlirDriverFold(run->driver, op) : FpFoldNothing;
  if (fold == FpFoldDone) {
    succeeded(run, NULL, 0);
    return FpVisitFolded;
  }
  // What the fold made and erased is not the doing of the next pattern.
  if (fold == FpFoldAbandoned && !goesOn(run, op))
    return FpVisitNothing;
  return fpMlirDriverMatch(run->driver, op) ? FpVisitRewrote : FpVisitNothing;
}

/// Whether `op` is in the same IR as the job, but outside its regions. What a
/// pattern builds apart from the IR is neither inside nor outside yet.
static bool isOutside(const FpRewriteRequest *job, MlirOperation op) {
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

static void noteChange(Run *run, MlirOperation op, bool isNew) {
  noteEscape(run, op);
  if (run->detector && isNew)
    fpDetectorInserted(run->detector, op);
  else if (run->detector)
    fpDetectorChanged(run->detector);
}

static void insertedSilently(void *user, MlirOperation op) {
  noteChange(user, op, true);
}

static void inserted(void *user, MlirOperation op, bool moved) {
  Run *run = user;
  noteChange(run, op, !moved);
  if (run->worklist)
    fpWorklistInserted(run->worklist, op);
}

static void modified(void *user, MlirOperation op) {
  Run *run = user;
  noteChange(run, op, false);
  if (run->worklist)
    fpWorklistModified(run->worklist, op);
}

static void erased(void *user, MlirOperation op) {
  Run *run = user;
  noteEscape(run, op);
  if (run->worklist)
    fpWorklistErased(run->worklist, op);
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
    fpDetectorIteration(run->detector);
    changed = run->worklist ? fpWorklistIterate(run->worklist, visit, run)
                            : fpMlirDriverIterate(run->driver, region);
    run->end.changed |= changed;
    if (!changed)
      break;
  }
  return !changed;
}

/// Returns false if the run had to be stopped.
static bool runRegion(Run *run, MlirRegion region) {
  const FixpointOptions *options = &run->job->options;
  run->clock = fpTimeLimitStart(options, region);
  run->detector = fpDetectorCreate(
      &(FpDetectorOptions){.getters = fpLinkedGetters(),
                           .region = region,
                           .maxIterations = run->settings.maxIterations,
                           .maxRewrites = run->settings.maxRewrites,
                           .maxSteps = options->maxSteps,
                           .everyStep = !options->cheap,
                           .patience = options->patience,
                           .namePattern = namePattern,
                           .user = run});
  run->worklist = fpWorklistCreateIfNeeded(run->driver, region);
  bool converged = iterate(run, region);
  fpWorklistDestroy(run->worklist);
  run->worklist = NULL;
  bool stopped = !run->detector;
  if (!stopped)
    finish(run, converged, false);
  run->end.converged &= converged && !stopped;
  return !stopped;
}

FpRunEnd fpRunJob(const FpRewriteRequest *job, const FpRules *rules) {
  const FpMlirDriverEvents events = {.visit = visit,
                                     .declines = rules->count ? declines : NULL,
                                     .succeeded = succeeded,
                                     .failed = failed,
                                     .insertedSilently = insertedSilently,
                                     .inserted = inserted,
                                     .modified = modified,
                                     .erased = erased,
                                     .blocksChanged = blocksChanged};
  Run run = {.job = job, .guarded = rules->count, .end.converged = true};
  run.driver = fpMlirDriverCreate(mlirOperationGetContext(job->root),
                                  job->patterns, job->config, &events, &run);
  run.settings = fpMlirDriverSettings(run.driver);
  run.filter =
      (FpFilter){.rules = rules,
                 .counts = fpAllocate(rules->count, sizeof(FpRuleCounts)),
                 .nameStep = nameStep,
                 .reader.getters = fpLinkedGetters()};

  for (intptr_t i = 0; i < mlirOperationGetNumRegions(job->root); ++i) {
    MlirRegion region = fpJobRegion(job, i);
    if (region.ptr && !runRegion(&run, region))
      break;
  }

  run.end.uses = fpRuleUsesRead(&run.filter);
  fpFree(run.filter.counts);
  fpFilterRelease(&run.filter);
  fpMapRelease(&run.indexes);
  fpMlirDriverDestroy(run.driver);
  return run.end;
}

void fpRunEndRelease(FpRunEnd *end) {
  fpFindingDestroy(end->finding);
  FP_RELEASE(end->uses);
  fpCountsRelease(&end->fired);
  *end = (FpRunEnd){0};
}
