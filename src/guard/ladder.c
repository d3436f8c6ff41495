#include "guard/ladder.h"

#include "finding/name.h"

#include <assert.h>

FpGuards *fpLadderRung(const FpCutPoint *point, size_t rung) {
  assert(rung < fpLadderHeight(point));
  const char *text = point->guards.items[rung];
  FpGuards *guards = fpGuardsCreate();
  FpText error = {0};
  // One that cannot be read leaves the set empty, and so ends no loop.
  fpGuardsParse(guards, "", text, strlen(text), &error);
  fpTextRelease(&error);
  return guards;
}

static bool isGeneral(const FpCutPoint *point, size_t rung) {
  FpGuards *guards = fpLadderRung(point, rung);
  bool general = fpGuardsCount(guards) && fpGuardIsGeneral(guards, 0);
  fpGuardsDestroy(guards);
  return general;
}

size_t fpLadderGeneral(const FpCutPoint *point) {
  size_t rung = 0;
  while (rung + 1 < fpLadderHeight(point) && !isGeneral(point, rung))
    ++rung;
  return rung;
}

size_t fpLadderFromGeneral(const FpCutPoint *point, ptrdiff_t steps) {
  assert(fpLadderHeight(point));
  ptrdiff_t rung = (ptrdiff_t)fpLadderGeneral(point) + steps;
  return rung < 0 ? 0 : FP_MIN((size_t)rung, fpLadderHeight(point) - 1);
}

const FpBuiltin *fpLadderBuiltin(const FpCutPoint *point) {
  if (point->builtin)
    return fpBuiltinFind(point->builtin);
  for (size_t i = 0; fpBuiltinAt(i); ++i)
    if (fpNameMatches(fpBuiltinAt(i)->pattern, point->pattern))
      return fpBuiltinAt(i);
  return NULL;
}

static bool hasPoint(const FpFinding *loop, const FpLapStep *step) {
  FP_EACH (point, loop->cutPoints)
    if (fpEqual(point->pattern, step->pattern) &&
        fpEqual(point->root, step->root))
      return true;
  return false;
}

/// A new guard file.
static char *printTop(FpLapStep *step) {
  FpCondition named = {.test = FpTestName, .names = {&step->root, 1, 1}};
  FpGuard guard = {.name = fpGuardMakeName(step->pattern, step->root),
                   .pattern = step->pattern,
                   .shape.conditions = {&named, 1, 1}};
  FpText file = {0};
  fpGuardPrintVersion(&file);
  fpGuardPrint(&guard, &file);
  fpFree(guard.name);
  return fpTextTake(&file);
}

void fpLadderAddTops(FpFinding *loop) {
  FP_EACH (step, loop->lap) {
    if (!step->pattern || !step->root || hasPoint(loop, step))
      continue;
    FpCutPoint point = {.pattern = fpCopy(step->pattern),
                        .root = fpCopy(step->root)};
    FP_PUSH(point.guards, printTop(step));
    FP_PUSH(loop->cutPoints, point);
  }
}
