#include "guard/derive.h"

#include "finding/name.h"
#include "guard/observe.h"
#include "support/hash.h"

#include <ctype.h>

/// All the steps of one pattern on one kind of op.
typedef struct Cut {
  char *pattern, *root;
  FpShape shape;     ///< What they have in common.
  uint64_t builtins; ///< A bit for each built-in guard that fits them all.
} Cut;

struct FpDeriver {
  FpReader *reader;
  Cut visited; ///< It has no pattern.
  FP_VECTOR(Cut) cuts;
  FpMap numbers; ///< From a pattern and root to its index in `cuts`, plus 1.
};

/// How much of a shape a guard keeps.
typedef struct Level {
  int depth;
  bool surroundings; ///< Users, the parent, and what is a block argument.
  bool attributes, types;
} Level;

static const Level levels[] = {
    {FpObserveDepth, .surroundings = true, .attributes = true, .types = true},
    {FpObserveDepth, .attributes = true},
    {FpObserveDepth, .surroundings = true},
    {.depth = FpObserveDepth},
    {.depth = 1},
    {.depth = 0},
};

static void releaseCut(Cut *cut) {
  fpFree(cut->pattern);
  fpFree(cut->root);
  fpShapeRelease(&cut->shape);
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
  fpFree(deriver);
}

void fpDeriverVisit(FpDeriver *deriver, MlirOperation op) {
  Cut *visited = &deriver->visited;
  releaseCut(visited);
  visited->root = fpCopy(fpOpName(op));
  visited->shape = fpObserve(deriver->reader, op);
  for (size_t i = 0; fpBuiltinAt(i); ++i)
    if (fpBuiltinDeclines(fpBuiltinAt(i), deriver->reader, op))
      visited->builtins |= UINT64_C(1) << i;
}

static bool keepsTest(const Level *level, FpTest test) {
  switch (test) {
  case FpTestArgument:
  case FpTestUseCount:
    return level->surroundings;
  case FpTestAttribute:
    return level->attributes;
  case FpTestType:
    return level->types;
  default:
    return level->depth || test == FpTestName;
  }
}

static bool has(const FpShape *shape, FpTest test) {
  FP_EACH (condition, shape->conditions)
    if (condition->test == test)
      return true;
  return false;
}

/// Operands that all come from one kind of op are taken for a variadic list,
/// so that the guard fits any number of them. But an op that uses itself does
/// so at one index, and is better told by that.
static bool isVariadic(const FpShape *shape) {
  const FpShape *every = fpShapeFindChild(shape, FpStepEveryOperand, 0);
  if (!every || !has(every, FpTestName))
    return false;
  FP_EACH (child, shape->children)
    if (has(child, FpTestRoot) && !has(every, FpTestRoot))
      return false;
  return true;
}

static bool keepsStep(const Level *level, const FpShape *parent, FpStep step) {
  if (fpStepIsOperand(step))
    return (step == FpStepEveryOperand) == isVariadic(parent);
  return step == FpStepSuccessor || level->surroundings;
}

/// A copy of what `level` keeps of `shape`; with a null level, of all of it.
static FpShape copyShape(const FpShape *shape, const Level *level, int depth) {
  FpShape copy = {.step = shape->step, .index = shape->index};
  FP_EACH (condition, shape->conditions) {
    if (level && (!keepsTest(level, condition->test) ||
                  (condition->test == FpTestName && has(shape, FpTestRoot))))
      continue;
    FpCondition twin = *condition;
    twin.text = fpCopy(condition->text);
    twin.names = (FpStrings){0};
    FP_EACH (name, condition->names)
      fpStringsAdd(&twin.names, *name);
    FP_PUSH(copy.conditions, twin);
  }
  FP_EACH (child, shape->children)
    if (!level ||
        (depth < level->depth && keepsStep(level, shape, child->step)))
      FP_PUSH(copy.children, copyShape(child, level, depth + 1));
  return copy;
}

void fpDeriverStep(FpDeriver *deriver, const char *pattern) {
  const Cut *visited = &deriver->visited;
  if (!visited->root || !pattern || !*pattern)
    return;
  uint64_t *number =
      fpMapAt(&deriver->numbers,
              fpHashMix(fpHashString(pattern), fpHashString(visited->root)));
  if (*number) {
    Cut *cut = &deriver->cuts.items[*number - 1];
    fpShapeIntersect(&cut->shape, &visited->shape);
    cut->builtins &= visited->builtins;
    return;
  }
  FP_PUSH(deriver->cuts,
          (Cut){fpCopy(pattern), fpCopy(visited->root),
                copyShape(&visited->shape, NULL, 0), visited->builtins});
  *number = deriver->cuts.count;
}

/// "ConvertConcat-on-convert", or "fold-addi".
static char *nameGuard(const Cut *cut) {
  FpText name = {0};
  const char *dot = strrchr(cut->root, '.');
  if (fpStartsWith(cut->pattern, FP_FOLD_PREFIX)) {
    fpTextAdd(&name, "fold");
  } else {
    char *portable = fpNamePortable(cut->pattern);
    for (const char *at = portable; *at && *at != '<' && *at != '('; ++at)
      if (isalnum((unsigned char)*at) || *at == '_')
        fpTextAddBytes(&name, at, 1);
      else if (name.length && !fpEndsWith(fpTextGet(&name), "-"))
        fpTextAdd(&name, "-");
    fpTextAdd(&name,
              name.length && !fpEndsWith(fpTextGet(&name), "-") ? "-on" : "on");
    fpFree(portable);
  }
  fpTextFormat(&name, "-%s", dot ? dot + 1 : cut->root);
  return fpTextTake(&name);
}

static FpCut finishCut(const Cut *cut) {
  FpCut done = {.pattern = fpCopy(cut->pattern), .root = fpCopy(cut->root)};
  for (size_t i = 0; !done.builtin && fpBuiltinAt(i); ++i)
    if (cut->builtins >> i & 1 &&
        fpNameMatches(fpBuiltinAt(i)->pattern, cut->pattern))
      done.builtin = fpCopy(fpBuiltinAt(i)->name);

  FpGuard guard = {.name = nameGuard(cut), .pattern = cut->pattern};
  for (size_t i = 0; i < FP_LENGTH(levels); ++i) {
    FpText file = {0};
    guard.shape = copyShape(&cut->shape, &levels[i], 0);
    fpGuardPrintVersion(&file);
    fpGuardPrint(&guard, &file);
    fpStringsAddOnce(&done.guards, fpTextGet(&file));
    fpShapeRelease(&guard.shape);
    fpTextRelease(&file);
  }
  fpFree(guard.name);
  return done;
}

void fpDeriverFinish(FpDeriver *deriver, FpCuts *cuts) {
  FP_EACH (cut, deriver->cuts)
    FP_PUSH(*cuts, finishCut(cut));
}
