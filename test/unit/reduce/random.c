// Random programs with calls, regions, graphs and branches, under a test that
// answers at random: whatever edits meet, every candidate is well formed and
// new.
#include "reduce/shrink.h"
#include "support/hash.h"
#include "support/map.h"

#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

enum { Functions = 3, MaxBlocks = 4, MaxDepth = 2 };

typedef struct Writer {
  FpText ir;
  unsigned seed, values;
  FP_VECTOR(unsigned) visible;
} Writer;

static unsigned below(unsigned *seed, size_t bound) {
  return (unsigned)rand_r(seed) % (unsigned)bound;
}

static unsigned pick(Writer *writer) {
  return writer->visible.items[below(&writer->seed, writer->visible.count)];
}

static void writeLabel(Writer *writer, unsigned block) {
  fpTextFormat(&writer->ir, "^b%u(%%v%u: i8):\n", block, writer->values);
  FP_PUSH(writer->visible, writer->values++);
}

static void writeOps(Writer *writer, unsigned depth) {
  FpText *ir = &writer->ir;
  for (unsigned n = below(&writer->seed, 6); n--;) {
    unsigned a = pick(writer), b = pick(writer), result = writer->values++;
    size_t outer = writer->visible.count;
    fpTextFormat(ir, "%%v%u = ", result);
    switch (below(&writer->seed, depth < MaxDepth ? 6 : 4)) {
    case 0:
      fpTextAdd(ir, "\"x.constant\"() {x.note} : () -> i8");
      break;
    case 1:
      fpTextFormat(ir, "\"x.call\"(%%v%u) <{callee = @f%u}> : (i8) -> i8", a,
                   below(&writer->seed, Functions));
      break;
    case 2:
    case 3:
      fpTextFormat(ir, "\"x.add\"(%%v%u, %%v%u) : (i8, i8) -> i8", a, b);
      break;
    default:
      fpTextFormat(ir, "\"x.loop\"(%%v%u) ({\n", a);
      writeLabel(writer, 0);
      writeOps(writer, depth + 1);
      fpTextFormat(ir, "\"x.yield\"(%%v%u) : (i8) -> ()\n}) : (i8) -> i8",
                   pick(writer));
    }
    fpTextFormat(ir, " loc(\"f\":%u:1)\n", result);
    writer->visible.count = outer;
    FP_PUSH(writer->visible, result);
  }
}

static void writeFunction(Writer *writer, unsigned number) {
  FpText *ir = &writer->ir;
  fpTextFormat(ir,
               "\"x.func\"() <{arg_attrs = [{x.a}], function_type = (i8) -> "
               "i8, sym_name = \"f%u\", sym_visibility = \"private\"}> ({\n",
               number);
  unsigned blocks =
      below(&writer->seed, 2) ? 1 : 1 + below(&writer->seed, MaxBlocks);
  size_t inEntry = 0;
  for (unsigned block = 0; block < blocks; ++block) {
    writer->visible.count = inEntry;
    writeLabel(writer, block);
    writeOps(writer, 0);
    inEntry = block ? inEntry : writer->visible.count;
    unsigned ways = blocks > 1 ? below(&writer->seed, 3) : 0, a = pick(writer);
    if (!ways)
      fpTextFormat(ir, "\"x.return\"(%%v%u) : (i8) -> ()\n", a);
    else if (ways == 1)
      fpTextFormat(ir, "\"x.br\"(%%v%u)[^b%u] : (i8) -> ()\n", a,
                   1 + below(&writer->seed, blocks - 1));
    else
      fpTextFormat(ir, "\"x.if\"(%%v%u, %%v%u)[^b%u, ^b%u] : (i8, i8) -> ()\n",
                   a, pick(writer), 1 + below(&writer->seed, blocks - 1),
                   blocks - 1);
  }
  fpTextAdd(ir, "}) : () -> ()\n");
}

typedef struct Judge {
  unsigned seed;
  FpMap tried;
} Judge;

static FpShrinkAnswer answerAtRandom(const char *text, void *user) {
  Judge *judge = user;
  FpText error = {0};
  char *again = fpIrReprint(text, false, &error);
  if (!again)
    fail_msg("%s\n%s", error.data, text);
  fpFree(again);
  for (unsigned i = 0; i < Functions; ++i) {
    char *use = fpFormat("@f%u", i), *definition = fpFormat("\"f%u\"", i);
    if (strstr(text, use) && !strstr(text, definition))
      fail_msg("%s is gone from\n%s", use, text);
    fpFree(use);
    fpFree(definition);
  }
  assert_int_equal((*fpMapAt(&judge->tried, fpHashString(text)))++, 0);
  return judge->tried.count == 1 || !below(&judge->seed, 6) ? FpShrinkKept
                                                            : FpShrinkLost;
}

static void everyCandidateIsWellFormed(void **state) {
  (void)state;
  for (unsigned seed = 1; seed <= 30; ++seed) {
    Writer writer = {.seed = seed};
    for (unsigned i = 0; i < Functions; ++i)
      writeFunction(&writer, i);
    fpTextAdd(&writer.ir, "%p = \"x.add\"(%q, %p) : (i8, i8) -> i8\n"
                          "%q = \"x.add\"(%p, %p) : (i8, i8) -> i8\n");
    FpPlace place = {"f", below(&writer.seed, 2 * (size_t)writer.values), 1};
    Judge judge = {.seed = seed};
    FpShrinkOptions options = {.touched = &(FpPlaces){&place, 1, 1},
                               .test = answerAtRandom,
                               .user = &judge};
    FpShrinkResult result;
    FpText error = {0};
    if (!fpShrinkIr(writer.ir.data, "in", &options, &result, &error))
      fail_msg("%s\n%s", error.data, writer.ir.data);
    assert_true(result.complete);
    assert_non_null(result.text);
    fpFree(result.text);
    fpMapRelease(&judge.tried);
    fpTextRelease(&writer.ir);
    FP_RELEASE(writer.visible);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(everyCandidateIsWellFormed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
