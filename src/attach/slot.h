// The agent's side of a slot on the board.
#ifndef FP_ATTACH_SLOT_H
#define FP_ATTACH_SLOT_H

#include "attach/board.h"
#include "attach/host.h"

/// A claimed slot, and which pattern or op name each of its cards shows.
typedef struct FpClaim {
  FpSlot *slot;
  const FpHost *host;
  struct FpClaim *outer; ///< The thread's claim before this one.
  const void *patterns[FpCardCount], *ops[FpCardCount];
} FpClaim;

/// Never fails: without a free slot, the claim shows nowhere. `pass` and
/// `function` may be null. `claim` must stay where it is until released.
void fpClaimSlot(FpClaim *claim, const FpHost *host, bool isDriver,
                 MlirStringRef pass, const char *function);
void fpClaimRelease(FpClaim *claim);

void fpClaimWriteOp(FpClaim *claim, int32_t card, MlirIdentifier name);
void fpClaimWritePattern(FpClaim *claim, int32_t card, const void *pattern,
                         uint32_t index);

static inline int32_t fpCardOf(const void *object) {
  return (int32_t)((fpKey(object) * 0x9e3779b97f4a7c15U) >> 58);
}

/// A new call on `op` begins; `doing` is a fold or a match.
static inline void fpShowOp(FpClaim *claim, MlirOperation op, int32_t doing) {
  MlirIdentifier name = mlirOperationGetName(op);
  int32_t card = fpCardOf(name.ptr);
  if (claim->ops[card] != name.ptr)
    fpClaimWriteOp(claim, card, name);
  claim->slot->op = card;
  claim->slot->doing = doing;
  ++claim->slot->calls;
}

/// `index` counts the patterns tried before it on this op.
static inline void fpShowPattern(FpClaim *claim, const void *pattern,
                                 uint32_t index) {
  int32_t card = fpCardOf(pattern);
  if (claim->patterns[card] != pattern)
    fpClaimWritePattern(claim, card, pattern, index);
  claim->slot->doing = card;
}

/// The child of a fork must not write in its parent's slots.
void fpSlotsAfterFork(void);
/// Frees the slots that this process held before an exec.
void fpSlotsAfterExec(void);

#endif
