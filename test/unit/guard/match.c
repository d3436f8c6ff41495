#include "fixture.h"

#include "guard/sizes.h"

#include <string.h>

/// Each guard must decline on just the ops that carry its name, and on some.
static void checkMarks(const char *guardText, const char *irName) {
  char *irText = readInput(irName);
  Ir ir = irParse(irText);
  FpGuards *guards = guardsParse(guardText);
  for (size_t i = 0; i < fpGuardsCount(guards); ++i) {
    size_t declined = 0;
    FP_EACH (op, ir.ops) {
      bool declines = fpGuardDeclines(guards, i, &ir.reader, *op);
      if (declines != irIsMarked(&ir, *op, fpGuardName(guards, i)))
        fail_msg("%s %s op %td, %s", fpGuardName(guards, i),
                 declines ? "declines" : "allows", op - ir.ops.items,
                 fpOpName(*op));
      declined += declines;
    }
    assert_true(declined > 0);
  }
  fpGuardsDestroy(guards);
  irRelease(&ir);
  fpFree(irText);
}

static void everyConditionMeansWhatItSays(void **state) {
  (void)state;
  char *guards = readInput("every.guards");
  checkMarks(guards, "every.mlir");
  fpFree(guards);
}

static void convertConcatDeclinesOnStacks(void **state) {
  (void)state;
  checkMarks("version 1\nbuiltin convert-concat", "stacks.mlir");
}

static bool declines(Ir *ir, size_t op, const char *conditions) {
  char *text = fpFormat("version 1\nguard g\ndecline P\n%s", conditions);
  FpGuards *guards = guardsParse(text);
  bool result = fpGuardDeclines(guards, 0, &ir->reader, ir->ops.items[op]);
  fpGuardsDestroy(guards);
  fpFree(text);
  return result;
}

static void spacesCountOnlyInStrings(void **state) {
  (void)state;
  Ir ir = irParse("%0 = \"t.a\"() {a = [1, \"b c\"]} : () -> tensor<2xi1>");
  assert_true(declines(&ir, 0, "when root has type tensor< 2 x i1 >"));
  assert_false(declines(&ir, 0, "when root has type tensor<2xi1"));
  assert_true(declines(&ir, 0, "when root has attribute a = [1,\"b c\"]"));
  assert_false(declines(&ir, 0, "when root has attribute a = [1, \"bc\"]"));
  irRelease(&ir);
}

/// One value, and `count` ops that use it.
static Ir parseFan(size_t count) {
  FpText text = {0};
  fpTextAdd(&text, "%0 = \"t.a\"() : () -> i1\n");
  while (count--)
    fpTextAdd(&text, "\"t.b\"(%0) : (i1) -> ()\n");
  Ir ir = irParse(text.data);
  fpTextRelease(&text);
  return ir;
}

static void usesAreCountedUpToTheLimit(void **state) {
  (void)state;
  for (size_t extra = 0; extra < 2; ++extra) {
    Ir ir = parseFan(FpGuardUseLimit + extra);
    assert_int_equal(declines(&ir, 0, "when root has use count 256"), !extra);
    assert_int_equal(declines(&ir, 0, "when root.every-user is t.b"), !extra);
    assert_true(declines(&ir, 0, "when root.some-user is t.b"));
    irRelease(&ir);
  }
}

static size_t lookUps;
static const FpIrGetters *realDoors;

static MlirAttribute countLookUp(const FpIrGetters *getters, MlirOperation op) {
  ++lookUps;
  return realDoors->storedAttributes(getters, op);
}

static void pathsThatMeetAgainAreWalkedOnce(void **state) {
  (void)state;
  Ir ir = parseFan(100);
  FpIrGetters counting = *(realDoors = ir.reader.getters);
  counting.storedAttributes = countLookUp;
  ir.reader.getters = &counting;
  // There are 100^4 ways to the last op.
  assert_true(declines(&ir, 0,
                       "when root.every-user.operand(0).every-user.operand(0)."
                       "every-user.operand(0).every-user does not have "
                       "attribute x"));
  assert_in_range(lookUps, 100, 10000);
  irRelease(&ir);
}

static void sizesAreReadFromText(void **state) {
  (void)state;
  static const struct {
    const char *type;
    int rank;
    int64_t product;
    const char *element;
  } cases[] = {
      {"f32", -1, -1, "f32"},
      {"tensor<f32>", 0, 1, "f32"},
      {"tensor<0x3xindex>", 2, 0, "index"},
      {"tensor<*xcomplex<f32>>", -1, -1, "complex<f32>"},
      {"tensor<2x?xi1, #t.e<a, b>>", 2, -1, "i1"},
      {"vector<2x[4]xi8>", 2, 8, "i8"},
      {"memref<4xvector<2xf32>, strided<[1]>>", 1, 4, "vector<2xf32>"},
      {"tensor<4x!t.f<(i1, i1) -> i1>>", 1, 4, "!t.f<(i1, i1) -> i1>"},
      {"tensor<4294967296x4294967296xi8>", 2, -1, "i8"},
  };
  for (size_t i = 0; i < FP_LENGTH(cases); ++i) {
    FpSizes sizes = fpParseSizes(cases[i].type);
    assert_int_equal(sizes.rank, cases[i].rank);
    assert_int_equal(fpSizesProduct(&sizes), cases[i].product);
    assert_int_equal(sizes.elementLength, strlen(cases[i].element));
    assert_memory_equal(sizes.element, cases[i].element, sizes.elementLength);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(everyConditionMeansWhatItSays),
      cmocka_unit_test(convertConcatDeclinesOnStacks),
      cmocka_unit_test(spacesCountOnlyInStrings),
      cmocka_unit_test(usesAreCountedUpToTheLimit),
      cmocka_unit_test(pathsThatMeetAgainAreWalkedOnce),
      cmocka_unit_test(sizesAreReadFromText),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
