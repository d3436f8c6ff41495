#include "attach/listener.h"

#include <string.h>

/// After RewriterBase's vtable and OpBuilder's context.
enum { ListenerInRewriter = 16 };

/// Every notification takes its arguments in registers, and at most this many.
typedef uintptr_t Method(void *self, void *a, void *b, void *c, void *d,
                         void *e);

enum { OpInserted = 2, BlockInserted, BlockErased, OpModified, OpErased = 8 };

static inline uintptr_t pass(FpListener *self, int slot, void *a, void *b,
                             void *c, void *d, void *e) {
  if (slot == OpInserted && !b) {
    // A moved op comes with the block that it was in.
    fpDetectorInserted(self->detector, (MlirOperation){a});
    if (self->table)
      fpPatternTableInserted(self->table, (MlirOperation){a});
  } else if (slot == OpErased) {
    fpDetectorErased(self->detector);
  } else if (slot >= OpInserted && slot <= OpModified) {
    fpDetectorChanged(self->detector);
  }
  Method *const *methods = fpWordAt(self->next, 0);
  return methods[slot](self->next, a, b, c, d, e);
}

// clang-format off
#define SLOTS(X)                                                               \
  X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13)    \
  X(14) X(15) X(16) X(17) X(18) X(19)
// clang-format on
#define DEFINE(slot)                                                           \
  static uintptr_t pass##slot(void *self, void *a, void *b, void *c, void *d,  \
                              void *e) {                                       \
    return pass(self, slot, a, b, c, d, e);                                    \
  }
#define LIST(slot) (FpCode *)pass##slot,

SLOTS(DEFINE)

void fpListenerInsert(FpListener *listener, FpListenerTable *table,
                      void *rewriter) {
  static FpCode *const slots[FpListenerSlots] = {SLOTS(LIST)};
  void *next = fpWordAt(rewriter, ListenerInRewriter);
  if (!next)
    return;

  // UBSan checks the type of an object before each virtual call. To that check
  // we are the listener that we stand for.
  const void *nextSlots = fpWordAt(next, 0);
  table->offsetToTop = fpWordAt(nextSlots, -16);
  table->typeInfo = fpWordAt(nextSlots, -8);
  memcpy((void *)table->slots, (const void *)slots, sizeof slots);

  listener->vtable = table->slots;
  listener->kind = fpKey(fpWordAt(next, 8));
  listener->next = next;
  memcpy((char *)rewriter + ListenerInRewriter, &listener, sizeof(void *));
}
