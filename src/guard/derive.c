#include "guard/derive.h"

#include "finding/name.h"
#include "guard/shape.h"
#include "support/hash.h"

/// All the steps of one pattern on one kind of op.
typedef struct Cut {
  char *pattern, *root;
  FpShape shape; ///< What they have in common.
  FpShape first;
  uint64_t builtins; ///< A bit for each built-in guard that fits them all.
} Cut;

struct FpDeriver {
  FpReader *reader;
  Cut visited; ///< It has no pattern.
  FP_VECTOR(Cut) cuts;
  FpMap numbers; ///< From a pattern and root to its index in `cuts`, plus 1.
  FpMap members; ///< The names of the ops that steps made or were applied to.
  bool madeOps;
};

/// How much of a shape a guard keeps.
typedef struct Level {
  int depth;
  bool surroundings; ///< Users, the parent, and all that feeds the loop.
  bool attributes, types;
  bool ranks;     ///< And which sizes are 1 or dynamic.
  bool anyMode;   ///< Leave out even the values of string constants.
  bool firstStep; ///< Of the first step's shape, not the common one.
} Level;

/// Those that carry over to the fewest other inputs come first.
static const Level levels[] = {
    {FpObserveDepth, .surroundings = true, .attributes = true, .types = true,
     .firstStep = true},
    {FpObserveDepth, .attributes = true, .types = true},
    {FpObserveDepth, .surroundings = true},
    {FpObserveDepth, .attributes = true},
    {FpObserveDepth, .ranks = true},
    {.depth = FpObserveDepth},
    {FpObserveDepth, .anyMode = true},
    {.depth = 1, .anyMode = true},
    {.depth = 0},
};

static void releaseCut(Cut *cut) {
  fpFree(cut->pattern);
  fpFree(cut->root);
  fpShapeRelease(&cut->shape);
  fpShapeRelease(&cut->first);
  *cut = (Cut){0};
}

FpDeriver *fpDeriverCreate(FpReader *reader) {
  FpDeriver *deriver = FP_NEW(FpDeriver);
  deriver->reader = reader;
  return deriver;
}

void fpDeriverDestroy(FpDeriver *deriver) {
  if (!deriver)
    return;
  releaseCut(&deriver->visited);
  FP_EACH (cut, deriver->cuts)
    releaseCut(cut);
  FP_RELEASE(deriver->cuts);
  fpMapRelease(&deriver->numbers);
  fpMapRelease(&deriver->members);
  fpFree(deriver);
}

void fpDeriverVisit(FpDeriver *deriver, MlirOperation op) {
  Cut *visited = &deriver->visited;
  releaseCut(visited);
  visited->root = fpCopy(fpOpName(op));
  visited->shape = fpReadShape(deriver->reader, op);
  for (size_t i = 0; fpBuiltinAt(i); ++i)
    if (fpBuiltinDeclines(fpBuiltinAt(i), deriver->reader, op))
      visited->builtins |= UINT64_C(1) << i;
}

void fpDeriverInserted(FpDeriver *deriver, MlirOperation op) {
  *fpMapAt(&deriver->members, fpHashString(fpOpName(op))) = 1;
  deriver->madeOps = true;
}

void fpDeriverStep(FpDeriver *deriver, const char *pattern) {
  const Cut *visited = &deriver->visited;
  if (!visited->root || !pattern || !*pattern)
    return;
  uint64_t root = fpHashString(visited->root);
  *fpMapAt(&deriver->members, root) = 1;
  uint64_t *number =
      fpMapAt(&deriver->numbers, fpHashMix(fpHashString(pattern), root));
  if (*number) {
    Cut *cut = &deriver->cuts.items[*number - 1];
    fpShapeIntersect(&cut->shape, &visited->shape);
    cut->builtins &= visited->builtins;
    return;
  }
  FP_PUSH(deriver->cuts,
          (Cut){fpCopy(pattern), fpCopy(visited->root),
                fpShapeCopy(&visited->shape), fpShapeCopy(&visited->shape),
                visited->builtins});
  *number = deriver->cuts.count;
}

/// Operands that all come from one kind of op are taken for a variadic list,
/// so that the guard fits any number of them. But an op that uses itself does
/// so at one index, and is better told by that.
static bool isVariadic(const FpShape *shape) {
  const FpShape *every = fpShapeFindChild(shape, FpStepEveryOperand, 0);
  if (!every || !fpShapeFindTest(every, FpTestName))
    return false;
  FP_EACH (child, shape->children)
    if (fpShapeFindTest(child, FpTestRoot) &&
        !fpShapeFindTest(every, FpTestRoot))
      return false;
  return true;
}

static bool isMember(const FpDeriver *deriver, const FpShape *shape) {
  const FpCondition *name = fpShapeFindTest(shape, FpTestName);
  return name &&
         fpMapFind(&deriver->members, fpHashString(name->names.items[0]));
}

static bool hasMemberOperand(const FpDeriver *deriver, const FpShape *shape) {
  FP_EACH (child, shape->children)
    if (fpStepIsOperand(child->step) && isMember(deriver, child))
      return true;
  return false;
}

/// Whether an operand only happens to feed the loop, so that in another input
/// any op may stand there. Patterns do test for constants, and one that loops
/// by itself may well need an op next to its root that it never replaces.
static bool isBystander(const FpDeriver *deriver, const FpShape *parent,
                        const FpShape *shape, int depth) {
  if (!fpStepIsOperand(shape->step) || isMember(deriver, shape) ||
      hasMemberOperand(deriver, shape) ||
      fpShapeFindTest(shape, FpTestOperandCount) ||
      fpShapeFindTest(shape, FpTestUsesItself))
    return false;
  return hasMemberOperand(deriver, parent) || (depth > 1 && deriver->madeOps);
}

/// Whether a change of rank is likely to matter: it explains a size of 1, or
/// the root has no neighbour in the loop to be told by. Else the same loop may
/// well start from the opposite change.
static bool rankMatters(const FpDeriver *deriver, const FpShape *shape) {
  return fpShapeFindTest(shape, FpTestUnitSize) ||
         (shape->step == FpStepRoot && !hasMemberOperand(deriver, shape));
}

static bool keepsTest(const FpDeriver *deriver, const Level *level,
                      const FpShape *shape, const FpCondition *condition,
                      bool bystander) {
  switch (condition->test) {
  case FpTestOperandCount:
    return false;
  case FpTestName:
    return !bystander && !fpShapeFindTest(shape, FpTestRoot);
  case FpTestUnitSize:
    return true;
  case FpTestScalable:
    return level->depth && !level->types;
  case FpTestRank:
  case FpTestUnitSizeAt:
  case FpTestDynamic:
    return level->ranks;
  case FpTestSameAsOperand:
  case FpTestArgument:
  case FpTestUseCount:
    return level->surroundings;
  case FpTestRaisesRank:
  case FpTestLowersRank:
    return level->depth && !bystander &&
           (level->ranks || rankMatters(deriver, shape));
  case FpTestAttribute:
    return !bystander &&
           (level->attributes ||
            (!level->anyMode && fpConditionIsMode(shape, condition)));
  case FpTestType:
    return level->types;
  default:
    return level->depth && !bystander;
  }
}

static bool keepsStep(const Level *level, const FpShape *parent,
                      FpPathStep step) {
  if (fpStepIsOperand(step))
    return (step == FpStepEveryOperand) == isVariadic(parent);
  return step == FpStepSuccessor || level->surroundings;
}

/// A copy of what `level` keeps of `shape`.
static FpShape trim(const FpDeriver *deriver, const Level *level,
                    const FpShape *shape, int depth, bool bystander) {
  FpShape kept = {.step = shape->step, .index = shape->index};
  FP_EACH (condition, shape->conditions)
    if (keepsTest(deriver, level, shape, condition, bystander))
      FP_PUSH(kept.conditions, fpConditionCopy(condition));
  if (bystander || depth == level->depth)
    return kept;
  FP_EACH (child, shape->children)
    if (keepsStep(level, shape, child->step))
      FP_PUSH(kept.children,
              trim(deriver, level, child, depth + 1,
                   !level->surroundings &&
                       isBystander(deriver, shape, child, depth + 1)));
  return kept;
}

static FpCutPoint finishCut(const FpDeriver *deriver, const Cut *cut) {
  FpCutPoint done = {.pattern = fpCopy(cut->pattern),
                     .root = fpCopy(cut->root)};
  for (size_t i = 0; !done.builtin && fpBuiltinAt(i); ++i)
    if (cut->builtins >> i & 1 &&
        fpNameMatches(fpBuiltinAt(i)->pattern, cut->pattern))
      done.builtin = fpCopy(fpBuiltinAt(i)->name);

  FpGuard guard = {.name = fpGuardMakeName(cut->pattern, cut->root),
                   .pattern = cut->pattern};
  // A level that adds nothing to a broader one gives way to that.
  FpStrings files = {0};
  for (size_t i = FP_LENGTH(levels); i--;) {
    FpText file = {0};
    guard.shape =
        trim(deriver, &levels[i],
             levels[i].firstStep ? &cut->first : &cut->shape, 0, false);
    fpGuardPrintVersion(&file);
    fpGuardPrint(&guard, &file);
    fpStringsAddOnce(&files, fpTextGet(&file));
    fpShapeRelease(&guard.shape);
    fpTextRelease(&file);
  }
  while (files.count)
    FP_PUSH(done.guards, files.items[--files.count]);
  FP_RELEASE(files);
  fpFree(guard.name);
  return done;
}

void fpDeriverFinish(FpDeriver *deriver, FpCutPoints *cuts) {
  FP_EACH (cut, deriver->cuts)
    FP_PUSH(*cuts, finishCut(deriver, cut));
}
