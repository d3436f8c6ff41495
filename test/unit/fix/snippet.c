// A guard's C++ declines exactly where the guard does.
#include "guard/fixture.h"

/// In the order of derivable.guards, two for each.
bool snippetDeclines(size_t index, MlirOperation op);

static FpGuards *readGuards(void) {
  char *text = readInput("../../../fix/Inputs/derivable.guards");
  FpGuards *guards = guardsParse(text);
  fpFree(text);
  return guards;
}

static void compare(const FpGuards *guards, size_t index, Ir *ir,
                    MlirOperation op) {
  bool declines = fpGuardDeclines(guards, index, &ir->reader, op);
  if (snippetDeclines(2 * index, op) != declines ||
      snippetDeclines(2 * index + 1, op) != declines)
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

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(derivableGuardsAgree),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
