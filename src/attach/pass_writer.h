// The agent's side of a pass record in the shared memory.
#ifndef FP_ATTACH_PASS_WRITER_H
#define FP_ATTACH_PASS_WRITER_H

#include "host/host.h"
#include "protocol/shared_memory.h"

/// One without `shared` was never begun.
typedef struct FpPassWriter {
  FpSharedMemory *shared;
  FpPassRecord *record;       ///< Null if none was free.
  struct FpPassWriter *outer; ///< The thread's writer before this one.
  uint32_t depth;             ///< How many of those there are.
  /// The record of the last pass inside it, and the epoch that it was left at.
  const FpPassRecord *lastInner;
  uint32_t lastInnerEpoch;
} FpPassWriter;

/// `op` is null if it may not be read. `writer` must stay where it is until it
/// is ended.
void fpPassRecordBegin(FpPassWriter *writer, const FpHost *host,
                       MlirStringRef name, MlirOperation op);
void fpPassRecordEnd(FpPassWriter *writer);

/// The record of the thread's innermost pass, or FpNoPass. Counts a driver run
/// in it if `isDriver`.
int32_t fpPassRecordForActivity(bool isDriver);

#endif
