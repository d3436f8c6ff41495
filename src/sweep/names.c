#include "sweep/names.h"

#include "finding/name.h"
#include "support/hash.h"

uint64_t fpPatternKey(const char *pass, const char *pattern) {
  return fpHashMix(fpHashString(pass ? pass : ""), fpHashString(pattern));
}

/// Adds the names that bring `pattern`, unless `added` has them.
static void addNamesOf(const FpSweep *sweep, const FpSweptSet *set,
                       const char *pattern, FpMap *added, FpStrings *names) {
  if (sweep->delivery == FpDeliverByDecline) {
    if (!fpStartsWith(pattern, FP_FOLD_PREFIX) &&
        !(*fpMapAt(added, fpHashString(pattern)))++)
      fpStringsAdd(names, pattern);
    return;
  }
  const FpNameList *list = &sweep->list;
  const uint64_t *place =
      fpMapFind(&list->byPattern, fpPatternKey(set->record.pass, pattern));
  if (place)
    FP_EACH (holder, list->holders.items[*place - 1])
      if (!(*fpMapAt(added, *holder))++)
        fpStringsAdd(names, list->names.items[*holder]);
}

FpStrings fpNamesOfSet(const FpSweep *sweep, const FpSweptSet *set) {
  FpStrings names = {0};
  FpMap added = {0};
  FP_EACH (pattern, set->record.patterns)
    addNamesOf(sweep, set, pattern->name, &added, &names);
  // PDL, or a pattern without a name, may go by another when it fires.
  FP_EACH (seed, set->seeds)
    FP_EACH (pattern, seed->fired)
      addNamesOf(sweep, set, *pattern, &added, &names);
  fpMapRelease(&added);

  // A name that brings nothing known may still change something.
  if (names.count && sweep->delivery != FpDeliverByDecline) {
    fpStringsRelease(&names);
    fpStringsAddAll(&names, &sweep->list.names);
  }
  fpStringsSort(&names);
  return names;
}

FpStrings fpNamesThatBring(const FpSweep *sweep, const FpSweptSet *set,
                           const FpStrings *patterns) {
  FpStrings names = {0};
  FpMap added = {0};
  FP_EACH (pattern, *patterns)
    addNamesOf(sweep, set, *pattern, &added, &names);
  fpMapRelease(&added);
  return names;
}

static FpMap hashNames(const FpStrings *names) {
  FpMap hashes = {0};
  if (names)
    FP_EACH (name, *names)
      fpMapAt(&hashes, fpHashString(*name));
  return hashes;
}

FpStrings fpNamesWithout(const FpStrings *names, const FpStrings *leftOut) {
  FpStrings rest = {0};
  FpMap out = hashNames(leftOut);
  FP_EACH (name, *names)
    if (!fpMapFind(&out, fpHashString(*name)))
      fpStringsAdd(&rest, *name);
  fpMapRelease(&out);
  return rest;
}

FpStrings fpPatternsLostWithout(const FpSweep *sweep, const FpSweptSet *set,
                                const FpStrings *leftOut) {
  FpStrings lost = {0};
  if (sweep->delivery == FpDeliverByDecline) {
    fpStringsAddAll(&lost, leftOut);
    return lost;
  }

  const FpNameList *list = &sweep->list;
  FpMap out = hashNames(leftOut);
  FP_EACH (pattern, set->record.patterns) {
    const uint64_t *place = fpMapFind(
        &list->byPattern, fpPatternKey(set->record.pass, pattern->name));
    if (!place)
      continue;
    bool stays = false;
    FP_EACH (holder, list->holders.items[*place - 1])
      stays |= !fpMapFind(&out, fpHashString(list->names.items[*holder]));
    if (!stays)
      fpStringsAdd(&lost, pattern->name);
  }
  fpMapRelease(&out);
  return lost;
}

static bool isFocused(const FpSweep *sweep, const FpSweptSet *set,
                      char *pattern) {
  FpFinding finding = {.patterns = {&pattern, 1, 1}};
  if (sweep->delivery != FpDeliverByDecline)
    finding.smallestSet = fpNamesThatBring(sweep, set, &finding.patterns);
  bool holds = fpFindingHoldsAny(&finding, &sweep->options->focus);
  fpStringsRelease(&finding.smallestSet);
  return holds;
}

FpStrings fpFocusedPatterns(const FpSweep *sweep, const FpSweptSet *set) {
  FpStrings focused = {0};
  if (!sweep->options->focus.count)
    return focused;
  FP_EACH (pattern, set->record.patterns)
    if (isFocused(sweep, set, pattern->name))
      fpStringsAddOnce(&focused, pattern->name);
  FP_EACH (pattern, set->fired)
    if (isFocused(sweep, set, *pattern))
      fpStringsAddOnce(&focused, *pattern);
  FP_EACH (name, sweep->options->focus)
    if (fpStartsWith(*name, FP_FOLD_PREFIX))
      fpStringsAddOnce(&focused, *name);
  fpStringsSort(&focused);
  return focused;
}

void fpNameListRelease(FpNameList *list) {
  fpStringsRelease(&list->names);
  FP_EACH (holders, list->holders)
    FP_RELEASE(*holders);
  FP_RELEASE(list->holders);
  fpMapRelease(&list->byPattern);
}
