// Splitting files into inputs, putting inputs into one file, and the way back.
#include "support/hash.h"
#include "sweep/input_errors.h"
#include "sweep/reached_passes.h"
#include "sweep/rejections.h"

#include <setjmp.h>

#include <cmocka.h>

static FpInputs split(const char *text) {
  FpInputs inputs = {0};
  fpInputsSplit("a.mlir", text, false, &inputs);
  return inputs;
}

static void expectComposed(const char *text, FpLayout layout,
                           const char *expected) {
  FpInput input = fpInputFromText(fpCopy(text));
  FpCombinedFile file = {0};
  fpCombinedFileAddInput(&file, &input, layout, false);
  assert_string_equal(fpTextGet(&file.text), expected);
  fpCombinedFileRelease(&file);
  fpInputRelease(&input);
}

static void splitsAtMarkers(void **state) {
  (void)state;
  FpInputs inputs = split("\xEF\xBB\xBF// RUN: x\r\n  a \"//\" // b\r\n\r\n"
                          " // -----  \r\n// only a comment\r// -----\r\rc");
  assert_int_equal(inputs.count, 2);
  assert_string_equal(inputs.items[0].text, "  a \"//\"\n");
  assert_string_equal(inputs.items[0].label, "a.mlir:2");
  assert_string_equal(inputs.items[1].text, "c\n");
  assert_string_equal(inputs.items[1].label, "a.mlir:8");
  fpInputsRelease(&inputs);
}

static void bannersSplitOnlyWhereAsked(void **state) {
  (void)state;
  FpInputs inputs = split("a\n// ----------\nb\n");
  assert_int_equal(inputs.count, 1);
  assert_string_equal(inputs.items[0].label, "a.mlir");
  fpInputsRelease(&inputs);
  inputs = split("// RUN: opt -split-input-file\na\n// ----------\nb\n");
  assert_int_equal(inputs.count, 2);
  fpInputsRelease(&inputs);
}

static void ownScriptsAreDisarmedOrRunAlone(void **state) {
  (void)state;
  FpInputs inputs = split("s @__transform_main()");
  fpInputsSplit("b.mlir", "s @__transform_main()", true, &inputs);
  assert_null(strstr(inputs.items[0].text, "@__transform_main"));
  assert_true(inputs.items[0].nests);
  assert_non_null(strstr(inputs.items[1].text, "@__transform_main"));
  assert_false(inputs.items[1].nests);
  fpInputsRelease(&inputs);
}

static void knowsWhatCanShareAFile(void **state) {
  (void)state;
  const struct {
    const char *text;
    bool nests, flattens, byFunction;
  } cases[] = {
      {"func.func @f() {}", true, true, true},
      {"\"func.func\"() {s = \"}\"}", true, true, true},
      {"func.func @f() {} llvm.func @g()", true, true, false},
      {"#a = 1\nmodule @m { }", true, true, false},
      {"module attributes {a} { }", true, false, false},
      {"module { } module { }", true, false, false},
      {"func.func @f() {", false, false, true},
      {"} {", false, false, false},
      {"a {-# dialect_resources: {} #-}", false, false, false},
      {"#a = 1 %0 = x", false, false, false},
  };
  for (size_t i = 0; i < FP_LENGTH(cases); ++i) {
    FpInput input = fpInputFromText(fpCopy(cases[i].text));
    if (input.nests != cases[i].nests || input.flattens != cases[i].flattens ||
        input.byFunction != cases[i].byFunction)
      fail_msg("misjudged: %s", cases[i].text);
    fpInputRelease(&input);
  }
}

static void aliasesMoveOutAndGetNewNames(void **state) {
  (void)state;
  expectComposed("#m = map<(d0) ->\n (d0)>\n"
                 "op #m, #m<x>, #m.y, %0#1, \"#m\" loc(#l)\n"
                 "#l = loc(#m)\n",
                 FpLayoutNested,
                 "#m_in0 = map<(d0) ->\n (d0)>\n#l_in0 = loc(#m_in0)\n"
                 "module @fixpoint_input_0 {\n\n\n"
                 "op #m_in0, #m<x>, #m.y, %0#1, \"#m\" loc(#l_in0)\n\n}\n");
}

static void flatInputsGetNewSymbols(void **state) {
  (void)state;
  expectComposed("module @m {\nf @a(@\"b c\") {sym_name = \"d\"}\n}\n",
                 FpLayoutFlat,
                 "\nf @fixpoint_input_0_a(@\"fixpoint_input_0_b c\") "
                 "{sym_name = \"fixpoint_input_0_d\"}\n\n");
  assert_string_equal(fpOwnSymbol("fixpoint_input_10_a"), "a");
  assert_string_equal(fpOwnSymbol("fixpoint_input_10::m::a"), "m::a");
}

static void errorsLeadBackToInputs(void **state) {
  (void)state;
  FpInputs inputs = split("a\n// -----\n#x = 1\nb\n// -----\nc\n");
  FpCombinedFile file = {0};
  FP_EACH (input, inputs)
    fpCombinedFileAddInput(&file, input, FpLayoutNested, false);
  FpInputError reasons[3] = {0};
  fpErrorsByInput("other.mlir:2:1: error: not ours\n"
                  "/t/1.mlir:2:1: note: no error\n"
                  "/t/1.mlir:4:1: error: bad alias \r\n"
                  "loc(\"-\":10:1): error: bad c\n"
                  "loc(\"-\":10:2): error: worse c",
                  "/t/1.mlir", &file, reasons);
  assert_null(reasons[0].message);
  fpErrorsByInput("Unable to parse:\nerror: \"-\":2:1: bad a\n", "/t/1.mlir",
                  &file, reasons);
  assert_string_equal(reasons[0].message, "bad a");
  fpFree(reasons[0].message);
  assert_string_equal(reasons[1].message, "bad alias");
  assert_string_equal(reasons[2].message, "bad c");
  assert_int_equal(reasons[2].line, 1);
  assert_int_equal(fpInputAtSymbol(&file, "fixpoint_input_2::f"), 2);
  assert_int_equal(fpInputAtSymbol(&file, "fixpoint_input_3"), FP_NO_INPUT);
  fpFree(reasons[1].message);
  fpFree(reasons[2].message);
  fpCombinedFileRelease(&file);
  fpInputsRelease(&inputs);
}

static uint64_t formOf(const char *text) {
  FpInput input = fpInputFromText(fpCopy(text));
  uint64_t form = fpInputForm(&input, (char *[]){"opt", "--entry=start", NULL});
  fpInputRelease(&input);
  return form;
}

static void formsTellApartWhatAPipelineCan(void **state) {
  (void)state;
  assert_int_equal(formOf("func.func @f() {\n}\n"),
                   formOf("func.func @g(\n%a: i1) attributes {a = 1} {\n"
                          "func.call @f() {b = 2}\nscf.if %a {\n}\n}\n"
                          "func.func @h() {\n}\n"));
  static const char *const distinct[] = {
      "func.func @f() {\n}\n",
      "func.func @main() {\n}\n",
      "func.func @start() {\n}\n",
      "util.initializer {\n}\nfunc.func @f() {\n}\n",
      "gpu.module @m {\nfunc.func @f() {\n}\n}\n",
      "module {\nfunc.func @f() {\n}\n}\n",
      "module {\nmodule {\nfunc.func @f() {\n}\n}\n}\n",
      "module attributes {a.b} {\nfunc.func @f() {\n}\n}\n",
      "module attributes {a.c = 1} {\nfunc.func @f() {\n}\n}\n",
      "module attributes {a.b} {\ngpu.module @m {\nfunc.func @f() {\n}\n}\n}\n",
      "\"hw.module\"() <{sym_name = \"f\"}> ({\n})\n",
      "\"llvm.func\"() <{sym_name = \"f\"}> ({\n})\n",
  };
  for (size_t i = 0; i < FP_LENGTH(distinct); ++i)
    for (size_t j = 0; j < i; ++j)
      if (formOf(distinct[i]) == formOf(distinct[j]))
        fail_msg("one form: %s and %s", distinct[i], distinct[j]);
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

/// Whatever the text, an input's ops keep their lines, so places can be mapped.
static void anyTextKeepsItsLines(void **state) {
  (void)state;
  static const char *const pieces[] = {
      "#a", "!t",       " = ", "\n", "{",        "}",        "<",
      ">",  "\"",       "\\",  "@",  "module ",  "{-#",      "#-}",
      "//", "// -----", "%0",  " ",  "sym_name", "\xC3\xA9", "\r"};
  for (uint64_t seed = 0; seed < 5000; ++seed) {
    FpText text = {0};
    for (uint64_t i = 0; i < seed % 24; ++i)
      fpTextAdd(&text, pieces[fpHashMix(seed, i) % FP_LENGTH(pieces)]);
    FpInputs inputs = split(fpTextGet(&text));
    FP_EACH (input, inputs) {
      uint32_t lines = 0;
      for (const char *at = input->text; *at; ++at)
        lines += *at == '\n';
      FpCombinedFile file = {0};
      fpCombinedFileAddInput(&file, input, FpLayoutFlat, false);
      fpCombinedFileAddInput(&file, input, FpLayoutNested, true);
      const FpInputLines *spans = file.spans.items;
      assert_int_equal(spans[0].last + 1 - spans[0].body, lines);
      assert_int_equal(spans[1].last - spans[1].body, lines);
      fpCombinedFileRelease(&file);
    }
    fpInputsRelease(&inputs);
    fpTextRelease(&text);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(splitsAtMarkers),
      cmocka_unit_test(bannersSplitOnlyWhereAsked),
      cmocka_unit_test(ownScriptsAreDisarmedOrRunAlone),
      cmocka_unit_test(knowsWhatCanShareAFile),
      cmocka_unit_test(aliasesMoveOutAndGetNewNames),
      cmocka_unit_test(flatInputsGetNewSymbols),
      cmocka_unit_test(errorsLeadBackToInputs),
      cmocka_unit_test(formsTellApartWhatAPipelineCan),
      cmocka_unit_test(causesOfOneKindAreCountedTogether),
      cmocka_unit_test(anyTextKeepsItsLines),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
