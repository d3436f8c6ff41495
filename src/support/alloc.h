// The one place that allocates, and growable arrays on top of it.
//
// No call returns null. Running out of memory aborts, as it does in MLIR.
#ifndef FP_SUPPORT_ALLOC_H
#define FP_SUPPORT_ALLOC_H

#include <stddef.h>

#define FP_NEVER_NULL __attribute__((returns_nonnull))
#define FP_PRINTF(text, first) __attribute__((format(printf, text, first)))
#define FP_LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define FP_MIN(a, b) ((a) < (b) ? (a) : (b))
#define FP_MAX(a, b) ((a) > (b) ? (a) : (b))

/// Zeroed room for `count` items.
FP_NEVER_NULL void *fpAllocate(size_t count, size_t size);
FP_NEVER_NULL void *fpResize(void *memory, size_t count, size_t size);
void fpFree(void *memory);
#define FP_NEW(Type) ((Type *)fpAllocate(1, sizeof(Type)))

/// A terminated copy of `length` bytes.
FP_NEVER_NULL char *fpCopyBytes(const char *bytes, size_t length);
/// A copy of `string`; null stays null.
char *fpCopy(const char *string);

/// An array that grows. All zeros is an empty one.
#define FP_VECTOR(Type)                                                        \
  struct {                                                                     \
    Type *items; /* NOLINT(bugprone-macro-parentheses): a type */              \
    size_t count, capacity;                                                    \
  }

/// Returns `items` with room for more than `count` of them.
FP_NEVER_NULL void *fpGrow(void *items, size_t count, size_t *capacity,
                           size_t size);

/// Appends a value, which may be a compound literal. It must not read `vector`.
#define FP_PUSH(vector, ...)                                                   \
  do {                                                                         \
    if (!(vector).items || (vector).count == (vector).capacity)                \
      (vector).items = fpGrow((vector).items, (vector).count,                  \
                              &(vector).capacity, sizeof *(vector).items);     \
    (vector).items[(vector).count] = (__VA_ARGS__);                            \
    ++(vector).count;                                                          \
  } while (0)

/// Frees the array, not what its items point to, and leaves it empty.
#define FP_RELEASE(vector)                                                     \
  do {                                                                         \
    fpFree((vector).items);                                                    \
    (vector).items = NULL;                                                     \
    (vector).count = (vector).capacity = 0;                                    \
  } while (0)

/// Loops with `item` pointing at each item in turn.
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is declared here.
#define FP_EACH(item, vector)                                                  \
  for (__typeof__((vector).items[0]) *item = (vector).items;                   \
       item && item != (vector).items + (vector).count; ++item)
// NOLINTEND(bugprone-macro-parentheses)

#endif
