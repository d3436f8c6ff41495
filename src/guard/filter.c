#include "guard/filter.h"

#include "finding/name.h"

void fpRulesAddShapes(FpRules *rules, const FpGuards *shapes) {
  for (size_t i = 0; i < fpGuardsCount(shapes); ++i)
    FP_PUSH(*rules, (FpRule){.name = fpGuardName(shapes, i),
                             .pattern = fpGuardPattern(shapes, i),
                             .shapes = shapes,
                             .index = i});
}

/// Takes `name`. Returns the position of its step, plus 1.
static size_t addStep(FpFilter *filter, char *name) {
  uint64_t *known = fpMapAt(&filter->byName, fpHashString(name));
  if (*known) {
    fpFree(name);
    return *known;
  }

  FpNamedStep step = {.name = name};
  for (size_t i = 0; i < filter->rules->count; ++i)
    if (fpNameMatches(filter->rules->items[i].pattern, name)) {
      FP_PUSH(step.rules, i);
      filter->counts[i].seen = 1;
    }
  FP_PUSH(filter->steps, step);
  return *known = filter->steps.count;
}

size_t fpFilterMeet(FpFilter *filter, const void *pattern, uint64_t index,
                    MlirOperation op) {
  const char *root = fpOpName(op);
  uint64_t *known = fpMapAt(&filter->byKey, fpStepKey(pattern, root));
  if (!*known)
    *known = addStep(filter, filter->nameStep(pattern, root, index));
  return *known - 1;
}

static bool holds(FpFilter *filter, const FpRule *rule, MlirOperation op) {
  if (rule->shapes &&
      !fpGuardDeclines(rule->shapes, rule->index, &filter->reader, op))
    return false;
  return !rule->declines || rule->declines(op, rule->user);
}

bool fpFilterDeclines(FpFilter *filter, size_t step, MlirOperation op) {
  FP_EACH (rule, filter->steps.items[step].rules)
    if (holds(filter, &filter->rules->items[*rule], op)) {
      ++filter->counts[*rule].declined;
      return true;
    }
  return false;
}

void fpFilterRelease(FpFilter *filter) {
  FP_EACH (step, filter->steps) {
    fpFree(step->name);
    FP_RELEASE(step->rules);
  }
  FP_RELEASE(filter->steps);
  fpMapRelease(&filter->byKey);
  fpMapRelease(&filter->byName);
  fpReaderRelease(&filter->reader);
}
