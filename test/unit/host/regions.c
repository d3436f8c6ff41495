// An op's later regions, in builds whose regions are of different sizes.
#include "host/host.h"

#include "unit.h"

static void refuse(FpHost *host, const char *cause) {
  assert_non_null(strstr(cause, "the size of a region"));
  host->state = FpHostRefused;
}

/// Returns how far the third region is from the first, in an op of our own MLIR
/// whose regions were written anew with this size.
static ptrdiff_t findThird(FpHost *host, size_t size) {
  enum { OwnRegions = 8, Regions = 3 };
  MlirContext context = mlirContextCreateWithThreading(false);
  mlirContextSetAllowUnregisteredDialects(context, true);
  MlirOperationState state = mlirOperationStateGet(
      mlirStringRefCreateFromCString("t.op"), mlirLocationUnknownGet(context));
  for (int i = 0; i < OwnRegions; ++i)
    mlirOperationStateAddOwnedRegions(&state, 1,
                                      (MlirRegion[]){mlirRegionCreate()});
  MlirOperation op = mlirOperationCreate(&state);

  char *first = mlirOperationGetRegion(op, 0).ptr,
       saved[OwnRegions * FpSmallestRegion];
  memcpy(saved, first, sizeof saved);
  memset(first, 0, sizeof saved);
  for (size_t i = 0; i < Regions; ++i)
    memcpy(first + i * size + FpOwnerInRegion, (const void *)&op.ptr,
           sizeof op.ptr);

  MlirRegion third = host->getters.region(&host->getters, op, 2);
  if (host->state == FpHostRefused)
    assert_null(host->getters.firstBlock(&host->getters, third).ptr);

  memcpy(first, saved, sizeof saved);
  ptrdiff_t distance = (intptr_t)third.ptr - (intptr_t)first;
  mlirOperationDestroy(op);
  mlirContextDestroy(context);
  return distance;
}

static void readsEachKnownSize(void **state) {
  (void)state;
  FpHost host = {.getters = fpHostGetters, .refuse = refuse};
  for (const size_t *size = fpRegionSizes; *size; ++size)
    assert_int_equal(findThird(&host, *size), 2 * *size);
  assert_int_not_equal(host.state, FpHostRefused);
}

static void refusesAnotherSize(void **state) {
  (void)state;
  FpHost host = {.getters = fpHostGetters, .refuse = refuse};
  findThird(&host, 56);
  assert_int_equal(host.state, FpHostRefused);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(readsEachKnownSize),
                                     cmocka_unit_test(refusesAnotherSize)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
