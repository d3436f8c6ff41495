#include "attach/pattern_table.h"

#include "attach/agent.h"
#include "attach/attempt.h"
#include "attach/pattern_name.h"
#include "finding/name.h"
#include "support/hash.h"

/// Ops whose makers count as feeding a step: the root and its first operands.
enum { FeedingOps = 4, MaxPlaces = 1024 };

/// There is one for each step of the filter, in the same order.
typedef struct KnownPattern {
  const char *name;
  bool banned;
  uint64_t fired, declined;
  FpStrings feeds;
} KnownPattern;

struct FpPatternTable {
  FpFilter filter;
  FP_VECTOR(KnownPattern) patterns;

  // Only for tallies.
  bool counts;
  size_t current;
  uint64_t feeders[FeedingOps];
  FpMap makers; ///< From an op to the pattern that made it, plus 1.
  FpMap declinedLocations;
  FpPlaces declinedAt;

  // Only for a server.
  const char *currentOp;
  FpMap knownLeads; ///< These outlast a run.
  FP_VECTOR(FpLead) leads;
};

static bool hasCuts(void) {
  return fpCurrentAttempt && fpCurrentAttempt->rules.count;
}

bool fpNeedsPatternTable(void) {
  return fpAgent.needsPatternTable || hasCuts();
}

FpPatternTable *fpPatternTableCreate(const FpHost *host) {
  FpPatternTable *table = FP_NEW(FpPatternTable);
  table->filter = (FpFilter){.rules = &fpAgent.rules,
                             .counts = fpAgent.shared->guards,
                             .nameStep = fpStepName,
                             .reader.getters = &host->getters};
  if (hasCuts()) {
    table->filter.rules = &fpCurrentAttempt->rules;
    table->filter.counts = fpCurrentAttempt->counts;
  }
  table->counts = fpAgent.options.tally || fpAgent.options.records;
  return table;
}

void fpPatternTableReset(FpPatternTable *table) {
  FP_EACH (known, table->patterns) {
    fpStringsRelease(&known->feeds);
    *known = (KnownPattern){.name = known->name, .banned = known->banned};
  }
  fpRecordRelease(&fpPlacesSchema, &table->declinedAt);
  fpMapRelease(&table->makers);
  fpMapRelease(&table->declinedLocations);
  table->current = 0;
}

void fpPatternTableDestroy(FpPatternTable *table) {
  if (!table)
    return;
  fpPatternTableReset(table);
  FP_RELEASE(table->patterns);
  fpMapRelease(&table->knownLeads);
  fpFilterRelease(&table->filter);
  fpFree(table);
}

static bool isBanned(const char *name) {
  const FpStrings *declined = &fpAgent.options.declined;
  return fpStringsContain(declined, name) || fpStringsContain(declined, "*");
}

void fpPatternTableRereadDeclined(FpPatternTable *table) {
  FP_EACH (known, table->patterns)
    known->banned = isBanned(known->name);
}

static void addPattern(FpPatternTable *table, const char *name) {
  FP_PUSH(table->patterns,
          (KnownPattern){.name = name, .banned = isBanned(name)});
}

const char *fpPatternTableCurrent(const FpPatternTable *table) {
  return table->current ? table->patterns.items[table->current - 1].name : NULL;
}

const char *fpPatternTableCurrentOp(const FpPatternTable *table) {
  return table->currentOp;
}

static void findFeeders(FpPatternTable *table, MlirOperation op) {
  for (intptr_t i = 0; i < FeedingOps; ++i) {
    MlirOperation source = {NULL};
    if (i <= mlirOperationGetNumOperands(op))
      source = i ? fpDefiningOp(mlirOperationGetOperand(op, i - 1)) : op;
    const uint64_t *maker =
        source.ptr ? fpMapFind(&table->makers, fpKey(source.ptr)) : NULL;
    table->feeders[i] = maker ? *maker : 0;
  }
}

static bool isGuarded(FpPatternTable *table, size_t step, MlirOperation op) {
  if (!fpFilterDeclines(&table->filter, step, op))
    return false;

  MlirLocation location = mlirOperationGetLocation(op);
  if (fpAgent.options.tally && table->declinedAt.count < MaxPlaces &&
      !(*fpMapAt(&table->declinedLocations, fpKey(location.ptr)))++)
    fpReadPlaces(table->filter.reader.getters, location, 1, &table->declinedAt);
  return true;
}

void fpPatternTableFailed(FpPatternTable *table, uint64_t reason) {
  if (fpAgent.answer && fpAgent.options.records && table->current &&
      !(*fpMapAt(&table->knownLeads, fpHashMix(table->current, reason)))++)
    FP_PUSH(table->leads, (FpLead){fpCopy(fpPatternTableCurrent(table)),
                                   fpCopy(table->currentOp), reason});
}

bool fpPatternTableDeclines(FpPatternTable *table, const void *pattern,
                            uint32_t index, MlirOperation op) {
  size_t step = fpFilterMeet(&table->filter, pattern, index, op);
  bool isNew = step == table->patterns.count;
  if (isNew)
    addPattern(table, table->filter.steps.items[step].name);
  table->current = step + 1;
  table->currentOp = fpOpName(op);
  if (isNew && pattern)
    fpPatternTableFailed(table, FpLeadTried);
  if (table->counts && !index)
    findFeeders(table, op);

  KnownPattern *known = &table->patterns.items[step];
  bool declined = known->banned || isGuarded(table, step, op);
  known->declined += declined;
  return declined;
}

void fpPatternTableInserted(FpPatternTable *table, MlirOperation op) {
  if (table->counts)
    *fpMapAt(&table->makers, fpKey(op.ptr)) = table->current;
}

void fpPatternTableFired(FpPatternTable *table) {
  if (!table->counts || !table->current)
    return;
  KnownPattern *known = &table->patterns.items[table->current - 1];
  ++known->fired;
  for (size_t i = 0; i < FeedingOps; ++i)
    if (table->feeders[i])
      fpStringsAddOnce(&table->patterns.items[table->feeders[i] - 1].feeds,
                       known->name);
}

void fpPatternTableTally(FpPatternTable *table, FpTally *tally) {
  FP_EACH (known, table->patterns) {
    if (!known->fired && fpAgent.options.records)
      continue;
    FP_PUSH(tally->patterns, (FpPatternTally){fpCopy(known->name), known->fired,
                                              known->declined, known->feeds});
    known->feeds = (FpStrings){0};
  }
  FP_EACH (lead, table->leads)
    FP_PUSH(tally->leads, *lead);
  FP_RELEASE(table->leads);
  tally->declinedAt = table->declinedAt;
  table->declinedAt = (FpPlaces){0};
}
