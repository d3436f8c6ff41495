// The search for a period, held against brute force on seeded traces.
#include "detect/trace.h"

#include "unit.h"

static const char roots[4][2] = {"a", "b", "c", "d"};

static size_t bruteForcePeriod(const uint8_t *events, size_t length) {
  size_t best = 0, longest = 0;
  for (size_t period = 1; period <= length / 3; ++period) {
    size_t run = period;
    while (run < length &&
           events[length - 1 - run] == events[length - 1 - run + period])
      ++run;
    if (run >= 3 * period && run > longest) {
      longest = run;
      best = period;
    }
  }
  return best;
}

static void findsThePeriodOfTheLongestRun(void **state) {
  (void)state;
  size_t periodic = 0;
  for (uint64_t round = 0, seed = 1; round < 2000; ++round) {
    uint8_t events[300];
    size_t length = 1 + randomBelow(&seed, sizeof events);
    size_t period = 1 + randomBelow(&seed, 40),
           leadIn = period + randomBelow(&seed, 100);
    FpTrace trace = {0};
    for (size_t i = 0; i < length; ++i) {
      events[i] = i < leadIn ? (uint8_t)randomBelow(&seed, 2 + round % 3)
                             : events[i - period];
      fpTraceAdd(&trace, NULL, roots[events[i]], false);
    }
    assert_int_equal(fpTracePeriod(&trace), bruteForcePeriod(events, length));
    periodic += fpTracePeriod(&trace) > 1;
    fpTraceRelease(&trace);
  }
  assert_true(periodic > 500);
}

static void keepsFlatMemoryAndLongLaps(void **state) {
  (void)state;
  const size_t lap = 50001;
  FpTrace trace = {0};
  for (size_t i = 0; i < 2000000; ++i)
    fpTraceAdd(&trace, NULL, roots[i % lap == 0], false);
  assert_int_equal(fpTracePeriod(&trace), lap);
  assert_int_equal(fpTraceShortestLap(&trace, 2 * lap), lap);
  assert_true(fpTraceKept(&trace) < 300000);
  fpTraceRelease(&trace);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(findsThePeriodOfTheLongestRun),
      cmocka_unit_test(keepsFlatMemoryAndLongLaps)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
