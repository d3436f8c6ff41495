#include "driver/result.h"

#include "driver/bridge.h"
#include "report/text.h"

#include <mlir-c/Diagnostics.h>

#include <string.h>

/// The detector's kinds, by their public numbers.
static const FpKind detected[] = {
    [FixpointKindCycle] = FpKindCycle,
    [FixpointKindGrowth] = FpKindGrowth,
    [FixpointKindNoProgress] = FpKindNoProgress,
    [FixpointKindOverBudget] = FpKindOverBudget,
    [FixpointKindIterationLimit] = FpKindIterationLimit,
};

void fpResultTakeRun(FpResult *result, FpRunEnd *end) {
  result->converged = end->converged;
  result->changed |= end->changed;
  result->steps += end->steps;
  if (!end->finding)
    return;
  result->finding = end->finding;
  end->finding = NULL;
  for (size_t kind = FixpointKindCycle; kind < FP_LENGTH(detected); ++kind)
    if (detected[kind] == result->finding->kind)
      result->kind = (FixpointKind)kind;
}

void fpResultSetGuards(FpResult *result, const FpRules *rules,
                       const FpRuleUses *uses) {
  for (size_t i = 0; i < rules->count; ++i) {
    const FpRule *rule = &rules->items[i];
    if (i == result->guards.count)
      FP_PUSH(result->guards,
              (FpGuardReport){.name = fpCopy(rule->name),
                              .pattern = fpCopy(rule->pattern)});
    result->guards.items[i].state = uses->items[i].state;
  }
}

void fixpointResultDestroy(FixpointResult handle) {
  FpResult *result = handle.ptr;
  if (!result)
    return;
  fpFindingDestroy(result->finding);
  fpFree(result->error);
  fpStringsRelease(&result->fired);
  fpStringsRelease(&result->notes);
  fpStringsRelease(&result->fixes);
  FP_EACH (guard, result->guards) {
    fpFree(guard->name);
    fpFree(guard->pattern);
  }
  FP_RELEASE(result->guards);
  fpFree(result);
}

//===----------------------------------------------------------------------===//
// Queries
//===----------------------------------------------------------------------===//

/// A field of the item at `pos`, or `otherwise` if there is no such item.
#define FIELD_AT(vector, pos, field, otherwise)                                \
  ((size_t)(pos) < (vector).count ? (vector).items[pos].field : (otherwise))

static const FpResult *resultOf(FixpointResult handle) {
  static const FpResult none;
  return handle.ptr ? handle.ptr : &none;
}

static const FpFinding *findingOf(FixpointResult handle) {
  static const FpFinding none;
  return resultOf(handle)->finding ? resultOf(handle)->finding : &none;
}

static MlirStringRef ref(const char *string) {
  return mlirStringRefCreate(string ? string : "", string ? strlen(string) : 0);
}

static MlirStringRef stringAt(const FpStrings *strings, intptr_t pos) {
  return ref((size_t)pos < strings->count ? strings->items[pos] : NULL);
}

static const FpStrings *patternsOf(FixpointResult result) {
  return resultOf(result)->finding ? &findingOf(result)->patterns
                                   : &resultOf(result)->fired;
}

FixpointKind fixpointResultGetKind(FixpointResult result) {
  return resultOf(result)->kind;
}

MlirStringRef fixpointKindGetName(FixpointKind kind) {
  switch (kind) {
  case FixpointKindNone:
    return ref("none");
  case FixpointKindUnstable:
    return ref("unstable");
  case FixpointKindMisuse:
    return ref("misuse");
  default:
    return ref((size_t)kind < FP_LENGTH(detected) ? fpKindName(detected[kind])
                                                  : NULL);
  }
}

bool fixpointResultIsChanged(FixpointResult result) {
  return resultOf(result)->changed;
}

int64_t fixpointResultGetNumSteps(FixpointResult result) {
  return (int64_t)resultOf(result)->steps;
}

intptr_t fixpointResultGetNumPatterns(FixpointResult result) {
  return (intptr_t)patternsOf(result)->count;
}

MlirStringRef fixpointResultGetPattern(FixpointResult result, intptr_t pos) {
  return stringAt(patternsOf(result), pos);
}

intptr_t fixpointResultGetLapLength(FixpointResult result) {
  return (intptr_t)findingOf(result)->lap.count;
}

MlirStringRef fixpointResultGetLapPattern(FixpointResult result, intptr_t pos) {
  return ref(FIELD_AT(findingOf(result)->lap, pos, pattern, NULL));
}

MlirStringRef fixpointResultGetLapRoot(FixpointResult result, intptr_t pos) {
  return ref(FIELD_AT(findingOf(result)->lap, pos, root, NULL));
}

intptr_t fixpointResultGetNumGrowths(FixpointResult result) {
  return (intptr_t)findingOf(result)->growth.count;
}

MlirStringRef fixpointResultGetGrowthName(FixpointResult result, intptr_t pos) {
  return ref(FIELD_AT(findingOf(result)->growth, pos, name, NULL));
}

int64_t fixpointResultGetGrowthCount(FixpointResult result, intptr_t pos) {
  return FIELD_AT(findingOf(result)->growth, pos, count, 0);
}

intptr_t fixpointResultGetNumFixes(FixpointResult result) {
  return (intptr_t)resultOf(result)->fixes.count;
}

MlirStringRef fixpointResultGetFix(FixpointResult result, intptr_t pos) {
  return stringAt(&resultOf(result)->fixes, pos);
}

intptr_t fixpointResultGetNumGuards(FixpointResult result) {
  return (intptr_t)resultOf(result)->guards.count;
}

MlirStringRef fixpointResultGetGuardName(FixpointResult result, intptr_t pos) {
  return ref(FIELD_AT(resultOf(result)->guards, pos, name, NULL));
}

FixpointGuardState fixpointResultGetGuardState(FixpointResult result,
                                               intptr_t pos) {
  return FIELD_AT(resultOf(result)->guards, pos, state,
                  FixpointGuardStateNeverSeen);
}

//===----------------------------------------------------------------------===//
// Reports
//===----------------------------------------------------------------------===//

static void renderGuard(const FpGuardReport *guard, FpText *out) {
  if (guard->state == FixpointGuardStateFired)
    return;
  fpTextFormat(out, "warning: guard '%s' ", guard->name);
  if (guard->state == FixpointGuardStateNeverFired)
    fpTextFormat(out, "never declined %s\n", guard->pattern);
  else
    fpTextFormat(out, "names the pattern '%s', which was never tried\n",
                 guard->pattern);
  if (guard->state == FixpointGuardStateNameUnknown)
    fpTextAdd(out, "note: patterns without a debug name were tried, and the "
                   "library cannot know what they are called; name them with "
                   "setDebugName or fixpointNamePattern, and freeze PDL "
                   "patterns with fixpointFreezeRewritePattern\n");
}

static void render(const FpResult *result, FpText *out) {
  FpTextStyle style = {.library = true,
                       .fixTried = result->fixTried,
                       .fixed = result->fixes.count};
  if (result->finding)
    fpRenderText(result->finding, &style, out);
  if (result->error)
    fpTextFormat(out, "error: %s [%s]\n", result->error,
                 fixpointKindGetName(result->kind).data);
  FP_EACH (note, result->notes)
    fpTextFormat(out, "note: %s\n", *note);
  FP_EACH (guard, result->guards)
    renderGuard(guard, out);
}

void fixpointResultPrint(FixpointResult result, MlirStringCallback callback,
                         void *userData) {
  FpText text = {0};
  render(resultOf(result), &text);
  if (text.length)
    callback(mlirStringRefCreate(text.data, text.length), userData);
  fpTextRelease(&text);
}

static MlirLocation locate(const FpResult *result) {
  const FpPlace *place = result->finding ? &result->finding->place : NULL;
  if (!place || !place->file)
    return result->location;
  return mlirLocationFileLineColGet(mlirLocationGetContext(result->location),
                                    ref(place->file), place->line,
                                    place->column);
}

void fixpointResultEmit(FixpointResult handle) {
  const FpResult *result = resultOf(handle);
  if (result->kind == FixpointKindNone || !result->location.ptr)
    return;
  // The handler adds the place and the severity, so the first line is replaced.
  // The notes stay in the message, or each would need its own `expected-note`.
  FpText report = {0}, message = {0};
  render(result, &report);
  if (result->finding)
    fpRenderHeadline(result->finding, &message);
  else
    fpTextAdd(&message, result->error);
  fpTextFormat(&message, " [%s]", fixpointKindGetName(result->kind).data);
  fpTextAdd(&message, strchr(fpTextGet(&report), '\n'));
  fpTextTruncate(&message, message.length - 1);
  if (result->converged || result->kind == FixpointKindIterationLimit)
    fpBridgeEmitWarning(locate(result), message.data);
  else
    mlirEmitError(locate(result), message.data);
  fpTextRelease(&report);
  fpTextRelease(&message);
}
