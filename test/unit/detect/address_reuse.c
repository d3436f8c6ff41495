// A loop is proved at the same step, whichever addresses its new ops get.
#include "detect/detector.h"
#include "ir/reader.h"

#include "unit.h"

enum { MostLaps = 2000, MostReusingLaps = 100 };

static MlirContext context;

static char *namePattern(void *user, const void *pattern, const char *root) {
  (void)user;
  (void)root;
  return fpCopy(pattern);
}

/// Each lap leaves an op behind, and replaces the op that feeds an old one. For
/// the first `reusingLaps` the replacement has the address of what it replaces.
/// Returns the step of the verdict.
static uint64_t runLoop(int reusingLaps) {
  MlirModule module = mlirModuleCreateParse(
      context, mlirStringRefCreateFromCString("\"t.root\"() : () -> ()\n"
                                              "%0 = \"t.make\"() : () -> i32\n"
                                              "\"t.use\"(%0) : (i32) -> ()\n"));
  MlirBlock block = mlirModuleGetBody(module);
  MlirOperation root = mlirBlockGetFirstOperation(block);
  MlirOperation made = mlirOperationGetNextInBlock(root);
  FpDetector *detector = fpDetectorCreate(&(FpDetectorOptions){
      .getters = fpLinkedGetters(),
      .region = mlirOperationGetRegion(mlirModuleGetOperation(module), 0),
      .maxIterations = FP_NO_CAP,
      .maxRewrites = FP_NO_CAP,
      .namePattern = namePattern});
  // These are kept to the end, so that no later op gets their addresses.
  FP_VECTOR(MlirOperation) replaced = {0};
  fpDetectorIteration(detector);
  for (int lap = 0; lap < MostLaps && !fpDetectorVisit(detector, root); ++lap) {
    if (lap >= reusingLaps) {
      MlirOperation old = made;
      made = mlirOperationClone(old);
      mlirBlockInsertOwnedOperationAfter(block, old, made);
      mlirValueReplaceAllUsesOfWith(mlirOperationGetResult(old, 0),
                                    mlirOperationGetResult(made, 0));
      mlirOperationRemoveFromParent(old);
      FP_PUSH(replaced, old);
    }
    fpDetectorErased(detector);
    fpDetectorInserted(detector, made);
    MlirOperation leftover = mlirOperationClone(root);
    mlirBlockAppendOwnedOperation(block, leftover);
    fpDetectorInserted(detector, leftover);
    fpDetectorSucceeded(detector, "Replace");
  }
  FpFinding *finding = fpDetectorFinish(detector, false);
  assert_non_null(finding);
  assert_int_equal(finding->kind, FpKindGrowth);
  uint64_t steps = finding->steps;
  fpFindingDestroy(finding);
  fpDetectorDestroy(detector);
  FP_EACH (op, replaced)
    mlirOperationDestroy(*op);
  FP_RELEASE(replaced);
  mlirModuleDestroy(module);
  return steps;
}

static void provesAtTheSameStep(void **state) {
  (void)state;
  uint64_t steps = runLoop(0);
  for (int laps = 1; laps < MostReusingLaps; ++laps)
    assert_int_equal(runLoop(laps), steps);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(provesAtTheSameStep)};
  context = mlirContextCreateWithThreading(false);
  mlirContextSetAllowUnregisteredDialects(context, true);
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  mlirContextDestroy(context);
  return failures;
}
