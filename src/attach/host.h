// One copy of MLIR in this process, and the doors into it.
#ifndef FP_ATTACH_HOST_H
#define FP_ATTACH_HOST_H

#include "attach/patch.h"
#include "ir/reader.h"

#include <stdatomic.h>

typedef enum FpHostState {
  FpHostUnchecked,
  FpHostSound,
  FpHostRefused, ///< Every hook just passes on.
} FpHostState;

/// Hosts are never freed: a thread may be in a hook at any time.
typedef struct FpHost {
  FpDoors doors; ///< First, so that a door can find its host.
  /// For a hook, the code that behaves as the function did. Null if absent.
  FpCode *code[FpSymbolCount];
  _Atomic FpHostState state;
  _Atomic bool namesChecked;
  bool oldDriverNames;

  // Found by the layout check.
  size_t opListOffset;        ///< In a block.
  size_t attributeNameOffset; ///< In an AbstractAttribute.

  char *path;
  uintptr_t base;
  uint32_t number;
  const uint8_t *patchedEntry;
} FpHost;

/// Fills in the doors. They may be used once the host is sound.
void fpHostOpenDoors(FpHost *host);

/// Leaves the host alone from now on, and tells `run` why, once.
void fpHostRefuse(FpHost *host, const char *cause);

/// Calls `print` with an llvm::raw_ostream of the host, and adds what it wrote.
typedef void FpPrinter(const FpHost *host, void *stream, const void *subject);
void fpHostPrint(const FpHost *host, FpPrinter *print, const void *subject,
                 FpText *out);

/// The word at `offset` bytes into `object`, which may be of any type.
static inline void *fpWordAt(const void *object, ptrdiff_t offset) {
  typedef void *__attribute__((may_alias)) Word;
  return *(const Word *)((const char *)object + offset);
}

/// A link of an llvm::ilist node. Builds with assertions tag the low bit.
static inline char *fpLinkAt(const void *node, ptrdiff_t offset) {
  return (char *)((uintptr_t)fpWordAt(node, offset) & ~(uintptr_t)7);
}

/// Offsets that are the same from LLVM 19 to 24; layout.c checks them.
enum {
  FpPreviousLink = 0,
  FpNextLink = 8,
  FpNodeInBlock = 8,
  FpOwnerInRegion = 16,
  FpSmallestRegion = 24,
  FpAttributesInOp = 56,
  FpArgumentsAfterOpList = 16,
  FpNameInPattern = 56,
};

#endif
