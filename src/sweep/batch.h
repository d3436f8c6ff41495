// One choice of patterns on many inputs, in as few processes as will give each
// input its own result.
//
// The outcome is an observation. It is JSON, because it passes between workers:
//
//   {"choice": "1011",            FpSubset's marks
//    "runs": 12,                  driver runs
//    "tried": {KEY: true},        see fpPatternKey
//    "feeds": {KEY: {KEY: true}},
//    "inputs": [{"input": 3, "runs": 1, "fired": {KEY: true},
//                "ran": true}],   or, if no driver did, "rejected": "why"
//    "hits": [{"input": 3, "finding": {...}}]}
//
// A driver run over several inputs is credited to each of them.
#ifndef FP_SWEEP_BATCH_H
#define FP_SWEEP_BATCH_H

#include "sweep/host.h"

#include <jansson.h>

/// `usualRuns` has, for each of the host's inputs, how many driver runs it
/// takes when nothing fails; 0 if that is not known. Returns a new reference.
json_t *fpBatchObserve(FpSweepHost *host, const FpIndices *inputs,
                       const FpSubset *choice, const size_t *usualRuns);

/// The same with every pattern declined. Only "tried" and "runs" are filled.
json_t *fpBatchObserveFrozen(FpSweepHost *host, const FpIndices *inputs,
                             const FpSubset *choice);

/// A new string. The same pattern in two passes has two keys, since only one
/// may come from a set; when patterns are declined by name, it has one.
char *fpPatternKey(const FpSweepHost *host, const char *pass, const char *name);
const char *fpKeyName(const char *key);

// Jansson's own loops need their variables declared first.
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared here.
#define FP_EACH_KEY(key, object)                                               \
  for (const char *key = json_object_iter_key(json_object_iter(object)); key;  \
       key = json_object_iter_key(                                             \
           json_object_iter_next(object, json_object_key_to_iter(key))))
#define FP_EACH_ITEM(item, array)                                              \
  for (size_t item##Index = 0; item##Index < json_array_size(array);           \
       ++item##Index)                                                          \
    for (json_t *item = json_array_get(array, item##Index); item; item = NULL)
// NOLINTEND(bugprone-macro-parentheses)

size_t fpMemberIndex(const json_t *object, const char *member);
FpSubset fpObservedSubset(const json_t *observation);
/// A new finding, or null after halting the host.
FpFinding *fpObservedFinding(FpSweepHost *host, const json_t *hit);

#endif
