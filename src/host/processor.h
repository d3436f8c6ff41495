// All that depends on the processor. One file implements it for each.
#ifndef FP_HOST_PROCESSOR_H
#define FP_HOST_PROCESSOR_H

#include "support/alloc.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/types.h>

/// A function of any type; cast it back before calling it.
typedef void FpCode(void);

enum { FpMostSavedRegisters = 12, FpMostRegisters = 32 };

typedef struct FpProcessor {
  size_t jumpSize;     ///< Of what replaces the start of a function.
  uintptr_t jumpReach; ///< In bytes, either way.
  size_t stubSize;     ///< Stubs are aligned to it. No page is smaller.
  /// DWARF's numbers, for the stack pointer and for what calls preserve.
  unsigned stackPointer, saved[FpMostSavedRegisters];
  size_t savedCount;
} FpProcessor;
extern const FpProcessor fpProcessor;

/// A hook takes its function's arguments, and then one of these. It comes in
/// the first floating-point register, which no hooked function uses.
typedef struct FpHookContext {
  double bits;
} FpHookContext;

static inline void *fpHookContextGet(FpHookContext context) {
  void *pointer;
  memcpy((void *)&pointer, &context, sizeof pointer);
  return pointer;
}

typedef struct FpPatch {
  uint8_t *entry;
  const json_t *plan; ///< From fpPlanPrologue.
  FpCode *hook;
  const void *context;
  FpCode **original; ///< Is set to code that behaves as the function did.
  /// It returns a C++ object. The hook and `original` then take a pointer to
  /// that as their first argument, and at most three more.
  bool returnsObject;
} FpPatch;

/// Adds "prologue" to `plan`: the bytes of the instructions that a jump
/// overwrites. It may add more of its own. It adds nothing if the function in
/// `code` is too short, or its start cannot run from another address.
void fpPlanPrologue(const uint8_t *code, size_t size, json_t *plan);

/// A stub leads to the hook. At this offset it has the moved prologue, and a
/// jump to the rest of the function.
enum { FpPrologueInStub = 96, FpLongestPrologue = 24 };

/// The prologue's `length` bytes have been copied into `stub`. Writes the rest,
/// and returns the patch's `original`; or null if what they refer to is out of
/// reach from there.
uint8_t *fpFinishStub(const FpPatch *patch, uint8_t *stub, size_t length);

void fpWriteJump(uint8_t *at, const uint8_t *target);
/// Whether code that starts with these bytes starts with such a jump.
bool fpIsJump(uint64_t firstWord);

/// Where the thread goes on after the signal handler that was given `context`.
uintptr_t *fpResumeAddress(void *context);

/// Returns body(data), from a frame whose personality routine is
/// fpPersonality. C has no way to say that.
bool fpCallInOwnFrame(void *data, bool (*body)(void *));

typedef struct FpRegisters {
  uint64_t values[FpMostRegisters]; ///< By DWARF's numbers.
  unsigned count;
  uint64_t next;      ///< The address of the next instruction.
  uint64_t signature; ///< The bits of a return address that are no address.
} FpRegisters;

/// For a thread that we trace, and have stopped.
bool fpReadRegisters(pid_t thread, FpRegisters *registers);

typedef FP_VECTOR(uint64_t) FpAddresses;

/// Adds what may be the addresses that `code`, a copy from `address`, loads
/// into registers before it first returns or jumps.
void fpListLoadedAddresses(const uint8_t *code, size_t size, uint64_t address,
                           FpAddresses *addresses);

#endif
