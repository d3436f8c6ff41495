#include "sweep/choose_seeds.h"

/// A larger seed is a whole model, which repeats a few ops many times.
enum { LargestSeed = 128 << 10 };

bool fpSeedFiresAny(const FpSeed *seed, const FpStrings *patterns) {
  FP_EACH (pattern, *patterns)
    if (fpStringsContain(&seed->fired, *pattern))
      return true;
  return false;
}

typedef struct Choice {
  const FpSweptSet *set;
  FpIndices seeds;
  FpMap isChosen, covered;
  size_t bytes[2], mostBytes; ///< Of recorded seeds, and of generated ones.
} Choice;

static void choose(Choice *choice, size_t number) {
  const FpSeed *seed = &choice->set->seeds.items[number];
  size_t size = strlen(seed->text), *bytes = &choice->bytes[seed->isGenerated];
  bool fits = *bytes < LargestSeed / 4 ||
              (size <= LargestSeed && *bytes + size <= choice->mostBytes);
  if (!fits || (*fpMapAt(&choice->isChosen, number))++)
    return;

  *bytes += size;
  FP_PUSH(choice->seeds, number);
  FP_EACH (pattern, seed->fired)
    fpMapAt(&choice->covered, fpHashString(*pattern));
}

static bool firesAnother(const Choice *choice, const FpSeed *seed) {
  FP_EACH (pattern, seed->fired)
    if (!fpMapFind(&choice->covered, fpHashString(*pattern)))
      return true;
  return false;
}

FpIndices fpChooseSeeds(FpSearch *search, size_t bytes) {
  const FpSweptSet *set = search->set;
  Choice choice = {.set = set, .mostBytes = bytes};
  size_t count = set->seeds.count;
  for (size_t i = 0; i < count; ++i)
    if (fpSeedFiresAny(&set->seeds.items[i], &search->focus))
      choose(&choice, i);
  for (size_t i = 0; i < count; ++i)
    if (!set->seeds.items[i].isGenerated &&
        firesAnother(&choice, &set->seeds.items[i]))
      choose(&choice, i);
  for (size_t i = 0; i < count; ++i)
    choose(&choice, fpRandomBelow(&search->random, count));
  for (size_t i = 0; i < count; ++i)
    choose(&choice, i);

  fpMapRelease(&choice.isChosen);
  fpMapRelease(&choice.covered);
  return choice.seeds;
}
