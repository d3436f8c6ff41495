// A hash map from words to words, for pointers and hashes.
#ifndef FP_SUPPORT_MAP_H
#define FP_SUPPORT_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct FpMapEntry {
  uint64_t key, value;
} FpMapEntry;

/// All zeros is an empty map. The key 0 shares an entry with the key 2^64 - 1.
typedef struct FpMap {
  FpMapEntry *entries;
  size_t count, capacity;
} FpMap;

/// The value of `key`, or null. Valid until the next insertion.
uint64_t *fpMapFind(const FpMap *map, uint64_t key);
/// The value of `key`, inserted as 0 if absent. Valid until the next insertion.
__attribute__((returns_nonnull)) uint64_t *fpMapAt(FpMap *map, uint64_t key);
/// Empties the map and keeps its memory.
void fpMapClear(FpMap *map);
void fpMapRelease(FpMap *map);

static inline uint64_t fpKey(const void *pointer) { return (uintptr_t)pointer; }

#endif
