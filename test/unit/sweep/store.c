// What the store keeps, what it checks next, and what it then says.
#include "examples.h"
#include "finding/exit_status.h"
#include "support/random.h"

#include <setjmp.h>

#include <cmocka.h>

static const char *patternOf(const FpEntry *entry) {
  return entry->examples.items[0].finding->patterns.items[0];
}

static void checkNext(FpStore *store, const char *pattern, FpUrgency urgency,
                      FpVerdict verdict) {
  size_t number = 0;
  assert_int_equal(fpStoreNext(store, &number), urgency);
  FpEntry *entry = &store->entries.items[number];
  assert_string_equal(patternOf(entry), pattern);
  fpEntryBeginCheck(entry);
  endCheck(store, entry, verdict);
}

static void whatWouldFailIsCheckedFirst(void **state) {
  (void)state;
  FpStore store = {0};
  fpStoreAdd(&store, loopOf("Latent", FpStageSubset, "a"), "");
  fpStoreAdd(&store, loopOf("Ring", FpStageSelfUse, "a"), "");
  fpStoreAdd(&store, loopOf("Large", FpStageGenerated, "aaa"), "");
  fpStoreAdd(&store, loopOf("Small", FpStageGenerated, "aa"), "");
  fpStoreAdd(&store, loopOf("Sound", FpStageGenerated, "a"), "");

  checkNext(&store, "Sound", FpUrgencyVerdict, FpVerdictEnds);
  checkNext(&store, "Small", FpUrgencyVerdict, FpVerdictConfirmed);
  checkNext(&store, "Large", FpUrgencyFailure, FpVerdictConfirmed);
  checkNext(&store, "Ring", FpUrgencyWarning, FpVerdictConfirmed);
  checkNext(&store, "Latent", FpUrgencyWarning, FpVerdictConfirmed);
  assert_int_equal(fpStoreNext(&store, &(size_t){0}), FpUrgencyNone);
  fpStoreRelease(&store);
}

static void onlyWhatIsConfirmedFailsOrIsLatent(void **state) {
  (void)state;
  for (FpStage stage = FpStageGenerated; stage <= FpStageSubset; ++stage)
    for (FpVerdict verdict = FpVerdictNone; verdict <= FpVerdictConfirmed;
         ++verdict) {
      if (verdict == FpVerdictOld)
        continue;
      FpStore store = {0};
      fpStoreAdd(&store, loopOf("P", stage, "a"), "");
      endCheck(&store, store.entries.items, verdict);
      FpFinding *finding = fpStoreConclude(&store, store.entries.items, "why");

      bool isConfirmed = verdict == FpVerdictConfirmed;
      assert_int_equal(!finding, verdict == FpVerdictEnds);
      if (finding) {
        assert_int_equal(finding->unconfirmed, !isConfirmed);
        assert_int_equal(finding->latent,
                         isConfirmed && stage == FpStageSubset);
        assert_int_equal(fpFindingFails(finding),
                         isConfirmed && stage == FpStageGenerated);
      }
      if (finding && !isConfirmed)
        assert_non_null(strstr(finding->notes.items[0],
                               verdict ? "seen, but not reproduced" : "why"));
      fpFindingDestroy(finding);
      fpStoreRelease(&store);
    }
}

static void aLatentLoopIsCheckedAgainOnceTheWholeSetHasIt(void **state) {
  (void)state;
  FpStore store = {0};
  fpStoreAdd(&store, loopOf("P", FpStageSubset, "aa"), "");
  checkNext(&store, "P", FpUrgencyWarning, FpVerdictConfirmed);
  fpStoreAdd(&store, loopOf("P", FpStageSubset, "a"), "");
  assert_int_equal(fpStoreNext(&store, &(size_t){0}), FpUrgencyNone);

  fpStoreAdd(&store, loopOf("P", FpStageGenerated, "aaa"), "");
  checkNext(&store, "P", FpUrgencyVerdict, FpVerdictConfirmed);
  FpFinding *finding = fpStoreConclude(&store, store.entries.items, "");
  assert_false(finding->latent);
  assert_int_equal(finding->hits, 3);
  fpFindingDestroy(finding);
  fpStoreRelease(&store);
}

static void aFindingThatNeverReproducesIsGivenUp(void **state) {
  (void)state;
  FpStore store = {0};
  size_t checks = 0;
  for (const char *text = "aaaaaaaaaaaaaaaa"; *text; ++text) {
    fpStoreAdd(&store, loopOf("P", FpStageGenerated, text), "");
    if (!fpStoreNext(&store, &(size_t){0}))
      continue;
    checkNext(&store, "P", FpUrgencyVerdict, FpVerdictNotReproduced);
    ++checks;
  }
  assert_in_range(checks, 2, 4);
  fpStoreRelease(&store);
}

static void addOld(FpStore *store, const char *text) {
  FpExample example = loopOf("P", FpStageGenerated, text);
  example.onBase = FpOnBaseSame;
  fpStoreAdd(store, example, "");
}

static void anOldLoopFailsOnceItReachesANewProgram(void **state) {
  (void)state;
  FpStore store = {0};
  addOld(&store, "a");
  checkNext(&store, "P", FpUrgencyWarning, FpVerdictOld);
  addOld(&store, "b");
  addOld(&store, "c");
  fpStoreAdd(&store, loopOf("P", FpStageSubset, "d"), "");
  assert_int_equal(fpStoreNext(&store, &(size_t){0}), FpUrgencyNone);
  assert_true(fpEntryIsOld(store.entries.items));

  fpStoreAdd(&store, loopOf("P", FpStageGenerated, "a larger program"), "");
  assert_false(fpEntryIsOld(store.entries.items));
  checkNext(&store, "P", FpUrgencyVerdict, FpVerdictConfirmed);
  assert_true(fpStoreHasFailed(&store));
  fpStoreRelease(&store);
}

static FpExample randomExample(uint64_t number) {
  static const char *const patterns[] = {"A", "B", "C"}, *const texts[] = {
                                                             "a", "b", "cc",
                                                             "dd", "eee"};
  FpRandom random = number;
  const char *pattern = patterns[fpRandomBelow(&random, FP_LENGTH(patterns))];
  FpStage stage = (FpStage)fpRandomBelow(&random, FpStageSubset + 1);
  return loopOf(pattern, stage,
                texts[fpRandomBelow(&random, FP_LENGTH(texts))]);
}

static void jobsMayEndInAnyOrder(void **state) {
  (void)state;
  enum { Jobs = 4, Hits = 40 };
  for (uint64_t seed = 0; seed < 300; ++seed) {
    FpRandom random = seed;
    FpStore whole = {0}, merged = {0}, jobs[Jobs] = {0};
    for (uint64_t i = 0; i < Hits; ++i) {
      fpStoreAdd(&whole, randomExample(seed * Hits + i), "");
      fpStoreAdd(&jobs[fpRandomBelow(&random, Jobs)],
                 randomExample(seed * Hits + i), "");
    }
    size_t news = 0;
    for (size_t i = 0; i < Jobs; ++i) {
      news += fpStoreMerge(&merged, &jobs[i]);
      fpStoreRelease(&jobs[i]);
    }

    assert_int_equal(news, whole.entries.count);
    FP_EACH (entry, whole.entries) {
      const FpEntry *same =
          fpStoreFind(&merged, entry->examples.items[0].finding);
      assert_int_equal(same->hits, entry->hits);
      assert_int_equal(same->examples.count, entry->examples.count);
      for (size_t i = 0; i < entry->examples.count; ++i)
        assert_int_equal(fpExampleRank(&same->examples.items[i]),
                         fpExampleRank(&entry->examples.items[i]));
    }
    fpStoreRelease(&whole);
    fpStoreRelease(&merged);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(whatWouldFailIsCheckedFirst),
      cmocka_unit_test(onlyWhatIsConfirmedFailsOrIsLatent),
      cmocka_unit_test(aLatentLoopIsCheckedAgainOnceTheWholeSetHasIt),
      cmocka_unit_test(aFindingThatNeverReproducesIsGivenUp),
      cmocka_unit_test(anOldLoopFailsOnceItReachesANewProgram),
      cmocka_unit_test(jobsMayEndInAnyOrder),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
