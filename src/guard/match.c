// Whether a shape holds at an op.
#include "guard/path.h"
#include "guard/sizes.h"
#include "support/hash.h"

typedef struct Match {
  FpReader *reader;
  MlirOperation root;
  size_t spots;
  FpMap known; ///< From a shape and a spot to whether it holds there.
} Match;

/// Paths that fan out can meet again, and would take exponential time. Answers
/// are remembered after this many spots, so that most matches allocate nothing.
static const size_t spotsBeforeMemory = 128;

/// Compares MLIR text, in which spaces count only inside strings.
static bool sameText(const char *wanted, const char *have, size_t length) {
  const char *end = have + length;
  for (bool quoted = false, escaped = false;; ++wanted, ++have) {
    while (!quoted && (*wanted == ' ' || *wanted == '\t'))
      ++wanted;
    while (!quoted && have < end && *have == ' ')
      ++have;
    if (have == end || *wanted != *have)
      return have == end && !*wanted;
    quoted ^= *have == '"' && !escaped;
    escaped = *have == '\\' && !escaped;
  }
}

static MlirAttribute findAttribute(const Match *match, MlirOperation op,
                                   const FpCondition *condition) {
  return op.ptr ? fpFindAttribute(match->reader->getters, op,
                                  condition->names.items[0])
                : (MlirAttribute){NULL};
}

static bool hasAttribute(const Match *match, const FpCondition *condition,
                         FpSpot spot) {
  MlirAttribute attribute = findAttribute(match, spot.op, condition);
  if (!attribute.ptr || !condition->text)
    return attribute.ptr;
  const char *text = fpReadAttribute(match->reader, attribute);
  return sameText(condition->text, text, strlen(text));
}

static bool passesTypeTest(const Match *match, const FpCondition *condition,
                           FpSpot spot) {
  if (!spot.value.ptr)
    return false;
  const char *type = fpReadType(match->reader, mlirValueGetType(spot.value));
  if (condition->test == FpTestType)
    return sameText(condition->text, type, strlen(type));
  FpSizes sizes = fpParseSizes(type);
  switch (condition->test) {
  case FpTestElementType:
    return sameText(condition->text, sizes.element, sizes.elementLength);
  case FpTestScalable:
    return sizes.scalable;
  case FpTestDynamic:
    return sizes.dynamic;
  case FpTestRank:
    return sizes.rank == condition->number;
  case FpTestUnitSizeAt:
    return condition->number < sizes.rank && sizes.of[condition->number] == 1;
  default:
    return fpHasUnitSize(match->reader, &sizes,
                         findAttribute(match, spot.from, condition));
  }
}

static bool passes(const Match *match, const FpCondition *condition,
                   FpSpot spot) {
  switch (condition->test) {
  case FpTestArgument:
    return !spot.op.ptr && spot.value.ptr;
  case FpTestRoot:
    return spot.op.ptr == match->root.ptr;
  case FpTestName:
    return spot.op.ptr &&
           fpStringsContain(&condition->names, fpOpName(spot.op));
  case FpTestUsesItself:
    return spot.op.ptr && fpOpUsesItself(spot.op);
  case FpTestSameAsOperand:
    return spot.value.ptr &&
           spot.value.ptr == fpOperandAt(spot.from, condition->number).ptr;
  case FpTestOperandCount:
    return spot.op.ptr &&
           mlirOperationGetNumOperands(spot.op) == condition->number;
  case FpTestUseCount:
    return fpSpotUses(spot) == condition->number;
  case FpTestRaisesRank:
    return fpRankChange(match->reader, spot.op, spot.value) > 0;
  case FpTestLowersRank:
    return fpRankChange(match->reader, spot.op, spot.value) < 0;
  case FpTestAttribute:
    return hasAttribute(match, condition, spot);
  default:
    return passesTypeTest(match, condition, spot);
  }
}

static bool holdsAt(Match *match, const FpShape *shape, FpSpot spot);

static bool holdsFrom(Match *match, const FpShape *shape, FpSpot start) {
  bool every =
      shape->step == FpStepEveryOperand || shape->step == FpStepEveryUser;
  FpSpots walk =
      fpSpotsFrom(match->reader->getters, start, shape->step, shape->index);
  for (FpSpot spot; fpSpotsNext(&walk, &spot);)
    if (holdsAt(match, shape, spot) != every)
      return !every;
  return every && walk.taken && !walk.isTruncated;
}

static bool childrenHold(Match *match, const FpShape *shape, FpSpot spot) {
  FP_EACH (child, shape->children)
    if (!holdsFrom(match, child, spot))
      return false;
  return true;
}

static bool holdsAt(Match *match, const FpShape *shape, FpSpot spot) {
  FP_EACH (condition, shape->conditions)
    if (passes(match, condition, spot) == condition->negated)
      return false;
  if (!shape->children.count || ++match->spots < spotsBeforeMemory)
    return childrenHold(match, shape, spot);
  uint64_t key = fpHashMix(
      fpKey(shape), fpKey(spot.isOperand ? spot.value.ptr : spot.op.ptr));
  const uint64_t *known = fpMapFind(&match->known, key);
  if (known)
    return *known;
  bool holds = childrenHold(match, shape, spot);
  *fpMapAt(&match->known, key) = holds;
  return holds;
}

bool fpGuardDeclines(const FpGuards *guards, size_t index, FpReader *reader,
                     MlirOperation op) {
  const FpGuard *guard = &guards->list.items[index];
  if (guard->builtin)
    return fpBuiltinDeclines(guard->builtin, reader, op);
  Match match = {.reader = reader, .root = op};
  bool holds = holdsAt(&match, &guard->shape, fpSpotOfRoot(op));
  fpMapRelease(&match.known);
  return holds;
}
