#include "fixture.h"
#include "fuzz.h"

#include <string.h>

#define HEAD "version 1\nguard g\ndecline P\n"

static void assertRefused(const char *text, size_t length, const char *start) {
  FpGuards *guards = fpGuardsCreate();
  assert_true(fpGuardsAddBuiltin(guards, "convert-concat"));
  FpText error = {0};
  assert_false(fpGuardsParse(guards, "f", text, length, &error));
  if (!fpStartsWith(error.data, start))
    fail_msg("expected '%s', got '%s'", start, error.data);
  assert_int_equal(fpGuardsCount(guards), 1);
  fpTextRelease(&error);
  fpGuardsDestroy(guards);
}

static void errorsHaveAPlaceAndACause(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"", "f:1:1: error: expected 'version 1'"},
      {"# a\n  guard g", "f:2:3: error: expected 'version 1'"},
      {"version 2\nnew words", "f:1:9: error: this file has version 2"},
      {"version 0", "f:1:9: error: there is no version 0"},
      {"version 1.5", "f:1:10: error: expected the end of the line"},
      {"version 1\r\n\r\ngaurd g", "f:3:1: error: expected 'guard'"},
      {"version 1\nguard", "f:2:6: error: expected a name"},
      {"version 1\nguard \"g", "f:2:7: error: this string has no closing"},
      {"version 1\nguard \"\\00\"", "f:2:8: error: expected \\\""},
      {"version 1\nguard g\n", "f:2:1: error: this guard has no 'decline'"},
      {"version 1\ndecline P", "f:2:1: error: this line needs a 'guard NAME'"},
      {"version 1\nbuiltin x",
       "f:2:9: error: expected a built-in guard (convert-concat), found 'x'"},
      {HEAD, "f:2:1: error: this guard has no 'when'"},
      {HEAD "decline Q", "f:4:1: error: a guard declines only one"},
      {HEAD "when op is t.a", "f:4:6: error: expected a path"},
      {HEAD "when root.user is t.a", "f:4:11: error: expected operand(N)"},
      {HEAD "when root.operand is t.a", "f:4:19: error: expected an index"},
      {HEAD "when root.operand(-1)", "f:4:19: error: expected a number"},
      {HEAD "when root.operand(1 is", "f:4:21: error: expected ')'"},
      {HEAD "when root.operand(99999999999)", "f:4:19: error: a number may"},
      {HEAD "when root was t.a", "f:4:11: error: expected a condition"},
      {HEAD "when root is argument", "f:4:14: error: expected an op's name"},
      {HEAD "when root is t.a or", "f:4:20: error: expected an op's name"},
      {HEAD "when root is t.a t.b", "f:4:18: error: expected the end"},
      {HEAD "when root has type # a", "f:4:20: error: expected a type"},
      {HEAD "when root has attribute a =", "f:4:28: error: expected the attr"},
      {HEAD "when root has use count 257", "f:4:25: error: at most 256 uses"},
  };
  for (size_t i = 0; i < FP_LENGTH(cases); ++i)
    assertRefused(cases[i][0], strlen(cases[i][0]), cases[i][1]);
  assertRefused("\xFF\xFEv\0e\0", 6, "f:1:4: error: byte 0x00 is not text");
}

/// `count` times `unit` is read, and once more is refused.
static void checkLimit(const char *head, const char *unit, const char *tail,
                       size_t count, const char *error) {
  FpText text = {0};
  fpTextAdd(&text, head);
  while (count--)
    fpTextAdd(&text, unit);
  size_t length = text.length;
  fpTextAdd(&text, tail);
  fpGuardsDestroy(guardsParse(text.data));
  fpTextTruncate(&text, length);
  fpTextFormat(&text, "%s%s", unit, tail);
  assertRefused(text.data, text.length, error);
  fpTextRelease(&text);
}

static void limitsAreExact(void **state) {
  (void)state;
  checkLimit(HEAD "when root", ".parent", " is t.a", FpGuardPathLimit,
             "f:4:123: error: a path may have at most 16 steps");
  checkLimit(HEAD, "when root is t.a\n", "", FpGuardConditionLimit,
             "f:1004:6: error: a guard may have at most 1000 conditions");
  checkLimit("version 1", "\n", "", FP_GUARD_FILE_LIMIT - strlen("version 1"),
             "f:1:1: error: a guard file may hold at most 1048576 bytes");
}

static char *normalize(const char *text) {
  FpGuards *guards = guardsParse(text);
  char *printed = printGuards(guards);
  fpGuardsDestroy(guards);
  return printed;
}

static void aHashStartsACommentOnlyWhereItMeansNothingElse(void **state) {
  (void)state;
  char *printed = normalize("version 1#a\n"
                            "guard g #b\n"
                            "decline  ns::P<A, {lambda#1}>  #c\n"
                            "when root has attribute a=#t.x<\"# d\"> # e\n"
                            "when root has type a## b\n"
                            "version 1\n"
                            "guard \"h #\"\n"
                            "when root.operand( 0 )is not\"not\"#f\n"
                            "decline \"t.a #2\" # g");
  assert_string_equal(printed, "version 1\n"
                               "guard g\n"
                               "  decline \"ns::P<A, {lambda#1}>\"\n"
                               "  when root has attribute a = #t.x<\"# d\">\n"
                               "  when root has type a## b\n"
                               "guard \"h #\"\n"
                               "  decline \"t.a #2\"\n"
                               "  when root.operand(0) is not \"not\"\n");
  fpFree(printed);
}

/// The same lines as another editor, or another hand, would leave them.
static char *retype(const char *clean, uint64_t seed) {
  static const char *const newlines[] = {"\n", "\r\n", "\r"};
  static const char *const spaces[] = {"", " ", "\t", " \xC2\xA0 "};
  static const char *const endings[] = {"", "  ", "\t# a \"comment",
                                        "\xC2\xA0"};
  const char *newline = RANDOM_OF(&seed, newlines);
  FpText text = {0};
  fpTextAdd(&text, randomBelow(&seed, 2) ? "\xEF\xBB\xBF" : "");
  for (const char *line = clean; *line;) {
    int length = (int)strcspn(line, "\n");
    for (size_t n = randomBelow(&seed, 2) + (line != clean); n--;)
      fpTextAdd(&text, newline);
    fpTextAdd(&text, RANDOM_OF(&seed, spaces));
    fpTextFormat(&text, "%.*s%s", length, line, RANDOM_OF(&seed, endings));
    line += length + 1;
  }
  return fpTextTake(&text);
}

static void layoutChangesNothing(void **state) {
  (void)state;
  char *sample = readInput("every.guards"), *clean = normalize(sample);
  for (uint64_t seed = 0; seed < 200; ++seed) {
    char *retyped = retype(clean, seed), *printed = normalize(retyped);
    assert_string_equal(printed, clean);
    fpFree(printed);
    fpFree(retyped);
  }
  fpFree(clean);
  fpFree(sample);
}

static void damagedFilesAreReadOrRefused(void **state) {
  (void)state;
  static const char marks[] = "\"\\#.()= \n\r\t09a\xC2\xA0\xFF";
  char *sample = readInput("every.guards");
  for (uint64_t seed = 0; seed < 5000; ++seed) {
    uint64_t random = seed;
    size_t length = 1 + randomBelow(&random, strlen(sample));
    // Of the exact size, so that a sanitizer sees a read past the end.
    uint8_t *bytes = memcpy(fpAllocate(length, 1), sample, length);
    for (size_t n = randomBelow(&random, 3); n--;) {
      uint8_t mark = (uint8_t)RANDOM_OF(&random, marks);
      bytes[randomBelow(&random, length)] = mark;
    }
    assert_int_equal(LLVMFuzzerTestOneInput(bytes, length), 0);
    fpFree(bytes);
  }
  fpFree(sample);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(errorsHaveAPlaceAndACause),
      cmocka_unit_test(limitsAreExact),
      cmocka_unit_test(aHashStartsACommentOnlyWhereItMeansNothingElse),
      cmocka_unit_test(layoutChangesNothing),
      cmocka_unit_test(damagedFilesAreReadOrRefused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
