// Makes toy-opt fold as MLIR's main branch does, through functions that return
// OpFoldResults. The linker sends MLIR's own calls here. NEXT_MLIR chooses:
//
//   (nothing)      the driver and tryFold call the new fold
//   forwards       the same, and the new fold calls the old one
//   mode           tryFold is the form with six arguments
//   hidden-fold    the driver folds by a function that is not hooked
//   hidden-match   it tries patterns by such a function
#include <mlir/IR/Builders.h>
#include <mlir/IR/Matchers.h>
#include <mlir/IR/OpDefinition.h>

using namespace mlir;

// CMakeLists.txt reads these three, to wrap them.
// clang-format off
#define OLD_FOLD "_ZN4mlir9Operation4foldERN4llvm15SmallVectorImplINS_12OpFoldResultEEE"
#define OLD_TRY_FOLD "_ZN4mlir9OpBuilder7tryFoldEPNS_9OperationERN4llvm15SmallVectorImplINS_5ValueEEEPNS4_IS2_EE"
#define MATCH "_ZN4mlir17PatternApplicator15matchAndRewriteEPNS_9OperationERNS_15PatternRewriterEN4llvm12function_refIFbRKNS_7PatternEEEENS6_IFvS9_EEENS6_IFNS5_13LogicalResultES9_EEE"
// clang-format on

struct Results {
  SmallVector<OpFoldResult, 2> replacements;
  bool inPlace = false;
};
using Replacements = SmallVectorImpl<OpFoldResult>;
using Values = SmallVectorImpl<Value>;
using Callback = function_ref<void()>;

// The labels make these the members that they stand for. This file is not
// optimized, so each call of one stays a call.
bool oldFold(Operation *, Replacements &) asm("__real_" OLD_FOLD);
bool foldForDriver(Operation *, Replacements &) asm("__wrap_" OLD_FOLD);
Results newFold(Operation *) asm("_ZN4mlir9Operation4foldEv");
bool tryFoldForBuilder(OpBuilder *, Operation *, Values &,
                       void *) asm("__wrap_" OLD_TRY_FOLD);
Results
newTryFold(OpBuilder *,
           Operation *) asm("_ZN4mlir9OpBuilder7tryFoldEPNS_9OperationE");
bool tryFoldWithMode(OpBuilder *, Operation *, Values &, void *, int,
                     bool *) asm(OLD_TRY_FOLD "NS_13FoldApplyModeEPb");
bool match(void *, Operation *, void *, Callback, Callback,
           Callback) asm("__real_" MATCH);
bool matchForDriver(void *, Operation *, void *, Callback, Callback,
                    Callback) asm("__wrap_" MATCH);

static bool is(StringRef choice) {
  static const char *chosen = getenv("NEXT_MLIR");
  return chosen && choice == chosen;
}

static bool foldUnhooked(Operation *op, Replacements &results) {
  SmallVector<Attribute> constants(op->getNumOperands());
  for (auto [operand, constant] : llvm::zip(op->getOperands(), constants))
    matchPattern(operand, m_Constant(&constant));
  bool folded = succeeded(op->fold(constants, results));
  // This file is not optimized, so stack samples would seldom land in the fold.
  int repeats = folded && is("hidden-fold") ? 100 : 0;
  for (bool again = true; again && results.empty() && repeats--;)
    again = succeeded(op->fold(constants, results));
  return folded;
}

Results newFold(Operation *op) {
  Results results;
  bool folded = is("forwards") ? oldFold(op, results.replacements)
                               : foldUnhooked(op, results.replacements);
  results.inPlace = folded && results.replacements.empty();
  return results;
}

bool foldForDriver(Operation *op, Replacements &replacements) {
  if (is("hidden-fold"))
    return foldUnhooked(op, replacements);
  Results results = newFold(op);
  replacements.assign(results.replacements);
  return results.inPlace || !replacements.empty();
}

static Results foldWhileInPlace(Operation *op) {
  Results results = newFold(op);
  while (results.inPlace)
    results = newFold(op);
  return results;
}

Results newTryFold(OpBuilder *, Operation *op) { return foldWhileInPlace(op); }

constexpr int someMode = 2;

bool tryFoldWithMode(OpBuilder *, Operation *op, Values &, void *, int mode,
                     bool *wasCalled) {
  *wasCalled = mode == someMode;
  foldWhileInPlace(op);
  return false;
}

/// It only folds in place.
bool tryFoldForBuilder(OpBuilder *builder, Operation *op, Values &values,
                       void *) {
  bool wasCalled = false;
  if (!is("mode"))
    newTryFold(builder, op);
  else if (tryFoldWithMode(builder, op, values, nullptr, someMode,
                           &wasCalled) ||
           !wasCalled)
    abort();
  return false;
}

bool matchForDriver(void *applicator, Operation *op, void *rewriter,
                    Callback canApply, Callback onFailure, Callback onSuccess) {
  return !is("hidden-match") &&
         match(applicator, op, rewriter, canApply, onFailure, onSuccess);
}
