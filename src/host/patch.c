// Each entry becomes a jump to a stub, on a page within reach of it.
#include "host/patch.h"

#include "host/pause_threads.h"
#include "host/safe_read.h"
#include "host/symbols.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/mman.h>

static const char noRoom[] = "there is no free memory near its code";

static size_t sizeOfStubs(void) { return FpHookCount * fpProcessor.stubSize; }

static bool reaches(const uint8_t *from, const uint8_t *page) {
  uintptr_t distance = (uintptr_t)labs((intptr_t)page - (intptr_t)from);
  return distance < fpProcessor.jumpReach - FP_MAX(sizeOfStubs(), fpPageSize());
}

static uint8_t *mapAt(uintptr_t hint, const uint8_t *entry) {
  uint8_t *page = mmap(
      (void *)hint, sizeOfStubs(), PROT_READ | PROT_WRITE,
      MAP_PRIVATE | MAP_ANONYMOUS | (hint ? MAP_FIXED_NOREPLACE : 0), -1, 0);
  if (page == MAP_FAILED)
    return NULL;
  if (reaches(entry, page))
    return page;
  munmap(page, sizeOfStubs());
  return NULL;
}

/// Tries below `entry` first, since the heap grows upwards from a program.
static uint8_t *mapNear(const uint8_t *entry) {
  const uintptr_t step = 1 << 20, reach = fpProcessor.jumpReach - step;
  uintptr_t start = (uintptr_t)entry / step * step;
  uint8_t *page = mapAt(0, entry);
  for (uintptr_t away = step; !page && away < FP_MIN(reach, start);
       away += step)
    page = mapAt(start - away, entry);
  for (uintptr_t away = reach / step * step; !page && away; away -= step)
    page = mapAt(start + away, entry);
  return page;
}

static const char *writeStub(const FpPatch *patch, uint8_t *stub) {
  const json_t *prologue = json_object_get(patch->plan, "prologue");
  size_t length = json_array_size(prologue);
  uint8_t *moved = stub + FpPrologueInStub;
  uint8_t found[FpLongestPrologue];
  assert(length <= sizeof found);
  for (size_t i = 0; i < length; ++i)
    moved[i] = (uint8_t)json_integer_value(json_array_get(prologue, i));

  if (!fpPeek(found, patch->entry, length) || memcmp(found, moved, length) != 0)
    return "its code differs from its file; remove any breakpoint or other "
           "hook on the rewrite driver, and do not replace the file while it "
           "is loaded";
  uint8_t *original = fpFinishStub(patch, stub, length);
  if (!original)
    return noRoom;

  __builtin___clear_cache((char *)stub, (char *)stub + fpProcessor.stubSize);
  memcpy((void *)patch->original, (const void *)&original, sizeof original);
  return NULL;
}

/// With the instruction after the jump, at which a stub comes back.
static bool protect(uint8_t *at, int access) {
  uintptr_t first = (uintptr_t)at / fpPageSize() * fpPageSize();
  // The page may hold other code that is running, so it stays executable.
  // NOLINTNEXTLINE(clang-analyzer-security.MmapWriteExec)
  return mprotect((void *)first,
                  (uintptr_t)at + fpProcessor.jumpSize + 1 - first,
                  access) == 0;
}

const char *fpPatchAll(const FpPatch *patches, size_t count, bool running) {
  const char *const forbidden = "the system forbids changing its code; allow "
                                "that, or use the library instead";
  uint8_t *stubs[FpHookCount], *page = NULL;
  for (size_t i = 0; i < count; ++i) {
    if (!page || !reaches(patches[i].entry, page))
      page = mapNear(patches[i].entry);
    if (!page)
      return noRoom;
    stubs[i] = page + i * fpProcessor.stubSize;
    const char *cause = writeStub(&patches[i], stubs[i]);
    if (cause)
      return cause;
  }

  for (size_t i = 0; i < count; ++i)
    if (!protect(stubs[i], PROT_READ | PROT_EXEC) ||
        !protect(patches[i].entry, PROT_READ | PROT_WRITE | PROT_EXEC))
      return forbidden;

  FpMovedCode moved[FpHookCount];
  if (running)
    fpPauseThreads();
  for (size_t i = 0; i < count; ++i) {
    char *entry = (char *)patches[i].entry;
    fpWriteJump(patches[i].entry, stubs[i]);
    __builtin___clear_cache(entry, entry + fpProcessor.jumpSize);
    moved[i] = (FpMovedCode){(uintptr_t)patches[i].entry,
                             (uintptr_t)stubs[i] + FpPrologueInStub,
                             fpProcessor.jumpSize};
  }
  if (running)
    fpResumeThreads(moved, count);
  for (size_t i = 0; i < count; ++i)
    protect(patches[i].entry, PROT_READ | PROT_EXEC);
  return NULL;
}

bool fpIsPatched(const uint8_t *entry) { return fpIsJump(fpPeekWord(entry)); }
