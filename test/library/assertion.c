// One assertion that holds and one that fails, with or without cmocka.
#include "patterns.h"

#ifdef WITH_CMOCKA
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#endif

static MlirContext context;
static MlirModule module;
static MlirFrozenRewritePatternSet two, three;

static void holds(void **state) {
  (void)state;
  FIXPOINT_ASSERT_CONVERGES(mlirModuleGetOperation(module), two);
  (void)fputs("the first held\n", stderr);
}

static void loops(void **state) {
  (void)state;
  FIXPOINT_ASSERT_CONVERGES(mlirModuleGetOperation(module), three);
  (void)fputs("the second held\n", stderr);
}

int main(void) {
  context = createContext();
  module = parseFile(context, STACK_FILE);
  two = createPatterns(context, ReshapeSide & ~ElementwiseReshapeLike);
  three = createPatterns(context, ReshapeSide);
#ifdef WITH_CMOCKA
  const struct CMUnitTest tests[] = {cmocka_unit_test(loops),
                                     cmocka_unit_test(holds)};
  return cmocka_run_group_tests(tests, NULL, NULL);
#else
  holds(NULL);
  loops(NULL);
  return 0;
#endif
}
