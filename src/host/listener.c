#include "host/listener.h"

/// Every notification takes its arguments in registers, and at most this many.
typedef uintptr_t Method(void *self, void *a, void *b, void *c, void *d,
                         void *e);

/// `write` and `closure` would write the message, which takes too long. Mostly
/// the closure holds a Twine that starts with a literal. It may hold anything,
/// so only the stack between here and the listener is read.
static uint64_t identifyMessage(const FpListener *self, const void *write,
                                const void *closure) {
  const uint64_t smallestPage = 4096, largestFile = 256 << 20;
  const char *twine = fpWordAt(closure, 0);
  bool hasLiteral = fpKey(twine) > fpKey(__builtin_frame_address(0)) &&
                    fpKey(twine) < fpKey(self) &&
                    twine[FpLeftKindInTwine] == FpTwineCString;
  uint64_t text = hasLiteral ? fpKey(fpWordAt(twine, 0)) : 0;
  // Only what lies in the same file as the code has a fixed place in its page.
  bool isNear = text - fpKey(write) + largestFile < 2 * largestFile;
  return fpKey(write) % smallestPage * smallestPage +
         (isNear ? text % smallestPage : 0);
}

static inline uintptr_t pass(FpListener *self, int slot, void *a, void *b,
                             void *c, void *d, void *e) {
  // A moved op comes with the block that it was in.
  bool isNew = slot == FpOnOpInserted && !b;
  if (isNew)
    self->hear(self->user, FpChangeInserted, (MlirOperation){a});
  else if (slot == FpOnOpErased)
    self->hear(self->user, FpChangeErased, (MlirOperation){a});
  else if (slot >= FpOnOpInserted && slot <= FpOnOpModified)
    self->hear(self->user, FpChangeOther, (MlirOperation){a});
  else if (slot == FpOnMatchFailure && self->hearFailure)
    self->hearFailure(self->user, identifyMessage(self, b, c));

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
  void *next = fpWordAt(rewriter, FpListenerInRewriter);
  if (!next)
    return;

  // UBSan checks the type of an object before each virtual call. To that check
  // we are the listener that we stand for.
  const void *nextSlots = fpWordAt(next, 0);
  table->offsetToTop = fpWordAt(nextSlots, FpOffsetToTopInVtable);
  table->typeInfo = fpWordAt(nextSlots, FpTypeInfoInVtable);
  memcpy((void *)table->slots, (const void *)slots, sizeof slots);

  listener->vtable = table->slots;
  listener->kind = fpKey(fpWordAt(next, FpKindInListener));
  listener->next = next;
  memcpy((char *)rewriter + FpListenerInRewriter, &listener, sizeof(void *));
}
