#include "driver/guards.h"

#include "finding/name.h"
#include "support/file.h"

/// What a FixpointGuards points to.
typedef struct GuardSet {
  FpRules rules;
  FP_VECTOR(FpGuards *) shapes;
  FpStrings patterns; ///< Those that predicates name.
} GuardSet;

FixpointGuards fixpointGuardsCreate(void) {
  return (FixpointGuards){FP_NEW(GuardSet)};
}

void fixpointGuardsDestroy(FixpointGuards guards) {
  GuardSet *set = guards.ptr;
  if (!set)
    return;
  FP_EACH (shapes, set->shapes)
    fpGuardsDestroy(*shapes);
  FP_RELEASE(set->shapes);
  FP_RELEASE(set->rules);
  fpStringsRelease(&set->patterns);
  fpFree(set);
}

/// Takes `shapes`, and adds its guards if it was `filled` without an error.
static MlirLogicalResult takeShapes(GuardSet *set, FpGuards *shapes,
                                    bool filled) {
  if (!filled) {
    fpGuardsDestroy(shapes);
    return mlirLogicalResultFailure();
  }
  FP_PUSH(set->shapes, shapes);
  fpRulesAddShapes(&set->rules, shapes);
  return mlirLogicalResultSuccess();
}

static char *terminated(MlirStringRef text) {
  return fpCopyBytes(text.length ? text.data : "", text.length);
}

/// Passes the error on, if there is one, and releases it.
static void tell(FpText *error, MlirStringCallback onError, void *userData) {
  if (error->length && onError)
    onError(mlirStringRefCreate(error->data, error->length), userData);
  fpTextRelease(error);
}

MlirLogicalResult fixpointGuardsAddBuiltin(FixpointGuards guards,
                                           MlirStringRef name) {
  FpGuards *shapes = fpGuardsCreate();
  char *wanted = terminated(name);
  bool found = fpGuardsAddBuiltin(shapes, wanted);
  fpFree(wanted);
  return takeShapes(guards.ptr, shapes, found);
}

MlirLogicalResult fixpointGuardsAddText(FixpointGuards guards,
                                        MlirStringRef name, MlirStringRef text,
                                        MlirStringCallback onError,
                                        void *userData) {
  FpGuards *shapes = fpGuardsCreate();
  char *path = terminated(name);
  FpText error = {0};
  bool parsed = fpGuardsParse(shapes, path, text.length ? text.data : "",
                              text.length, &error);
  tell(&error, onError, userData);
  fpFree(path);
  return takeShapes(guards.ptr, shapes, parsed);
}

MlirLogicalResult fixpointGuardsAddFile(FixpointGuards guards,
                                        MlirStringRef path,
                                        MlirStringCallback onError,
                                        void *userData) {
  char *file = terminated(path);
  FpText text = {0}, error = {0};
  MlirLogicalResult added = mlirLogicalResultFailure();
  if (fpFileRead(file, FP_GUARD_FILE_LIMIT, &text, &error))
    added = fixpointGuardsAddText(guards, path,
                                  mlirStringRefCreate(text.data, text.length),
                                  onError, userData);
  tell(&error, onError, userData);
  fpTextRelease(&text);
  fpFree(file);
  return added;
}

void fixpointGuardsAddPredicate(FixpointGuards guards, MlirStringRef pattern,
                                FixpointPredicate declines, void *userData) {
  GuardSet *set = guards.ptr;
  char *name = fpNameClean(pattern.length ? pattern.data : "", pattern.length);
  FP_PUSH(set->patterns, name);
  FP_PUSH(set->rules, (FpRule){.name = name,
                               .pattern = name,
                               .declines = declines,
                               .user = userData});
}

void fpRulesAdd(FpRules *rules, FixpointGuards guards) {
  const GuardSet *set = guards.ptr;
  if (set)
    FP_EACH (rule, set->rules)
      FP_PUSH(*rules, *rule);
}

static bool metUnnamedPattern(const FpFilter *filter) {
  FP_EACH (step, filter->steps)
    if (fpIsNameByPlace(step->name))
      return true;
  return false;
}

static FixpointGuardState stateOf(const FpFilter *filter, size_t rule) {
  if (filter->counts[rule].declined)
    return FixpointGuardStateFired;
  if (filter->counts[rule].seen)
    return FixpointGuardStateNeverFired;

  bool isForFold =
      fpStartsWith(filter->rules->items[rule].pattern, FP_FOLD_PREFIX);
  return !isForFold && metUnnamedPattern(filter) ? FixpointGuardStateNameUnknown
                                                 : FixpointGuardStateNeverSeen;
}

FpRuleUses fpRuleUsesRead(const FpFilter *filter) {
  FpRuleUses uses = {0};
  for (size_t i = 0; i < filter->rules->count; ++i)
    FP_PUSH(uses, (FpRuleUse){stateOf(filter, i), filter->counts[i].declined});
  return uses;
}
