#include "fixture.h"

#include "finding/schema.h"
#include "guard/derive.h"

#include <string.h>

/// The one cut of `pattern` applied to each of `count` ops.
static FpCutPoints derive(Ir *ir, const char *pattern, const MlirOperation *ops,
                          size_t count) {
  FpDeriver *deriver = fpDeriverCreate(&ir->reader);
  for (size_t i = 0; i < count; ++i) {
    fpDeriverVisit(deriver, ops[i]);
    fpDeriverStep(deriver, pattern);
  }
  FpCutPoints cuts = {0};
  fpDeriverFinish(deriver, &cuts);
  fpDeriverDestroy(deriver);
  return cuts;
}

static const char *generalGuard(const FpCutPoint *cut) {
  FP_EACH (text, cut->guards) {
    FpGuards *guards = guardsParse(*text);
    bool general = fpGuardIsGeneral(guards, 0);
    fpGuardsDestroy(guards);
    if (general)
      return *text;
  }
  return "";
}

static void guardsHoldForEveryStep(void **state) {
  (void)state;
  static const char *const patterns[] = {
      "fold:t.a", "a::B<c, d<e *>>", "t.a #2", "\"x\\\n\xff ", "{lambda#1}"};
  size_t narrowDeclines = 0, broadDeclines = 0;
  for (uint64_t seed = 0; seed < 150; ++seed) {
    Ir ir = irRandom(seed);
    uint64_t random = seed;
    const char *pattern = RANDOM_OF(&random, patterns);
    size_t count = 1 + randomBelow(&random, 4);
    const MlirOperation *steps = ir.ops.items + randomBelow(&random, 9);
    FpCutPoints cuts = derive(&ir, pattern, steps, count);
    assert_in_range(cuts.count, 1, count);
    FP_EACH (cut, cuts) {
      bool general = false;
      FP_EACH (text, cut->guards) {
        FpGuards *guards = guardsParse(*text);
        assert_int_equal(fpGuardsCount(guards), 1);
        assert_string_equal(fpGuardPattern(guards, 0), pattern);
        // The general guards come last.
        assert_true(fpGuardIsGeneral(guards, 0) >= general);
        general = fpGuardIsGeneral(guards, 0);
        bool first = true;
        FP_EACH (op, ir.ops) {
          bool declines = fpGuardDeclines(guards, 0, &ir.reader, *op);
          bool named = fpEqual(fpOpName(*op), cut->root);
          assert_true(named || !declines);
          if (named && op >= steps && op < steps + count) {
            assert_true(declines || (!first && text == cut->guards.items));
            first = false;
          }
          narrowDeclines += declines && text == cut->guards.items;
          broadDeclines +=
              declines && text == cut->guards.items + cut->guards.count - 1;
        }
        fpGuardsDestroy(guards);
      }
      assert_true(general);
    }
    fpRecordRelease(&fpCutPointsSchema, &cuts);
    irRelease(&ir);
  }
  assert_true(2 * narrowDeclines < broadDeclines);
}

static void aStackIsToldByItsUnitDimension(void **state) {
  (void)state;
  char *text = readInput("stacks.mlir");
  Ir ir = irParse(text);
  FpCutPoints cuts = derive(&ir, "ConvertConcat", &ir.ops.items[3], 1);
  assert_string_equal(cuts.items->builtin, "convert-concat");
  assert_string_equal(
      generalGuard(cuts.items),
      "version 1\n"
      "guard ConvertConcat-on-convert\n"
      "  decline ConvertConcat\n"
      "  when root is stablehlo.convert\n"
      "  when root.operand(0) is stablehlo.concatenate\n"
      "  when root.operand(0).every-operand is stablehlo.reshape\n"
      "  when root.operand(0).every-operand raises rank\n"
      "  when root.operand(0).every-operand has size 1 along dimension\n");
  fpRecordRelease(&fpCutPointsSchema, &cuts);

  cuts = derive(&ir, "Another", &ir.ops.items[3], 1);
  assert_null(cuts.items->builtin);
  fpRecordRelease(&fpCutPointsSchema, &cuts);
  irRelease(&ir);
  fpFree(text);
}

static void anOpThatUsesItselfIsToldByThat(void **state) {
  (void)state;
  Ir ir = irParse("%0 = \"t.add\"(%0, %1) : (i1, i1) -> i1\n"
                  "%1 = \"t.add\"() : () -> i1");
  FpCutPoints cuts = derive(&ir, "fold:t.add", ir.ops.items, 1);
  assert_string_equal(generalGuard(cuts.items),
                      "version 1\n"
                      "guard fold-add\n"
                      "  decline fold:t.add\n"
                      "  when root is t.add\n"
                      "  when root.operand(0) is the root\n"
                      "  when root.operand(1) is t.add\n");
  fpRecordRelease(&fpCutPointsSchema, &cuts);
  irRelease(&ir);
}

static void whatOnlyFeedsTheLoopIsLeftOut(void **state) {
  (void)state;
  Ir ir = irParse("%0 = \"t.constant\"() : () -> i1\n"
                  "%1 = \"t.input\"(%0) : (i1) -> i1\n"
                  "%2 = \"t.made\"(%1, %0) : (i1, i1) -> i1\n"
                  "%3 = \"t.root\"(%2, %1) : (i1, i1) -> i1");
  FpDeriver *deriver = fpDeriverCreate(&ir.reader);
  fpDeriverVisit(deriver, ir.ops.items[3]);
  fpDeriverInserted(deriver, ir.ops.items[2]);
  fpDeriverStep(deriver, "P");
  FpCutPoints cuts = {0};
  fpDeriverFinish(deriver, &cuts);
  assert_string_equal(generalGuard(cuts.items),
                      "version 1\n"
                      "guard P-on-root\n"
                      "  decline P\n"
                      "  when root is t.root\n"
                      "  when root.operand(0) is t.made\n"
                      "  when root.operand(0).operand(1) is t.constant\n");
  assert_non_null(strstr(cuts.items->guards.items[0], "is t.input"));
  fpRecordRelease(&fpCutPointsSchema, &cuts);
  fpDeriverDestroy(deriver);
  irRelease(&ir);
}

static void noGuardHoldsASymbolOrALargeConstant(void **state) {
  (void)state;
  Ir ir = irParse("%0 = \"t.a\"() {callee = @made_up_17, kept = 7, value = "
                  "dense<1> : tensor<999xi8>} : () -> tensor<999xi8>");
  FpCutPoints cuts = derive(&ir, "P", ir.ops.items, 1);
  const char *narrowest = cuts.items->guards.items[0];
  assert_non_null(strstr(narrowest, "has attribute kept = 7 : i64"));
  assert_null(strstr(narrowest, "made_up"));
  assert_null(strstr(narrowest, "dense"));
  fpRecordRelease(&fpCutPointsSchema, &cuts);
  irRelease(&ir);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(guardsHoldForEveryStep),
      cmocka_unit_test(aStackIsToldByItsUnitDimension),
      cmocka_unit_test(anOpThatUsesItselfIsToldByThat),
      cmocka_unit_test(whatOnlyFeedsTheLoopIsLeftOut),
      cmocka_unit_test(noGuardHoldsASymbolOrALargeConstant),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
