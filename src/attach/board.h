// The board: a file that `run` and every watched process map.
//
// Each driver run, and each pattern or fold called outside one, claims a slot
// and shows there what it is doing. That is how `run` can time a call that
// never returns, and name a pattern after its process has died. The owner
// writes without locks, so `run` treats every field as possibly half-written.
#ifndef FP_ATTACH_BOARD_H
#define FP_ATTACH_BOARD_H

#include "attach/unnamed.h"

#include <stdatomic.h>

enum { FpSlotCount = 2048, FpCardCount = 64, FpPlainFileCount = 1 << 13 };

/// Values of a slot's `doing` that are no pattern card.
enum { FpDoingNothing = -1, FpDoingFold = -2, FpDoingMatch = -3 };

/// Names are copied once into cards, so that showing one is a single store.
typedef struct FpPatternCard {
  uint64_t fired;
  FpPatternWords words; ///< If it has no name; relative to the host's base.
  char name[472];
} FpPatternCard;

typedef struct FpOpCard {
  uint64_t folded;
  char name[120];
} FpOpCard;

/// Why `run` wants a driver run stopped.
typedef enum FpRequest {
  FpRequestNone,
  FpRequestTime,
  FpRequestMemory,
  FpRequestNow, ///< It asked before, and has waited long enough.
} FpRequest;

typedef struct FpSlot {
  _Alignas(64) _Atomic int32_t pid; ///< 0 while the slot is free.
  int32_t thread;
  uint32_t depth; ///< How many slots the thread holds around this one.
  /// Odd while the fields below are valid; new for each claim.
  _Atomic uint32_t epoch;
  _Atomic uint32_t request;
  volatile int32_t doing, op;
  volatile uint64_t calls, steps;
  uint64_t patternCards, opCards; ///< Bit masks of the cards in use.
  uint32_t host;                  ///< As the reply to "attached" numbered it.
  bool isDriver;
  char pass[128], function[256];
  FpOpCard ops[FpCardCount];
  FpPatternCard patterns[FpCardCount];
} FpSlot;

typedef struct FpGuardCounter {
  _Atomic uint64_t seen, declined;
} FpGuardCounter;

typedef struct FpBoard {
  /// A process in another PID namespace must not use slots: its numbers would
  /// name other processes.
  uint64_t pidNamespace;
  _Atomic uint32_t slotsUsed; ///< No slot from here on was ever claimed.
  /// What a process could not send, as when it had no descriptor left: news of
  /// a possible host, and a bit for each kind of finding.
  _Atomic bool lostHost;
  _Atomic uint32_t lostKinds;
  /// Identities of files that hold nothing of MLIR, placed by linear probing.
  /// Only `run` writes them. They spare most processes any request.
  _Atomic uint64_t plainFiles[FpPlainFileCount];
  _Alignas(64) _Atomic uint64_t runs;
  FpSlot slots[FpSlotCount];
  FpGuardCounter guards[];
} FpBoard;

/// Makes the epoch odd or even, whatever it was. `run` times only what is
/// shown.
static inline void fpSlotShow(FpSlot *slot, bool shown) {
  uint32_t odd = atomic_load_explicit(&slot->epoch, memory_order_relaxed) | 1;
  atomic_store_explicit(&slot->epoch, odd + 1 + shown, memory_order_release);
}

/// The entry that holds `identity`, or the free one where it belongs, or null.
static inline _Atomic uint64_t *fpBoardPlainFile(FpBoard *board,
                                                 uint64_t identity) {
  const size_t longestProbe = 32;
  for (size_t i = 0; i < longestProbe; ++i) {
    _Atomic uint64_t *entry =
        &board->plainFiles[(identity / 2 + i) % FpPlainFileCount];
    if (!*entry || *entry == identity)
      return entry;
  }
  return NULL;
}

#endif
