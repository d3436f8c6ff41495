// A listener that stands between the driver's rewriter and the driver, and
// passes everything on. It is how a pattern that fails is seen to change the
// IR.
//
// GreedyRewriteConfig has a place for a listener too, but filling it makes the
// driver do more work for every pattern that it tries.
#ifndef FP_ATTACH_LISTENER_H
#define FP_ATTACH_LISTENER_H

#include "attach/pattern_table.h"
#include "detect/detector.h"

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
  FpDetector *detector;
  FpPatternTable *table; ///< May be null.
} FpListener;

/// Puts `listener` in front of the one that `rewriter` has, for the rest of the
/// rewriter's life. Set its detector and its table of patterns first. `table`
/// is filled in, and must live as long.
void fpListenerInsert(FpListener *listener, FpListenerTable *table,
                      void *rewriter);

#endif
