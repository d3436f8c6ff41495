// The counts of `run --profile`, in the shared memory. All threads and
// processes add to one table, so nothing is lost if one of them is killed.
#ifndef FP_PROTOCOL_PROFILE_TABLE_H
#define FP_PROTOCOL_PROFILE_TABLE_H

#include "finding/finding.h"

#include <stdatomic.h>
#include <sys/types.h>

enum { FpRequeuerCount = 4 };

/// One pattern or fold in one pass. Whoever claims it writes the names.
typedef struct FpProfileEntry {
  _Atomic uint64_t key; ///< 0 while it is free.
  _Atomic uint64_t tries, rewrites, unchanged, nanoseconds;
  /// The entries whose rewrites most often came before a repeated try. Each
  /// count is a lower bound.
  struct {
    _Atomic uint32_t entry, count;
  } requeuers[FpRequeuerCount];
  char pass[96], pattern[344];
} FpProfileEntry;

typedef struct FpPassEntry {
  _Atomic uint64_t key;
  _Atomic uint64_t runs, nanoseconds, innerNanoseconds, opsBefore, opsAfter;
  char pass[96];
} FpPassEntry;

typedef struct FpProcessEntry {
  _Atomic uint64_t key;
  _Atomic uint64_t passesBegun, passesEnded;
} FpProcessEntry;

/// The last entry of each array is for all that found no room.
typedef struct FpProfileTable {
  FpProfileEntry entries[1 << 15];
  FpPassEntry passes[1 << 11];
  FpProcessEntry processes[1 << 16];
  /// The time during which any pass ran is the sum of the moments at which the
  /// last one ended, less those at which the first one began.
  _Atomic uint64_t runningPasses, nanosecondsInPasses;
} FpProfileTable;

/// The entry for `key`, which is a hash. Sets `*isNew` if it lacks its names.
FpProfileEntry *fpProfileTableAt(FpProfileTable *table, uint64_t key,
                                 bool *isNew);
FpProcessEntry *fpProfileProcess(FpProfileTable *table, pid_t process);

/// `entry` is being tried on an op again, and `rewriter` made the last rewrite.
void fpProfileNoteRequeuer(FpProfileTable *table, FpProfileEntry *entry,
                           const FpProfileEntry *rewriter);

/// One run of a pass. All zeros if it is not being timed.
typedef struct FpPassTiming {
  uint64_t beganAt;
  uint32_t entry, outerEntry; ///< Each an index plus 1, or 0.
} FpPassTiming;

/// `name` is null for a pass that only runs others. `outer` may be null.
FpPassTiming fpProfileBeginPass(FpProfileTable *table, pid_t process,
                                const char *name, const FpPassTiming *outer);
/// The watcher calls it for a process that has died in the pass.
void fpProfileEndPass(FpProfileTable *table, pid_t process,
                      FpPassTiming *timing);
void fpProfileAddOps(FpProfileTable *table, const FpPassTiming *timing,
                     uint64_t before, uint64_t after);

/// Adds the table's patterns and passes to the report.
void fpProfileTableRead(const FpProfileTable *table, FpReport *report);

#endif
