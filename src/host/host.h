// A host, which is one copy of MLIR in this process, and how its IR is read.
#ifndef FP_HOST_HOST_H
#define FP_HOST_HOST_H

#include "host/layout.h"
#include "host/processor.h"
#include "host/symbols.h"

#include <stdatomic.h>

typedef enum FpHostState {
  FpHostUnchecked,
  FpHostSound,
  FpHostRefused, ///< Every hook just passes on.
} FpHostState;

typedef struct FpImage {
  uintptr_t start, size;
} FpImage;

/// Hosts are never freed: a thread may be in a hook at any time.
typedef struct FpHost {
  FpIrGetters getters; ///< First, so that a getter can find its host.
  /// For a hook, the code that behaves as the function did. Null if absent.
  FpCode *code[FpSymbolCount];
  _Atomic FpHostState state;
  /// Leaves it alone from now on, and says why, once.
  void (*refuse)(struct FpHost *host, const char *cause);
  int until;       ///< The last version that its symbols allow; 0 for any.
  bool isRecorded; ///< For a sweep.
  _Atomic bool namesChecked;
  /// Its driver is known to call the functions that we have hooked.
  _Atomic bool foldsAreHeard, matchesAreHeard;
  const FpConfigLayout *_Atomic config; ///< Null until that is settled.

  // Found by the layout check.
  size_t opListOffset;        ///< In a block.
  size_t attributeNameOffset; ///< In an AbstractAttribute.

  char *path;
  char *refusal; ///< Why it is refused. Under the agent's lock.
  uintptr_t base, codeStart;
  uint64_t inode; ///< From fpInodeIdentity.
  /// The start of its file, as far as it is loaded in one piece and read-only.
  FpImage image;
  /// The watcher cannot read that file, so names in it must be copied too.
  _Atomic bool fileIsLost;
  uint32_t number;             ///< From fpHostNumber.
  const uint8_t *patchedEntry; ///< Any one of them, or null.
} FpHost;

/// Each host has a copy, through which they find it.
extern const FpIrGetters fpHostGetters;

/// Refuses the host for the layout of `what`. Returns false.
bool fpHostRefuseLayout(FpHost *host, const char *what);

/// Null if `op` is the first in its block. The host must be sound.
MlirOperation fpPreviousOp(const FpHost *host, MlirOperation op);

/// Whether `op`, which may have been freed, is still in `block`.
bool fpIsStillInBlock(MlirOperation op, MlirBlock block);

/// Empty if it has none. The host must be sound.
MlirStringRef fpQuickSymbolName(const FpHost *host, MlirOperation op);

#endif
