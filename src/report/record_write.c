#include "report/json.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

typedef struct Writer {
  bool latin1;   ///< Each byte becomes a character.
  bool repaired; ///< A string was not UTF-8.
} Writer;

static char *toUnicode(Writer *writer, const char *bytes) {
  const char *plain = bytes;
  while (*plain && isascii(*plain))
    ++plain;
  if (!*plain)
    return fpCopy(bytes);

  const utf8proc_int32_t replacement = 0xfffd;
  FpText out = {0};
  const utf8proc_uint8_t *at = (const utf8proc_uint8_t *)bytes;
  for (const utf8proc_uint8_t *end = at + strlen(bytes); at < end;) {
    utf8proc_int32_t code = *at;
    utf8proc_ssize_t size =
        writer->latin1 ? 1 : utf8proc_iterate(at, end - at, &code);
    writer->repaired |= size < 0;
    utf8proc_uint8_t encoded[4];
    utf8proc_ssize_t length =
        utf8proc_encode_char(size < 0 ? replacement : code, encoded);
    fpTextAddBytes(&out, (const char *)encoded, (size_t)length);
    at += FP_MAX(size, 1);
  }
  return fpTextTake(&out);
}

static json_t *writeString(Writer *writer, const char *bytes) {
  if (!bytes)
    return json_null();
  char *text = toUnicode(writer, bytes);
  json_t *json = json_string(text);
  fpFree(text);
  return json;
}

json_t *fpJsonString(const char *bytes) {
  return writeString(&(Writer){0}, bytes);
}

static json_t *writeCounts(Writer *writer, const FpCounts *counts) {
  json_t *object = json_object();
  FP_EACH (entry, *counts) {
    char *key = toUnicode(writer, entry->name ? entry->name : "");
    json_object_set_new(object, key, json_integer(entry->count));
    fpFree(key);
  }
  return object;
}

static json_t *writeValue(Writer *writer, const FpSchema *type,
                          const void *value);

/// Whether a reader would come to the same value without it.
static bool isDefault(const FpSchema *type, const void *value,
                      const json_t *json) {
  if (type->storage == FpStorageWord)
    return !*(const unsigned *)value;
  if (type->isOptional) {
    bool areAll = true;
    for (const FpField *field = type->fields; field->name; ++field) {
      const json_t *part = json_object_get(json, field->name);
      areAll &= !part || isDefault(field->type,
                                   (const char *)value + field->offset, part);
    }
    return areAll;
  }
  return json_is_null(json) || json_is_false(json) ||
         (json_is_number(json) && json_number_value(json) == 0) ||
         (json_is_array(json) && !json_array_size(json)) ||
         (json_is_object(json) && !json_object_size(json));
}

/// Adds a struct's fields to `object`, and returns that. Without an `outer`
/// writer, it is the object that keeps the bytes of what had to be repaired.
static json_t *writeFields(Writer *outer, const FpSchema *type,
                           const void *record, json_t *object) {
  json_t *bytes = json_object();
  for (const FpField *field = type->fields; field->name; ++field) {
    const void *value = (const char *)record + field->offset;
    Writer own = {0};
    json_t *json = writeValue(outer ? outer : &own, field->type, value);
    if (field->always || !isDefault(field->type, value, json))
      json_object_set(object, field->name, json);
    json_decref(json);
    if (own.repaired)
      json_object_set_new(
          bytes, field->name,
          writeValue(&(Writer){.latin1 = true}, field->type, value));
  }
  if (json_object_size(bytes))
    json_object_set(object, FP_BYTES_KEY, bytes);
  json_decref(bytes);
  return object;
}

static json_t *writeList(Writer *writer, const FpSchema *item,
                         const void *value) {
  FpAnyList list;
  memcpy(&list, value, sizeof list);
  json_t *array = json_array();
  for (size_t i = 0; i < list.count; ++i) {
    json_t *json = writeValue(writer, item, list.items + i * item->size);
    // The reader takes no null in a list.
    bool unknown = item->storage == FpStorageString && json_is_null(json);
    json_array_append_new(array, unknown ? json_string("") : json);
  }
  return array;
}

static json_t *writeValue(Writer *writer, const FpSchema *type,
                          const void *value) {
  switch (type->storage) {
  case FpStorageString:
    return writeString(writer, *(char *const *)value);
  case FpStorageFlag:
    return json_boolean(*(const bool *)value);
  case FpStorageUint32:
    return json_integer(*(const uint32_t *)value);
  case FpStorageUint64:
    return json_integer(
        (json_int_t)FP_MIN(*(const uint64_t *)value, (uint64_t)INT64_MAX));
  case FpStorageReal:
    return json_real(*(const double *)value);
  case FpStorageWord:
    return json_string(type->word(*(const unsigned *)value));
  case FpStorageCounts:
    return writeCounts(writer, value);
  case FpStorageRecord:
    return writeFields(writer, type, value, json_object());
  case FpStorageList:
    return writeList(writer, type->item, value);
  case FpStorageFinding:
    return *(FpFinding *const *)value
               ? fpFindingToJson(*(FpFinding *const *)value)
               : json_null();
  }
  return NULL;
}

json_t *fpRecordToJson(const FpSchema *type, const void *record) {
  return writeFields(NULL, type, record, json_object());
}

json_t *fpFindingToJson(const FpFinding *finding) {
  json_t *lap = json_array();
  FP_EACH (step, finding->lap)
    json_array_append_new(lap, fpJsonString(step->pattern));
  // The nulls keep the places of what a person looks for first.
  json_t *object = json_pack("{sssnsnso}", "id", fpFindingId(finding).text,
                             "kind", "patterns", "lap", lap);
  writeFields(NULL, &fpFindingSchema, finding, object);
  if (finding->wasUpgraded)
    json_object_del(object, "endedBy");
  if (finding->core.count)
    json_object_set_new(object, "group",
                        json_string(fpFindingGroupId(finding).text));
  if (finding->kind == FpKindPassCycle)
    json_object_set_new(object, "stopped", json_boolean(finding->stopped));
  return object;
}

json_t *fpReportToJson(const FpReport *report) {
  json_t *object = writeFields(NULL, &fpReportSchema, report,
                               json_pack("{si}", "version", FP_REPORT_VERSION));
  // A sweep says so even if it wrote no program.
  if (!report->searched.inputs && !report->patternSets.count &&
      !report->generated.programs)
    json_object_del(object, "generated");
  return object;
}
