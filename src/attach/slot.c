#include "attach/slot.h"

#include "attach/agent.h"
#include "attach/pattern.h"

#include <string.h>
#include <unistd.h>

/// Takes the writes of claims that have no place on the board.
static FpSlot nowhere;

static _Thread_local struct {
  int32_t pid, id; ///< 0 until asked for.
  bool visible;
  uint32_t hint;
  FpClaim *innermost;
} thread;

static void identifyThread(void) {
  struct stat space;
  thread.pid = getpid();
  thread.id = gettid();
  thread.visible = stat("/proc/self/ns/pid", &space) == 0 &&
                   space.st_ino == fpAgent.board->pidNamespace;
}

static bool take(uint32_t index) {
  FpBoard *board = fpAgent.board;
  int32_t vacant = 0;
  if (board->slots[index].pid ||
      !atomic_compare_exchange_strong(&board->slots[index].pid, &vacant,
                                      thread.pid))
    return false;
  uint32_t used = board->slotsUsed;
  while (used <= index &&
         !atomic_compare_exchange_weak(&board->slotsUsed, &used, index + 1))
    continue;
  return true;
}

static FpSlot *findSlot(void) {
  if (!thread.pid)
    identifyThread();
  if (thread.visible && take(thread.hint))
    return &fpAgent.board->slots[thread.hint];
  for (uint32_t index = 0; thread.visible && index < FpSlotCount; ++index)
    if (take(index)) {
      thread.hint = thread.innermost ? thread.hint : index;
      return &fpAgent.board->slots[index];
    }
  return &nowhere;
}

static void copyText(char *to, size_t size, const char *from, size_t length) {
  length = FP_MIN(length, size - 1);
  if (length)
    memcpy(to, from, length);
  to[length] = '\0';
}

void fpClaimSlot(FpClaim *claim, const FpHost *host, bool isDriver,
                 MlirStringRef pass, const char *function) {
  FpSlot *slot = findSlot();
  *claim = (FpClaim){.slot = slot, .host = host, .outer = thread.innermost};
  thread.innermost = claim;
  slot->thread = thread.id;
  slot->depth = claim->outer ? claim->outer->slot->depth + 1 : 0;
  atomic_store_explicit(&slot->request, FpRequestNone, memory_order_relaxed);
  slot->doing = FpDoingNothing;
  slot->steps = slot->patternCards = slot->opCards = 0;
  slot->host = host->number;
  slot->isDriver = isDriver;
  copyText(slot->pass, sizeof slot->pass, pass.data, pass.length);
  copyText(slot->function, sizeof slot->function, function,
           function ? strlen(function) : 0);
  fpSlotShow(slot, true);
}

void fpClaimRelease(FpClaim *claim) {
  thread.innermost = claim->outer;
  fpSlotShow(claim->slot, false);
  atomic_store_explicit(&claim->slot->pid, 0, memory_order_release);
}

void fpClaimWriteOp(FpClaim *claim, int32_t card, MlirIdentifier name) {
  FpOpCard *shown = &claim->slot->ops[card];
  MlirStringRef text = mlirIdentifierStr(name);
  claim->ops[card] = name.ptr;
  shown->folded = 0;
  copyText(shown->name, sizeof shown->name, text.data, text.length);
  claim->slot->opCards |= UINT64_C(1) << card;
}

void fpClaimWritePattern(FpClaim *claim, int32_t card, const void *pattern,
                         uint32_t index) {
  FpPatternCard *shown = &claim->slot->patterns[card];
  MlirStringRef name = fpPatternGivenName(pattern);
  claim->patterns[card] = pattern;
  shown->fired = 0;
  copyText(shown->name, sizeof shown->name, name.data, name.length);
  if (!name.length) {
    shown->words = fpPatternWords(pattern, index);
    shown->words.vtable -= claim->host->base;
    shown->words.addedFunction -= claim->host->base;
    shown->words.externalFunction -= claim->host->base;
  }
  claim->slot->patternCards |= UINT64_C(1) << card;
}

void fpSlotsAfterFork(void) {
  thread.pid = 0;
  for (FpClaim *claim = thread.innermost; claim; claim = claim->outer)
    claim->slot = &nowhere;
}

void fpSlotsAfterExec(void) {
  FpBoard *board = fpAgent.board;
  int32_t pid = getpid();
  for (uint32_t i = 0; i < FP_MIN(board->slotsUsed, FpSlotCount); ++i) {
    FpSlot *slot = &board->slots[i];
    if (slot->pid != pid)
      continue;
    identifyThread();
    if (thread.visible) {
      fpSlotShow(slot, false);
      slot->pid = 0;
    }
  }
}
