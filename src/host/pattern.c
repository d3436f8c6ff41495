#include "host/pattern.h"

#include "finding/name.h"
#include "host/layout.h"
#include "host/safe_read.h"
#include "support/hash.h"

#include <stdatomic.h>

// Any of these words may lie outside the pattern.
FpPatternWords fpPeekPatternWords(const void *pattern, uint32_t index) {
  const char *bytes = pattern;
  return (FpPatternWords){
      .vtable = fpPeekWord(bytes + FpVtableInPattern),
      .addedFunction = fpPeekWord(bytes + FpAddedFunctionInPattern),
      .externalFunction = fpPeekWord(bytes + FpExternalFunctionInPattern),
      .index = index};
}

static uint64_t checksum(uint64_t key, const FpPatternWords *words) {
  return fpHashMix(key ^ words->vtable,
                   fpHashMix(words->addedFunction, words->externalFunction));
}

// Peeking is too slow for every driver run, so the words are remembered by the
// pattern's address, root and index. Threads share the entries without a lock;
// one that is half written fails its checksum.
FpPatternWords fpPatternWords(const void *pattern, uint32_t index) {
  static struct {
    _Atomic uint64_t vtable, addedFunction, externalFunction, checksum;
  } known[1024];
  uint64_t key = fpHashMix(fpKey(pattern) + index, fpKey(fpWordAt(pattern, 0)));
  __typeof__(*known) *entry = &known[key % FP_LENGTH(known)];
  FpPatternWords words = {entry->vtable, entry->addedFunction,
                          entry->externalFunction, index};
  if (entry->checksum == checksum(key, &words))
    return words;
  words = fpPeekPatternWords(pattern, index);
  entry->vtable = words.vtable;
  entry->addedFunction = words.addedFunction;
  entry->externalFunction = words.externalFunction;
  entry->checksum = checksum(key, &words);
  return words;
}

void fpPatternMark(void *pattern, const char *text) {
  memcpy((char *)pattern + FpNameInPattern, (const void *)&text, sizeof text);
}

char *fpNameUnnamed(const FpPatternWords *words, const char *root,
                    FpSymbolLookup *lookUp, void *user) {
  const char *prefix = "vtable for ";
  char *table = lookUp(user, words->vtable + (uint64_t)FpOffsetToTopInVtable),
       *found = NULL;
  bool isTable = table && fpStartsWith(table, prefix);
  if (isTable && fpEndsWith(table, "::ExternalRewritePattern"))
    found = lookUp(user, words->externalFunction);
  else if (isTable && !fpEndsWith(table, "::FnPattern"))
    found = fpCopy(table + strlen(prefix));
  else if (isTable || !table)
    // A local class has no symbol in a stripped library; its function may.
    found = lookUp(user, words->addedFunction);
  // Lambdas are numbered by the compiler, and bindings share one among many.
  bool useful = found && !strstr(found, "{lambda") && !strstr(found, "$_") &&
                !fpStartsWith(found, prefix);
  char *name = useful ? fpNameClean(found, strlen(found))
                      : fpNameByPlace(root, words->index);
  fpFree(table);
  fpFree(found);
  return name;
}
