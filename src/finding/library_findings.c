#include "finding/library_findings.h"

static void addCounts(FpFacts *facts, const char *name,
                      const FpCounts *counts) {
  FP_EACH (entry, *counts)
    FP_PUSH(*facts, (FpFact){name, entry->name, entry->count});
}

FpFacts fpFindingToFacts(const FpFinding *finding) {
  FpFacts facts = {0};
  FP_PUSH(facts,
          (FpFact){"kind", fpKindName(finding->kind), (int64_t)finding->steps});
  FP_PUSH(facts, (FpFact){"function", finding->function, 0});
  FP_PUSH(facts, (FpFact){"limit", finding->limit, 0});
  FP_PUSH(facts, (FpFact){"endedBy", fpEndedByName(finding->endedBy), 0});
  FP_PUSH(facts, (FpFact){"line", finding->place.file, finding->place.line});
  FP_PUSH(facts, (FpFact){"column", NULL, finding->place.column});
  FP_PUSH(facts, (FpFact){"laps", NULL, (int64_t)finding->lapsPerRepeat});
  FP_PUSH(facts, (FpFact){"typesDeepen", NULL, finding->typesDeepen});
  FP_EACH (pattern, finding->patterns)
    FP_PUSH(facts, (FpFact){"pattern", *pattern, 0});
  FP_EACH (step, finding->lap) {
    FP_PUSH(facts, (FpFact){"step", step->pattern, step->outcome});
    FP_PUSH(facts, (FpFact){"root", step->root, 0});
    FP_PUSH(facts, (FpFact){"before", step->before, 0});
    FP_PUSH(facts, (FpFact){"after", step->after, 0});
    FP_PUSH(facts, (FpFact){"diff", step->diff, 0});
  }
  addCounts(&facts, "growth", &finding->growth);
  addCounts(&facts, "made", &finding->made);
  addCounts(&facts, "busiest", &finding->busiest);
  return facts;
}

/// The string of `finding`, or of its last step, that a fact of this name sets.
static char **stringFor(FpFinding *finding, const char *name) {
  if (fpEqual(name, "function"))
    return &finding->function;
  if (fpEqual(name, "limit"))
    return &finding->limit;
  if (fpEqual(name, "line"))
    return &finding->place.file;
  if (!finding->lap.count)
    return NULL;
  FpLapStep *step = &finding->lap.items[finding->lap.count - 1];
  return fpEqual(name, "root")     ? &step->root
         : fpEqual(name, "before") ? &step->before
         : fpEqual(name, "after")  ? &step->after
         : fpEqual(name, "diff")   ? &step->diff
                                   : NULL;
}

static FpEndedBy readEndedBy(const char *name) {
  for (FpEndedBy by = 0; by < FpEndedByCount; ++by)
    if (fpEqual(fpEndedByName(by), name))
      return by;
  return FpEndedByUnknown;
}

static void readFact(FpFinding *finding, const FpFact *fact) {
  char **string = stringFor(finding, fact->name);
  if (string)
    *string = fpCopy(fact->text);
  if (fpEqual(fact->name, "line"))
    finding->place.line = (uint32_t)fact->number;
  else if (fpEqual(fact->name, "column"))
    finding->place.column = (uint32_t)fact->number;
  else if (fpEqual(fact->name, "laps"))
    finding->lapsPerRepeat = (uint64_t)fact->number;
  else if (fpEqual(fact->name, "typesDeepen"))
    finding->typesDeepen = fact->number;
  else if (fpEqual(fact->name, "endedBy"))
    finding->endedBy = readEndedBy(fact->text);
  else if (fpEqual(fact->name, "pattern"))
    fpStringsAdd(&finding->patterns, fact->text);
  else if (fpEqual(fact->name, "step"))
    FP_PUSH(finding->lap,
            (FpLapStep){.pattern = fpCopy(fact->text),
                        .outcome = fact->number <= FpOutcomeNoChange
                                       ? (FpOutcome)fact->number
                                       : FpOutcomeRewrote});
  else if (fpEqual(fact->name, "growth"))
    fpCountsAdd(&finding->growth, fact->text, fact->number);
  else if (fpEqual(fact->name, "made"))
    fpCountsAdd(&finding->made, fact->text, fact->number);
  else if (fpEqual(fact->name, "busiest"))
    fpCountsAdd(&finding->busiest, fact->text, fact->number);
}

FpFinding *fpFindingFromFacts(const FpFact *facts, size_t count) {
  // The kind comes first.
  FpKind kind = 0;
  while (kind < FpKindCount && !fpEqual(fpKindName(kind), facts->text))
    ++kind;
  if (kind == FpKindCount)
    return NULL;
  FpFinding *finding = fpFindingCreate(kind);
  finding->caught = true;
  finding->steps = (uint64_t)facts->number;
  for (size_t i = 1; i < count; ++i)
    readFact(finding, &facts[i]);
  fpFindingUpgrade(finding);
  return finding;
}
