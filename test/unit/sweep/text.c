// Splitting files into inputs, and putting text around an input or a program.
#include "support/hash.h"
#include "sweep/input_runs.h"
#include "sweep/nesting.h"
#include "sweep/script.h"

#include <setjmp.h>

#include <cmocka.h>

static FpInputs split(const char *text) {
  FpInputs inputs = {0};
  fpInputsSplit("a.mlir", text, false, &inputs);
  return inputs;
}

static void splitsAtMarkers(void **state) {
  (void)state;
  FpInputs inputs =
      split("\xEF\xBB\xBF// RUN: x -split-input-file\r\n  a \"//\" // b\r\n\r\n"
            " // -----  \r\n// only a comment\r// -----\r\rc");
  assert_int_equal(inputs.count, 2);
  assert_string_equal(inputs.items[0].text.data, "  a \"//\"\n");
  assert_string_equal(inputs.items[0].label, "a.mlir:2");
  assert_string_equal(inputs.items[1].text.data, "c\n");
  assert_string_equal(inputs.items[1].label, "a.mlir:8");
  fpInputsRelease(&inputs);
}

static void rulersSplitOnlyWhereAsked(void **state) {
  (void)state;
  FpInputs inputs = split("a\n// ----- helpers -----\nb\n// ----------\nc\n");
  assert_int_equal(inputs.count, 1);
  assert_string_equal(inputs.items[0].label, "a.mlir");
  fpInputsRelease(&inputs);

  inputs = split("// RUN: opt -split-input-file\na\n// ----------\nb\n");
  assert_int_equal(inputs.count, 2);
  fpInputsRelease(&inputs);
}

static void aFileThatDidNotAskIsAlsoKeptWhole(void **state) {
  (void)state;
  FpInputs inputs = split("a\n// -----\nb\n");
  assert_int_equal(inputs.count, 3);
  assert_false(inputs.items[1].isSpare);
  assert_true(inputs.items[2].isSpare);
  assert_string_equal(inputs.items[2].text.data, "a\n\nb\n");
  fpInputsRelease(&inputs);
}

static void ownScriptsAreDisarmed(void **state) {
  (void)state;
  FpInputs inputs = split("s @__transform_main()");
  fpInputsSplit("b.mlir", "s @__transform_main()", true, &inputs);
  assert_null(strstr(inputs.items[0].text.data, "@__transform_main"));
  assert_non_null(strstr(inputs.items[1].text.data, "@__transform_main"));
  fpInputsRelease(&inputs);
}

static void causesOfOneKindAreCountedTogether(void **state) {
  (void)state;
  static const char *const causes[] = {
      "Dialect `foo' not found for custom op 'foo.a'",
      "Dialect `other' not found for custom op 'other.b'",
      "operand #1 doesn't dominate",
      "operand #22 doesn't dominate",
      "expected ':'",
      "expected ')'"};
  FpReport report = {0};
  for (size_t i = 0; i < FP_LENGTH(causes); ++i)
    fpReportLostInput(&report, "a.mlir", FpInputRejected, causes[i]);
  assert_int_equal(report.rejected.count, FP_LENGTH(causes));
  assert_int_equal(report.rejectedByCause.count, 4);
  assert_string_equal(report.rejectedByCause.items[1].name,
                      "operand #N doesn't dominate");
  fpReportRelease(&report);
}

static uint32_t lineOf(const char *text, const char *word) {
  uint32_t line = 1;
  for (const char *end = strstr(text, word); text < end; ++text)
    line += *text == '\n';
  return line;
}

/// Whatever comes before it, an op keeps its line, so places can be mapped.
static void aScriptKeepsTheLinesOfAnyText(void **state) {
  (void)state;
  static const char *const pieces[] = {
      "#a = 1\n",    "!t = m<\n>\n", "\n",         "a {\n", "}\n",
      "\"#b = \"\n", "module ",      "func.func ", " ",     "%0 = x\n"};
  for (uint64_t seed = 0; seed < 5000; ++seed) {
    FpText text = {0}, out = {0};
    for (uint64_t i = 0; i < seed % 24; ++i)
      fpTextAdd(&text, pieces[fpHashMix(seed, i) % FP_LENGTH(pieces)]);
    fpTextAdd(&text, "\nlast.op\n");

    uint32_t before = fpAddWithScript(text.data, &(FpStrings){0}, &out);
    assert_int_equal(lineOf(out.data, "last.op"),
                     before + lineOf(text.data, "last.op"));
    fpTextRelease(&text);
    fpTextRelease(&out);
  }
}

static const char nested[] =
    "\"builtin.module\"() ({\n"
    "  \"a.unit\"() <{target = 1}> ({\n"
    "    \"a.func\"() <{function_type = () -> ()}> ({\n"
    "      \"a.return\"() : () -> ()\n"
    "    }) : () -> ()\n"
    "    \"a.end\"() : () -> ()\n"
    "  }) : () -> ()\n"
    "}) : () -> ()\n";

static void aPassIsNestedAsItsOpIs(void **state) {
  (void)state;
  const char *const cases[][2] = {
      {NULL, "builtin.module(p)"},
      {"a.func", "builtin.module(a.unit(a.func(p)))"},
      {"b.absent", "builtin.module(b.absent(p))"}};
  for (size_t i = 0; i < FP_LENGTH(cases); ++i) {
    char *pipeline = fpNestPass(nested, cases[i][0], "p");
    assert_string_equal(pipeline, cases[i][1]);
    fpFree(pipeline);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(splitsAtMarkers),
      cmocka_unit_test(rulersSplitOnlyWhereAsked),
      cmocka_unit_test(aFileThatDidNotAskIsAlsoKeptWhole),
      cmocka_unit_test(ownScriptsAreDisarmed),
      cmocka_unit_test(causesOfOneKindAreCountedTogether),
      cmocka_unit_test(aScriptKeepsTheLinesOfAnyText),
      cmocka_unit_test(aPassIsNestedAsItsOpIs),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
