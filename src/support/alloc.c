#include "support/alloc.h"

#include <stdlib.h>
#include <string.h>

static void *orAbort(void *memory) {
  if (!memory)
    abort();
  return memory;
}

void *fpAllocate(size_t count, size_t size) {
  return orAbort(calloc(FP_MAX(count, 1), FP_MAX(size, 1)));
}

void *fpResize(void *memory, size_t count, size_t size) {
  return orAbort(reallocarray(memory, FP_MAX(count, 1), FP_MAX(size, 1)));
}

void fpFree(void *memory) { free(memory); }

char *fpCopyBytes(const char *bytes, size_t length) {
  char *copy = fpResize(NULL, length + 1, 1);
  if (length)
    memcpy(copy, bytes, length);
  copy[length] = '\0';
  return copy;
}

char *fpCopy(const char *string) {
  return string ? fpCopyBytes(string, strlen(string)) : NULL;
}

void *fpGrow(void *items, size_t count, size_t *capacity, size_t size) {
  *capacity = FP_MAX(2 * count, 8);
  return fpResize(items, *capacity, size);
}
