// The search for guards, over a runner that only pretends to compile.
#include "cut/search.h"

#include "support/random.h"
#include "unit.h"

/// Rung r of each ladder asks for Height - 1 - r operands to be named, so the
/// top names the root alone. All are general.
enum { Height = 4, MostLoops = 5, Points = 2 };

/// Loop i has the patterns Pi_0 and Pi_1.
typedef struct Loop {
  /// For each pattern: the lowest rung that ends the loop, or Height for none.
  size_t needs[Points];
  uint64_t opsLeft[Points]; ///< What is left if it is cut there.
  bool fails[Points];       ///< The command fails if it is cut there.
  bool endsWithPatience;
} Loop;

typedef struct World {
  Loop loops[MostLoops];
  size_t count, runs, haltAfter;
} World;

static char *nameOf(size_t loop, size_t point) {
  return fpFormat("P%zu_%zu", loop, point);
}

static FpFinding *describe(size_t index) {
  FpFinding *loop = fpFindingCreate(FpKindCycle);
  for (size_t i = 0; i < Points; ++i) {
    FpCutPoint point = {.pattern = nameOf(index, i), .root = fpCopy("t.a")};
    for (size_t rung = 0; rung < Height; ++rung) {
      FpText file = {0};
      fpTextFormat(&file,
                   "version 1\nguard g\n  decline %s\n  when root is t.a\n",
                   point.pattern);
      for (size_t operand = 0; operand + rung + 1 < Height; ++operand)
        fpTextFormat(&file, "  when root.operand(%zu) is t.b\n", operand);
      FP_PUSH(point.guards, fpTextTake(&file));
    }
    fpStringsAdd(&loop->patterns, point.pattern);
    FP_PUSH(loop->cutPoints, point);
  }
  return loop;
}

static size_t rungOf(const FpGuard *guard) {
  return Height - 1 - guard->shape.children.count;
}

/// Returns whether a guard ends the loop at `index`.
static bool applyGuards(const World *world, size_t index,
                        const FpGuards *guards, FpCutRun *run) {
  const Loop *loop = &world->loops[index];
  for (size_t point = 0; point < Points; ++point)
    for (size_t i = 0; i < fpGuardsCount(guards); ++i) {
      const FpGuard *guard = &guards->list.items[i];
      char *name = nameOf(index, point);
      bool ends =
          fpEqual(guard->pattern, name) && rungOf(guard) >= loop->needs[point];
      fpFree(name);
      if (ends) {
        run->uses.items[i] = 1;
        run->opsLeft += loop->opsLeft[point];
        run->status |= loop->fails[point];
        return true;
      }
    }
  return false;
}

/// The first loop that goes on stops the run.
static void compile(const World *world, const FpCutRequest *request,
                    FpCutRun *run) {
  FpGuards *guards = fpGuardsCreate();
  FpText error = {0};
  if (request->guards && !fpGuardsParse(guards, "", request->guards,
                                        strlen(request->guards), &error))
    fail_msg("%s", error.data);
  for (size_t i = 0; i < fpGuardsCount(guards); ++i)
    FP_PUSH(run->uses, 0);

  for (size_t i = 0; i < world->count && !run->status; ++i) {
    bool isWaitedOut = request->patient && world->loops[i].endsWithPatience;
    if (!isWaitedOut && !applyGuards(world, i, guards, run)) {
      fpReportAdd(&run->report, describe(i));
      run->status = 1;
    }
  }
  fpGuardsDestroy(guards);
}

static bool runAll(const FpCutRequest *requests, FpCutRun *results,
                   size_t count, void *user) {
  World *world = user;
  for (size_t i = 0; i < count; ++i)
    compile(world, &requests[i], &results[i]);
  world->runs += count;
  return !world->haltAfter || world->runs < world->haltAfter;
}

static bool runSearch(World *world, FpCutSearch *search) {
  *search = (FpCutSearch){.runs = {.runner = runAll, .user = world}};
  fpCutSearchStart(search);
  return fpCutSearchCut(search);
}

static void expectChoice(const FpCutSearch *search, size_t loop,
                         const char *pattern, size_t rung) {
  const FpGuards *guards = fpLoopCutsChosen(&search->loops.items[loop])->guards;
  assert_int_equal(fpGuardsCount(guards), 1);
  assert_string_equal(guards->list.items->pattern, pattern);
  assert_int_equal(rungOf(guards->list.items), rung);
}

static void takesTheLowestRungAtTheCheapestPoint(void **state) {
  (void)state;
  World world = {.loops = {{.needs = {0, 2}, .opsLeft = {9, 5}}}, .count = 1};
  FpCutSearch search;
  assert_true(runSearch(&world, &search));
  expectChoice(&search, 0, "P0_1", 2);
  fpCutSearchRelease(&search);
}

static void avoidsACutThatFailsTheCommand(void **state) {
  (void)state;
  World world = {
      .loops = {{.needs = {0, 1}, .opsLeft = {1, 9}, .fails = {true}}},
      .count = 1};
  FpCutSearch search;
  assert_true(runSearch(&world, &search));
  expectChoice(&search, 0, "P0_1", 1);
  fpCutSearchRelease(&search);
}

static void leavesAloneWhatEndsWithPatience(void **state) {
  (void)state;
  World world = {.loops = {[1].endsWithPatience = true}, .count = 2};
  FpCutSearch search;
  assert_true(runSearch(&world, &search));
  assert_int_equal(search.loops.count, 1);
  expectChoice(&search, 0, "P0_0", 0);
  fpCutSearchRelease(&search);
}

static void claimsNothingOnceHalted(void **state) {
  (void)state;
  World world = {.count = 3, .haltAfter = 3};
  FpCutSearch search;
  assert_false(runSearch(&world, &search));
  assert_true(search.runs.halted);
  fpCutSearchRelease(&search);
}

/// It succeeds just if every loop can be cut, and then its guards end them all.
static void cutsRandomLoops(void **state) {
  (void)state;
  FpRandom random = 22;
  for (int i = 0; i < 300; ++i) {
    World world = {.count = 1 + fpRandomBelow(&random, MostLoops)};
    bool canBeCut = true;
    for (Loop *loop = world.loops; loop < world.loops + world.count; ++loop) {
      for (size_t point = 0; point < Points; ++point) {
        loop->needs[point] = fpRandomBelow(&random, Height + 1);
        loop->opsLeft[point] = 1 + fpRandomBelow(&random, 9);
      }
      canBeCut &= FP_MIN(loop->needs[0], loop->needs[1]) < Height;
    }

    FpCutSearch search;
    assert_int_equal(runSearch(&world, &search), canBeCut);
    if (canBeCut) {
      assert_int_equal(search.loops.count, world.count);
      char *guards = fpCutSearchPrint(&search, SIZE_MAX);
      FpCutRun proof = {0};
      compile(&world, &(FpCutRequest){.guards = guards}, &proof);
      assert_int_equal(proof.status, 0);
      fpCutRunRelease(&proof);
      fpFree(guards);
    }
    fpCutSearchRelease(&search);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(takesTheLowestRungAtTheCheapestPoint),
      cmocka_unit_test(avoidsACutThatFailsTheCommand),
      cmocka_unit_test(leavesAloneWhatEndsWithPatience),
      cmocka_unit_test(claimsNothingOnceHalted),
      cmocka_unit_test(cutsRandomLoops)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
