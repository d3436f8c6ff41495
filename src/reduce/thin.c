#include "reduce/thin.h"

#include "support/hash.h"
#include "support/map.h"

bool fpThin(size_t count, FpThinTest test, void *user) {
  bool *dropped = fpAllocate(count, sizeof(bool));
  FpTrial trial = FpTrialKept;
  // Once a drop has failed, one of the next `suspects` items is needed.
  size_t at = 0, stride = 1, suspects = 0;
  while (at < count && trial != FpTrialStop) {
    size_t length = suspects ? suspects / 2 : FP_MIN(stride, count - at);
    if (!length) {
      ++at;
      stride = 1;
      suspects = 0;
      continue;
    }
    memset(dropped + at, true, length);
    trial = test(dropped, user);
    if (trial == FpTrialKept) {
      at += length;
      stride = 2 * length;
      suspects -= suspects ? length : 0;
    } else {
      memset(dropped + at, false, length);
      suspects = length;
    }
  }
  fpFree(dropped);
  return trial != FpTrialStop;
}

typedef struct NameSearch {
  FpStrings *best;
  FpStrings all; ///< What the marks of this round refer to.
  FpMap lost;    ///< Hashes of subsets.
  FpSubsetTest test;
  void *user;
} NameSearch;

static FpTrial tryNames(const bool *dropped, void *user) {
  NameSearch *search = user;
  FpStrings subset = {0};
  uint64_t hash = 1;
  for (size_t i = 0; i < search->all.count; ++i)
    if (!dropped[i]) {
      fpStringsAdd(&subset, search->all.items[i]);
      hash = fpHashMix(hash, fpHashString(search->all.items[i]));
    }
  FpTrial trial = fpMapFind(&search->lost, hash)
                      ? FpTrialLost
                      : search->test(&subset, search->user);
  if (trial == FpTrialKept) {
    fpStringsRelease(search->best);
    *search->best = subset;
  } else {
    fpMapAt(&search->lost, hash);
    fpStringsRelease(&subset);
  }
  return trial;
}

static void startRound(NameSearch *search) {
  fpStringsRelease(&search->all);
  FP_EACH (name, *search->best)
    fpStringsAdd(&search->all, *name);
}

static bool tryLikely(NameSearch *search, const FpStrings *likely) {
  startRound(search);
  bool *dropped = fpAllocate(search->all.count, sizeof(bool)), any = false;
  for (size_t i = 0; i < search->all.count; ++i)
    any |= dropped[i] = !fpStringsContain(likely, search->all.items[i]);
  bool stopped = any && tryNames(dropped, search) == FpTrialStop;
  fpFree(dropped);
  return !stopped;
}

bool fpShrinkNames(FpStrings *names, const FpStrings *likely, FpSubsetTest test,
                   void *user) {
  NameSearch search = {.best = names, .test = test, .user = user};
  bool going = !likely || !likely->count || tryLikely(&search, likely);
  // Dropping one name can free another, which only undid its work.
  for (size_t before = SIZE_MAX; going && names->count < before;) {
    before = names->count;
    startRound(&search);
    going = fpThin(before, tryNames, &search);
  }
  fpStringsRelease(&search.all);
  fpMapRelease(&search.lost);
  return going;
}
