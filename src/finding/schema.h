// A table lists a struct's fields. The destructor, and the writer and the
// reader of JSON, all follow it, so they cannot drift apart.
#ifndef FP_FINDING_SCHEMA_H
#define FP_FINDING_SCHEMA_H

#include "finding/finding.h"

typedef enum FpStorage {
  FpStorageString,
  FpStorageFlag,
  FpStorageUint32,
  FpStorageUint64,  ///< Up to INT64_MAX; more is written as that.
  FpStorageReal,    ///< A finite double.
  FpStorageWord,    ///< An enum, by its name.
  FpStorageCounts,  ///< FpCounts, as an object.
  FpStorageRecord,  ///< A struct, as an object.
  FpStorageList,    ///< An FP_VECTOR, as an array.
  FpStorageFinding, ///< A pointer to one.
} FpStorage;

typedef struct FpSchema FpSchema;

typedef struct FpField {
  const char *name;
  size_t offset;
  const FpSchema *type;
  bool always; ///< Written even when it is empty or zero.
} FpField;

struct FpSchema {
  FpStorage storage;
  size_t size;
  const FpField *fields; ///< Of a record, ending with a null name.
  /// Of a record: it is left out while all is zero, in spite of FP_ALWAYS.
  bool isOptional;
  const FpSchema *item; ///< Of a list.
  /// Of an enum: the name of `value`, or null past the last.
  const char *(*word)(unsigned value);
};

/// The layout of every FP_VECTOR. Copy to and from it with memcpy.
typedef FP_VECTOR(char) FpAnyList;

#define FP_FIELD(Owner, member, type)                                          \
  {#member, offsetof(Owner, member), &(type), false}
#define FP_ALWAYS(Owner, member, type)                                         \
  {#member, offsetof(Owner, member), &(type), true}
#define FP_RECORD(Type, table)                                                 \
  {.storage = FpStorageRecord, .size = sizeof(Type), .fields = (table)}
#define FP_OPTIONAL_RECORD(Type, table)                                        \
  {.storage = FpStorageRecord,                                                 \
   .size = sizeof(Type),                                                       \
   .fields = (table),                                                          \
   .isOptional = true}
#define FP_LIST(type)                                                          \
  {.storage = FpStorageList, .size = sizeof(FpAnyList), .item = &(type)}
#define FP_WORD(name)                                                          \
  {.storage = FpStorageWord, .size = sizeof(unsigned), .word = (name)}

extern const FpSchema fpStringSchema, fpStringsSchema, fpFlagSchema,
    fpUint32Schema, fpUint64Schema, fpNumbersSchema, fpRealSchema,
    fpCountsSchema, fpLapStepSchema, fpCutPointsSchema, fpAppliedCutSchema,
    fpPlacesSchema, fpFeedsSchema, fpOnBaseSchema, fpPatternSourcesSchema,
    fpFindingSchema, fpFindingPointerSchema, fpReportSchema;

/// Frees all that the table lists, and zeroes `value`.
void fpRecordRelease(const FpSchema *type, void *value);

#endif
