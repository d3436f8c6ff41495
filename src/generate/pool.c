#include "generate/pool.h"

#include "support/hash.h"

bool fpPoolOpen(FpPool *pool, const char *ir, FpText *error) {
  *pool = (FpPool){0};
  return fpDocumentRead(&pool->document, ir, error);
}

void fpPoolClose(FpPool *pool) {
  fpDocumentRelease(&pool->document);
  FP_EACH (item, pool->owned)
    fpFree(*item);
  FP_RELEASE(pool->owned);
  fpMapRelease(&pool->strings);
  fpMapRelease(&pool->types);
  fpMapRelease(&pool->spelled);
}

void *fpPoolKeep(FpPool *pool, void *memory) {
  FP_PUSH(pool->owned, memory);
  return memory;
}

const char *fpPoolString(FpPool *pool, const char *text, size_t length) {
  uint64_t *entry = fpMapAt(&pool->strings, XXH3_64bits(text, length));
  if (!*entry)
    *entry = fpKey(fpPoolKeep(pool, fpCopyBytes(text, length)));
  return (const char *)(uintptr_t)*entry;
}

const char *fpPoolTake(FpPool *pool, FpText *text) {
  const char *string = fpPoolString(pool, fpTextGet(text), text->length);
  fpTextRelease(text);
  return string;
}

const char *fpPoolSpell(FpPool *pool, MlirAttribute attribute, size_t limit) {
  uint64_t key = fpHashMix(fpKey(attribute.ptr), limit);
  const char *known = fpFindPointer(&pool->spelled, key);
  if (known)
    return known;

  FpText hidden = {0}, text = {0};
  mlirAttributePrint(attribute, fpPrintToText, &hidden);
  if (!fpPlaceholdersExpandInline(pool->document.placeholders,
                                  fpTextGet(&hidden), limit, &text))
    fpTextTruncate(&text, 0);
  fpTextRelease(&hidden);
  known = fpPoolTake(pool, &text);
  *fpMapAt(&pool->spelled, key) = fpKey(known);
  return known;
}
