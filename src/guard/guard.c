#include "guard/shape.h"

FpGuards *fpGuardsCreate(void) { return FP_NEW(FpGuards); }

FpGuards *fpGuardsCopy(const FpGuards *guards) {
  FpGuards *copy = fpGuardsCreate();
  FP_EACH (guard, guards->list)
    FP_PUSH(copy->list, (FpGuard){fpCopy(guard->name), fpCopy(guard->pattern),
                                  guard->builtin, fpShapeCopy(&guard->shape)});
  return copy;
}

void fpGuardsTruncate(FpGuards *guards, size_t count) {
  while (guards->list.count > count) {
    FpGuard *guard = &guards->list.items[--guards->list.count];
    fpFree(guard->name);
    fpFree(guard->pattern);
    fpShapeRelease(&guard->shape);
  }
}

void fpGuardsDestroy(FpGuards *guards) {
  if (!guards)
    return;
  fpGuardsTruncate(guards, 0);
  FP_RELEASE(guards->list);
  fpFree(guards);
}

bool fpGuardsAddBuiltin(FpGuards *guards, const char *name) {
  const FpBuiltin *builtin = fpBuiltinFind(name);
  if (builtin)
    FP_PUSH(guards->list, (FpGuard){.name = fpCopy(builtin->name),
                                    .pattern = fpCopy(builtin->pattern),
                                    .builtin = builtin});
  return builtin;
}

void fpGuardsListBuiltins(FpText *out) {
  for (size_t i = 0; fpBuiltinAt(i); ++i)
    fpTextFormat(out, "%s%s", i ? ", " : "", fpBuiltinAt(i)->name);
}

size_t fpGuardsCount(const FpGuards *guards) { return guards->list.count; }

const char *fpGuardName(const FpGuards *guards, size_t index) {
  return guards->list.items[index].name;
}

const char *fpGuardPattern(const FpGuards *guards, size_t index) {
  return guards->list.items[index].pattern;
}

static bool isGeneral(const FpShape *shape) {
  static const bool tests[FpTestCount] = {
      [FpTestRoot] = true,       [FpTestName] = true,
      [FpTestRaisesRank] = true, [FpTestLowersRank] = true,
      [FpTestUnitSize] = true,   [FpTestScalable] = true,
      [FpTestUsesItself] = true};
  bool general = shape->step != FpStepEveryUser &&
                 shape->step != FpStepSomeUser && shape->step != FpStepParent;
  FP_EACH (condition, shape->conditions)
    general &= tests[condition->test] || fpConditionIsMode(shape, condition);
  FP_EACH (child, shape->children)
    general &= isGeneral(child);
  return general;
}

bool fpGuardIsGeneral(const FpGuards *guards, size_t index) {
  return isGeneral(&guards->list.items[index].shape);
}
