#include "generate/groups.h"

#include <math.h>

void fpGroupsAdd(FpGroups *groups, uint64_t key, const void *item) {
  uint64_t *number = fpMapAt(&groups->byKey, key);
  if (!*number) {
    FP_PUSH(groups->list, (FpGroup){0});
    *number = groups->list.count;
  }
  FP_PUSH(groups->list.items[*number - 1], item);
}

bool fpGroupsAddOnce(FpGroups *groups, uint64_t key, const void *item,
                     uint64_t likeness) {
  bool isNew = !(*fpMapAt(&groups->counts, fpHashMix(key, likeness)))++;
  if (isNew)
    fpGroupsAdd(groups, key, item);
  return isNew;
}

void fpGroupsVote(FpGroups *groups, uint64_t key, const void *item) {
  uint64_t votes = ++*fpMapAt(&groups->counts, fpHashMix(key, fpKey(item)));
  uint64_t root = (uint64_t)sqrt((double)votes);
  if (root * root == votes)
    fpGroupsAdd(groups, key, item);
}

FpGroup fpGroupsFind(const FpGroups *groups, uint64_t key) {
  const uint64_t *number = fpMapFind(&groups->byKey, key);
  return number ? groups->list.items[*number - 1] : (FpGroup){0};
}

const void *fpGroupsPick(const FpGroups *groups, FpRandom *random,
                         uint64_t key) {
  FpGroup group = fpGroupsFind(groups, key);
  return group.count ? FP_RANDOM_ITEM(random, group) : NULL;
}

void fpGroupsRelease(FpGroups *groups) {
  FP_EACH (group, groups->list)
    FP_RELEASE(*group);
  FP_RELEASE(groups->list);
  fpMapRelease(&groups->byKey);
  fpMapRelease(&groups->counts);
}
