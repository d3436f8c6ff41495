#include "report/json.h"
#include "report/formats.h"
#include "report/random_finding.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

static void assertSame(const FpSchema *type, const void *a, const void *b);

static void assertSameList(const FpSchema *item, const void *a, const void *b) {
  FpAnyList first, second;
  memcpy(&first, a, sizeof first);
  memcpy(&second, b, sizeof second);
  assert_int_equal(first.count, second.count);
  for (size_t i = 0; i < first.count; ++i)
    assertSame(item, first.items + i * item->size,
               second.items + i * item->size);
}

static void assertSameCounts(const FpCounts *a, const FpCounts *b) {
  assert_int_equal(a->count, b->count);
  for (size_t i = 0; i < a->count; ++i) {
    assert_string_equal(a->items[i].name, b->items[i].name);
    assert_int_equal(a->items[i].count, b->items[i].count);
  }
}

static void assertSame(const FpSchema *type, const void *a, const void *b) {
  if (type->storage == FpStorageString)
    assert_true(fpEqual(*(char *const *)a, *(char *const *)b));
  else if (type->storage == FpStorageCounts)
    assertSameCounts(a, b);
  else if (type->storage == FpStorageList)
    assertSameList(type->item, a, b);
  else if (type->storage == FpStorageFinding)
    assertSame(&fpFindingSchema, *(FpFinding *const *)a,
               *(FpFinding *const *)b);
  else if (type->storage != FpStorageRecord)
    assert_memory_equal(a, b, type->size);
  for (const FpField *field = type->fields; field && field->name; ++field)
    assertSame(field->type, (const char *)a + field->offset,
               (const char *)b + field->offset);
}

/// Each field must start where the one before it ends, but for padding.
static void assertCovered(const FpSchema *type) {
  if (type->item)
    assertCovered(type->item);
  for (size_t end = 0; type->fields && end < type->size;) {
    const FpField *next = NULL;
    for (const FpField *field = type->fields; field->name; ++field)
      if (field->offset >= end && (!next || field->offset < next->offset))
        next = field;
    size_t alignment = FP_MIN(next ? next->type->size : type->size, 8);
    if ((next ? next->offset : type->size) - end >= alignment)
      fail_msg("report/json_fields.c lacks the member at offset %zu", end);
    if (!next)
      break;
    assertCovered(next->type);
    end = next->offset + next->type->size;
  }
}

static void theTablesListEveryMember(void **state) {
  (void)state;
  assertCovered(&fpFindingSchema);
  assertCovered(&fpReportSchema);
}

static FpReport randomReport(uint64_t seed) {
  FpReport report = {.runs = seed, .incomplete = seed % 2};
  fpStringsAdd(&report.shards, "1/2");
  fpReportAdd(&report, randomFinding(seed, 5));
  fpStringsAdd(&report.hosts, "caf\xe9");
  fpStringsAdd(&report.hosts, "caf\xe8");
  fpStringsAdd(&report.unwatched, "caf\xc3\xa9");
  fpStringsAdd(&report.rejected, "");
  fpStringsAdd(&report.fired, "\n");
  fpStringsAdd(&report.neverFired, "\"");
  return report;
}

static void theRoundTripLosesNothing(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 500; ++seed) {
    FpReport report = randomReport(seed), read = {0};
    FpText text = {0}, error = {0};
    fpFormatJson(&report, &(FpFormatOptions){0}, &text);
    json_t *json = json_loads(text.data, JSON_REJECT_DUPLICATES, NULL);
    assert_true(fpReportFromJson(json, &read, &error));
    assertSame(&fpReportSchema, &report, &read);
    json_decref(json);
    fpTextRelease(&text);
    fpReportRelease(&report);
    fpReportRelease(&read);
  }
}

static void strayBytesAreReplaced(void **state) {
  (void)state;
  json_t *json = fpJsonString("\xff\xc3\xa9\xc3");
  assert_string_equal(json_string_value(json),
                      "\xef\xbf\xbd\xc3\xa9\xef\xbf\xbd");
  json_decref(json);
  assert_true(json_is_null(fpJsonString(NULL)));
}

static void aFieldOfTheWrongTypeIsNamed(void **state) {
  (void)state;
  FpFinding *finding = fpFindingCreate(FpKindCycle);
  for (const FpField *field = fpFindingSchema.fields; field->name; ++field) {
    json_t *json = fpFindingToJson(finding);
    json_object_set_new(json, field->name, json_real(0.5));
    FpText error = {0};
    assert_null(fpFindingFromJson(json, &error));
    assert_true(fpStartsWith(fpTextGet(&error), field->name));
    fpTextRelease(&error);
    json_decref(json);
  }
  fpFindingDestroy(finding);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(theTablesListEveryMember),
      cmocka_unit_test(theRoundTripLosesNothing),
      cmocka_unit_test(strayBytesAreReplaced),
      cmocka_unit_test(aFieldOfTheWrongTypeIsNamed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
