// libfixpoint: MLIR's greedy rewrite driver, with a check that it ends.
//
// The library never prints or exits by itself. Its only global state is the
// list of loops that have outlasted their patience. Calls may run on several
// threads at once wherever MLIR's own driver may, and may share patterns,
// options and guards.
#ifndef FIXPOINT_FIXPOINT_H
#define FIXPOINT_FIXPOINT_H

#include <mlir-c/IR.h>
#include <mlir-c/Rewrite.h>

#include <stdio.h>
#include <stdlib.h>

#define FIXPOINT_EXPORTED __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

//===----------------------------------------------------------------------===//
// Handles and values
//===----------------------------------------------------------------------===//

/// What one call found and did. Strings read from it are terminated, and live
/// as long as it does. A position out of range gives an empty string, or 0.
typedef struct FixpointResult {
  void *ptr;
} FixpointResult;

/// A set of guards, each of which declines one pattern or fold on some ops.
typedef struct FixpointGuards {
  void *ptr;
} FixpointGuards;

/// Later versions may add kinds.
typedef enum FixpointKind {
  FixpointKindNone,
  /// The IR repeats.
  FixpointKindCycle,
  /// Each lap leaves its own start behind, plus more ops or functions.
  FixpointKindGrowth,
  /// The driver goes round while no rewrite succeeds.
  FixpointKindNoProgress,
  /// Stopped at `maxSteps` or `maxSeconds`, with no proof either way.
  FixpointKindOverBudget,
  /// The driver gave up at the cap in its config.
  FixpointKindIterationLimit,
  /// From fixpointCheckConverges: a second run changed the IR again.
  FixpointKindUnstable,
  /// An argument was not valid, and nothing was run.
  FixpointKindMisuse,
} FixpointKind;

typedef enum FixpointGuardState {
  /// It declined its pattern at least once.
  FixpointGuardStateFired,
  /// Its pattern was tried, but never on an op that it declines.
  FixpointGuardStateNeverFired,
  /// No pattern of that name was tried.
  FixpointGuardStateNeverSeen,
  /// As NeverSeen, but patterns without a name were tried, and it may mean one.
  FixpointGuardStateNameUnknown,
} FixpointGuardState;

/// Start from fixpointOptionsGet().
typedef struct FixpointOptions {
  size_t size; ///< sizeof(FixpointOptions), so that the struct can grow.
  /// Hash the IR only when the steps look periodic, not after each of them.
  bool cheap;
  /// On a loop, go back to the input and run again with a guard that ends it.
  /// The root op stays valid; if a loop was met, no handle inside it does.
  bool fix;
  FixpointGuards guards; ///< Borrowed for the call. May be null.
  /// Limits on one driver run, for loops that cannot be proved. 0 is no limit.
  uint64_t maxSteps;
  double maxSeconds; ///< Of the thread's processor time.
  /// How long a suspected loop may run before it is stopped: seconds of the
  /// thread's processor time, without the detector's own. 0 stops it at once.
  /// A growing lap that may be counting up to a bound gets 60 times as long, up
  /// to 30 seconds.
  double patience;
} FixpointOptions;

/// The defaults. `mlir-fixpoint run` takes its patience from here.
static inline FixpointOptions fixpointOptionsGet(void) {
  const uint64_t maxSteps = 20000000;
  const double maxSeconds = 180, patience = 0.5;
  FixpointOptions options = {sizeof options, false,      false,   {NULL},
                             maxSteps,       maxSeconds, patience};
  return options;
}

/// A null config, which stands for MLIR's default one in this library's calls.
static inline MlirGreedyRewriteDriverConfig fixpointConfigGetDefault(void) {
  MlirGreedyRewriteDriverConfig config = {NULL};
  return config;
}

//===----------------------------------------------------------------------===//
// The driver
//===----------------------------------------------------------------------===//

/// Stands in for mlirApplyPatternsAndFoldGreedily, and returns from loops.
/// Succeeds if the IR reached a fixed point, by itself or through `fix`.
///
/// `options` and `result` may be null. Otherwise `*result` is always set, and
/// the caller destroys it.
FIXPOINT_EXPORTED MlirLogicalResult fixpointApplyPatternsAndFoldGreedily(
    MlirModule module, MlirFrozenRewritePatternSet patterns,
    MlirGreedyRewriteDriverConfig config, const FixpointOptions *options,
    FixpointResult *result);

/// The same for the regions of an op that is isolated from above.
FIXPOINT_EXPORTED MlirLogicalResult fixpointApplyPatternsAndFoldGreedilyWithOp(
    MlirOperation op, MlirFrozenRewritePatternSet patterns,
    MlirGreedyRewriteDriverConfig config, const FixpointOptions *options,
    FixpointResult *result);

/// The same for one region of such an op.
FIXPOINT_EXPORTED MlirLogicalResult
fixpointApplyPatternsAndFoldGreedilyWithRegion(
    MlirRegion region, MlirFrozenRewritePatternSet patterns,
    MlirGreedyRewriteDriverConfig config, const FixpointOptions *options,
    FixpointResult *result);

/// Rewrites `op` twice. Succeeds only if the first run converges and the second
/// changes nothing. Guards apply, but `fix` does not: a loop always fails.
FIXPOINT_EXPORTED MlirLogicalResult
fixpointCheckConverges(MlirOperation op, MlirFrozenRewritePatternSet patterns,
                       MlirGreedyRewriteDriverConfig config,
                       const FixpointOptions *options, FixpointResult *result);

//===----------------------------------------------------------------------===//
// Pattern names
//===----------------------------------------------------------------------===//

// MLIR's C API has patterns from version 22 on. Before that, this only
// declares.
__extension__ typedef struct MlirRewritePattern MlirRewritePattern;

/// Sets the name by which reports and guards know `pattern`, and returns the
/// pattern. The name is copied into the pattern's context.
FIXPOINT_EXPORTED MlirRewritePattern
fixpointNamePattern(MlirRewritePattern pattern, MlirStringRef name);

/// Stands in for mlirFreezeRewritePattern, which forgets the symbols of PDL
/// patterns. This one keeps them as names. The caller still destroys `set`.
FIXPOINT_EXPORTED MlirFrozenRewritePatternSet
fixpointFreezeRewritePattern(MlirRewritePatternSet set);

//===----------------------------------------------------------------------===//
// Results
//===----------------------------------------------------------------------===//

/// Accepts a null result.
FIXPOINT_EXPORTED void fixpointResultDestroy(FixpointResult result);

/// What was met. After a fix, it is still the kind of the first loop.
FIXPOINT_EXPORTED FixpointKind fixpointResultGetKind(FixpointResult result);

/// "none", "cycle", "no-progress" and so on, as in reports. Never freed.
FIXPOINT_EXPORTED MlirStringRef fixpointKindGetName(FixpointKind kind);

/// Whether the driver changed the IR, as applyPatternsGreedily's `changed`.
FIXPOINT_EXPORTED bool fixpointResultIsChanged(FixpointResult result);

/// Successful patterns and folds, up to the finding if there is one.
FIXPOINT_EXPORTED int64_t fixpointResultGetNumSteps(FixpointResult result);

/// The distinct members of the lap; without a lap, the patterns still firing.
/// A fold is named like "fold:arith.addi".
FIXPOINT_EXPORTED intptr_t fixpointResultGetNumPatterns(FixpointResult result);
FIXPOINT_EXPORTED MlirStringRef fixpointResultGetPattern(FixpointResult result,
                                                         intptr_t pos);

/// One shortest lap: each step's pattern, and the op that it was applied to.
FIXPOINT_EXPORTED intptr_t fixpointResultGetLapLength(FixpointResult result);
FIXPOINT_EXPORTED MlirStringRef
fixpointResultGetLapPattern(FixpointResult result, intptr_t pos);
FIXPOINT_EXPORTED MlirStringRef fixpointResultGetLapRoot(FixpointResult result,
                                                         intptr_t pos);

/// What each lap leaves behind: op names, and how many of each.
FIXPOINT_EXPORTED intptr_t fixpointResultGetNumGrowths(FixpointResult result);
FIXPOINT_EXPORTED MlirStringRef
fixpointResultGetGrowthName(FixpointResult result, intptr_t pos);
FIXPOINT_EXPORTED int64_t fixpointResultGetGrowthCount(FixpointResult result,
                                                       intptr_t pos);

/// The guards with which `fix` reached a fixed point; none if it did not. Each
/// is the name of a built-in guard, or the text of a guard file.
FIXPOINT_EXPORTED intptr_t fixpointResultGetNumFixes(FixpointResult result);
FIXPOINT_EXPORTED MlirStringRef fixpointResultGetFix(FixpointResult result,
                                                     intptr_t pos);

/// What became of each guard in the options, in the order they were added.
FIXPOINT_EXPORTED intptr_t fixpointResultGetNumGuards(FixpointResult result);
FIXPOINT_EXPORTED MlirStringRef
fixpointResultGetGuardName(FixpointResult result, intptr_t pos);
FIXPOINT_EXPORTED FixpointGuardState
fixpointResultGetGuardState(FixpointResult result, intptr_t pos);

/// Prints the report, then a warning for each guard that did not fire. Prints
/// nothing if there is neither. The text lives only during `callback`.
FIXPOINT_EXPORTED void fixpointResultPrint(FixpointResult result,
                                           MlirStringCallback callback,
                                           void *userData);

/// Emits the report, if there is one, as a single diagnostic: a warning after a
/// fix or at the driver's own cap, otherwise an error. The context of the IR
/// must still be alive. Emits nothing if the IR's handle was null.
FIXPOINT_EXPORTED void fixpointResultEmit(FixpointResult result);

//===----------------------------------------------------------------------===//
// Guards
//===----------------------------------------------------------------------===//

/// Build a set on one thread. Then any number of calls may use it, in any
/// context.
FIXPOINT_EXPORTED FixpointGuards fixpointGuardsCreate(void);

/// Accepts a null set.
FIXPOINT_EXPORTED void fixpointGuardsDestroy(FixpointGuards guards);

/// Adds a built-in guard: "convert-concat". Fails if none has that name.
FIXPOINT_EXPORTED MlirLogicalResult
fixpointGuardsAddBuiltin(FixpointGuards guards, MlirStringRef name);

/// Adds the guards in a file. On failure it adds none, and passes `onError`,
/// which may be null, one line with the cause and, for a mistake in the text,
/// its file, line and column. That line lives only during the callback.
FIXPOINT_EXPORTED MlirLogicalResult
fixpointGuardsAddFile(FixpointGuards guards, MlirStringRef path,
                      MlirStringCallback onError, void *userData);

/// The same for the text of such a file. Errors call it `name`.
FIXPOINT_EXPORTED MlirLogicalResult fixpointGuardsAddText(
    FixpointGuards guards, MlirStringRef name, MlirStringRef text,
    MlirStringCallback onError, void *userData);

/// Returns true to decline the pattern on `op`. It must not change the IR, and
/// runs on every thread that uses the set.
typedef bool (*FixpointPredicate)(MlirOperation op, void *userData);

/// Asks `declines` before each try of the named pattern or fold. Namespaces and
/// template arguments may be left out of `pattern`, which is copied.
FIXPOINT_EXPORTED void fixpointGuardsAddPredicate(FixpointGuards guards,
                                                  MlirStringRef pattern,
                                                  FixpointPredicate declines,
                                                  void *userData);

//===----------------------------------------------------------------------===//
// The structural fingerprint
//===----------------------------------------------------------------------===//

/// Comparable within one context only, so not to be stored.
typedef struct FixpointFingerprint {
  uint64_t low, high;
} FixpointFingerprint;

/// Hashes `op` and all inside it: names, attributes, properties, types, wiring,
/// successors, block arguments and regions, but no addresses or locations.
FIXPOINT_EXPORTED FixpointFingerprint fixpointFingerprintGet(MlirOperation op);

static inline bool fixpointFingerprintEqual(FixpointFingerprint a,
                                            FixpointFingerprint b) {
  return a.low == b.low && a.high == b.high;
}

//===----------------------------------------------------------------------===//
// The assertion
//===----------------------------------------------------------------------===//

/// Fails with the report unless fixpointCheckConverges succeeds. In a file that
/// includes GoogleTest or cmocka, it fails the test; in any other it prints to
/// stderr and aborts. NDEBUG does not turn it off.
#define FIXPOINT_ASSERT_CONVERGES(op, patterns)                                \
  FIXPOINT_ASSERT_CONVERGES_WITH(op, patterns, fixpointConfigGetDefault(), NULL)

#define FIXPOINT_ASSERT_CONVERGES_WITH(op, patterns, config, options)          \
  do {                                                                         \
    FixpointResult fixpointResult_;                                            \
    if (mlirLogicalResultIsFailure(fixpointCheckConverges(                     \
            op, patterns, config, options, &fixpointResult_))) {               \
      FIXPOINT_FAIL_(fixpointResult_,                                          \
                     "the patterns reach no fixed point on " #op);             \
    } else {                                                                   \
      fixpointResultDestroy(fixpointResult_);                                  \
    }                                                                          \
  } while (0)

// The rest is private. The frameworks' include guards expand to nothing where
// they are defined, so pasting them picks a way to fail where the assertion is
// used, whatever the order of includes.
#define FIXPOINT_FAIL_                                                         \
  FIXPOINT_PICK_(GOOGLETEST_INCLUDE_GTEST_GTEST_H_, CMOCKA_H_)
#define FIXPOINT_PICK_(gtest, cmocka) FIXPOINT_PASTE_(gtest, cmocka)
#define FIXPOINT_PASTE_(gtest, cmocka) FIXPOINT_WITHOUT_##gtest##cmocka
#define FIXPOINT_WITHOUT_ FIXPOINT_FAIL_GTEST_
#define FIXPOINT_WITHOUT_CMOCKA_H_ FIXPOINT_FAIL_GTEST_
#define FIXPOINT_WITHOUT_GOOGLETEST_INCLUDE_GTEST_GTEST_H_ FIXPOINT_FAIL_CMOCKA_
#define FIXPOINT_WITHOUT_GOOGLETEST_INCLUDE_GTEST_GTEST_H_CMOCKA_H_            \
  FIXPOINT_FAIL_PLAIN_

#define FIXPOINT_FAIL_GTEST_(result, message)                                  \
  ::std::string fixpointReport_;                                               \
  fixpointResultPrint(                                                         \
      result,                                                                  \
      [](MlirStringRef text, void *report) {                                   \
        static_cast<::std::string *>(report)->append(text.data, text.length);  \
      },                                                                       \
      &fixpointReport_);                                                       \
  fixpointResultDestroy(result);                                               \
  GTEST_FAIL() << (message) << "\n" << fixpointReport_

#define FIXPOINT_FAIL_CMOCKA_(result, message)                                 \
  fixpointReportFailure_(result, __FILE__, __LINE__, message);                 \
  fail()

#define FIXPOINT_FAIL_PLAIN_(result, message)                                  \
  fixpointReportFailure_(result, __FILE__, __LINE__, message);                 \
  abort()

static inline void fixpointWriteToStderr_(MlirStringRef text, void *unused) {
  (void)unused;
  (void)fwrite(text.data, 1, text.length, stderr);
}

static inline void fixpointReportFailure_(FixpointResult result,
                                          const char *file, int line,
                                          const char *message) {
  (void)fprintf(stderr, "%s:%d: error: %s\n", file, line, message);
  fixpointResultPrint(result, fixpointWriteToStderr_, NULL);
  fixpointResultDestroy(result);
}

#ifdef __cplusplus
}
#endif

#endif
