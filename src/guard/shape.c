#include "guard/shape.h"

const char *const fpStepWords[FpStepCount] = {
    [FpStepRoot] = "root",
    [FpStepOperand] = "operand",
    [FpStepEveryOperand] = "every-operand",
    [FpStepSomeOperand] = "some-operand",
    [FpStepEveryUser] = "every-user",
    [FpStepSomeUser] = "some-user",
    [FpStepSuccessor] = "successor",
    [FpStepParent] = "parent",
};

const FpTestSyntax fpTestSyntax[FpTestCount] = {
    [FpTestArgument] = {"is an argument", "is not an argument", FpTakesNothing},
    [FpTestRoot] = {"is the root", "is not the root", FpTakesNothing},
    [FpTestName] = {"is", "is not", FpTakesNames},
    [FpTestUsesItself] = {"uses itself", "does not use itself", FpTakesNothing},
    [FpTestSameAsOperand] = {"equals operand", "does not equal operand",
                             FpTakesNumber},
    [FpTestOperandCount] = {"has operand count", "does not have operand count",
                            FpTakesNumber},
    [FpTestUseCount] = {"has use count", "does not have use count",
                        FpTakesNumber},
    [FpTestRaisesRank] = {"raises rank", "does not raise rank", FpTakesNothing},
    [FpTestLowersRank] = {"lowers rank", "does not lower rank", FpTakesNothing},
    [FpTestUnitSize] = {"has size 1 along", "does not have size 1 along",
                        FpTakesName},
    [FpTestScalable] = {"is scalable", "is not scalable", FpTakesNothing},
    [FpTestRank] = {"has rank", "does not have rank", FpTakesNumber},
    [FpTestUnitSizeAt] = {"has size 1 at", "does not have size 1 at",
                          FpTakesNumber},
    [FpTestDynamic] = {"has a dynamic size", "does not have a dynamic size",
                       FpTakesNothing},
    [FpTestElementType] = {"has element type", "does not have element type",
                           FpTakesText},
    [FpTestType] = {"has type", "does not have type", FpTakesText},
    [FpTestAttribute] = {"has attribute", "does not have attribute",
                         FpTakesNameAndText},
};

FpShape *fpShapeFindChild(const FpShape *shape, FpPathStep step,
                          int64_t index) {
  FP_EACH (child, shape->children)
    if (child->step == step && child->index == index)
      return child;
  return NULL;
}

const FpCondition *fpShapeFindTest(const FpShape *shape, FpTest test) {
  FP_EACH (condition, shape->conditions)
    if (condition->test == test)
      return condition;
  return NULL;
}

bool fpConditionIsMode(const FpShape *shape, const FpCondition *condition) {
  return condition->test == FpTestAttribute && fpStepIsOperand(shape->step) &&
         !shape->children.count && condition->text && *condition->text == '"' &&
         fpEqual(condition->names.items[0], "value");
}

FpCondition fpConditionCopy(const FpCondition *condition) {
  FpCondition copy = *condition;
  copy.text = fpCopy(condition->text);
  copy.names = (FpStrings){0};
  fpStringsAddAll(&copy.names, &condition->names);
  return copy;
}

FpShape fpShapeCopy(const FpShape *shape) {
  FpShape copy = {.step = shape->step, .index = shape->index};
  FP_EACH (condition, shape->conditions)
    FP_PUSH(copy.conditions, fpConditionCopy(condition));
  FP_EACH (child, shape->children)
    FP_PUSH(copy.children, fpShapeCopy(child));
  return copy;
}

bool fpConditionEqual(const FpCondition *a, const FpCondition *b) {
  bool same = a->test == b->test && a->negated == b->negated &&
              a->number == b->number && a->names.count == b->names.count &&
              fpEqual(a->text, b->text);
  for (size_t i = 0; same && i < a->names.count; ++i)
    same = fpEqual(a->names.items[i], b->names.items[i]);
  return same;
}

static bool says(const FpShape *shape, const FpCondition *wanted) {
  FP_EACH (condition, shape->conditions)
    if (fpConditionEqual(condition, wanted))
      return true;
  return false;
}

bool fpShapeImplies(const FpShape *shape, const FpShape *other) {
  FP_EACH (condition, other->conditions)
    if (!says(shape, condition))
      return false;
  FP_EACH (child, other->children) {
    const FpShape *twin = fpShapeFindChild(shape, child->step, child->index);
    if (!twin || !fpShapeImplies(twin, child))
      return false;
  }
  return true;
}

void fpShapeIntersect(FpShape *shape, const FpShape *other) {
  size_t kept = 0;
  FP_EACH (condition, shape->conditions)
    if (says(other, condition))
      shape->conditions.items[kept++] = *condition;
    else
      fpConditionRelease(condition);
  shape->conditions.count = kept;

  kept = 0;
  FP_EACH (child, shape->children) {
    const FpShape *twin = fpShapeFindChild(other, child->step, child->index);
    if (twin) {
      fpShapeIntersect(child, twin);
      shape->children.items[kept++] = *child;
    } else {
      fpShapeRelease(child);
    }
  }
  shape->children.count = kept;
}

void fpShapeUnite(FpShape *shape, const FpShape *other) {
  FP_EACH (condition, other->conditions)
    if (!says(shape, condition))
      FP_PUSH(shape->conditions, fpConditionCopy(condition));
  FP_EACH (child, other->children) {
    FpShape *twin = fpShapeFindChild(shape, child->step, child->index);
    if (twin)
      fpShapeUnite(twin, child);
    else
      FP_PUSH(shape->children, fpShapeCopy(child));
  }
}

void fpConditionRelease(FpCondition *condition) {
  fpStringsRelease(&condition->names);
  fpFree(condition->text);
}

void fpShapeRelease(FpShape *shape) {
  FP_EACH (condition, shape->conditions)
    fpConditionRelease(condition);
  FP_EACH (child, shape->children)
    fpShapeRelease(child);
  FP_RELEASE(shape->conditions);
  FP_RELEASE(shape->children);
}
