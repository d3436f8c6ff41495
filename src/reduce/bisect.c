#include "reduce/bisect.h"

#include "support/hash.h"
#include "support/map.h"

bool fpBisect(size_t count, FpBisectTest test, void *user) {
  bool *dropped = fpAllocate(count, sizeof(bool));
  FpShrinkAnswer answer = FpShrinkKept;
  // Once a drop has failed, one of the next `doubtful` items is needed.
  size_t at = 0, stride = 1, doubtful = 0;
  while (at < count && answer != FpShrinkStop) {
    size_t length = doubtful ? doubtful / 2 : FP_MIN(stride, count - at);
    if (!length) {
      ++at;
      stride = 1;
      doubtful = 0;
      continue;
    }
    memset(dropped + at, true, length);
    answer = test(dropped, user);
    if (answer == FpShrinkKept) {
      at += length;
      stride = 2 * length;
      doubtful -= doubtful ? length : 0;
    } else {
      memset(dropped + at, false, length);
      doubtful = length;
    }
  }
  fpFree(dropped);
  return answer != FpShrinkStop;
}

typedef struct NameSearch {
  FpStrings *best;
  FpStrings all; ///< What the marks of this step refer to.
  FpMap lost;    ///< Hashes of subsets.
  FpSubsetTest test;
  void *user;
} NameSearch;

static FpShrinkAnswer tryNames(const bool *dropped, void *user) {
  NameSearch *search = user;
  FpStrings subset = {0};
  uint64_t hash = 1;
  for (size_t i = 0; i < search->all.count; ++i)
    if (!dropped[i]) {
      fpStringsAdd(&subset, search->all.items[i]);
      hash = fpHashMix(hash, fpHashString(search->all.items[i]));
    }
  FpShrinkAnswer answer = fpMapFind(&search->lost, hash)
                              ? FpShrinkLost
                              : search->test(&subset, search->user);
  if (answer == FpShrinkKept) {
    fpStringsRelease(search->best);
    *search->best = subset;
  } else {
    fpMapAt(&search->lost, hash);
    fpStringsRelease(&subset);
  }
  return answer;
}

static void startRound(NameSearch *search) {
  fpStringsRelease(&search->all);
  fpStringsAddAll(&search->all, search->best);
}

static bool tryLikely(NameSearch *search, const FpStrings *likely) {
  startRound(search);
  bool *dropped = fpAllocate(search->all.count, sizeof(bool)), any = false;
  for (size_t i = 0; i < search->all.count; ++i)
    any |= dropped[i] = !fpStringsContain(likely, search->all.items[i]);
  bool stopped = any && tryNames(dropped, search) == FpShrinkStop;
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
    going = fpBisect(before, tryNames, &search);
  }
  fpStringsRelease(&search.all);
  fpMapRelease(&search.lost);
  return going;
}
