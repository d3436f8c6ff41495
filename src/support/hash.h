// xxHash, compiled in so that nothing else has to be linked or loaded.
#ifndef FP_SUPPORT_HASH_H
#define FP_SUPPORT_HASH_H

// The static analyzer would follow every call into its vector code.
#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
// On arm64, xxHash's own way to read a word breaks the aliasing rules.
#define XXH_FORCE_MEMORY_ACCESS 0
#include <xxhash.h>

#include <stdint.h>
#include <string.h>

/// Folds `word` into `hash`. The order of calls matters.
static inline uint64_t fpHashMix(uint64_t hash, uint64_t word) {
  uint64_t pair[2] = {hash, word};
  return XXH3_64bits(pair, sizeof pair);
}

static inline uint64_t fpHashString(const char *string) {
  return XXH3_64bits(string, strlen(string));
}

#endif
