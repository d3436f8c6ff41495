// A field that is absent or null keeps its default, and one that is unknown is
// skipped. What was read before an error is left in the struct, to be freed.
#include "report/json.h"
#include "report/printable.h"

#include <string.h>
#include <utf8proc.h>

typedef struct Reader {
  FpText path; ///< "findings[2].place", for errors.
  FpText *error;
  bool latin1; ///< Each character stands for a byte.
} Reader;

static bool refuse(Reader *reader, const char *wanted) {
  fpTextFormat(reader->error, "%s should be %s",
               reader->path.length ? reader->path.data : "a finding", wanted);
  return false;
}

static char *copyText(const Reader *reader, const char *text) {
  if (!reader->latin1)
    return fpCopy(text);
  FpText out = {0};
  const utf8proc_uint8_t *at = (const utf8proc_uint8_t *)text;
  while (*at) {
    utf8proc_int32_t code;
    utf8proc_ssize_t size = utf8proc_iterate(at, -1, &code);
    char byte = (char)(code >= 0 && code <= UINT8_MAX ? code : '?');
    fpTextAddBytes(&out, &byte, 1);
    at += FP_MAX(size, 1);
  }
  return fpTextTake(&out);
}

/// JSON has one kind of number, so a tool may have saved 3 as 3.0.
static bool isWhole(const json_t *json, json_int_t *number) {
  const double largestExact = 0x1p53;
  double real = json_real_value(json);
  if (real < -largestExact || real > largestExact)
    return false;
  *number = json_is_real(json) ? (json_int_t)real : json_integer_value(json);
  return json_is_real(json) ? (double)*number == real : json_is_integer(json);
}

static bool readNumber(Reader *reader, const FpSchema *type, const json_t *json,
                       void *value) {
  json_int_t number;
  if (!isWhole(json, &number) || number < 0)
    return refuse(reader, "a whole number, 0 or more");
  if (type->storage == FpStorageUint64)
    *(uint64_t *)value = (uint64_t)number;
  else if (number <= UINT32_MAX)
    *(uint32_t *)value = (uint32_t)number;
  else
    return refuse(reader, "below 2^32");
  return true;
}

static bool readWord(Reader *reader, const FpSchema *type, const json_t *json,
                     unsigned *value) {
  for (unsigned i = 0; type->word(i); ++i)
    if (fpEqual(type->word(i), json_string_value(json))) {
      *value = i;
      return true;
    }
  refuse(reader, "one of");
  for (unsigned i = 0; type->word(i); ++i)
    fpTextFormat(reader->error, "%s %s", i ? "," : "", type->word(i));
  if (json_is_string(json)) {
    const size_t longestWord = 40;
    fpTextAdd(reader->error, "; not '");
    fpAddPrintable(reader->error, json_string_value(json), longestWord);
    fpTextAdd(reader->error, "'");
  }
  return false;
}

static bool readCounts(Reader *reader, const json_t *json, FpCounts *counts) {
  if (!json_is_object(json))
    return refuse(reader, "an object");
  const char *key;
  json_t *count;
  json_object_foreach((json_t *)json, key, count) {
    json_int_t number;
    if (!isWhole(count, &number))
      return refuse(reader, "an object of whole numbers");
    FP_PUSH(*counts, (FpCount){copyText(reader, key), number});
  }
  return true;
}

static bool readValue(Reader *reader, const FpSchema *type, const json_t *json,
                      void *value);

static const json_t *member(const json_t *object, const char *name) {
  const json_t *json = json_object_get(object, name);
  return json_is_null(json) ? NULL : json;
}

/// Adds `name` to the path, and returns the length that it had.
static size_t enter(Reader *reader, const char *name) {
  size_t length = reader->path.length;
  fpTextFormat(&reader->path, "%s%s", length ? "." : "", name);
  return length;
}

static bool readRecord(Reader *reader, const FpSchema *type, const json_t *json,
                       void *record) {
  if (!json_is_object(json))
    return refuse(reader, "an object");
  const json_t *bytes = member(json, FP_BYTES_KEY);
  bool latin1 = reader->latin1;
  for (const FpField *field = type->fields; field->name; ++field) {
    const json_t *exact = member(bytes, field->name);
    const json_t *value = exact ? exact : member(json, field->name);
    if (!value)
      continue;
    size_t outer = enter(reader, field->name);
    reader->latin1 = latin1 || exact;
    if (!readValue(reader, field->type, value, (char *)record + field->offset))
      return false;
    reader->latin1 = latin1;
    fpTextTruncate(&reader->path, outer);
  }
  return true;
}

static bool readList(Reader *reader, const FpSchema *item, const json_t *json,
                     void *value) {
  if (!json_is_array(json))
    return refuse(reader, "an array");
  size_t count = json_array_size(json), outer = reader->path.length;
  if (!count)
    return true;
  FpAnyList list = {fpAllocate(count, item->size), count, count};
  memcpy(value, &list, sizeof list);
  for (size_t i = 0; i < count; ++i) {
    fpTextFormat(&reader->path, "[%zu]", i);
    if (!readValue(reader, item, json_array_get(json, i),
                   list.items + i * item->size))
      return false;
    fpTextTruncate(&reader->path, outer);
  }
  return true;
}

static bool require(Reader *reader, const json_t *json, const char *name) {
  if (member(json, name))
    return true;
  enter(reader, name);
  fpTextFormat(reader->error, "%s is missing", reader->path.data);
  return false;
}

/// The least that a report must say of a lap is its names.
static bool readLapNames(Reader *reader, const json_t *names,
                         FpFinding *finding) {
  size_t outer = enter(reader, "lap");
  if (!json_is_array(names))
    return refuse(reader, "an array");
  for (size_t i = 0; i < json_array_size(names); ++i) {
    const char *name = json_string_value(json_array_get(names, i));
    if (!name)
      return refuse(reader, "an array of strings");
    FP_PUSH(finding->lap, (FpLapStep){.pattern = fpCopy(name)});
  }
  fpTextTruncate(&reader->path, outer);
  return true;
}

/// A saved report keeps its ids, though the recipe may have changed since.
static void keepId(const json_t *json, FpFinding *finding) {
  const char *saved = json_string_value(member(json, "id"));
  FpId first = fpFindingFirstId(finding);
  finding->keepsFirstId =
      fpEqual(saved, first.text) && !fpEqual(saved, fpFindingId(finding).text);
}

static bool readFinding(Reader *reader, const json_t *json,
                        FpFinding **finding) {
  *finding = fpFindingCreate(FpKindCycle);
  const json_t *names = member(json, "lap");
  bool good = readRecord(reader, &fpFindingSchema, json, *finding) &&
              require(reader, json, "kind") &&
              require(reader, json, "patterns") &&
              ((*finding)->lap.count || !names ||
               readLapNames(reader, names, *finding));
  if (good) {
    keepId(json, *finding);
    fpFindingUpgrade(*finding);
  }
  return good;
}

static bool readValue(Reader *reader, const FpSchema *type, const json_t *json,
                      void *value) {
  switch (type->storage) {
  case FpStorageString:
    if (!json_is_string(json))
      return refuse(reader, "a string");
    *(char **)value = copyText(reader, json_string_value(json));
    return true;
  case FpStorageFlag:
    *(bool *)value = json_is_true(json);
    return json_is_boolean(json) || refuse(reader, "true or false");
  case FpStorageUint32:
  case FpStorageUint64:
    return readNumber(reader, type, json, value);
  case FpStorageReal:
    *(double *)value = json_number_value(json);
    return json_is_number(json) || refuse(reader, "a number");
  case FpStorageWord:
    return readWord(reader, type, json, value);
  case FpStorageCounts:
    return readCounts(reader, json, value);
  case FpStorageRecord:
    return readRecord(reader, type, json, value);
  case FpStorageList:
    return readList(reader, type->item, json, value);
  case FpStorageFinding:
    return readFinding(reader, json, value);
  }
  return false;
}

bool fpRecordFromJson(const FpSchema *type, const json_t *json, void *record,
                      FpText *error) {
  Reader reader = {.error = error};
  bool good = readRecord(&reader, type, json, record);
  fpTextRelease(&reader.path);
  return good;
}

FpFinding *fpFindingFromJson(const json_t *json, FpText *error) {
  Reader reader = {.error = error};
  FpFinding *finding;
  bool good = readFinding(&reader, json, &finding);
  fpTextRelease(&reader.path);
  if (good)
    return finding;
  fpFindingDestroy(finding);
  return NULL;
}

static bool checkVersion(const json_t *json, FpText *error) {
  json_int_t version;
  if (!isWhole(member(json, "version"), &version))
    version = 0;
  // Many files have a version. Every report, of any version, also has runs.
  if (version > FP_REPORT_VERSION &&
      (member(json, "runs") || member(json, "findings")))
    fpTextFormat(error,
                 "it is a report of version %lld, and this mlir-fixpoint reads "
                 "up to version %d; use a newer mlir-fixpoint",
                 (long long)version, FP_REPORT_VERSION);
  else if (version < 1 || !member(json, "findings"))
    fpTextAdd(error, "it is not a report from mlir-fixpoint --json, which has "
                     "a \"version\" number and \"findings\"");
  else
    return true;
  return false;
}

bool fpReportFromJson(const json_t *json, FpReport *report, FpText *error) {
  Reader reader = {.error = error};
  FpReport read = {0};
  bool good = checkVersion(json, error) && require(&reader, json, "runs") &&
              readRecord(&reader, &fpReportSchema, json, &read);
  if (good)
    fpReportMerge(report, &read);
  fpReportRelease(&read);
  fpTextRelease(&reader.path);
  return good;
}

FpFinding *fpFindingCopy(const FpFinding *finding) {
  json_t *json = fpFindingToJson(finding);
  FpText error = {0};
  FpFinding *copy = fpFindingFromJson(json, &error);
  fpTextRelease(&error);
  json_decref(json);
  return copy;
}
