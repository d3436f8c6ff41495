// The document in which programs are written, and the text of their types and
// attributes. Each text is held once, so pointers can be compared.
#ifndef FP_GENERATE_POOL_H
#define FP_GENERATE_POOL_H

#include "program/document.h"
#include "program/ops.h"
#include "support/map.h"

typedef struct FpPool {
  FpDocument document;
  FpMap strings, types; ///< By the hash of their text.
  FpMap spelled;        ///< From an attribute or a type to what it stands for.
  FP_VECTOR(void *) owned;
} FpPool;

/// As fpDocumentRead.
bool fpPoolOpen(FpPool *pool, const char *ir, FpText *error);
void fpPoolClose(FpPool *pool);

/// Takes `memory`, and frees it at the end.
void *fpPoolKeep(FpPool *pool, void *memory);

const char *fpPoolString(FpPool *pool, const char *text, size_t length);
/// Empties `text`, and returns the pool's copy of it.
const char *fpPoolTake(FpPool *pool, FpText *text);

/// The host's text for it, without aliases. It is empty if it is longer than
/// `limit`.
const char *fpPoolSpell(FpPool *pool, MlirAttribute attribute, size_t limit);

/// The pointer that an FpMap holds for `key`, or null.
static inline const void *fpFindPointer(const FpMap *map, uint64_t key) {
  const uint64_t *found = fpMapFind(map, key);
  return found ? (const void *)(uintptr_t)*found : NULL;
}

#endif
