// The scheduler and the store, over a made-up compiler and a made-up clock.
#include "sweep/schedule.h"
#include "examples.h"
#include "support/random.h"

#include <setjmp.h>

#include <cmocka.h>

enum { MostSets = 200, MostCores = 8, FirstJob = 1000, MostJobs = 32 };

/// How one pattern set of the made-up compiler behaves.
typedef struct FakeSet {
  double programsPerSecond, newsPerSecond;
  double loopAt;   ///< When it meets a loop that fails the gate, or 0.
  size_t warnings; ///< New ones in each job.
  FpSupply supply;
  bool hasChanged;

  double seconds, programs;
  unsigned timesDone[MostJobs];
} FakeSet;

typedef struct Fake {
  FakeSet sets[MostSets];
  size_t setCount, cores;
  double seconds, checkSeconds; ///< The first is --time.
  uint64_t total;               ///< For each set.
  uint64_t shard, shardCount;

  FpStore store;
  double now, firstCheck, lastSearch, spentOnChecks;
} Fake;

static double endOf(const Fake *fake, const FpJob *job) {
  double seconds =
      job->kind == FpJobCheck
          ? fake->checkSeconds
          : (double)job->amount / fake->sets[job->set].programsPerSecond;
  return job->deadline ? FP_MIN(job->start + seconds, job->deadline)
                       : job->start + seconds;
}

static void meet(Fake *fake, FpStage stage) {
  char *name = fpFormat("P%zu", fake->store.entries.count);
  fpStoreAdd(&fake->store, loopOf(name, stage, "a"), "");
  fpFree(name);
}

static void finish(Fake *fake, FpSchedule *schedule, const FpJob *job) {
  double seconds = fake->now - job->start;
  if (job->kind == FpJobCheck) {
    fake->firstCheck = FP_MIN(fake->firstCheck, job->start);
    fake->spentOnChecks += seconds;
    endCheck(&fake->store, &fake->store.entries.items[job->entry],
             fake->now == job->deadline ? FpVerdictNone : FpVerdictConfirmed);
    fpScheduleDone(schedule, job, fake->now, 0, FpSupplyLeft);
    return;
  }

  FakeSet *set = &fake->sets[job->set];
  set->seconds += seconds;
  set->programs += seconds * set->programsPerSecond;
  if (job->first / FirstJob < MostJobs)
    ++set->timesDone[job->first / FirstJob];
  if (set->loopAt && set->loopAt <= fake->now) {
    meet(fake, FpStageGenerated);
    set->loopAt = 0;
  }
  for (size_t i = 0; i < set->warnings; ++i)
    meet(fake, FpStageSelfUse);
  fake->lastSearch = fake->now;
  fpScheduleDone(schedule, job, fake->now, set->newsPerSecond * seconds,
                 set->supply);
}

static void run(Fake *fake) {
  const double start = 1;
  FpSchedule schedule = {.store = &fake->store,
                         .start = start,
                         .end = fake->seconds ? start + fake->seconds : 0,
                         .shard = fake->shard,
                         .shardCount = FP_MAX(fake->shardCount, 1)};
  for (size_t i = 0; i < fake->setCount; ++i)
    FP_PUSH(schedule.tasks,
            (FpTask){FpJobPrograms, i, fake->total ? fake->total : FP_ENDLESS,
                     FirstJob, 1, .goesFirst = true,
                     .isFavoured = fake->sets[i].hasChanged});

  FpJob running[MostCores];
  size_t count = 0;
  fake->now = start;
  fake->firstCheck = 1e9;
  while (true) {
    while (count < fake->cores &&
           fpScheduleNext(&schedule, fake->now, &running[count]))
      ++count;
    if (!count)
      break;
    size_t first = 0;
    for (size_t i = 1; i < count; ++i)
      if (endOf(fake, &running[i]) < endOf(fake, &running[first]))
        first = i;
    fake->now = endOf(fake, &running[first]);
    finish(fake, &schedule, &running[first]);
    running[first] = running[--count];
  }
  FP_RELEASE(schedule.tasks);
}

static Fake plain(size_t sets, double seconds) {
  Fake fake = {
      .setCount = sets, .cores = 2, .seconds = seconds, .checkSeconds = 1};
  for (size_t i = 0; i < sets; ++i)
    fake.sets[i].programsPerSecond = 2000;
  return fake;
}

static void eachSetHasATurnBeforeTheBestHasTwo(void **state) {
  (void)state;
  Fake fake = plain(MostSets, 60);
  fake.sets[0].newsPerSecond = 1000;
  run(&fake);
  for (size_t i = 0; i < MostSets; ++i)
    assert_true(fake.sets[i].programs >= FirstJob - 1);
  assert_true(fake.now <= 61);
}

static void timeGoesToWhatStillYields(void **state) {
  (void)state;
  Fake fake = plain(10, 300);
  fake.sets[7].newsPerSecond = 5;
  fake.sets[3].supply = FpSupplyUsedUp;
  run(&fake);
  assert_true(fake.sets[7].seconds > 2 * fake.sets[0].seconds);
  assert_true(fake.sets[0].seconds > 20);
  assert_true(fake.sets[3].seconds < 1);
}

static void setsThatYieldNothingShareTheTime(void **state) {
  (void)state;
  Fake fake = plain(5, 300);
  run(&fake);
  for (size_t i = 0; i < fake.setCount; ++i)
    assert_in_range(fake.sets[i].seconds, 80, 140);
}

static void oneChangedSetAmongManyGetsMostOfTheTime(void **state) {
  (void)state;
  Fake fake = plain(MostSets, 120);
  fake.sets[MostSets - 1].hasChanged = true;
  run(&fake);
  assert_in_range(fake.sets[MostSets - 1].seconds, 150, 200);
  assert_true(fake.sets[0].programs >= FirstJob - 1);
}

static void aSlowSetCostsOnlyItsShare(void **state) {
  (void)state;
  Fake fake = plain(20, 30);
  fake.sets[0].programsPerSecond = fake.sets[1].programsPerSecond = 1;
  run(&fake);
  assert_true(fake.sets[0].seconds < 7);
  for (size_t i = 2; i < fake.setCount; ++i)
    assert_true(fake.sets[i].programs >= FirstJob - 1);
}

static void aLoopIsConfirmedEvenAfterTheTime(void **state) {
  (void)state;
  Fake fake = plain(1, 30);
  fake.sets[0].loopAt = 28;
  fake.sets[0].warnings = 50;
  fake.checkSeconds = 10;
  run(&fake);
  FP_EACH (entry, fake.store.entries)
    if (entry->examples.items[0].stage == FpStageGenerated)
      assert_int_equal(entry->verdict, FpVerdictConfirmed);
  assert_in_range(fake.now, 36, 43);
  fpStoreRelease(&fake.store);
}

static void aSecondLoopGetsNoMoreTime(void **state) {
  (void)state;
  Fake fake = plain(2, 30);
  fake.sets[0].loopAt = 0.1;
  fake.sets[1].loopAt = 27;
  fake.checkSeconds = 20;
  run(&fake);
  assert_in_range(fake.now, 28, 32);
  fpStoreRelease(&fake.store);
}

static void aSetWaitsForItsCorpus(void **state) {
  (void)state;
  FpStore store = {0};
  FpSchedule schedule = {.store = &store, .shard = 1, .shardCount = 2};
  FP_PUSH(schedule.tasks, (FpTask){FpJobCorpus, 0, 5, 5, .goesFirst = true});
  FP_PUSH(schedule.tasks, (FpTask){FpJobPrograms, 0, 20, 10, .weight = 1});
  FpJob replay, next;
  assert_true(fpScheduleNext(&schedule, 0, &replay));
  assert_int_equal(replay.kind, FpJobCorpus);
  assert_false(fpScheduleNext(&schedule, 0, &next));

  fpScheduleDone(&schedule, &replay, 1, 0, FpSupplyLeft);
  assert_true(fpScheduleNext(&schedule, 1, &next));
  assert_int_equal(next.kind, FpJobPrograms);
  FP_RELEASE(schedule.tasks);
}

static void warningsDoNotEatTheSearch(void **state) {
  (void)state;
  Fake fake = plain(4, 300);
  fake.sets[0].warnings = 100;
  run(&fake);
  assert_in_range(fake.spentOnChecks, 30, 120);
  fpStoreRelease(&fake.store);
}

static void aSetThatNoServerReachesIsTriedOnce(void **state) {
  (void)state;
  Fake fake = plain(2, 0);
  fake.cores = 1;
  fake.total = (uint64_t)FirstJob * MostJobs;
  fake.sets[0].supply = FpSupplyNoServer;
  run(&fake);
  assert_int_equal(fake.sets[0].timesDone[1], 0);
  assert_int_equal(fake.sets[1].timesDone[MostJobs - 1], 1);
}

/// Whatever the speeds, the cores and the shards.
static void withoutATimeEachJobIsDoneOnce(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    FpRandom random = seed;
    Fake fake = plain(1 + fpRandomBelow(&random, 6), 0);
    fake.cores = 1 + fpRandomBelow(&random, MostCores);
    fake.total = 1 + fpRandomBelow(&random, (size_t)FirstJob * MostJobs);
    fake.shardCount = 1 + fpRandomBelow(&random, 4);
    for (size_t i = 0; i < fake.setCount; ++i)
      fake.sets[i] = (FakeSet){
          1 + 5000 * fpRandomFraction(&random), fpRandomFraction(&random),
          .warnings = i % 2,
          .supply = (FpSupply)fpRandomBelow(&random, FpSupplyNoServer)};

    for (; fake.shard < fake.shardCount; ++fake.shard) {
      fake.lastSearch = 0;
      run(&fake);
      assert_true(fake.firstCheck >= fake.lastSearch);
      FP_EACH (entry, fake.store.entries)
        assert_int_equal(entry->verdict, FpVerdictConfirmed);
    }
    for (size_t i = 0; i < fake.setCount; ++i) {
      assert_int_equal(fake.sets[i].programs + 0.5, fake.total);
      for (uint64_t job = 0; job < MostJobs; ++job)
        assert_int_equal(fake.sets[i].timesDone[job],
                         job * FirstJob < fake.total);
    }
    fpStoreRelease(&fake.store);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(eachSetHasATurnBeforeTheBestHasTwo),
      cmocka_unit_test(timeGoesToWhatStillYields),
      cmocka_unit_test(setsThatYieldNothingShareTheTime),
      cmocka_unit_test(oneChangedSetAmongManyGetsMostOfTheTime),
      cmocka_unit_test(aSlowSetCostsOnlyItsShare),
      cmocka_unit_test(aLoopIsConfirmedEvenAfterTheTime),
      cmocka_unit_test(aSecondLoopGetsNoMoreTime),
      cmocka_unit_test(aSetWaitsForItsCorpus),
      cmocka_unit_test(warningsDoNotEatTheSearch),
      cmocka_unit_test(aSetThatNoServerReachesIsTriedOnce),
      cmocka_unit_test(withoutATimeEachJobIsDoneOnce),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
