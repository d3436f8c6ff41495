// Guards from files and predicates, and the fix option with derived guards.
#include "library/support.h"

#include <mlir-c/BuiltinAttributes.h>

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

static const char oneOp[] = "func.func @f(%x: i32) -> i32 {\n"
                            "  %y = \"t.a\"(%x) : (i32) -> i32\n"
                            "  return %y : i32\n"
                            "}";

static void usePingPong(Fixture *f, const char *forth, const char *back) {
  useModule(f, oneOp);
  addPattern(f, forth, "t.a", renameOp, "t.b");
  addPattern(f, back, "t.b", renameOp, "t.a");
}

static void addText(Fixture *f, MlirStringRef text) {
  assert_true(mlirLogicalResultIsSuccess(fixpointGuardsAddText(
      f->options.guards, STRING("text"), text, NULL, NULL)));
}

static bool always(MlirOperation op, void *calls) {
  (void)op;
  ++*(int *)calls;
  return true;
}

static bool never(MlirOperation op, void *calls) { return !always(op, calls); }

static void aPredicateIsAskedForItsPatternOnly(void **state) {
  Fixture *f = *state;
  int declined = 0, allowed = 0, absent = 0;
  usePingPong(f, "my::AToB", "(anonymous namespace)::BToA<int>");
  fixpointGuardsAddPredicate(f->options.guards, STRING("BToA"), always,
                             &declined);
  fixpointGuardsAddPredicate(f->options.guards, STRING("AToB"), never,
                             &allowed);
  fixpointGuardsAddPredicate(f->options.guards, STRING("ToB"), always, &absent);
  assert_true(apply(f));
  assert_int_equal(countOps(f, "t.b"), 1);
  assert_true(declined > 0);
  assert_int_equal(allowed, 1);
  assert_int_equal(absent, 0);

  const FixpointGuardState states[] = {FixpointGuardStateFired,
                                       FixpointGuardStateNeverFired,
                                       FixpointGuardStateNeverSeen};
  assert_int_equal(fixpointResultGetNumGuards(f->result), 3);
  for (intptr_t i = 0; i < 3; ++i)
    assert_int_equal(fixpointResultGetGuardState(f->result, i), states[i]);
  assert_string_equal(fixpointResultGetGuardName(f->result, 2).data, "ToB");
  assert_string_equal(f->report.text,
                      "warning: guard 'AToB' never declined AToB\n"
                      "warning: guard 'ToB' names the pattern 'ToB', which was "
                      "never tried\n");
}

static void aNameThatCannotBeKnownIsSaid(void **state) {
  Fixture *f = *state;
  usePingPong(f, NULL, NULL);
  addText(f, STRING("version 1\nguard back\ndecline flipBack\n"
                    "when root is t.b\n"));
  assert_false(apply(f));
  assert_true(hasPattern(f->result, "<unnamed on t.a #0>"));
  assert_int_equal(fixpointResultGetGuardState(f->result, 0),
                   FixpointGuardStateNameUnknown);
  assert_true(says(f, "the library cannot know"));
}

static void writeFile(const char *path, const char *text) {
  FILE *file = fopen(path, "w");
  assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static bool addFile(Fixture *f, const char *path) {
  f->report.length = 0;
  return mlirLogicalResultIsSuccess(fixpointGuardsAddFile(
      f->options.guards, STRING(path), append, &f->report));
}

static void filesAddUpAndErrorsHaveAPlace(void **state) {
  Fixture *f = *state;
  char path[] = P_tmpdir "/guards-XXXXXX";
  close(mkstemp(path));
  writeFile(path, "version 1\nguard lost\ndecline a_to_b\nwhen root is t.a\n"
                  "guard bad\n  decline b_to_c\n  when root sings\n");
  assert_false(addFile(f, path));
  assert_true(says(f, path) && says(f, ":7:13: error: "));
  writeFile(path, "version 1\nbuiltin convert-concat\n");
  assert_true(addFile(f, path));
  writeFile(path, "\xEF\xBB\xBFversion 1\r\n\r\nguard last\r\n"
                  "  decline c_to_a \r\n  when root is t.c");
  assert_true(addFile(f, path));
  unlink(path);
  assert_false(addFile(f, path));
  assert_true(says(f, "No such file"));
  assert_true(mlirLogicalResultIsFailure(
      fixpointGuardsAddBuiltin(f->options.guards, STRING("convert"))));

  useModule(f, oneOp);
  addPdl(f, pdlRing);
  assert_true(apply(f));
  assert_int_equal(countOps(f, "t.c"), 1);
  assert_int_equal(fixpointResultGetNumGuards(f->result), 2);
  assert_string_equal(fixpointResultGetGuardName(f->result, 1).data, "last");
}

static void aDerivedGuardCanBeUsedAgain(void **state) {
  Fixture *f = *state;
  usePingPong(f, NULL, NULL);
  f->options.fix = true;
  assert_true(apply(f));
  assert_int_equal(fixpointResultGetKind(f->result), FixpointKindCycle);
  assert_int_equal(fixpointResultGetNumFixes(f->result), 1);
  assert_true(says(f, "with this derived guard"));
  FixpointFingerprint fixed = fixpointFingerprintGet(rootOf(f));

  addText(f, fixpointResultGetFix(f->result, 0));
  usePingPong(f, NULL, NULL);
  assert_true(check(f));
  assert_true(
      fixpointFingerprintEqual(fixed, fixpointFingerprintGet(rootOf(f))));
}

static void fixGoesOnUntilEveryLoopIsCut(void **state) {
  Fixture *f = *state;
  useModule(f, "%one = arith.constant 1 : i16\n"
               "%x = arith.muli %x, %one : i16\n"
               "%y = \"t.a\"(%x) : (i16) -> i16\n"
               "%harmless = arith.muli %y, %one : i16\n"
               "\"t.p\"(%harmless) : (i16) -> ()");
  addPdl(f, pdlRing);
  addPattern(f, "PToQ", "t.p", renameOp, "t.q");
  addPattern(f, "QToP", "t.q", renameOp, "t.p");
  f->options.fix = true;
  assert_true(apply(f));
  assert_int_equal(fixpointResultGetNumFixes(f->result), 3);
  assert_int_equal(countOps(f, "arith.muli"), 1);
  assert_true(mlirOperationVerify(rootOf(f)));
}

static void withoutALoopFixKeepsInnerHandles(void **state) {
  Fixture *f = *state;
  useModule(f, oneOp);
  addPattern(f, "AToB", "t.a", renameOp, "t.b");
  MlirOperation function = firstOpOf(f);
  f->options.fix = true;
  assert_true(apply(f));
  assert_int_equal(fixpointResultGetNumSteps(f->result), 1);
  assert_true(mlirOperationEqual(function, firstOpOf(f)));
  assert_string_equal(f->report.text, "");
}

/// Renames its op, and marks the function around it.
static MlirLogicalResult markFunction(MlirRewritePattern pattern,
                                      MlirOperation op,
                                      MlirPatternRewriter rewriter,
                                      void *user) {
  MlirOperation function = mlirOperationGetParentOperation(op);
  MlirContext context = mlirOperationGetContext(op);
  mlirOperationSetAttributeByName(function, STRING("t.mark"),
                                  mlirUnitAttrGet(context));
  mlirOperationSetAttributeByName(
      function, STRING("sym_visibility"),
      mlirStringAttrGet(context, STRING("private")));
  return renameOp(pattern, op, rewriter, user);
}

static void fixRestoresTheRootsOwnAttributes(void **state) {
  Fixture *f = *state;
  useModule(f, oneOp);
  addPattern(f, "Mark", "t.a", markFunction, "t.a");
  FixpointFingerprint input = fixpointFingerprintGet(rootOf(f));
  f->options.fix = true;
  assert_true(
      callOn(f, fixpointApplyPatternsAndFoldGreedilyWithOp, firstOpOf(f)));
  assert_true(
      fixpointFingerprintEqual(input, fixpointFingerprintGet(rootOf(f))));
}

/// Adds a function to the module, behind the rewriter's back.
static MlirLogicalResult declareSilently(MlirRewritePattern pattern,
                                         MlirOperation op,
                                         MlirPatternRewriter rewriter,
                                         void *user) {
  Fixture *f = user;
  MlirSymbolTable symbols = mlirSymbolTableCreate(rootOf(f));
  mlirSymbolTableInsert(
      symbols, mlirOperationCreateParse(f->context,
                                        STRING("func.func private @helper()"),
                                        STRING("helper")));
  mlirSymbolTableDestroy(symbols);
  return renameOp(pattern, op, rewriter, "t.a");
}

static void fixRefusesIrMadeOutsideWithoutTheRewriter(void **state) {
  Fixture *f = *state;
  useModule(f, oneOp);
  addPattern(f, "Declare", "t.a", declareSilently, f);
  f->options.fix = true;
  assert_false(
      callOn(f, fixpointApplyPatternsAndFoldGreedilyWithOp, firstOpOf(f)));
  assert_true(says(f, "fix refused"));

  useModule(f, oneOp);
  assert_true(apply(f));
  assert_int_equal(countFunctions(f->module), 1);
}

/// Gives its op an attribute value that was never used before.
static MlirLogicalResult wander(MlirRewritePattern pattern, MlirOperation op,
                                MlirPatternRewriter rewriter, void *user) {
  MlirRewriterBase base = mlirPatternRewriterAsBase(rewriter);
  (void)pattern;
  mlirRewriterBaseStartOpModification(base, op);
  char name[32];
  (void)snprintf(name, sizeof name, "%d", ++*(int *)user);
  mlirOperationSetAttributeByName(
      op, STRING("n"),
      mlirStringAttrGet(mlirOperationGetContext(op), STRING(name)));
  mlirRewriterBaseFinalizeOpModification(base, op);
  return mlirLogicalResultSuccess();
}

static void whenNothingHelpsTheInputComesBack(void **state) {
  Fixture *f = *state;
  int counter = 0;
  // Whichever step is declined, the op then drifts for ever.
  usePingPong(f, "AToB", "BToA");
  addPattern(f, "WanderA", "t.a", wander, &counter);
  addPattern(f, "WanderB", "t.b", wander, &counter);
  FixpointFingerprint input = fixpointFingerprintGet(rootOf(f));
  f->options.fix = true;
  f->options.maxSteps = 2000;
  assert_false(apply(f));
  assert_int_equal(fixpointResultGetKind(f->result), FixpointKindCycle);
  assert_int_equal(fixpointResultGetNumFixes(f->result), 0);
  assert_true(says(f, "put the input back"));
  assert_true(
      fixpointFingerprintEqual(input, fixpointFingerprintGet(rootOf(f))));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(aPredicateIsAskedForItsPatternOnly),
      FIXTURE_TEST(aNameThatCannotBeKnownIsSaid),
      FIXTURE_TEST(filesAddUpAndErrorsHaveAPlace),
      FIXTURE_TEST(aDerivedGuardCanBeUsedAgain),
      FIXTURE_TEST(fixGoesOnUntilEveryLoopIsCut),
      FIXTURE_TEST(withoutALoopFixKeepsInnerHandles),
      FIXTURE_TEST(fixRestoresTheRootsOwnAttributes),
      FIXTURE_TEST(fixRefusesIrMadeOutsideWithoutTheRewriter),
      FIXTURE_TEST(whenNothingHelpsTheInputComesBack),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
