#include "watch/culprit.h"

#include "protocol/messages.h"
#include "watch/activity_reader.h"
#include "watch/stack_summary.h"
#include "watch/timers.h"

#include <assert.h>

/// Loading dialects and building pattern sets can gain less than this.
enum { SignificantMiB = 16 };

static const FpPassRecord *recordAt(const FpMonitor *monitor, int32_t pass) {
  return &monitor->session->shared->passRecords[pass];
}

static const FpActivity *activityAt(const FpMonitor *monitor, int32_t index) {
  return &monitor->session->shared->activities[index];
}

FpCulprit fpCulpritAt(const FpMonitor *monitor, int32_t activity) {
  return (FpCulprit){activityAt(monitor, activity)->passRecord, activity};
}

const FpClaim *fpCulpritClaim(const FpSharedMemory *shared, FpCulprit culprit) {
  if (culprit.activity != FpNoActivity)
    return &shared->activities[culprit.activity].claim;
  assert(culprit.pass >= 0);
  return &shared->passRecords[culprit.pass].claim;
}

bool fpIsInOneCall(const FpMonitor *monitor, int32_t activity) {
  FpActivityTimer run = fpActivityTimer(monitor, (size_t)activity);
  return run.callSeconds > 0 && 2 * run.callSeconds >= run.timer.seconds;
}

bool fpWaitsForInnerCall(const FpMonitor *monitor, int32_t activity) {
  const FpActivityTimer *timers = monitor->activities.items;
  for (int32_t i = 0; i < (int32_t)monitor->activities.count; ++i)
    if (timers[i].timer.thread == timers[activity].timer.thread &&
        activityAt(monitor, i)->depth > activityAt(monitor, activity)->depth &&
        2 * timers[i].callSeconds > timers[activity].callSeconds)
      return true;
  return false;
}

int32_t fpFindActivity(const FpMonitor *monitor, pid_t process, pid_t thread) {
  int32_t found = FpNoActivity;
  int32_t used = (int32_t)fpActivitiesUsed(monitor->session->shared);
  for (int32_t i = 0; i < used; ++i) {
    const FpActivity *activity = activityAt(monitor, i);
    if (activity->claim.pid == process && activity->claim.thread == thread &&
        (found == FpNoActivity ||
         activity->depth > activityAt(monitor, found)->depth))
      found = i;
  }
  return found;
}

int32_t fpOuterPass(const FpMonitor *monitor, int32_t pass) {
  pid_t process = recordAt(monitor, pass)->claim.pid;
  // Records that are reused while we read them could link in a ring.
  for (int steps = 0; steps < FpPassRecordCount; ++steps) {
    pass = recordAt(monitor, pass)->outer;
    if (pass < 0 || pass >= FpPassRecordCount ||
        recordAt(monitor, pass)->claim.pid != process)
      break;
    if (!fpPassIsAdaptor(recordAt(monitor, pass)))
      return pass;
  }
  return FpNoPass;
}

static bool explains(const FpMonitor *monitor, const FpTimer *inner,
                     const FpTimer *outer, bool forMemory) {
  const double nearlyAll = 0.9;
  uint64_t limit = monitor->session->options->maxPassMemoryMiB;
  uint64_t gained = fpGainedMiB(outer);
  bool grew = gained >= SignificantMiB || (limit && gained > limit);
  bool grewInside = 2 * fpGainedMiB(inner) >= gained;
  if (grew && forMemory)
    return grewInside;
  // An inliner's last clean-up may well take longer than all before it.
  return inner->seconds >=
         (grew && !grewInside ? nearlyAll : 0.5) * outer->seconds;
}

/// The oldest pass directly inside `pass`, or FpNoPass.
static int32_t oldestInnerPass(const FpMonitor *monitor, int32_t pass) {
  int32_t oldest = FpNoPass;
  for (int32_t i = 0; i < (int32_t)fpPassRecordsUsed(monitor->session->shared);
       ++i)
    if (fpClaimIsLive(monitor->session, &recordAt(monitor, i)->claim) &&
        !fpPassIsAdaptor(recordAt(monitor, i)) &&
        fpOuterPass(monitor, i) == pass &&
        (oldest == FpNoPass ||
         fpPassTimer(monitor, (size_t)i).seconds >
             fpPassTimer(monitor, (size_t)oldest).seconds))
      oldest = i;
  return oldest;
}

FpCulprit fpFindCulprit(const FpMonitor *monitor, int32_t pass,
                        bool forMemory) {
  const FpSharedMemory *shared = monitor->session->shared;
  FpTimer timer = fpPassTimer(monitor, (size_t)pass);
  for (int steps = 0; steps < FpPassRecordCount; ++steps) {
    int32_t inner = oldestInnerPass(monitor, pass);
    if (inner == FpNoPass)
      break;
    FpTimer innerTimer = fpPassTimer(monitor, (size_t)inner);
    if (!explains(monitor, &innerTimer, &timer, forMemory))
      break;
    pass = inner;
    timer = innerTimer;
  }
  FpCulprit culprit = {pass, FpNoActivity};
  for (int32_t i = 0; i < (int32_t)fpActivitiesUsed(shared); ++i) {
    const FpActivity *activity = &shared->activities[i];
    FpTimer own = fpActivityTimer(monitor, (size_t)i).timer;
    if (fpClaimIsLive(monitor->session, &activity->claim) &&
        activity->passRecord == pass &&
        explains(monitor, &own, &timer, forMemory) &&
        (culprit.activity == FpNoActivity ||
         activity->depth > shared->activities[culprit.activity].depth))
      culprit.activity = i;
  }
  return culprit;
}

/// A run that ends visits each op a few times, and seldom doubles the IR.
static bool outgrewItsInput(const FpFinding *finding) {
  const uint64_t stepsPerOp = 4;
  uint64_t first = finding->samples.items->ops;
  uint64_t last = finding->samples.items[finding->samples.count - 1].ops;
  return finding->steps > stepsPerOp * first || last > 2 * first;
}

// Counting ops before every pass would cost too much, so the memory that a pass
// gained before the run stands for the IR that it made.
int32_t fpFindRunawayPass(const FpMonitor *monitor, int32_t activity,
                          const FpFinding *finding) {
  const uint64_t manyRuns = 8, manyOps = 10000, leastBytesPerOp = 32;
  FpActivityTimer run = fpActivityTimer(monitor, (size_t)activity);
  size_t sizes = finding->samples.count;
  if (fpIsInOneCall(monitor, activity) || (sizes && outgrewItsInput(finding)))
    return FpNoPass;
  uint64_t ops = sizes ? finding->samples.items->ops : manyOps, runs = 0;
  // With two sizes, the run is known not to have grown the IR.
  uint64_t gainedInRun = sizes > 1 ? 0 : fpGainedMiB(&run.timer);
  int32_t pass = monitor->session->shared->activities[activity].passRecord;
  for (; pass >= 0 && pass < FpPassRecordCount;
       pass = fpOuterPass(monitor, pass)) {
    FpTimer timer = fpPassTimer(monitor, (size_t)pass);
    uint64_t before =
        run.timer.startBytes - FP_MIN(timer.startBytes, run.timer.startBytes);
    runs += recordAt(monitor, pass)->driverRuns;
    bool madeTheIr = before >> 20 >= FP_MAX(SignificantMiB, gainedInRun) &&
                     ops >= manyOps && before >= ops * leastBytesPerOp;
    bool ranOften = runs >= manyRuns && gainedInRun < SignificantMiB &&
                    timer.seconds >= 2 * run.timer.seconds;
    if (madeTheIr || ranOften)
      return pass;
  }
  return FpNoPass;
}

static void addNesting(const FpMonitor *monitor, int32_t pass,
                       FpPassAccount *account) {
  const size_t deepest = 64;
  FP_VECTOR(int32_t) passes = {0};
  for (; pass != FpNoPass && passes.count < deepest;
       pass = fpOuterPass(monitor, pass))
    FP_PUSH(passes, pass);
  for (size_t i = passes.count; i--;)
    FP_PUSH(account->nesting,
            fpPassRecordRead(recordAt(monitor, passes.items[i])));
  FP_RELEASE(passes);
}

static FpFinding *readActivity(const FpMonitor *monitor, int32_t index,
                               FpKind kind) {
  const FpActivity *activity = &monitor->session->shared->activities[index];
  FpFinding *finding = fpActivityRead(monitor->session, activity, kind);
  if (kind == FpKindStuck || kind == FpKindCrash ||
      fpIsInOneCall(monitor, index))
    return finding;
  fpStringsRelease(&finding->patterns);
  FP_EACH (entry, finding->busiest)
    fpStringsAdd(&finding->patterns, entry->name);
  return finding;
}

static FpTimer timerOf(const FpMonitor *monitor, FpCulprit culprit) {
  return culprit.activity == FpNoActivity
             ? fpPassTimer(monitor, (size_t)culprit.pass)
             : fpActivityTimer(monitor, (size_t)culprit.activity).timer;
}

/// Leaves out growth that is small beside the pass's IR, or long undone.
static void addGrowth(const FpSharedMemory *shared, const FpPassRecord *record,
                      FpPassAccount *account) {
  const uint64_t factor = 4;
  uint64_t tree = fpTreeOfPass(shared, record), ops = record->ops;
  uint64_t most = ops / factor;
  account->ops = ops;
  account->passesSince = record->passesSince;
  for (size_t i = 0; i < FpGrowthCount; ++i) {
    const FpGrowth *growth = &shared->growths[i];
    FpPassCost seen = {.runs = growth->runs,
                       .opsBefore = growth->opsBefore,
                       .opsAfter = growth->opsAfter,
                       .isVague = growth->isVague};
    if (growth->tree != tree || seen.opsAfter <= seen.opsBefore + most ||
        (ops && seen.opsAfter > factor * ops * seen.runs))
      continue;
    most = seen.opsAfter - seen.opsBefore;
    seen.pass =
        fpCopyBytes(growth->pass, strnlen(growth->pass, sizeof growth->pass));
    fpFree(account->grownBy.pass);
    account->grownBy = seen;
  }
}

FpFinding *fpReadCulprit(const FpMonitor *monitor, FpCulprit culprit,
                         FpKind kind) {
  FpFinding *finding = culprit.activity == FpNoActivity
                           ? fpFindingCreate(kind)
                           : readActivity(monitor, culprit.activity, kind);
  bool inPass = culprit.pass >= 0 && culprit.pass < FpPassRecordCount;
  FpTimer timer = inPass ? fpPassTimer(monitor, (size_t)culprit.pass)
                         : timerOf(monitor, culprit);
  FpPassAccount *account = &finding->account;
  account->seconds = timer.seconds;
  account->grownMiB = fpGainedMiB(&timer);
  if (!inPass)
    return finding;
  const FpPassRecord *record = recordAt(monitor, culprit.pass);
  account->driverRuns = record->driverRuns;
  addGrowth(monitor->session->shared, record, account);
  addNesting(monitor, culprit.pass, account);
  if (culprit.activity == FpNoActivity) {
    const FpRunningPass *own =
        &account->nesting.items[account->nesting.count - 1];
    finding->passAtFault = true;
    finding->pass = fpCopy(own->name);
    finding->function = fpCopy(own->symbol);
    finding->host = fpCopy(fpSessionHostPath(monitor->session, record->host));
  }
  return finding;
}

/// Whether the driver run has made no step for a while.
static bool hasStalled(const FpMonitor *monitor, int32_t activity) {
  const double longSeconds = 1;
  FpActivityTimer run = fpActivityTimer(monitor, (size_t)activity);
  return run.timer.seconds - run.lastStepAt >=
         FP_MIN(longSeconds, run.timer.seconds / 2);
}

/// The agent can tell that only once it hears something, or the run ends.
static void noteIfUnheard(FpMonitor *monitor, int32_t index,
                          const FpStackSamples *samples) {
  const FpActivity *activity = activityAt(monitor, index);
  const char *host = fpSessionHostPath(monitor->session, activity->host);
  if (activity->isDriver && !activity->opsUsed && host &&
      fpShowsFoldOrMatch(samples))
    fpSessionAddUnwatched(monitor->session, host, FP_UNHEARD,
                          activity->claim.pid);
}

void fpAddSamples(FpMonitor *monitor, FpCulprit culprit, FpFinding *finding) {
  FpTimer timer = timerOf(monitor, culprit);
  if (finding->kind == FpKindStuck)
    timer.since = fpActivityTimer(monitor, (size_t)culprit.activity).callSince;
  const FpSampler *sampler = &fpBusyProcess(monitor, timer.process)->sampler;
  FpStackSamples samples = {0};
  fpSamplerCollect(sampler, timer.thread, timer.since, &samples);
  if (culprit.activity != FpNoActivity)
    noteIfUnheard(monitor, culprit.activity, &samples);
  // Patterns that keep firing are at fault, whatever each iteration costs.
  if (finding->kind != FpKindStuck && culprit.activity != FpNoActivity &&
      hasStalled(monitor, culprit.activity))
    fpNameRegionSimplification(&samples, finding);
  fpSummarizeStacks(&samples, finding);
  fpStackSamplesRelease(&samples);
  if (sampler->refusal && !finding->stack.count)
    fpStringsAdd(&finding->notes, "There is no stack, because the process may "
                                  "not be traced here.");
}

FpFinding *fpAccountFor(FpMonitor *monitor, FpCulprit culprit, FpKind kind) {
  FpFinding *finding = fpReadCulprit(monitor, culprit, kind);
  FpTimer timer = timerOf(monitor, culprit);
  fpSampleProcess(monitor, timer.process, timer.thread);
  fpAddSamples(monitor, culprit, finding);
  return finding;
}
