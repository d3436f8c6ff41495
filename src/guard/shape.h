// A guard as data: a pattern, and a tree of conditions that starts at the op
// which the pattern is tried on. docs/reference.md gives each its meaning.
#ifndef FP_GUARD_SHAPE_H
#define FP_GUARD_SHAPE_H

#include "guard/guard.h"

enum {
  FpGuardVersion = 1,
  /// Steps in a path. Patterns rarely look further than three ops away.
  FpGuardPathLimit = 16,
  /// Conditions in one guard, which keeps the merging of paths quick.
  FpGuardConditionLimit = 1000,
  /// Uses that are looked at. A constant may have as many as there are ops.
  FpGuardUseLimit = 256,
};

typedef enum FpPathStep {
  FpStepRoot,
  FpStepOperand,
  FpStepEveryOperand,
  FpStepSomeOperand,
  FpStepEveryUser,
  FpStepSomeUser,
  FpStepSuccessor,
  FpStepParent,
  FpStepCount
} FpPathStep;

typedef enum FpTest {
  FpTestArgument,
  FpTestRoot,
  FpTestName,
  FpTestUsesItself,
  FpTestSameAsOperand,
  FpTestOperandCount,
  FpTestUseCount,
  FpTestRaisesRank,
  FpTestLowersRank,
  FpTestUnitSize,
  FpTestScalable,
  FpTestRank,
  FpTestUnitSizeAt,
  FpTestDynamic,
  FpTestElementType,
  FpTestType,
  FpTestAttribute,
  FpTestCount
} FpTest;

/// What follows a test's words.
typedef enum FpTakes {
  FpTakesNothing,
  FpTakesNumber,
  FpTakesName,
  FpTakesNames,       ///< Joined by "or".
  FpTakesText,        ///< As MLIR prints it.
  FpTakesNameAndText, ///< Joined by "=". The text may be left out.
} FpTakes;

typedef struct FpTestSyntax {
  const char *words, *negated;
  FpTakes takes;
} FpTestSyntax;

extern const FpTestSyntax fpTestSyntax[FpTestCount];
extern const char *const fpStepWords[FpStepCount];

static inline bool fpStepHasIndex(FpPathStep step) {
  return step == FpStepOperand || step == FpStepSuccessor;
}

/// Whether the step leads to one value. The others lead to an op.
static inline bool fpStepIsOperand(FpPathStep step) {
  return step == FpStepOperand || step == FpStepEveryOperand ||
         step == FpStepSomeOperand;
}

typedef struct FpCondition {
  FpTest test;
  bool negated;
  int64_t number;
  FpStrings names;
  char *text;
} FpCondition;

/// It holds where `step` leads somewhere that meets all its conditions, and
/// from where all its children hold.
typedef struct FpShape {
  FpPathStep step;
  int64_t index;
  FP_VECTOR(FpCondition) conditions;
  FP_VECTOR(struct FpShape) children;
} FpShape;

/// Each is null if there is none.
FpShape *fpShapeFindChild(const FpShape *shape, FpPathStep step, int64_t index);
const FpCondition *fpShapeFindTest(const FpShape *shape, FpTest test);
/// Whether `shape` says all that `other` says.
bool fpShapeImplies(const FpShape *shape, const FpShape *other);
/// Drops from `shape` all that `other` does not say too.
void fpShapeIntersect(FpShape *shape, const FpShape *other);
/// Adds to `shape` all that `other` says.
void fpShapeUnite(FpShape *shape, const FpShape *other);
FpShape fpShapeCopy(const FpShape *shape);
/// Whether a condition of `shape` gives the value of a string constant. Such a
/// string selects what an op does, as "reflect" does for a padding. So other
/// values lead to other code in a pattern, and no neighbour could guess them.
bool fpConditionIsMode(const FpShape *shape, const FpCondition *condition);
FpCondition fpConditionCopy(const FpCondition *condition);
bool fpConditionEqual(const FpCondition *a, const FpCondition *b);
void fpConditionRelease(FpCondition *condition);
void fpShapeRelease(FpShape *shape);

typedef enum FpBuiltinId { FpBuiltinConvertConcat } FpBuiltinId;

/// A guard written in C. It points to no code, so that a program which only
/// reads and writes guards need not link MLIR.
typedef struct FpBuiltin {
  FpBuiltinId id;
  const char *name, *pattern;
} FpBuiltin;

/// The `index`th built-in guard, or null past the last.
const FpBuiltin *fpBuiltinAt(size_t index);
const FpBuiltin *fpBuiltinFind(const char *name);
bool fpBuiltinDeclines(const FpBuiltin *builtin, FpReader *reader,
                       MlirOperation op);

typedef struct FpGuard {
  char *name, *pattern;
  const FpBuiltin *builtin; ///< If set, it stands in for `shape`.
  FpShape shape;
} FpGuard;

struct FpGuards {
  FP_VECTOR(FpGuard) list;
};

FpGuards *fpGuardsCopy(const FpGuards *guards);
/// Drops all but the first `count` guards.
void fpGuardsTruncate(FpGuards *guards, size_t count);

/// A new string, like "ConvertConcat-on-convert" or "fold-addi".
char *fpGuardMakeName(const char *pattern, const char *root);

/// Adds the guard's lines, which read back as the same guard.
void fpGuardPrint(const FpGuard *guard, FpText *out);
void fpGuardsPrint(const FpGuards *guards, FpText *out);
/// Adds the line that a file starts with.
void fpGuardPrintVersion(FpText *out);

/// How many steps from the root it reads.
enum { FpObserveDepth = 2 };

/// A shape that holds at `op`. Where an op has several operands, it describes
/// both the first few and what all have in common.
FpShape fpReadShape(FpReader *reader, MlirOperation op);

#endif
