// Reads all that a derived guard might say about an op.
#include "guard/shape.h"

#include "guard/lexer.h"
#include "guard/path.h"
#include "guard/sizes.h"

#include <mlir-c/BuiltinAttributes.h>

#include <string.h>

enum {
  /// Operands, successors, attributes and sizes that are read one by one.
  /// More would make a guard too long to read.
  ListedLimit = 6,
  /// Operands that are compared for one root, however wide its ops are.
  ComparedLimit = 2048,
  /// Longer types and attributes are left out, for the reader's sake.
  TextLimit = 160,
  /// Constants of more elements are not even printed.
  ElementLimit = 64,
};

typedef struct Observer {
  FpReader *reader;
  MlirOperation root;
  intptr_t compared;
} Observer;

static void addNumber(FpShape *shape, FpTest test, int64_t number) {
  FP_PUSH(shape->conditions, (FpCondition){.test = test, .number = number});
}

static void addText(FpShape *shape, FpTest test, const char *name,
                    const char *text) {
  FpCondition condition = {.test = test, .text = fpCopy(text)};
  if (name)
    fpStringsAdd(&condition.names, name);
  FP_PUSH(shape->conditions, condition);
}

/// Whether a guard file can hold `text`, and a person read it.
static bool fitsALine(const char *text) {
  size_t length = strnlen(text, TextLimit + 1);
  for (size_t i = 0; i < length; ++i)
    if ((unsigned char)text[i] < ' ')
      return false;
  return length && length <= TextLimit &&
         fpMlirTextLength(text, length) == length;
}

static void observeAttributes(Observer *observer, FpSpot spot,
                              const FpSizes *sizes, FpShape *shape) {
  const FpIrGetters *getters = observer->reader->getters;
  FpAttributes all = fpReadAttributes(getters, spot.op);
  int64_t elements = fpSizesProduct(sizes);
  for (size_t i = 0; i < FP_MIN(all.count, ListedLimit); ++i) {
    MlirNamedAttribute entry = all.items[i];
    const char *name = mlirIdentifierStr(entry.name).data;
    FpAttributeKind kind = getters->attributeKind(getters, entry.attribute);
    // A symbol is a position in one input, and a loop may make up new ones.
    if (kind == FpAttributeSymbolRef || fpEqual(name, "sym_name") ||
        (kind == FpAttributeElements &&
         (elements < 0 || elements > ElementLimit)))
      continue;
    const char *text = fpReadAttribute(observer->reader, entry.attribute);
    if (*name && fitsALine(text))
      addText(shape, FpTestAttribute, name, text);
  }
  FP_RELEASE(all);
}

/// How an operand relates to the op that uses it.
static void observeUse(Observer *observer, FpSpot spot, const FpSizes *sizes,
                       FpShape *shape) {
  for (int64_t i = 0; i < shape->index; ++i)
    if (spot.value.ptr && fpOperandAt(spot.from, i).ptr == spot.value.ptr) {
      addNumber(shape, FpTestSameAsOperand, i);
      break;
    }
  if (sizes->rank < 1)
    return;
  const FpIrGetters *getters = observer->reader->getters;
  FpAttributes all = fpReadAttributes(getters, spot.from);
  for (size_t i = 0; i < FP_MIN(all.count, ListedLimit); ++i) {
    MlirNamedAttribute entry = all.items[i];
    const char *name = mlirIdentifierStr(entry.name).data;
    if (*name && fpHasUnitSize(observer->reader, sizes, entry.attribute))
      addText(shape, FpTestUnitSize, name, NULL);
  }
  FP_RELEASE(all);
}

static void observeValue(Observer *observer, FpSpot spot, FpShape *shape) {
  FpReader *reader = observer->reader;
  if (spot.op.ptr)
    addText(shape, FpTestName, fpOpName(spot.op), NULL);
  else if (spot.value.ptr)
    addNumber(shape, FpTestArgument, 0);
  if (spot.op.ptr && !mlirOperationGetNumOperands(spot.op))
    addNumber(shape, FpTestOperandCount, 0);
  // At the root, a path back to it says which operand that is.
  if (spot.op.ptr && spot.op.ptr != observer->root.ptr &&
      fpOpUsesItself(spot.op))
    addNumber(shape, FpTestUsesItself, 0);
  int change = fpRankChange(reader, spot.op, spot.value);
  if (change)
    addNumber(shape, change > 0 ? FpTestRaisesRank : FpTestLowersRank, 0);
  FpSizes sizes = fpReadSizes(reader, spot.value);
  if (spot.isOperand)
    observeUse(observer, spot, &sizes, shape);
  if (sizes.scalable)
    addNumber(shape, FpTestScalable, 0);
  if (sizes.rank >= 0)
    addNumber(shape, FpTestRank, sizes.rank);
  for (int i = 0; i < FP_MIN(sizes.rank, ListedLimit); ++i)
    if (sizes.of[i] == 1)
      addNumber(shape, FpTestUnitSizeAt, i);
  if (sizes.dynamic)
    addNumber(shape, FpTestDynamic, 0);
  if (spot.value.ptr) {
    const char *type = fpReadType(reader, mlirValueGetType(spot.value));
    if (fitsALine(type))
      addText(shape, FpTestType, NULL, type);
  }
  if (spot.op.ptr)
    observeAttributes(observer, spot, &sizes, shape);
}

static void observeSteps(Observer *observer, FpSpot spot, int depth,
                         FpShape *shape);

/// Adds what all the spots that `step` leads to have in common.
static void observeStep(Observer *observer, FpSpot start, FpPathStep step,
                        int64_t index, int depth, FpShape *parent) {
  FpShape common = {0};
  FpSpots walk = fpSpotsFrom(observer->reader->getters, start, step, index);
  for (FpSpot spot; fpSpotsNext(&walk, &spot);) {
    FpShape shape = {.step = step, .index = index};
    if (spot.op.ptr == observer->root.ptr) {
      addText(&shape, FpTestName, fpOpName(spot.op), NULL);
      addNumber(&shape, FpTestRoot, 0);
    } else if (step == FpStepEveryUser || step == FpStepParent) {
      addText(&shape, FpTestName, fpOpName(spot.op), NULL);
    } else if (spot.op.ptr != start.op.ptr) {
      // An op that uses itself is read once.
      observeValue(observer, spot, &shape);
      observeSteps(observer, spot, depth, &shape);
    }
    if (walk.taken == 1) {
      common = shape;
    } else {
      fpShapeIntersect(&common, &shape);
      fpShapeRelease(&shape);
    }
  }
  if (walk.taken && !walk.isTruncated)
    FP_PUSH(parent->children, common);
  else
    fpShapeRelease(&common);
}

static void observeSteps(Observer *observer, FpSpot spot, int depth,
                         FpShape *shape) {
  if (!spot.op.ptr || depth == FpObserveDepth)
    return;
  intptr_t operands = mlirOperationGetNumOperands(spot.op);
  if (operands > 1 && operands <= ComparedLimit - observer->compared) {
    observer->compared += operands;
    observeStep(observer, spot, FpStepEveryOperand, 0, depth + 1, shape);
  }
  for (int i = 0; i < ListedLimit; ++i)
    observeStep(observer, spot, FpStepOperand, i, depth + 1, shape);
  for (int i = 0; i < ListedLimit; ++i)
    observeStep(observer, spot, FpStepSuccessor, i, depth + 1, shape);
}

FpShape fpReadShape(FpReader *reader, MlirOperation op) {
  Observer observer = {.reader = reader, .root = op};
  FpSpot spot = fpSpotOfRoot(op);
  FpShape shape = {.step = FpStepRoot};
  observeValue(&observer, spot, &shape);
  if (!fpSpotUses(spot) && spot.value.ptr)
    addNumber(&shape, FpTestUseCount, 0);
  observeSteps(&observer, spot, 0, &shape);
  observeStep(&observer, spot, FpStepEveryUser, 0, 1, &shape);
  observeStep(&observer, spot, FpStepParent, 0, 1, &shape);
  return shape;
}
