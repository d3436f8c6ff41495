#include "sweep/read_seeds.h"

#include <stdlib.h>

enum {
  /// A larger seed is a whole model, which repeats a few ops many times.
  LargestSeed = 128 << 10,
  BytesAtOnce = 256 << 10,
};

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

/// Those of the focus, then a small one for each pattern, then any.
static FpIndices chooseSeeds(FpSearch *search, size_t bytes) {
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

/// Each goes into a module that is named by its number. A file that our parser
/// refuses is halved.
static void readTogether(const FpSweptSet *set, const size_t *numbers,
                         size_t count, FpCorpus *corpus) {
  FpText text = {0}, error = {0};
  fpTextAdd(&text, "\"builtin.module\"() ({\n");
  for (size_t i = 0; i < count; ++i)
    fpTextFormat(
        &text,
        "\"builtin.module\"() <{sym_name = \"%zu\"}> ({\n%s}) : () -> ()\n",
        numbers[i], set->seeds.items[numbers[i]].text);
  fpTextAdd(&text, "}) : () -> ()\n");

  size_t first = corpus->examples.count;
  bool wasRead = fpCorpusRead(corpus, text.data, &error);
  for (size_t i = first; i < corpus->examples.count; ++i) {
    FpExampleBody *example = &corpus->examples.items[i];
    example->input =
        example->symbol ? strtoul(example->symbol, NULL, 10) : numbers[0];
  }
  fpTextRelease(&text);
  fpTextRelease(&error);

  if (!wasRead && count > 1) {
    readTogether(set, numbers, count / 2, corpus);
    readTogether(set, numbers + count / 2, count - count / 2, corpus);
  }
}

void fpReadSeeds(FpSearch *search, size_t bytes, FpCorpus *corpus) {
  FpIndices seeds = chooseSeeds(search, bytes);
  for (size_t first = 0, end = 0; first < seeds.count && fpSearchGoesOn(search);
       first = end) {
    for (size_t size = 0; end < seeds.count && size < BytesAtOnce; ++end)
      size += strlen(search->set->seeds.items[seeds.items[end]].text);
    readTogether(search->set, seeds.items + first, end - first, corpus);
  }
  FP_RELEASE(seeds);
}
