#include "sweep/choice.h"

#include "support/hash.h"
#include "support/map.h"

FpChoice fpChoiceFromMarks(const char *marks) {
  FpChoice choice = {0};
  fpTextAdd(&choice.marks, marks);
  return choice;
}

FpChoice fpChoiceOfNone(size_t count) {
  FpChoice choice = {0};
  for (size_t set = 0; set < count; ++set)
    fpChoiceSet(&choice, set, false);
  return choice;
}

FpChoice fpChoiceOfNames(const FpStrings *sets, const FpStrings *chosen) {
  FpMap names = {0};
  FP_EACH (name, *chosen)
    *fpMapAt(&names, fpHashString(*name)) = 1;
  FpChoice choice = {0};
  for (size_t set = 0; set < sets->count; ++set)
    fpChoiceSet(&choice, set,
                fpMapFind(&names, fpHashString(sets->items[set])));
  fpMapRelease(&names);
  return choice;
}

void fpChoiceRelease(FpChoice *choice) { fpTextRelease(&choice->marks); }

bool fpChoiceHas(const FpChoice *choice, size_t set) {
  return set >= choice->marks.length || choice->marks.data[set] == '1';
}

void fpChoiceSet(FpChoice *choice, size_t set, bool in) {
  while (choice->marks.length <= set)
    fpTextAdd(&choice->marks, "1");
  choice->marks.data[set] = in ? '1' : '0';
}

void fpChoiceNames(const FpChoice *choice, const FpStrings *sets, bool in,
                   FpStrings *names) {
  for (size_t set = 0; set < sets->count; ++set)
    if (fpChoiceHas(choice, set) == in)
      fpStringsAdd(names, sets->items[set]);
}
