#include "sweep/subset.h"

#include "support/hash.h"
#include "support/map.h"

FpSubset fpSubsetFromMarks(const char *marks) {
  FpSubset choice = {0};
  fpTextAdd(&choice.marks, marks);
  return choice;
}

FpSubset fpSubsetOfNone(size_t count) {
  FpSubset choice = {0};
  for (size_t set = 0; set < count; ++set)
    fpSubsetSet(&choice, set, false);
  return choice;
}

FpSubset fpSubsetOfNames(const FpStrings *sets, const FpStrings *chosen) {
  FpMap names = {0};
  FP_EACH (name, *chosen)
    *fpMapAt(&names, fpHashString(*name)) = 1;
  FpSubset choice = {0};
  for (size_t set = 0; set < sets->count; ++set)
    fpSubsetSet(&choice, set,
                fpMapFind(&names, fpHashString(sets->items[set])));
  fpMapRelease(&names);
  return choice;
}

void fpSubsetRelease(FpSubset *choice) { fpTextRelease(&choice->marks); }

bool fpSubsetHas(const FpSubset *choice, size_t set) {
  return set >= choice->marks.length || choice->marks.data[set] == '1';
}

void fpSubsetSet(FpSubset *choice, size_t set, bool in) {
  while (choice->marks.length <= set)
    fpTextAdd(&choice->marks, "1");
  choice->marks.data[set] = in ? '1' : '0';
}

void fpSubsetNames(const FpSubset *choice, const FpStrings *sets, bool in,
                   FpStrings *names) {
  for (size_t set = 0; set < sets->count; ++set)
    if (fpSubsetHas(choice, set) == in)
      fpStringsAdd(names, sets->items[set]);
}
