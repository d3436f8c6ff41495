// The shared memory: a file that `run` and every watched process map.
//
// Each driver run, and each pattern or fold called outside one, claims an
// activity and shows there what it is doing. Each running pass claims a pass
// record. That is how `run` can time a call that never returns, and name it
// after its process has died. The owner writes without locks, so `run` treats
// every field as possibly half-written.
#ifndef FP_PROTOCOL_SHARED_MEMORY_H
#define FP_PROTOCOL_SHARED_MEMORY_H

#include "guard/filter.h"
#include "host/pattern.h"
#include "host/symbols.h"
#include "protocol/profile_table.h"
#include "protocol/request.h"
#include "support/hash.h"

#include <stdatomic.h>

enum {
  FpActivityCount = 2048,
  FpPassRecordCount = 1024,
  FpEntryCount = 64,
  FpGrowthCount = 256,
  FpPlainFileCount = 1 << 13
};

/// An activity's `doing` is one of these, or the index of a pattern entry, or
/// the place of a pattern's name in the host's file: its offset, followed by
/// FpNameLengthBits for its length. Most names are there, and need no copy.
enum { FpDoingNothing = -1, FpDoingFold = -2, FpDoingMatch = -3 };
enum { FpNameLengthBits = 16 };

/// A name is copied once into a table, so that showing it is a single store.
typedef struct FpPatternEntry {
  uint64_t fired;
  FpPatternWords words; ///< If it has no name; relative to the host's base.
  char name[472];
} FpPatternEntry;

typedef struct FpOpEntry {
  uint64_t folded;
  char name[120];
} FpOpEntry;

/// Who holds an activity or a pass record.
typedef struct FpClaim {
  _Atomic int32_t pid; ///< 0 while it is free.
  int32_t thread;
  /// Odd while the fields that follow the claim are valid; new for each claim.
  _Atomic uint32_t epoch;
  /// What its process gave to exit(), which otherwise only its parent learns.
  int32_t exitStatus;
} FpClaim;

enum { FpHasNotExited = -1 };

enum { FpNoPass = -1 };

typedef struct FpPassRecord {
  _Alignas(64) FpClaim claim;
  /// The record of the pass around it, on any thread, or FpNoPass.
  int32_t outer;
  uint32_t host;
  /// A pass inside it runs on the same op, and so is nearer to any other.
  _Atomic bool covered;
  _Atomic uintptr_t op;
  /// Driver runs that began in it, or in passes inside it that have ended.
  _Atomic uint64_t driverRuns;
  const struct FpPass *frame; ///< In its process.
  /// The ops in `op`, or 0 if not known, as counted so many passes before it.
  uint64_t ops, passesSince;
  FpPassTiming timing;
  char name[120], opName[64], symbol[160];
} FpPassRecord;

/// The counted runs in which one pass added many ops under one top-level op.
/// Another such pass may take its place.
typedef struct FpGrowth {
  _Atomic uint64_t key, tree; ///< `tree` is from fpTreeOfPass.
  _Atomic uint64_t runs, opsBefore, opsAfter;
  bool isVague; ///< As in FpPassCost.
  char pass[120];
} FpGrowth;

typedef struct FpActivity {
  _Alignas(64) FpClaim claim;
  uint32_t depth;     ///< How many activities the thread holds around this one.
  int32_t passRecord; ///< Of the thread's innermost pass, or FpNoPass.
  _Atomic uint32_t request; ///< Of FpRequest.
  int32_t op;
  volatile int64_t doing;
  uint64_t calls, steps;
  uint64_t patternsUsed, opsUsed; ///< Bit masks of the entries in use.
  uint32_t host;                  ///< From fpHostNumber.
  bool isDriver;
  char pass[128], function[256];
  FpOpEntry ops[FpEntryCount];
  FpPatternEntry patterns[FpEntryCount];
} FpActivity;

typedef struct FpSharedMemory {
  /// A process in another PID namespace must not use activities: its numbers
  /// would name other processes.
  uint64_t pidNamespace;
  bool discardsWrites; ///< As in FpWatchOptions.
  _Atomic bool closed; ///< The watcher has ended, so hooks only forward.
  /// None from here on was ever claimed.
  _Atomic uint32_t activitiesUsed, passRecordsUsed;
  /// The file is sparse, and on a full disk a touch of a hole is a SIGBUS. So
  /// no activity from here on may be read or written, nor the profile if it is
  /// off.
  _Atomic uint32_t activitiesReserved;
  /// The watcher could reserve no more, and need not be asked again.
  _Atomic bool outOfRoom;
  /// What a process could not send, as when it had no descriptor left: news of
  /// a possible host, and a bit for each kind of finding.
  _Atomic bool lostHost;
  _Atomic uint32_t lostKinds;
  /// Identities of files that hold nothing of MLIR, placed by linear probing.
  /// Only `run` writes them. They spare most processes any request.
  _Atomic uint64_t plainFiles[FpPlainFileCount];
  _Alignas(64) _Atomic uint64_t runs;
  /// What the agents may still spend on counting ops. The watcher adds to it at
  /// each of its `looks`.
  _Alignas(64) _Atomic int64_t countingNanoseconds;
  _Atomic uint32_t looks;
  FpGrowth growths[FpGrowthCount];
  FpPassRecord passRecords[FpPassRecordCount];
  FpActivity activities[FpActivityCount];
  FpProfileTable profile;
  FpRuleCounts guards[];
} FpSharedMemory;

/// Makes the epoch odd or even, whatever it was. `run` times only what is
/// shown.
static inline void fpClaimShow(FpClaim *claim, bool shown) {
  uint32_t odd = atomic_load_explicit(&claim->epoch, memory_order_relaxed) | 1;
  atomic_store_explicit(&claim->epoch, odd + 1 + shown, memory_order_release);
  // What is written next must not be seen under the old epoch.
  atomic_thread_fence(memory_order_release);
}

static inline void fpActivityShow(FpActivity *activity, bool shown) {
  fpClaimShow(&activity->claim, shown);
}

static inline void fpClaimRelease(FpClaim *claim) {
  fpClaimShow(claim, false);
  atomic_store_explicit(&claim->pid, 0, memory_order_release);
}

static inline uint32_t fpActivitiesUsed(const FpSharedMemory *shared) {
  return FP_MIN(shared->activitiesUsed, FpActivityCount);
}

static inline uint32_t fpPassRecordsUsed(const FpSharedMemory *shared) {
  return FP_MIN(shared->passRecordsUsed, FpPassRecordCount);
}

/// Whether it only runs a nested pipeline. Reports leave such passes out.
static inline bool fpPassIsAdaptor(const FpPassRecord *record) {
  return !memcmp(record->name, FP_PASS_ADAPTOR, sizeof FP_PASS_ADAPTOR);
}

static inline const FpPassRecord *fpTopLevelPass(const FpSharedMemory *shared,
                                                 const FpPassRecord *record) {
  // Records that are reused while the watcher reads them could link in a ring.
  for (int steps = 0; steps < FpPassRecordCount; ++steps) {
    int32_t outer = record->outer;
    if (outer < 0 || outer >= FpPassRecordCount)
      break;
    record = &shared->passRecords[outer];
  }
  return record;
}

/// Stands for the top-level op that the pass runs under, and for its process.
static inline uint64_t fpTreeOfPass(const FpSharedMemory *shared,
                                    const FpPassRecord *record) {
  return fpHashMix((uint64_t)record->claim.pid,
                   fpTopLevelPass(shared, record)->op);
}

/// The entry that holds `identity`, or the free one where it belongs, or null.
static inline _Atomic uint64_t *fpPlainFileEntry(FpSharedMemory *shared,
                                                 uint64_t identity) {
  const size_t longestProbe = 32;
  for (size_t i = 0; i < longestProbe; ++i) {
    _Atomic uint64_t *entry =
        &shared->plainFiles[(identity / 2 + i) % FpPlainFileCount];
    if (!*entry || *entry == identity)
      return entry;
  }
  return NULL;
}

#endif
