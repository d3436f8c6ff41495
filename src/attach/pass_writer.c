#include "attach/pass_writer.h"

#include "attach/agent.h"
#include "attach/shared_entries.h"
#include "host/host.h"

static _Thread_local FpPassWriter *innermost;

/// The record of `writer`, if it is one that this thread may write to now.
static FpPassRecord *recordOf(const FpPassWriter *writer) {
  return writer && writer->shared == fpAgent.shared && writer->record &&
                 fpClaimIsOurs(&writer->record->claim)
             ? writer->record
             : NULL;
}

static bool isNearestOn(const FpPassRecord *record, MlirOperation op) {
  return fpClaimIsOurs(&record->claim) && record->claim.epoch % 2 &&
         record->op == fpKey(op.ptr) && !record->covered;
}

/// A pool's thread runs a pass for another thread. That one's pass is the one
/// on the nearest op around ours, and it cannot end before ours does.
static int32_t findOuterElsewhere(const FpSharedMemory *shared,
                                  MlirOperation op) {
  static _Thread_local uint32_t last;
  while (op.ptr && (op = mlirOperationGetParentOperation(op)).ptr) {
    if (isNearestOn(&shared->passRecords[last], op))
      return (int32_t)last;
    for (uint32_t i = 0; i < fpPassRecordsUsed(shared); ++i)
      if (isNearestOn(&shared->passRecords[i], op))
        return (int32_t)(last = i);
  }
  return FpNoPass;
}

static void writeOp(FpPassRecord *record, const FpHost *host,
                    MlirOperation op) {
  MlirStringRef name = {NULL, 0}, symbol = name;
  if (op.ptr) {
    name = mlirIdentifierStr(mlirOperationGetName(op));
    symbol = fpQuickSymbolName(host, op);
  }
  atomic_store_explicit(&record->op, fpKey(op.ptr), memory_order_relaxed);
  fpCopyField(record->opName, sizeof record->opName, name.data, name.length);
  fpCopyField(record->symbol, sizeof record->symbol, symbol.data,
              symbol.length);
}

static void cover(FpPassRecord *record, bool covered) {
  atomic_store_explicit(&record->covered, covered, memory_order_relaxed);
}

void fpPassRecordBegin(FpPassWriter *writer, const FpHost *host,
                       MlirStringRef name, MlirOperation op) {
  static _Thread_local uint32_t hints[4];
  FpSharedMemory *shared = fpAgent.shared;
  FpPassRecord *outer = recordOf(innermost);
  *writer = (FpPassWriter){.shared = shared,
                           .outer = innermost,
                           .depth = innermost ? innermost->depth + 1 : 0};
  innermost = writer;
  uint32_t *index = &hints[writer->depth % FP_LENGTH(hints)];
  if (!fpClaimAny(&shared->passRecords->claim, sizeof(FpPassRecord),
                  FpPassRecordCount, &shared->passRecordsUsed, index))
    return;
  FpPassRecord *record = writer->record = &shared->passRecords[*index];
  record->outer = outer ? (int32_t)(outer - shared->passRecords)
                        : findOuterElsewhere(shared, op);
  record->host = host->number;
  cover(record, false);
  if (outer && outer->op == fpKey(op.ptr))
    cover(outer, true);
  atomic_store_explicit(&record->driverRuns, 0, memory_order_relaxed);
  fpCopyField(record->name, sizeof record->name, name.data, name.length);
  // A nested pipeline's passes follow each other on one op, in one record.
  if (!outer || writer->outer->lastInner != record ||
      record->op != fpKey(op.ptr) ||
      writer->outer->lastInnerEpoch != record->claim.epoch)
    writeOp(record, host, op);
  fpClaimShow(&record->claim, true);
}

void fpPassRecordEnd(FpPassWriter *writer) {
  if (!writer->shared)
    return;
  innermost = writer->outer;
  FpPassRecord *record = writer->record;
  if (!record || !fpClaimIsOurs(&record->claim))
    return;
  if (record->outer != FpNoPass) {
    FpPassRecord *outer = &writer->shared->passRecords[record->outer];
    if (outer->op == record->op)
      cover(outer, false);
    if (record->driverRuns)
      outer->driverRuns += record->driverRuns;
  }
  if (innermost) {
    innermost->lastInner = record;
    innermost->lastInnerEpoch = record->claim.epoch + 1;
  }
  fpClaimRelease(&record->claim);
}

int32_t fpPassRecordForActivity(bool isDriver) {
  FpPassRecord *record = recordOf(innermost);
  if (!record)
    return FpNoPass;
  if (isDriver)
    ++record->driverRuns;
  return (int32_t)(record - innermost->shared->passRecords);
}
