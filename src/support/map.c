#include "support/map.h"

#include "support/alloc.h"

#include <string.h>

/// 0 marks a free entry, so it cannot be stored as a key.
static uint64_t stored(uint64_t key) { return key ? key : UINT64_MAX; }

/// The entry that holds `key`, or the free one where it belongs.
static FpMapEntry *probe(const FpMap *map, uint64_t key) {
  const uint64_t goldenRatio = 0x9e3779b97f4a7c15U;
  size_t mask = map->capacity - 1;
  size_t at = (size_t)((key * goldenRatio) >> 32) & mask;
  while (map->entries[at].key && map->entries[at].key != key)
    at = (at + 1) & mask;
  return &map->entries[at];
}

static void grow(FpMap *map) {
  FpMap old = *map;
  map->capacity = FP_MAX(2 * old.capacity, 16);
  map->entries = fpAllocate(map->capacity, sizeof(FpMapEntry));
  for (size_t i = 0; i < old.capacity; ++i)
    if (old.entries[i].key)
      *probe(map, old.entries[i].key) = old.entries[i];
  fpFree(old.entries);
}

uint64_t *fpMapFind(const FpMap *map, uint64_t key) {
  if (!map->count)
    return NULL;
  FpMapEntry *entry = probe(map, stored(key));
  return entry->key ? &entry->value : NULL;
}

uint64_t *fpMapAt(FpMap *map, uint64_t key) {
  if (2 * map->count >= map->capacity)
    grow(map);
  FpMapEntry *entry = probe(map, stored(key));
  if (!entry->key) {
    entry->key = stored(key);
    ++map->count;
  }
  return &entry->value;
}

void fpMapClear(FpMap *map) {
  if (map->count)
    memset(map->entries, 0, map->capacity * sizeof(FpMapEntry));
  map->count = 0;
}

void fpMapRelease(FpMap *map) {
  fpFree(map->entries);
  *map = (FpMap){0};
}
