// What the IR reducer promises its callers, with tests that look at the text.
#include "reduce/shrink.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

typedef struct Judge {
  const char *needed; ///< A candidate is kept if it has this text.
  unsigned tries;
  char *lastBest;
} Judge;

static FpShrinkAnswer hasNeeded(const char *text, void *user) {
  Judge *judge = user;
  ++judge->tries;
  return strstr(text, judge->needed) ? FpShrinkKept : FpShrinkLost;
}

static void noteProgress(const FpShrinkProgress *progress, const char *best,
                         void *user) {
  Judge *judge = user;
  assert_int_equal(progress->tries, judge->tries);
  if (best) {
    fpFree(judge->lastBest);
    judge->lastBest = fpCopy(best);
  }
}

static FpShrinkResult shrink(const char *ir, const char *needed,
                             FpShrinkOptions options) {
  Judge judge = {.needed = needed};
  options.test = hasNeeded;
  options.progress = noteProgress;
  options.user = &judge;
  FpShrinkResult result;
  FpText error = {0};
  if (!fpShrinkIr(ir, "in.mlir", &options, &result, &error))
    fail_msg("%s", error.data);
  assert_true(fpEqual(result.text, judge.lastBest));
  fpFree(judge.lastBest);
  return result;
}

static void assertHas(const char *text, const char *part, bool wanted) {
  if ((strstr(text, part) != NULL) != wanted)
    fail_msg("%s '%s' in:\n%s", wanted ? "no" : "unwanted", part, text);
}

/// Op number `i` is on line `i` + 3, at column 3.
static char *makeChain(unsigned length, unsigned special) {
  FpText ir = {0};
  fpTextAdd(&ir, "\"func.func\"() <{function_type = (i8) -> i8, sym_name = "
                 "\"f\"}> ({\n^bb0(%v0: i8):\n");
  for (unsigned i = 0; i < length; ++i)
    fpTextFormat(&ir,
                 "%%v%u =\"x.%s\"(%%v%u) : (i8) -> i8 loc(\"a.py\":%u:3)\n",
                 i + 1, i == special ? "bad" : "good", i, i + 3);
  fpTextFormat(&ir, "\"func.return\"(%%v%u) : (i8) -> ()\n}) : () -> ()",
               length);
  return fpTextTake(&ir);
}

static void theLapsPlacesSaveTries(void **state) {
  (void)state;
  char *ir = makeChain(3000, 1234);
  FpPlace place = {"a.py", 1234 + 3, 3};
  FpPlaces touched = {&place, 1, 1};
  FpShrinkResult led =
      shrink(ir, "x.bad", (FpShrinkOptions){.touched = &touched});
  FpShrinkResult blind = shrink(ir, "x.bad", (FpShrinkOptions){0});
  assert_true(led.complete && blind.complete);
  assert_int_equal(led.progress.opsBefore, 3002);
  assert_int_equal(led.progress.ops, 3);
  assert_string_equal(led.text, blind.text);
  assert_in_range(led.progress.tries, 1, 10);
  assert_in_range(blind.progress.tries, 20, 70);
  fpFree(led.text);
  fpFree(blind.text);
  fpFree(ir);
}

/// Like a rule that walks down a chain: it is lost if a link is cut.
static FpShrinkAnswer isUnbroken(const char *text, void *user) {
  ++*(unsigned *)user;
  return strstr(text, "\"x.first\"(%arg0)") && strstr(text, "x.last") &&
                 !strstr(text, "%arg1") && !strstr(text, "_cast")
             ? FpShrinkKept
             : FpShrinkLost;
}

static void aChainThatCannotBeCutIsBypassed(void **state) {
  (void)state;
  char *chain = makeChain(500, 499);
  char *last = fpReplaceAll(chain, "x.bad", "x.last");
  char *ir = fpReplaceAll(last, "%v1 =\"x.good", "%v1 =\"x.first");
  unsigned tries = 0;
  FpShrinkOptions options = {.test = isUnbroken, .user = &tries};
  FpShrinkResult result;
  assert_true(fpShrinkIr(ir, "in.mlir", &options, &result, &(FpText){0}));
  assert_int_equal(result.progress.ops, 4);
  assert_in_range(tries, 1, 120);
  fpFree(result.text);
  fpFree(ir);
  fpFree(last);
  fpFree(chain);
}

static void aBudgetKeepsTheBestSoFar(void **state) {
  (void)state;
  char *ir = makeChain(100, 0);
  FpShrinkResult result = shrink(ir, "x.bad", (FpShrinkOptions){.maxTries = 6});
  assert_false(result.complete);
  assert_int_equal(result.progress.tries, 6);
  assert_in_range(result.progress.ops, 4, 101);
  assertHas(result.text, "x.bad", true);
  fpFree(result.text);
  fpFree(ir);
}

static void withoutALoopThereIsNoText(void **state) {
  (void)state;
  char *ir = makeChain(100, 0);
  FpShrinkResult result = shrink(ir, "x.absent", (FpShrinkOptions){0});
  assert_null(result.text);
  assert_int_equal(result.progress.tries, 1);
  fpFree(ir);
}

static void leavesSignaturesAloneIfTheHostMinds(void **state) {
  (void)state;
  const char *ir = "\"func.func\"() <{function_type = (i8, i1) -> (), sym_name "
                   "= \"f\"}> ({\n"
                   "^bb0(%a: i8, %b: i1):\n"
                   "  %c = \"x.a\"(%a) : (i8) -> i4\n"
                   "  \"x.b\"(%c) : (i4) -> ()\n"
                   "  \"func.return\"() : () -> ()\n"
                   "}) : () -> ()";
  FpShrinkResult result = shrink(ir, "(i8, i1) -> ()", (FpShrinkOptions){0});
  assert_int_equal(result.progress.ops, 2);
  fpFree(result.text);
}

static void keepsTheHostsSpelling(void **state) {
  (void)state;
  static const char *const spellings[] = {
      "memref<4x!llvm.ptr, #gpu.address_space<workgroup>>",
      "dense<[1, 2]> : tensor<2x!quant.uniform<i8:f32, 0.5>>",
      "affine_set<(d0) : (d0 >= 0, d0 - 4 <= 0)>",
      "#x.odd<\"a>b\\\"\" -> (c) [@d]>",
      "distinct[0]<unit>",
      "\"!placeholders.n0 #-} {-# // loc(\"",
      "(f8E9M9New, token) -> token",
      "1.500000e+00 : f32",
  };
  for (size_t i = 0; i < FP_LENGTH(spellings); ++i) {
    char *ir = fpFormat("\xEF\xBB\xBF// \"(\r\n\"x.op\"() <{a = %s}> : () -> "
                        "!x.t<1>\r\n\"x.other\"() : () -> ()",
                        spellings[i]);
    FpShrinkResult result = shrink(ir, spellings[i], (FpShrinkOptions){0});
    assert_non_null(result.text);
    assert_int_equal(result.progress.ops, 1);
    fpFree(result.text);
    fpFree(ir);
  }
}

static void keepsOnlyTheAliasesAndResourcesInUse(void **state) {
  (void)state;
  const char *ir =
      "#mma = #x.mma<{v = 2}>\n"
      "#dot = #x.dot<{parent = #mma}>\n"
      "#idle = #x.idle<1>\n"
      "!t = tensor<4xf32, #dot>\n"
      "\"builtin.module\"() ({\n"
      "  \"x.bad\"() <{v = dense_resource<used> : tensor<1xi8>, l = [#loc1]}> "
      ": () -> !t loc(#loc2)\n"
      "  \"x.good\"() {v = #x.blob<spare>, w = #idle} : () -> ()\n"
      "}) : () -> ()\n"
      "#loc1 = loc(\"a\":1:2)\n"
      "#loc2 = loc(fused<#x.scope<#idle>>[#loc1])\n"
      "{-# dialect_resources: {builtin: {used: \"0x0100000007\"},\n"
      "                        x: {spare: \"0x0100000008\"}},\n"
      "    external_resources: {mlir_reproducer: {pipeline: \"p\", on: true}}\n"
      "#-}\n";
  FpShrinkResult result = shrink(ir, "x.bad", (FpShrinkOptions){0});
  static const char *const kept[] = {"#mma = #x.mma<{v = 2}>\n",
                                     "#dot = ",
                                     "!t = ",
                                     "#loc1 = ",
                                     "used: \"0x0100000007\"",
                                     "pipeline: \"p\",\n      on: true"};
  for (size_t i = 0; i < FP_LENGTH(kept); ++i)
    assertHas(result.text, kept[i], true);
  assertHas(result.text, "idle", false);
  assertHas(result.text, "spare", false);
  assertHas(result.text, "#loc2", false);
  FpText error = {0};
  char *again = fpIrReprint(result.text, false, &error);
  assert_string_equal(again, result.text);
  fpFree(again);
  fpFree(result.text);
}

static void assertRefused(const char *ir, const char *cause) {
  FpText error = {0};
  assert_null(fpIrReprint(ir, false, &error));
  assertHas(error.data, cause, true);
  fpTextRelease(&error);
}

static char *makeNest(unsigned depth) {
  FpText ir = {0};
  for (unsigned i = 0; i < 2 * depth; ++i)
    fpTextAdd(&ir, i < depth ? "\"x.a\"() ({\n" : "}) : () -> ()\n");
  return fpTextTake(&ir);
}

static void printsLocationsOnRequest(void **state) {
  (void)state;
  const char *ir = "#scope = #x.scope<1>\n"
                   "\"x.a\"() : () -> () loc(#loc)\n"
                   "#loc = loc(fused<#scope>[\"a\":1:2])\n";
  char *text = fpIrReprint(ir, true, &(FpText){0});
  assertHas(text, "#scope = #x.scope<1>\n", true);
  assertHas(text, "() -> () loc(fused<#scope>[\"a\":1:2])", true);
  fpFree(text);
}

static void refusesWhatItCannotRead(void **state) {
  (void)state;
  assertRefused("\nfunc.func @f() {\n return\n}", "generic form: line 2: ");
  assertRefused("\"x.a\"() {a = tensor<\"", "generic form");
  char *ir = makeNest(1025);
  assertRefused(ir, "nest more than 2048 deep");
  fpFree(ir);
  ir = makeNest(1000);
  FpShrinkResult result = shrink(ir, "x.a", (FpShrinkOptions){0});
  assert_int_equal(result.progress.ops, 1);
  fpFree(result.text);
  fpFree(ir);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(theLapsPlacesSaveTries),
      cmocka_unit_test(aChainThatCannotBeCutIsBypassed),
      cmocka_unit_test(aBudgetKeepsTheBestSoFar),
      cmocka_unit_test(withoutALoopThereIsNoText),
      cmocka_unit_test(leavesSignaturesAloneIfTheHostMinds),
      cmocka_unit_test(keepsTheHostsSpelling),
      cmocka_unit_test(keepsOnlyTheAliasesAndResourcesInUse),
      cmocka_unit_test(printsLocationsOnRequest),
      cmocka_unit_test(refusesWhatItCannotRead),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
