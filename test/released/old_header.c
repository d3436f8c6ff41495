// A caller that was compiled with the released header, against today's library.
#include "patterns.h"
#include "unit.h"

#include <string.h>

_Static_assert(sizeof(FixpointOptions) ==
                   offsetof(FixpointOptions, LAST_OPTION) + sizeof(double),
               "this must be the released header");

#define STRING(text) mlirStringRefCreateFromCString(text)

/// Rewrites the example that loops, and checks the status and the kind.
static FixpointResult expect(FixpointOptions options, bool converges,
                             FixpointKind kind) {
  // What follows the caller's struct must not be taken for a newer field.
  FixpointOptions withJunk[2];
  memset(withJunk, 0xff, sizeof withJunk);
  withJunk[0] = options;

  MlirContext context = createContext();
  MlirModule module = parseFile(context, STACK_FILE);
  MlirFrozenRewritePatternSet patterns = createPatterns(context, ReshapeSide);
  FixpointResult result;
  MlirLogicalResult status = fixpointApplyPatternsAndFoldGreedily(
      module, patterns, fixpointConfigGetDefault(), withJunk, &result);
  mlirFrozenRewritePatternSetDestroy(patterns);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  assert_int_equal(fixpointResultGetKind(result), kind);
  assert_int_equal(mlirLogicalResultIsSuccess(status), converges);
  return result;
}

static void aLoopIsNamed(void **state) {
  (void)state;
  FixpointOptions options = fixpointOptionsGet();
  options.cheap = true;
  FixpointResult result = expect(options, false, FixpointKindGrowth);
  assert_int_equal(fixpointResultGetNumPatterns(result), 3);
  assert_int_equal(fixpointResultGetLapLength(result), 4);
  assert_string_equal(fixpointResultGetGrowthName(result, 0).data, "func.func");
  fixpointResultDestroy(result);
}

static void fixAndTheStepLimitAreWhereTheyWere(void **state) {
  (void)state;
  FixpointOptions options = fixpointOptionsGet();
  options.fix = true;
  FixpointResult result = expect(options, true, FixpointKindGrowth);
  assert_string_equal(fixpointResultGetFix(result, 0).data, "convert-concat");
  fixpointResultDestroy(result);

  options = fixpointOptionsGet();
  options.maxSteps = 2;
  fixpointResultDestroy(expect(options, false, FixpointKindOverBudget));
  options.maxSeconds = -1;
  fixpointResultDestroy(expect(options, false, FixpointKindMisuse));
}

static void releasedGuardFilesApply(void **state) {
  (void)state;
  static const char *const files[] = {RELEASE "/cast_of_stack.guards",
                                      RELEASE "/self_add.guards",
                                      RELEASE "/from_elements.guards"};
  FixpointOptions options = fixpointOptionsGet();
  options.guards = fixpointGuardsCreate();
  for (size_t i = 0; i < sizeof files / sizeof *files; ++i)
    assert_true(mlirLogicalResultIsSuccess(
        fixpointGuardsAddFile(options.guards, STRING(files[i]), NULL, NULL)));
  FixpointResult result = expect(options, true, FixpointKindNone);
  assert_int_equal(fixpointResultGetNumGuards(result), 3);
  assert_int_equal(fixpointResultGetGuardState(result, 0),
                   FixpointGuardStateFired);
  assert_int_equal(fixpointResultGetGuardState(result, 1),
                   FixpointGuardStateNeverSeen);
  fixpointResultDestroy(result);
  fixpointGuardsDestroy(options.guards);
}

static void kindsKeepTheirNumbers(void **state) {
  (void)state;
  static const char *const names[] = {[FixpointKindNone] = "none",
                                      [FixpointKindCycle] = "cycle",
                                      [FixpointKindGrowth] = "growth",
                                      [FixpointKindNoProgress] = "no-progress",
                                      [FixpointKindOverBudget] = "over-budget",
                                      [FixpointKindIterationLimit] =
                                          "iteration-limit",
                                      [FixpointKindUnstable] = "unstable",
                                      [FixpointKindMisuse] = "misuse"};
  for (unsigned kind = 0; kind <= FixpointKindMisuse; ++kind)
    assert_string_equal(fixpointKindGetName(kind).data, names[kind]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(aLoopIsNamed),
      cmocka_unit_test(fixAndTheStepLimitAreWhereTheyWere),
      cmocka_unit_test(releasedGuardFilesApply),
      cmocka_unit_test(kindsKeepTheirNumbers)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
