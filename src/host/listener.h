// A listener that stands between the driver's rewriter and the driver, and
// passes everything on. It is how a pattern that fails is seen to change the
// IR.
//
// GreedyRewriteConfig has a place for a listener too, but filling it makes the
// driver do more work for every pattern that it tries.
#ifndef FP_HOST_LISTENER_H
#define FP_HOST_LISTENER_H

#include "host/host.h"

typedef enum FpChange {
  FpChangeInserted, ///< A new op.
  FpChangeErased,
  FpChangeOther, ///< An op was modified or moved, or a block came or went.
} FpChange;

/// RewriterBase::Listener has 12 slots today. The rest are for those to come.
enum { FpListenerSlots = 20 };

/// As the Itanium ABI lays it out. An object points to the slots.
typedef struct FpListenerTable {
  void *offsetToTop, *typeInfo;
  FpCode *slots[FpListenerSlots];
} FpListenerTable;

typedef struct FpListener {
  FpCode *const *vtable;
  uint64_t kind; ///< OpBuilder::ListenerBase's one field.
  void *next;
  /// `op` is the new op, and otherwise not to be used.
  void (*hear)(void *user, FpChange change, MlirOperation op);
  /// Optional. A pattern has said why it does not match. `reason` is the same
  /// in every process, and mostly differs between a pattern's messages.
  void (*hearFailure)(void *user, uint64_t reason);
  void *user;
} FpListener;

/// Puts `listener` in front of the one that `rewriter` has, for the rest of the
/// rewriter's life. Set `hear` and `user` first. `table`
/// is filled in, and must live as long.
void fpListenerInsert(FpListener *listener, FpListenerTable *table,
                      void *rewriter);

#endif
