// The smallest set of names, and commands with `{}`.
#include "reduce/shrink.h"
#include "support/command.h"

#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

typedef struct Judge {
  FpStrings needed;
  unsigned tries, stopAfter;
} Judge;

static FpShrinkAnswer hasNeeded(const FpStrings *subset, void *user) {
  Judge *judge = user;
  if (++judge->tries == judge->stopAfter)
    return FpShrinkStop;
  FP_EACH (name, judge->needed)
    if (!fpStringsContain(subset, *name))
      return FpShrinkLost;
  return FpShrinkKept;
}

static FpStrings makeNames(unsigned count) {
  FpStrings names = {0};
  for (unsigned i = 0; i < count; ++i)
    FP_PUSH(names, fpFormat("p%u", i));
  return names;
}

static void findsExactlyWhatIsNeeded(void **state) {
  (void)state;
  unsigned seed = 7;
  for (unsigned round = 0; round < 200; ++round) {
    FpStrings names = makeNames(round * 2);
    Judge judge = {0};
    FP_EACH (name, names)
      if (rand_r(&seed) % 64 == 0)
        fpStringsAdd(&judge.needed, *name);
    assert_true(fpShrinkNames(&names, NULL, hasNeeded, &judge));
    assert_int_equal(names.count, judge.needed.count);
    for (size_t i = 0; i < names.count; ++i)
      assert_string_equal(names.items[i], judge.needed.items[i]);
    // Twice log 512 for each run between needed names.
    assert_in_range(judge.tries, 0, 18 * (names.count + 1));
    fpStringsRelease(&names);
    fpStringsRelease(&judge.needed);
  }
}

static void aRightGuessCostsOneTryForEachName(void **state) {
  (void)state;
  FpStrings names = makeNames(500);
  Judge judge = {0};
  fpStringsAdd(&judge.needed, "p17");
  fpStringsAdd(&judge.needed, "p400");
  assert_true(fpShrinkNames(&names, &judge.needed, hasNeeded, &judge));
  assert_int_equal(names.count, 2);
  assert_int_equal(judge.tries, 3);
  fpStringsRelease(&names);
  fpStringsRelease(&judge.needed);
}

static void stoppingKeepsASetThatLoops(void **state) {
  (void)state;
  FpStrings names = makeNames(100);
  Judge judge = {.stopAfter = 4};
  fpStringsAdd(&judge.needed, "p90");
  assert_false(fpShrinkNames(&names, NULL, hasNeeded, &judge));
  assert_int_equal(names.count, 100 - 1 - 2 - 4);
  assert_true(fpStringsContain(&names, "p90"));
  fpStringsRelease(&names);
  fpStringsRelease(&judge.needed);
}

/// p0 is always needed; p1 only to undo the work of p2.
static FpShrinkAnswer needsAntidote(const FpStrings *subset, void *user) {
  (void)user;
  return fpStringsContain(subset, "p0") && (fpStringsContain(subset, "p1") ||
                                            !fpStringsContain(subset, "p2"))
             ? FpShrinkKept
             : FpShrinkLost;
}

static void goesRoundUntilNoNameCanGo(void **state) {
  (void)state;
  FpStrings names = makeNames(3);
  assert_true(fpShrinkNames(&names, NULL, needsAntidote, NULL));
  assert_int_equal(names.count, 1);
  fpStringsRelease(&names);
}

static void substitutesAndQuotes(void **state) {
  (void)state;
  char *command[] = {"a=b", "--in={}", "{}{}", "", "it's", "-x=1", NULL};
  assert_true(fpCommandHas(command, "{}"));
  assert_false(fpCommandHas(command + 3, "{}"));
  char **filled = fpCommandSubstitute(command, "{}", "{} $");
  FpText text = {0};
  fpCommandQuote(filled, &text);
  assert_string_equal(text.data,
                      "'a=b' '--in={} $' '{} ${} $' '' 'it'\\''s' -x=1");
  fpTextRelease(&text);
  fpCommandDestroy(filled);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(findsExactlyWhatIsNeeded),
      cmocka_unit_test(aRightGuessCostsOneTryForEachName),
      cmocka_unit_test(stoppingKeepsASetThatLoops),
      cmocka_unit_test(goesRoundUntilNoNameCanGo),
      cmocka_unit_test(substitutesAndQuotes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
