// The library's entry points: arguments in, a job run, a result out.
#include "driver/bridge.h"
#include "driver/result.h"
#include "finding/library_findings.h"
#include "ir/fingerprint.h"
#include "ir/reader.h"

#include <dlfcn.h>
#include <string.h>

/// FixpointOptions as first released. It can only grow.
static const size_t smallestOptions =
    offsetof(FixpointOptions, maxSeconds) + sizeof(double);

/// No struct will grow this far, so a larger size was never set.
static const size_t largestOptions = 4096;

/// Copies the options of a caller built with any version of the header. Fields
/// that it lacks get their defaults. Returns what is wrong with them, or null.
static const char *readOptions(const FixpointOptions *given,
                               FixpointOptions *options) {
  *options = fixpointOptionsGet();
  if (!given)
    return NULL;
  if (given->size < smallestOptions || given->size > largestOptions ||
      given->size % _Alignof(FixpointOptions))
    return "the options have no valid size; start from fixpointOptionsGet()";
  for (size_t i = sizeof *options; i < given->size; ++i)
    if (((const char *)given)[i])
      return "the options set a field that libfixpoint " FP_VERSION " lacks";
  memcpy(options, given, FP_MIN(given->size, sizeof *options));
  if (!(options->maxSeconds >= 0))
    return "maxSeconds must be 0 or more";
  return options->patience >= 0 ? NULL : "patience must be 0 or more";
}

static void applyOnce(const FpRewriteRequest *job, const FpRules *rules,
                      FpResult *result) {
  FpRunEnd end = fpRunJob(job, rules);
  fpResultTakeRun(result, &end);
  fpResultSetGuards(result, rules, &end.uses);
  fpRunEndRelease(&end);
}

static void apply(FpRewriteRequest *job, const FpRules *rules,
                  FpResult *result) {
  if (job->options.fix)
    fpRunAndFix(job, rules, result);
  else
    applyOnce(job, rules, result);
}

static char *describeInstability(const FpStrings *fired) {
  FpText text = {0};
  fpTextAdd(&text, "the patterns converged, but a second run changed the IR");
  fpTextAdd(&text, fired->count ? " with " : ", though no pattern succeeded");
  fpStringsJoin(fired, ", ", &text);
  return fpTextTake(&text);
}

static void check(FpRewriteRequest *job, const FpRules *rules,
                  FpResult *result) {
  job->options.fix = false;
  applyOnce(job, rules, result);
  if (!result->converged || result->finding)
    return;

  FixpointFingerprint before = fixpointFingerprintGet(job->root);
  job->listFired = true;
  FpRunEnd second = fpRunJob(job, rules);
  fpResultTakeRun(result, &second);
  if (result->finding) {
    fpStringsAdd(&result->notes, "the first run converged; this is the second");
  } else if (second.changed || !fixpointFingerprintEqual(
                                   before, fixpointFingerprintGet(job->root))) {
    result->kind = FixpointKindUnstable;
    result->converged = false;
    FP_EACH (entry, second.fired)
      fpStringsAdd(&result->fired, entry->name);
    result->error = describeInstability(&result->fired);
    fpStringsAdd(&result->notes,
                 "look for a pattern that keeps state or that changes the IR "
                 "without the rewriter, and for a config that skips new ops");
  }
  fpRunEndRelease(&second);
}

/// Under `mlir-fixpoint run`, has the finding listed in its report.
static void tellAgent(const FpFinding *finding) {
  if (!finding || finding->kind == FpKindIterationLimit)
    return;
  FpCaughtFunction *tell =
      (FpCaughtFunction *)dlsym(RTLD_DEFAULT, FP_CAUGHT_FUNCTION);
  if (!tell) {
    (void)dlerror(); // The caller's next dlerror() must not see this.
    return;
  }
  FpFacts facts = fpFindingToFacts(finding);
  tell(facts.items, facts.count);
  FP_RELEASE(facts);
}

/// Checks the arguments, does the `work` and hands the result over.
static MlirLogicalResult
enter(void (*work)(FpRewriteRequest *, const FpRules *, FpResult *),
      FpRewriteRequest job, const FixpointOptions *options,
      FixpointResult *out) {
  FpResult *result = FP_NEW(FpResult);
  const char *mistake = readOptions(options, &job.options);
  if (!job.patterns.ptr)
    mistake = "the pattern set is null";
  if (job.root.ptr)
    result->location = mlirOperationGetLocation(job.root);
  else
    mistake = "the IR is null, or a region without an op; did parsing fail?";

  if (mistake) {
    result->kind = FixpointKindMisuse;
    result->error = fpCopy(mistake);
  } else {
    FpRules rules = {0};
    fpRulesAdd(&rules, job.options.guards);
    work(&job, &rules, result);
    FP_RELEASE(rules);
    tellAgent(result->finding);
  }

  bool converged = result->converged;
  if (out)
    out->ptr = result;
  else
    fixpointResultDestroy((FixpointResult){result});
  return converged ? mlirLogicalResultSuccess() : mlirLogicalResultFailure();
}

MlirLogicalResult fixpointApplyPatternsAndFoldGreedily(
    MlirModule module, MlirFrozenRewritePatternSet patterns,
    MlirGreedyRewriteDriverConfig config, const FixpointOptions *options,
    FixpointResult *result) {
  return fixpointApplyPatternsAndFoldGreedilyWithOp(
      module.ptr ? mlirModuleGetOperation(module) : (MlirOperation){NULL},
      patterns, config, options, result);
}

MlirLogicalResult fixpointApplyPatternsAndFoldGreedilyWithOp(
    MlirOperation op, MlirFrozenRewritePatternSet patterns,
    MlirGreedyRewriteDriverConfig config, const FixpointOptions *options,
    FixpointResult *result) {
  FpRewriteRequest job = {.root = op, .patterns = patterns, .config = config};
  return enter(apply, job, options, result);
}

MlirLogicalResult fixpointApplyPatternsAndFoldGreedilyWithRegion(
    MlirRegion region, MlirFrozenRewritePatternSet patterns,
    MlirGreedyRewriteDriverConfig config, const FixpointOptions *options,
    FixpointResult *result) {
  FpRewriteRequest job = {
      .only = region, .patterns = patterns, .config = config};
  if (region.ptr)
    job.root = fpBridgeRegionOwner(region);
  return enter(apply, job, options, result);
}

MlirLogicalResult fixpointCheckConverges(MlirOperation op,
                                         MlirFrozenRewritePatternSet patterns,
                                         MlirGreedyRewriteDriverConfig config,
                                         const FixpointOptions *options,
                                         FixpointResult *result) {
  FpRewriteRequest job = {.root = op, .patterns = patterns, .config = config};
  return enter(check, job, options, result);
}

FixpointFingerprint fixpointFingerprintGet(MlirOperation op) {
  FpFingerprint fingerprint = fpFingerprintOp(fpLinkedGetters(), op);
  return (FixpointFingerprint){fingerprint.low, fingerprint.high};
}
