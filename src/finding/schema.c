#include "finding/schema.h"

#include <string.h>

#define PLAIN(kind, Type) {.storage = FpStorage##kind, .size = sizeof(Type)}

const FpSchema fpStringSchema = PLAIN(String, char *);
const FpSchema fpStringsSchema = FP_LIST(fpStringSchema);
const FpSchema fpFlagSchema = PLAIN(Flag, bool);
const FpSchema fpUint32Schema = PLAIN(Uint32, uint32_t);
const FpSchema fpUint64Schema = PLAIN(Uint64, uint64_t);
const FpSchema fpNumbersSchema = FP_LIST(fpUint64Schema);
const FpSchema fpRealSchema = PLAIN(Real, double);
const FpSchema fpCountsSchema = PLAIN(Counts, FpCounts);
const FpSchema fpFindingPointerSchema = PLAIN(Finding, FpFinding *);

static void releaseList(const FpSchema *item, const void *value) {
  FpAnyList list;
  memcpy(&list, value, sizeof list);
  for (size_t i = 0; i < list.count; ++i)
    fpRecordRelease(item, list.items + i * item->size);
  fpFree(list.items);
}

void fpRecordRelease(const FpSchema *type, void *value) {
  if (type->storage == FpStorageString)
    fpFree(*(char **)value);
  else if (type->storage == FpStorageCounts)
    fpCountsRelease(value);
  else if (type->storage == FpStorageFinding)
    fpFindingDestroy(*(FpFinding **)value);
  else if (type->storage == FpStorageList)
    releaseList(type->item, value);
  for (const FpField *field = type->fields; field && field->name; ++field)
    fpRecordRelease(field->type, (char *)value + field->offset);
  memset(value, 0, type->size);
}
