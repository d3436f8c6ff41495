// Properties of all that the generator writes, on a dialect of no compiler.
#include "generate/function_probes.h"
#include "generate/generator.h"
#include "generate/print.h"
#include "program/document.h"
#include "unit.h"

static const char examples[] =
    "#map = affine_map<(d0) -> (d0)>\n"
    "\"func.func\"() <{function_type = (tensor<2x3xf32>, i32) -> "
    "tensor<3x2xf16>, sym_name = \"f\"}> ({\n"
    "^bb0(%a: tensor<2x3xf32>, %n: i32):\n"
    "  %c = \"t.constant\"() <{value = dense<2.0> : tensor<2x3xf32>}> : () -> "
    "tensor<2x3xf32>\n"
    "  %s = \"t.add\"(%a, %c) : (tensor<2x3xf32>, tensor<2x3xf32>) -> "
    "tensor<2x3xf32>\n"
    "  %t = \"t.turn\"(%s) <{order = array<i64: 1, 0>}> : (tensor<2x3xf32>) -> "
    "tensor<3x2xf32>\n"
    "  %k = \"t.call\"(%t) <{callee = @f}> : (tensor<3x2xf32>) -> "
    "tensor<3x2xf32>\n"
    "  %l = \"t.loop\"(%k) <{map = #map}> ({\n"
    "  ^bb0(%x: tensor<3x2xf32>):\n"
    "    %y = \"t.step\"(%x, %n) : (tensor<3x2xf32>, i32) -> tensor<3x2xf32>\n"
    "    \"t.jump\"(%y)[^bb1] : (tensor<3x2xf32>) -> ()\n"
    "  ^bb1(%z: tensor<3x2xf32>):\n"
    "    \"t.yield\"(%z) : (tensor<3x2xf32>) -> ()\n"
    "  }) : (tensor<3x2xf32>) -> tensor<3x2xf32>\n"
    "  %p:2 = \"t.split\"(%l) : (tensor<3x2xf32>) -> (tensor<3x2xf32>, i32)\n"
    "  %h = \"t.cast\"(%p#0) : (tensor<3x2xf32>) -> tensor<3x2xf16>\n"
    "  \"func.return\"(%h) : (tensor<3x2xf16>) -> ()\n"
    "}) : () -> ()\n"
    "\"t.graph\"() <{ports = !t.ports<i8>, sym_name = \"g\"}> ({\n"
    "  %u = \"t.add\"(%v, %u) : (i8, i8) -> i8\n"
    "  %v = \"t.add\"(%u, %u, %u) : (i8, i8, i8) -> i8\n"
    "  \"t.output\"(%v) : (i8) -> ()\n"
    "}) : () -> ()\n";

typedef struct Fixture {
  FpCorpus corpus;
  FpGenerator generator;
  FpProgram parent, mate;
} Fixture;

static void start(Fixture *fixture, uint64_t seed) {
  *fixture = (Fixture){0};
  FpText error = {0};
  assert_true(fpCorpusRead(&fixture->corpus, examples, &error));
  FpProbes probes = {0};
  fpProbesWrite(&fixture->corpus, &probes);
  assert_false(fpCorpusIsUsable(&fixture->corpus));
  FP_EACH (probe, probes) {
    *probe->taken = !strstr(probe->text, "cf.br");
    fpFree(probe->text);
  }
  FP_RELEASE(probes);
  fixture->generator = fpGeneratorCreate(&fixture->corpus);
  fixture->generator.random = seed;
}

static void finish(Fixture *fixture) {
  fpProgramRelease(&fixture->parent);
  fpProgramRelease(&fixture->mate);
  fpGeneratorRelease(&fixture->generator);
  fpCorpusRelease(&fixture->corpus);
}

/// Mostly a variant of the last ones, which becomes the next parent.
static FpProgram *next(Fixture *fixture) {
  FpGenerator *generator = &fixture->generator;
  FpProgram program = {0};
  while (!program.statements.count)
    program = !fixture->mate.statements.count ||
                      fpRandomChance(&generator->random, 0.2)
                  ? fpGenerateFresh(generator, NULL)
                  : fpGenerateVariant(generator, &fixture->parent,
                                      fpRandomChance(&generator->random, 0.3)
                                          ? &fixture->mate
                                          : NULL);
  fpProgramRelease(&fixture->mate);
  fixture->mate = fixture->parent;
  fixture->parent = program;
  return &fixture->parent;
}

static void assertParses(const char *text) {
  FpText error = {0};
  char *again = fpIrReprint(text, false, &error);
  if (!again)
    fail_msg("%s\n%s", fpTextGet(&error), text);
  fpFree(again);
}

/// MLIR does not check this for ops that it does not know.
static void assertDefinedBeforeUse(const FpProgram *program) {
  for (size_t i = 0; i < program->statements.count; ++i) {
    const FpStatement *op = &program->statements.items[i];
    for (size_t port = 0; port < op->operandCount; ++port) {
      FpValueList visible = {0};
      bool found = !fpPortType(program, op, port);
      fpProgramVisible(program, i, fpPortType(program, op, port), &visible);
      FP_EACH (value, visible)
        found |= *value == op->ports[port];
      FP_RELEASE(visible);
      if (!found)
        fail_msg("%%%u in\n%s", op->ports[port], fpProgramPrint(program));
    }
  }
}

static void everyProgramIsWellFormed(void **state) {
  (void)state;
  static const char *const wanted[] = {"<1x3x",          "bf16",    "t.loop",
                                       "t.graph",        "dense<0", "    %",
                                       "affine_map<(d0)"};
  bool met[FP_LENGTH(wanted)] = {0};
  Fixture fixture;
  start(&fixture, 1);
  for (int i = 0; i < 1500; ++i) {
    FpProgram *program = next(&fixture);
    char *text = fpProgramPrint(program);
    assertDefinedBeforeUse(program);
    if (i % 4 == 0)
      assertParses(text);
    assert_in_range(program->statements.count, 1, FpLargestProgram);
    assert_null(strpbrk(text, "@"));
    for (size_t j = 0; j < FP_LENGTH(wanted); ++j)
      met[j] |= strstr(text, wanted[j]) != NULL;
    fpFree(text);
    fpGeneratorLearnValid(&fixture.generator, program);
  }
  for (size_t j = 0; j < FP_LENGTH(wanted); ++j)
    if (!met[j])
      fail_msg("no program has '%s'", wanted[j]);
  finish(&fixture);
}

static uint64_t hashPrograms(uint64_t seed) {
  Fixture fixture;
  start(&fixture, seed);
  uint64_t hash = 0;
  for (int i = 0; i < 300; ++i) {
    char *text = fpProgramPrint(next(&fixture));
    hash = fpHashMix(hash, fpHashString(text));
    fpFree(text);
  }
  finish(&fixture);
  return hash;
}

static void dependsOnlyOnTheSeed(void **state) {
  (void)state;
  // Kept alive, so that the second run has other addresses than the first.
  uint64_t first = hashPrograms(5);
  Fixture other;
  start(&other, 0);
  assert_true(first == hashPrograms(5));
  assert_true(first != hashPrograms(6));
  finish(&other);
}

/// The line of the first t.step with integer tensors, which is this test's idea
/// of an invalid op; or 0.
static uint32_t findError(const FpProgram *program) {
  for (size_t i = 0; i < program->statements.count; ++i) {
    const FpStatement *op = &program->statements.items[i];
    if (!fpEqual(op->name, "t.step") ||
        fpElementKind(fpPortType(program, op, 0)->element) == FpElementFloat)
      continue;
    for (uint32_t line = 1; line < 2 * FpLargestProgram; ++line)
      if (fpProgramStatementAt(program, line) == i)
        return line;
    fail_msg("statement %zu is on no line", i);
  }
  return 0;
}

static int countInvalid(bool tell) {
  Fixture fixture;
  start(&fixture, 2);
  int invalid = 0;
  for (int i = 0; i < 3000; ++i) {
    FpProgram program = fpGenerateFresh(&fixture.generator, NULL);
    uint32_t line = findError(&program);
    invalid += line && i >= 1500;
    if (line && tell)
      fpGeneratorLearnInvalid(&fixture.generator, &program, line);
    else
      fpGeneratorLearnValid(&fixture.generator, &program);
    fpProgramRelease(&program);
  }
  finish(&fixture);
  return invalid;
}

static void learnsFromRejections(void **state) {
  (void)state;
  assert_in_range(3 * countInvalid(true), 0, countInvalid(false) - 30);
}

static void leadsAResultBackToItsOp(void **state) {
  (void)state;
  Fixture fixture;
  start(&fixture, 3);
  int forms[FpSelfUseCount] = {0};
  for (int i = 0; i < 200; ++i) {
    FpProgram program = fpGenerateSelfUse(&fixture.generator, NULL, i % 2);
    ++forms[program.selfUse];
    if (!program.selfUse)
      continue;
    char *text = fpProgramPrint(&program);
    char *argument = fpFormat("%%%u =", program.ringArgument);
    assertParses(text);
    assert_null(strstr(text, argument));
    assert_ptr_equal(program.values.items[program.ringArgument].type,
                     program.values.items[program.ringResult].type);
    fpFree(argument);
    fpFree(text);
    fpProgramRelease(&program);
  }
  assert_true(forms[FpSelfUseGraph] && forms[FpSelfUseModule]);
  assert_int_equal(forms[FpSelfUseDeadLoop], 0);
  finish(&fixture);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(everyProgramIsWellFormed),
      cmocka_unit_test(dependsOnlyOnTheSeed),
      cmocka_unit_test(learnsFromRejections),
      cmocka_unit_test(leadsAResultBackToItsOp),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
