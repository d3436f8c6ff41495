// The library's guards: shapes and predicates in one list.
#ifndef FP_DRIVER_GUARDS_H
#define FP_DRIVER_GUARDS_H

#include "guard/filter.h"

#include <fixpoint/fixpoint.h>

/// Adds the rules of `guards`, which may be null.
void fpRulesAdd(FpRules *rules, FixpointGuards guards);

typedef struct FpRuleUse {
  FixpointGuardState state;
  uint64_t declined;
} FpRuleUse;
typedef FP_VECTOR(FpRuleUse) FpRuleUses;

/// What became of each rule of a filter whose run is over.
FpRuleUses fpRuleUsesRead(const FpFilter *filter);

#endif
