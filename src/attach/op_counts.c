#include "attach/op_counts.h"

#include "attach/agent.h"
#include "attach/shared_entries.h"
#include "ir/scope.h"
#include "support/clock.h"

/// A pass that lasted until a look of the watcher may well have grown the IR,
/// and is counted on credit.
static const int64_t creditNanoseconds = 2000000;
/// Many tools run one pass, so the first count gives up early.
static const uint64_t mostOpsAtFirst = 1000;
/// An older count says too little, and carrying it along has its cost too.
static const uint64_t mostPassesSince = 8;

/// This thread's latest count. It holds only inside one outer pass.
static _Thread_local struct {
  const void *op;
  uint64_t outer, ops, passesSince;
} last;

void fpOpCountsForget(void) { last.op = NULL; }

static uint64_t outerOf(const FpPassRecord *record) {
  if (record->outer == FpNoPass)
    return 0;
  uint64_t epoch = fpAgent.shared->passRecords[record->outer].claim.epoch;
  return epoch * FpPassRecordCount + (uint64_t)record->outer;
}

/// 0 if there are more than `limit`.
static uint64_t count(const FpPass *frame, uint64_t limit) {
  double began = fpNow();
  uint64_t ops = fpCountOpsIn(&frame->host->getters, frame->op, limit);
  fpAgent.shared->countingNanoseconds -= (int64_t)((fpNow() - began) * 1e9);
  return ops > limit ? 0 : ops;
}

static void beginProfiled(FpPass *frame, FpPassRecord *record) {
  FpSharedMemory *shared = fpAgent.shared;
  const FpPassTiming *outer = record->outer == FpNoPass
                                  ? NULL
                                  : &shared->passRecords[record->outer].timing;
  bool isListed = !fpPassIsAdaptor(record);
  record->ops = isListed && frame->isReadable ? count(frame, UINT64_MAX) : 0;
  record->timing = fpProfileBeginPass(&shared->profile, record->claim.pid,
                                      isListed ? record->name : NULL, outer);
  // If the pass never ends, it shows as having changed nothing.
  fpProfileAddOps(&shared->profile, &record->timing, record->ops, record->ops);
}

void fpOpCountsBegin(FpPass *frame) {
  static _Atomic bool hasCounted;
  FpPassRecord *record = frame->writer.record;
  record->ops = record->passesSince = 0;
  if (fpAgent.options.profile) {
    frame->isCounted = true;
    beginProfiled(frame, record);
    return;
  }

  if (!last.op && fpAgent.shared->countingNanoseconds <= 0)
    return;
  frame->isCounted = true;
  frame->looks = fpAgent.shared->looks;
  if (last.op == frame->op.ptr && last.outer == outerOf(record)) {
    record->ops = last.ops;
    record->passesSince = last.passesSince;
  }
  bool isFresh = record->ops && !record->passesSince;
  if (fpAgent.shared->countingNanoseconds <= 0 || isFresh ||
      !frame->isReadable || fpPassIsAdaptor(record))
    return;
  record->ops = count(frame, hasCounted ? UINT64_MAX : mostOpsAtFirst);
  record->passesSince = 0;
  hasCounted = true;
}

static void noteGrowth(const FpPassRecord *record, uint64_t after) {
  const uint64_t leastAdded = 16;
  if (after < record->ops + record->ops / 4 + leastAdded)
    return;
  uint64_t tree = fpTreeOfPass(fpAgent.shared, record);
  uint64_t key = fpHashMix(tree, fpHashString(record->name));
  FpGrowth *growth = &fpAgent.shared->growths[key % FpGrowthCount];
  if (atomic_exchange(&growth->key, key) != key) {
    growth->runs = growth->opsBefore = growth->opsAfter = 0;
    growth->isVague = false;
    growth->tree = tree;
    fpCopyField(growth->pass, sizeof growth->pass, record->name,
                strlen(record->name));
  }
  ++growth->runs;
  growth->opsBefore += record->ops;
  growth->opsAfter += after;
  growth->isVague |= record->passesSince > 0;
}

static bool mayCountAfter(const FpPass *frame, const FpPassRecord *record) {
  const FpSharedMemory *shared = fpAgent.shared;
  int64_t credit = shared->looks != frame->looks ? creditNanoseconds : 0;
  return record->ops &&
         (fpAgent.options.profile || shared->countingNanoseconds > -credit) &&
         !fpPassIsAdaptor(record);
}

void fpOpCountsEnd(FpPass *frame, bool isWhole) {
  FpPassRecord *record = frame->writer.record;
  FpProfileTable *profile = &fpAgent.shared->profile;
  if (record->timing.beganAt)
    fpProfileEndPass(profile, record->claim.pid, &record->timing);
  last.op = isWhole && record->ops ? frame->op.ptr : NULL;
  if (!last.op)
    return;

  last.outer = outerOf(record);
  last.ops = record->ops;
  last.passesSince = record->passesSince + 1;
  if (!mayCountAfter(frame, record)) {
    if (last.passesSince > mostPassesSince)
      fpOpCountsForget();
    return;
  }
  last.ops = count(frame, UINT64_MAX);
  last.passesSince = 0;
  noteGrowth(record, last.ops);
  if (fpAgent.options.profile)
    fpProfileAddOps(profile, &record->timing, 0, last.ops - record->ops);
}
