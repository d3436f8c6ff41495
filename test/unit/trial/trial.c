#include "trial/trial.h"
#include "support/hash.h"
#include "trial/likeness.h"
#include "trial/pool.h"
#include "unit.h"

#include <unistd.h>

static void excerpts(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"", ""},
      {" \n\r\n", ""},
      {"a\nx.mlir:1:2: error: first\r\nerror: second\n",
       "x.mlir:1:2: error: first"},
      {"Traceback\n  File\n  ValueError: last \n\n", "ValueError: last"},
  };
  for (size_t i = 0; i < FP_LENGTH(cases); ++i) {
    char *line = fpExcerpt(cases[i][0]);
    assert_string_equal(line, cases[i][1]);
    fpFree(line);
  }
}

/// Each letter is a pattern.
static FpFinding *make(FpKind kind, const char *patterns) {
  FpFinding *finding = fpFindingCreate(kind);
  for (; *patterns; ++patterns)
    FP_PUSH(finding->patterns, fpCopyBytes(patterns, 1));
  return finding;
}

static void likeness(void **state) {
  (void)state;
  static const struct {
    const char *patterns;
    FpKind kind;
    FpLikeness likeness;
  } cases[] = {
      {"CAB", FpKindGrowth, FpLikenessSame},
      {"BA", FpKindCycle, FpLikenessSimpler},
      {"ABCD", FpKindCycle, FpLikenessOtherLoop},
      {"", FpKindCycle, FpLikenessOtherLoop},
      {"ABC", FpKindOverBudget, FpLikenessNone},
      {"A", FpKindCrash, FpLikenessNone},
  };
  FpFinding *wanted = make(FpKindCycle, "ABC");
  for (size_t i = 0; i < FP_LENGTH(cases); ++i) {
    FpFinding *found = make(cases[i].kind, cases[i].patterns);
    assert_int_equal(fpLikeness(found, wanted), cases[i].likeness);
    fpFindingDestroy(found);
  }
  fpFindingDestroy(wanted);
}

typedef struct Result {
  uint64_t number;
  double half;
  FpStrings bytes;
  FpFinding *finding;
} Result;

static const FpField resultFields[] = {
    FP_FIELD(Result, number, fpUint64Schema),
    FP_FIELD(Result, half, fpRealSchema),
    FP_FIELD(Result, bytes, fpStringsSchema),
    FP_FIELD(Result, finding, fpFindingPointerSchema),
    {0},
};
static const FpSchema resultType = FP_RECORD(Result, resultFields);

static Result resultOf(size_t job) {
  uint64_t random = fpHashMix(1, job);
  Result result = {.number = random / 2,
                   .half = (double)job / 2,
                   .finding = job % 3 ? make(FpKindCycle, "AB") : NULL};
  FP_PUSH(result.bytes, fpCopyBytes((const char *)&random, sizeof random));
  return result;
}

/// Jobs end out of order, and every fifth has no result.
static bool work(size_t job, void *result, void *user) {
  (void)user;
  usleep((useconds_t)(fpHashMix(2, job) % 5000));
  *(Result *)result = resultOf(job);
  return job % 5 != 4;
}

static void take(size_t job, void *taken, void *user) {
  size_t *next = user;
  *next += *next % 5 == 4;
  assert_int_equal(job, (*next)++);
  Result *result = taken, wanted = resultOf(job);
  assert_int_equal(result->number, wanted.number);
  assert_true(result->half == wanted.half);
  assert_string_equal(result->bytes.items[0], wanted.bytes.items[0]);
  assert_true(wanted.finding ? fpSameId(result->finding, wanted.finding)
                             : !result->finding);
  fpRecordRelease(&resultType, &wanted);
}

static void resultsComeWholeAndInOrder(void **state) {
  (void)state;
  FpTrials trials = {.jobs = 4};
  size_t next = 0;
  assert_true(fpTrialsStart(&trials));
  assert_true(fpJobsRun(&trials, &(FpJobs){.what = "testing",
                                           .count = 41,
                                           .resultType = &resultType,
                                           .work = work,
                                           .take = take,
                                           .user = &next}));
  assert_int_equal(next, 41);
  fpTrialsRelease(&trials);
}

static bool die(size_t job, void *result, void *user) {
  (void)job, (void)result, (void)user;
  _exit(0);
}

static void aLostWorkerHaltsTheRest(void **state) {
  (void)state;
  FpTrials trials = {0};
  assert_true(fpTrialsStart(&trials));
  assert_false(fpJobsRun(&trials, &(FpJobs){.what = "testing",
                                            .count = 9,
                                            .resultType = &resultType,
                                            .work = die}));
  assert_true(fpStartsWith(trials.error.data, "a worker ended without"));
  fpTrialsRelease(&trials);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(excerpts),
      cmocka_unit_test(likeness),
      cmocka_unit_test(resultsComeWholeAndInOrder),
      cmocka_unit_test(aLostWorkerHaltsTheRest),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
