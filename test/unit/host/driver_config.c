// Configs as MLIR 20 and MLIR 22 lay them out.
#include "host/driver_config.h"

#include "host/safe_read.h"
#include "unit.h"

#include <sys/mman.h>

typedef struct Before21 {
  bool topDown;
  int simplification;
  int64_t iterations, rewrites;
  void *scope;
} Before21;

typedef struct Since21 {
  void *scope;
  bool topDown;
  int simplification;
  int64_t iterations, rewrites;
} Since21;

static void refuse(FpHost *host, const char *cause) {
  (void)cause;
  host->state = FpHostRefused;
}

typedef struct Caps {
  int64_t iterations, rewrites;
} Caps;

/// A region without blocks, at an address that could pass for a cap, as in a
/// program that is not position-independent.
static void *lowRegion(void) {
  void **list = mmap(NULL, fpPageSize(), PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0);
  assert_true(list != MAP_FAILED);
  list[0] = list[1] = list;
  return list;
}

static void check(bool old, void *scope, int flags, Caps given) {
  FpDriverConfig config;
  memset(&config, flags & 8 ? 0xa5 : 0, sizeof config); // The padding.
#define FILL(Layout)                                                           \
  do {                                                                         \
    Layout fields; /* NOLINT(bugprone-macro-parentheses): a type */            \
    memcpy(&fields, &config, sizeof fields);                                   \
    fields.scope = scope;                                                      \
    fields.topDown = flags & 1;                                                \
    fields.simplification = (flags >> 1 & 3) % 3;                              \
    fields.iterations = given.iterations;                                      \
    fields.rewrites = given.rewrites;                                          \
    memcpy(&config, &fields, sizeof fields);                                   \
  } while (0)
  if (old)
    FILL(Before21);
  else
    FILL(Since21);
  FpHost host = {.until = old ? 20 : 0};
  FpDriverSettings caps;
  assert_true(fpReadDriverConfig(&host, &config, &caps));
  assert_int_equal(caps.maxIterations,
                   given.iterations < -1 ? 0 : given.iterations);
  assert_int_equal(caps.maxRewrites, given.rewrites < -1 ? 0 : given.rewrites);
  assert_ptr_equal(caps.scope.ptr, scope);
  assert_true(!host.config || (host.config->since <= 20) == old);
}

static void readsEveryConfig(void **state) {
  (void)state;
  const int64_t values[] = {INT64_MIN,        -2,       -1, 0, 1, 10, 256,
                            INT64_C(1) << 32, INT64_MAX};
  void *region = lowRegion();
  for (int kind = 0; kind < 64; ++kind)
    for (size_t i = 0; i < FP_LENGTH(values); ++i)
      for (size_t j = 0; j < FP_LENGTH(values); ++j)
        check(kind & 16, kind & 32 ? region : NULL, kind,
              (Caps){values[i], values[j]});
}

static void refusesAnotherLayout(void **state) {
  (void)state;
  FpHost host = {.refuse = refuse};
  FpDriverSettings caps;
  assert_false(
      fpReadDriverConfig(&host, &(FpDriverConfig){{10, -1, 0, 0}}, &caps));
  assert_int_equal(host.state, FpHostRefused);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(readsEveryConfig),
                                     cmocka_unit_test(refusesAnotherLayout)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
