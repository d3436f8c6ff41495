#include "attach/activity_writer.h"

#include "attach/agent.h"
#include "attach/pass_writer.h"
#include "attach/pattern_name.h"
#include "attach/shared_entries.h"

#include <string.h>

/// Takes the writes of writers that have no place in the shared memory.
static FpActivity nowhere;

static _Thread_local FpActivityWriter *innermost;

/// Returns whether there are more activities now than `reserved`.
static bool getMoreActivities(uint32_t reserved) {
  const FpSharedMemory *shared = fpAgent.shared;
  if (shared->activitiesReserved == reserved && !shared->outOfRoom)
    json_decref(fpAsk(json_pack("{ss sI}", "ask", "reserve", "beyond",
                                (json_int_t)reserved)));
  return shared->activitiesReserved > reserved;
}

static FpActivity *claimActivity(void) {
  static _Thread_local uint32_t outermostHint;
  FpSharedMemory *shared = fpAgent.shared;
  uint32_t index;
  for (;;) {
    uint32_t reserved = shared->activitiesReserved;
    // The hint may be from another session, which had reserved more.
    index = outermostHint < reserved ? outermostHint : 0;
    if (fpClaimAny(&shared->activities->claim, sizeof(FpActivity), reserved,
                   &shared->activitiesUsed, &index))
      break;
    if (!fpClaimsArePossible() || !getMoreActivities(reserved))
      return &nowhere;
  }

  if (!innermost)
    outermostHint = index;
  return &shared->activities[index];
}

void fpActivityBegin(FpActivityWriter *writer, const FpHost *host,
                     bool isDriver, MlirStringRef pass, const char *function) {
  FpActivity *activity = claimActivity();
  writer->activity = activity;
  writer->host = host;
  writer->outer = innermost;
  writer->patternsUsed = 0;
  writer->image = host->fileIsLost ? (FpImage){0} : host->image;
  memset((void *)writer->ops, 0, sizeof writer->ops);
  innermost = writer;
  activity->passRecord = fpPassRecordForActivity(isDriver);
  activity->depth = writer->outer ? writer->outer->activity->depth + 1 : 0;
  atomic_store_explicit(&activity->request, FpRequestNone,
                        memory_order_relaxed);
  activity->doing = FpDoingNothing;
  activity->steps = activity->patternsUsed = activity->opsUsed = 0;
  activity->host = host->number;
  activity->isDriver = isDriver;
  fpCopyField(activity->pass, sizeof activity->pass, pass.data, pass.length);
  fpCopyField(activity->function, sizeof activity->function, function,
              function ? strlen(function) : 0);
  fpActivityShow(activity, true);
}

void fpActivityEnd(FpActivityWriter *writer) {
  innermost = writer->outer;
  fpClaimRelease(&writer->activity->claim);
  writer->activity = &nowhere;
}

void fpActivityForget(FpActivityWriter *writer) {
  writer->activity->patternsUsed = writer->activity->opsUsed = 0;
}

void fpActivityWriteOp(FpActivityWriter *writer, int32_t entry,
                       MlirIdentifier name) {
  FpOpEntry *shown = &writer->activity->ops[entry];
  MlirStringRef text = mlirIdentifierStr(name);
  writer->ops[entry] = name.ptr;
  shown->folded = 0;
  fpCopyField(shown->name, sizeof shown->name, text.data, text.length);
  writer->activity->opsUsed |= UINT64_C(1) << entry;
}

void fpActivityWritePattern(FpActivityWriter *writer, int32_t entry,
                            const void *pattern, uint32_t index) {
  FpPatternEntry *shown = &writer->activity->patterns[entry];
  MlirStringRef name = fpPatternGivenName(pattern);
  writer->patterns[entry] = pattern;
  shown->fired = 0;
  fpCopyField(shown->name, sizeof shown->name, name.data, name.length);
  if (!name.length) {
    shown->words = fpPatternWords(pattern, index);
    shown->words.vtable -= writer->host->base;
    shown->words.addedFunction -= writer->host->base;
    shown->words.externalFunction -= writer->host->base;
  }
  writer->activity->patternsUsed = writer->patternsUsed |= UINT64_C(1) << entry;
}

void fpActivitiesAfterFork(void) {
  fpClaimsAfterFork();
  for (FpActivityWriter *writer = innermost; writer; writer = writer->outer)
    writer->activity = &nowhere;
}

void fpActivitiesAtExit(int status) {
  FpSharedMemory *shared = fpAgent.shared;
  fpClaimsAtExit(&shared->activities->claim, sizeof(FpActivity),
                 fpActivitiesUsed(shared), status);
  fpClaimsAtExit(&shared->passRecords->claim, sizeof(FpPassRecord),
                 fpPassRecordsUsed(shared), status);
}

void fpActivitiesAfterExec(void) {
  FpSharedMemory *shared = fpAgent.shared;
  fpClaimsAfterExec(&shared->activities->claim, sizeof(FpActivity),
                    fpActivitiesUsed(shared));
  fpClaimsAfterExec(&shared->passRecords->claim, sizeof(FpPassRecord),
                    fpPassRecordsUsed(shared));
}
