// Properties of all that the generator writes, for a made-up compiler.
#include "generate/generator.h"
#include "generate/turns.h"
#include "unit.h"

static const char functions[] =
    "\"builtin.module\"() ({\n"
    "\"t.func\"() <{function_type = (tensor<2x3xf32>, i32) -> "
    "tensor<3x2xf16>, sym_name = \"f\"}> ({\n"
    "^bb0(%a: tensor<2x3xf32>, %n: i32):\n"
    "  %c = \"t.constant\"() <{value = dense<2.0> : tensor<2x3xf32>}> : () -> "
    "tensor<2x3xf32>\n"
    "  %s = \"t.add\"(%a, %c) <{mode = \"fast\", count = 25 : i64}> : "
    "(tensor<2x3xf32>, tensor<2x3xf32>) -> "
    "tensor<2x3xf32>\n"
    "  %t = \"t.turn\"(%s) <{order = array<i64: 1, 0>, kind = #t.kind<left>}> "
    ": (tensor<2x3xf32>) -> "
    "tensor<3x2xf32>\n"
    "  %k = \"t.call\"(%t) <{callee = @helper, kind = #t.kind<right>}> : "
    "(tensor<3x2xf32>) -> "
    "tensor<3x2xf32>\n"
    "  %l = \"t.loop\"(%k) ({\n"
    "  ^bb0(%x: tensor<3x2xf32>):\n"
    "    %y = \"t.step\"(%x, %n) : (tensor<3x2xf32>, i32) -> tensor<3x2xf32>\n"
    "    \"t.fork\"(%n)[^bb1, ^bb2] : (i32) -> ()\n"
    "  ^bb1:\n"
    "    \"t.jump\"()[^bb2] : () -> ()\n"
    "  ^bb2:\n"
    "    \"t.yield\"(%y) : (tensor<3x2xf32>) -> ()\n"
    "  }) : (tensor<3x2xf32>) -> tensor<3x2xf32>\n"
    "  %p:2 = \"t.split\"(%l) : (tensor<3x2xf32>) -> (tensor<3x2xf32>, "
    "tensor<3x2xf32>)\n"
    "  %w = \"t.wide\"(%n) : (i32) -> tensor<?x[4]xi8, #t.packed>\n"
    "  %h = \"t.cast\"(%p#0) : (tensor<3x2xf32>) -> tensor<3x2xf16>\n"
    "  \"t.return\"(%h) : (tensor<3x2xf16>) -> ()\n"
    "}) : () -> ()\n"
    "\"t.func\"() <{function_type = () -> (), sym_name = \"helper\"}> ({\n}) : "
    "() -> ()\n"
    "}) : () -> ()\n";

static const char graphs[] =
    "\"t.circuit\"() <{name = \"main\"}> ({\n"
    "\"t.graph\"() <{ports = [loc(\"a\":1:2)], sym_name = \"g\"}> ({\n"
    "^bb0(%in: !t.wire<8> loc(\"a\":1:2)):\n"
    "  %u = \"t.gate\"(%in, %in) : (!t.wire<8>, !t.wire<8>) -> !t.wire<8>\n"
    "  %v = \"t.gate\"(%u, %u, %u) : (!t.wire<8>, !t.wire<8>, !t.wire<8>) -> "
    "!t.const.wire<8>\n"
    "  \"t.output\"(%v) : (!t.const.wire<8>) -> ()\n"
    "}) : () -> ()\n"
    "\"t.graph\"() <{sym_name = \"main\"}> ({\n  \"t.output\"() : () -> ()\n}) "
    ": () -> ()\n"
    "}) : () -> ()\n";

typedef struct Fake Fake;
/// Returns an error, or null.
typedef const char *Verifier(Fake *fake, const FpCandidate *candidate);

struct Fake {
  Verifier *verify;
  const char *const *wanted; ///< Until null.
  bool met[16];
  bool isLenient;
  size_t programs, wrong, selfUses[FpSelfUseContrived + 1];
  uint64_t hash;
};

/// A pattern fires on each op but the first few, and feeds the next.
static FpTally tallyOf(const char *text) {
  FpTally tally = {0};
  const size_t most = 6;
  for (const char *at = text;
       tally.patterns.count < most && (at = strstr(at, "= \"t.")); ++at) {
    char *name = fpCopyBytes(at, strcspn(at, "("));
    if (tally.patterns.count)
      fpStringsAdd(&tally.patterns.items[tally.patterns.count - 1].feeds, name);
    FP_PUSH(tally.patterns, (FpPatternTally){name, .fired = 1});
  }
  return tally;
}

static FpServeReply run(void *user, const FpCandidate *candidate) {
  Fake *fake = user;
  const char *error = fake->verify ? fake->verify(fake, candidate) : NULL;
  fake->programs += candidate->isNew;
  ++fake->selfUses[candidate->selfUse];
  fake->hash = fpHashMix(fake->hash, fpHashString(candidate->text));
  for (size_t i = 0; fake->wanted && fake->wanted[i]; ++i)
    fake->met[i] |= !error && !candidate->isOnlyParsed &&
                    strstr(candidate->text, fake->wanted[i]);

  FpServeReply reply = {!error, .error = fpCopy(error)};
  if (!error)
    FP_PUSH(reply.tallies, tallyOf(candidate->text));
  return reply;
}

static void keep(void *user, const FpCandidate *candidate,
                 const FpServeReply *reply) {
  (void)user;
  (void)candidate;
  assert_true(reply->isValid);
}

static bool isOwn(const char *pattern, const char *root) {
  return strstr(pattern, "add") || root;
}

static FpGenerator *start(Fake *fake, uint64_t seed, bool allowsLongRings) {
  static FpListedPattern patterns[] = {{"ForAdd", "t.add", 1},
                                       {"ForUntested", "t.untested", 1}};
  static const FpSetRecord set = {.patterns = {patterns, 2, 2}};
  static const FpStrings none;
  FpGenerator *generator = fpGeneratorCreate((FpGeneratorOptions){
      seed, &set, &none, allowsLongRings, isOwn, run, keep, fake, .now = NULL});
  fpGeneratorRead(generator, functions, &none, (FpOrigin){0, .isTest = true});
  fpGeneratorRead(generator, graphs, &none, (FpOrigin){1, .isTest = true});
  fpGeneratorRead(generator, ") no MLIR", &none, (FpOrigin){2, .isTest = true});
  return generator;
}

static void writeMore(FpGenerator *generator, Fake *fake, size_t count) {
  for (size_t end = fake->programs + count; fake->programs < end;)
    fpGeneratorStep(generator);
}

static void writeAll(Fake *fake, uint64_t seed, size_t count) {
  FpGenerator *generator = start(fake, seed, true);
  writeMore(generator, fake, count);
  fpGeneratorDestroy(generator);
  for (size_t i = 0; fake->wanted && fake->wanted[i]; ++i)
    if (!fake->met[i])
      fail_msg("no program has '%s'", fake->wanted[i]);
}

static const char *assertWellFormed(Fake *fake, const FpCandidate *candidate) {
  const char *text = candidate->text;
  FpText error = {0};
  char *again = fpIrReprint(text, false, &error);
  if (!again && candidate->selfUse && strstr(error.data, "does not dominate")) {
    fpTextRelease(&error);
    return "operand #0 does not dominate this use";
  }
  if (!again)
    fail_msg("%s\n%s", fpTextGet(&error), text);
  fpFree(again);

  assert_null(strstr(text, "hidden."));
  if (strstr(text, "\"t.graph\"") && (!strstr(text, "<{name = \"g\"}>") ||
                                      !strstr(text, "> loc(\"a\":1:2)):")))
    assert_non_null(strstr(text, "sym_name = \"main\""));
  if (strstr(text, "@helper") && !strstr(text, "sym_name = \"helper\"")) {
    ++fake->wrong;
    return "'t.call' op names no function";
  }
  return NULL;
}

static void everyProgramIsWellFormed(void **state) {
  (void)state;
  static const char *const wanted[] = {
      "<1x3x",
      "<2x0x",
      "dense<0x7FC00000>",
      "0, 1>}> : (tensor<2x3xf32>) -> tensor<2x3xf32>",
      "bf16",
      "dense<0.0",
      "count = 16 ",
      "mode = \"other\"",
      "#t.kind<right>, order",
      "tensor<?x[3]xf32, #t.packed>",
      "(!t.const.wire<8>, !t.wire<8>)",
      "\"t.fork\"(%arg0)[^bb2, ^bb2]",
      "^bb3:",
      "#1, %",
      NULL};
  Fake fake = {assertWellFormed, .wanted = wanted};
  writeAll(&fake, 1, 24000);
  // A callee is missing only after a call was given another's name.
  assert_in_range(fake.wrong, 0, 80);
}

static uint64_t hashPrograms(uint64_t seed) {
  Fake fake = {0};
  writeAll(&fake, seed, 500);
  return fake.hash;
}

static void dependsOnlyOnTheSeed(void **state) {
  (void)state;
  uint64_t first = hashPrograms(5);
  // Kept alive, so that the second run has other addresses than the first.
  FpGenerator *other = start(&(Fake){0}, 0, true);
  assert_true(first == hashPrograms(5));
  assert_true(first != hashPrograms(6));
  fpGeneratorDestroy(other);
}

static const char *refuseIntegerTurns(Fake *fake,
                                      const FpCandidate *candidate) {
  for (const char *at = candidate->text; (at = strstr(at, "\"t.turn\"")); ++at)
    if (memmem(at, strcspn(at, "\n"), "xi", 2)) {
      ++fake->wrong;
      return fake->isLenient ? NULL : "'t.turn' op needs floats";
    }
  return NULL;
}

static void learnsFromRejections(void **state) {
  (void)state;
  Fake strict = {refuseIntegerTurns, .isLenient = false},
       lenient = {refuseIntegerTurns, .isLenient = true};
  for (uint64_t seed = 0; seed < 4; ++seed) {
    strict.programs = lenient.programs = 0;
    writeAll(&strict, seed, 4000);
    writeAll(&lenient, seed, 4000);
  }
  assert_in_range(3 * strict.wrong, 1, lenient.wrong);
}

/// As the verifier that MLIR generates for an op would.
static const char *verifyUntested(Fake *fake, const FpCandidate *candidate) {
  (void)fake;
  const char *op = strstr(candidate->text, "\"t.untested\"");
  if (!op)
    return NULL;
  const char *types = strstr(op, ": ("), *second = strstr(types, ", ");
  size_t operands = 0;
  for (const char *at = op; *at != ')'; ++at)
    operands += *at == '%';
  if (operands != 2)
    return "'t.untested' op expected 2 operands, but found another number";
  if (!memmem(op, (size_t)(types - op), "axis", 4))
    return "'t.untested' op requires attribute 'axis'";
  if (!fpStartsWith(types, ": (i32"))
    return "'t.untested' op operand #0 must be a counter, but got ";
  return fpStartsWith(second, ", !t.")
             ? NULL
             : "'t.untested' op operand #1 must be a wire, but got ";
}

static void inventsAnOpThatNoExampleHas(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 5; ++seed)
    writeAll(
        &(Fake){verifyUntested, .wanted = (const char *[]){"t.untested", NULL}},
        seed, 1200);
}

static const char *assertNoUntested(Fake *fake, const FpCandidate *candidate) {
  (void)fake;
  assert_true(candidate->isOnlyParsed ||
              !strstr(candidate->text, "t.untested"));
  return NULL;
}

static void inventsNoOpThatHasNoVerifier(void **state) {
  (void)state;
  writeAll(&(Fake){.verify = assertNoUntested}, 1, 300);
}

/// Only t.gate stands in a graph in the tests.
static const char *assertSelfUseIsKnown(Fake *fake,
                                        const FpCandidate *candidate) {
  (void)fake;
  for (const char *at = candidate->text; (at = strstr(at, " = \"t.")); ++at) {
    const char *result = at;
    while (*result != '%')
      --result;
    char *use = fpFormat("(%.*s,", (int)(at - result), result);
    bool usesItself = memmem(at, strcspn(at, ")"), use, strlen(use));
    fpFree(use);
    if (usesItself && !candidate->selfUse)
      fail_msg("a self-use was missed:\n%s", candidate->text);
    if (usesItself && fpStartsWith(at, " = \"t.add") &&
        !strstr(candidate->text, "t.graph"))
      return "operand #0 does not dominate this use";
    if (usesItself && !fpStartsWith(at, " = \"t.gate") &&
        strstr(candidate->text, "t.graph"))
      assert_int_equal(candidate->selfUse, FpSelfUseContrived);
  }
  return NULL;
}

static void tellsOrdinarySelfUseFromContrived(void **state) {
  (void)state;
  Fake fake = {assertSelfUseIsKnown,
               .wanted = (const char *[]){"cf.cond_br", NULL}};
  writeAll(&fake, 3, 2000);
  assert_true(fake.selfUses[FpSelfUseOrdinary] &&
              fake.selfUses[FpSelfUseContrived]);
}

static void noTurnComesTwiceBeforeEachHasComeOnce(void **state) {
  (void)state;
  FpCorpus corpus;
  fpCorpusStart(&corpus, 1);
  fpCorpusAdd(&corpus,
              fpDocumentParse(&corpus.pool.document, functions, &(FpText){0}),
              (FpOrigin){0});
  FpMap preferred = {0};
  fpMapAt(&preferred, fpKey(fpCorpusName(&corpus, "t.step")));

  FpTurns turns = {0};
  bool isFirst = true;
  assert_string_equal(fpNextTurn(&turns, &corpus, &preferred, &isFirst).op,
                      "t.step");
  while (isFirst)
    fpNextTurn(&turns, &corpus, &preferred, &isFirst);
  FP_EACH (name, corpus.names)
    for (const FpEditKind *kind = fpEditKinds;
         kind < fpEditKinds + fpEditKindCount; ++kind)
      for (intptr_t at = fpCountTargets(&corpus, fpPickOp(&corpus, *name)->op,
                                        kind->target);
           at--;)
        assert_non_null(
            fpMapFind(&turns.given, fpTurnKey((FpTurn){*name, kind, at})));

  fpTurnsRelease(&turns);
  fpMapRelease(&preferred);
  fpCorpusRelease(&corpus);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(everyProgramIsWellFormed),
      cmocka_unit_test(dependsOnlyOnTheSeed),
      cmocka_unit_test(learnsFromRejections),
      cmocka_unit_test(inventsAnOpThatNoExampleHas),
      cmocka_unit_test(inventsNoOpThatHasNoVerifier),
      cmocka_unit_test(tellsOrdinarySelfUseFromContrived),
      cmocka_unit_test(noTurnComesTwiceBeforeEachHasComeOnce),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
