// Lists of pointers under keys, to pick from at random.
#ifndef FP_GENERATE_GROUPS_H
#define FP_GENERATE_GROUPS_H

#include "support/alloc.h"
#include "support/map.h"
#include "support/random.h"

typedef FP_VECTOR(const void *) FpGroup;

/// All zeros is an empty one.
typedef struct FpGroups {
  FP_VECTOR(FpGroup) list;
  FpMap byKey;  ///< To a group, plus 1.
  FpMap counts; ///< How often each item was offered under each key.
} FpGroups;

void fpGroupsAdd(FpGroups *groups, uint64_t key, const void *item);
/// Adds it unless an item with that `likeness` is there. Returns whether it
/// did.
bool fpGroupsAddOnce(FpGroups *groups, uint64_t key, const void *item,
                     uint64_t likeness);
/// Its chance grows with the square root of the number of these calls, so that
/// rare items get their turn.
void fpGroupsVote(FpGroups *groups, uint64_t key, const void *item);

/// It may be empty. Valid until something is added.
FpGroup fpGroupsFind(const FpGroups *groups, uint64_t key);
/// Null if there is none.
const void *fpGroupsPick(const FpGroups *groups, FpRandom *random,
                         uint64_t key);

void fpGroupsRelease(FpGroups *groups);

#endif
