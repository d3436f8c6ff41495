// A guard's C++ declines exactly where the guard does.
#include "guard/fixture.h"

/// In the order of every.guards, with convert-concat last.
bool snippetDeclines(size_t index, MlirOperation op);

static FpGuards *readGuards(void) {
  char *text = readInput("every.guards");
  FpGuards *guards = guardsParse(text);
  fpFree(text);
  return guards;
}

static void compare(const FpGuards *guards, size_t index, Ir *ir,
                    MlirOperation op) {
  if (snippetDeclines(index, op) !=
      fpGuardDeclines(guards, index, &ir->reader, op))
    fail_msg("the C++ of %s differs on %s", fpGuardName(guards, index),
             fpOpName(op));
}

static void derivableGuardsAgree(void **state) {
  (void)state;
  FpGuards *guards = readGuards();
  char *text = readInput("every.mlir");
  for (uint64_t seed = 0; seed < 100; ++seed) {
    Ir ir = seed ? irRandom(seed) : irParse(text);
    FP_EACH (op, ir.ops)
      for (size_t i = 0; i < fpGuardsCount(guards); ++i)
        compare(guards, i, &ir, *op);
    irRelease(&ir);
  }
  fpFree(text);
  fpGuardsDestroy(guards);
}

static void convertConcatAgrees(void **state) {
  (void)state;
  FpGuards *guards = readGuards();
  assert_true(fpGuardsAddBuiltin(guards, "convert-concat"));
  char *text = readInput("stacks.mlir");
  Ir ir = irParse(text);
  FP_EACH (op, ir.ops)
    if (fpEqual(fpOpName(*op), "stablehlo.convert"))
      compare(guards, fpGuardsCount(guards) - 1, &ir, *op);
  irRelease(&ir);
  fpFree(text);
  fpGuardsDestroy(guards);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(derivableGuardsAgree),
      cmocka_unit_test(convertConcatAgrees),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
