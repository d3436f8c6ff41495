#include "fix/print_ranking.h"

#include "finding/name.h"
#include "report/wording.h"

#include <inttypes.h>
#include <string.h>

/// Members of a lap that a comment names; a lap may have hundreds.
static const size_t namedLimit = 8;

/// A longer expression explains nothing.
static const size_t longestExample = 100;

void fpRenderVerdict(const FpCutEffect *effect, FpText *out) {
  const FpCutRun *run = effect->run ? effect->run : &(FpCutRun){0};
  const FpFinding *mishap = fpCutRunCrashOrLimit(run);
  switch (effect->verdict) {
  case FpCutEnds:
    fpTextAdd(out, effect->warnings
                       ? "ends, but at the driver's iteration limit"
                       : "ends");
    break;
  case FpCutOtherLoop:
    fpTextAdd(out, "meets another loop");
    break;
  case FpCutSameLoop:
    fpTextAdd(out, "still loops");
    break;
  case FpCutLimit:
    fpTextAdd(out,
              run->timedOut ? "runs out of time" : "is stopped at a limit");
    break;
  case FpCutFails:
    if (mishap && mishap->patterns.count) {
      fpTextAdd(out, "crashes in ");
      fpAddPatternName(mishap->patterns.items[0], out);
    } else if (run->signal)
      fpTextFormat(out, "dies of signal %u (%s)", run->signal,
                   strsignal((int)run->signal));
    else
      fpTextFormat(out, "exits with status %u", run->status);
    break;
  case FpCutUnused:
    fpTextAdd(out, "never reaches the loop; does every run do the same work?");
    break;
  case FpCutNotRun:
    fpTextAdd(out, "was not run");
    break;
  }
}

/// "5 ops left", saying where they were counted unless it was in the output.
static void renderOps(const FpCutRun *run, FpText *out) {
  fpTextFormat(out, "%" PRIu64 " op%s left%s", run->opsLeft,
               fpPlural(run->opsLeft),
               run->printedIr ? "" : " by the last greedy runs");
}

static void renderLeftOut(const FpChoice *choice, const FpCutEffect *leftOut,
                          FpText *out) {
  fpTextAdd(out, "     left out altogether: ");
  if (leftOut->verdict == FpCutEnds && leftOut->run->opsLeft) {
    renderOps(leftOut->run, out);
    fpTextFormat(out, ", %" PRIu64 " more rewrite%s lost", choice->effect.fired,
                 fpPlural(choice->effect.fired));
  } else {
    fpTextAdd(out, "the command ");
    fpRenderVerdict(leftOut, out);
  }
  fpTextAdd(out, "\n");
}

static void renderChoice(const FpChoice *choice, size_t rank, bool chosen,
                         FpText *out) {
  const FpCutEffect *effect = &choice->effect;
  if (effect->verdict == FpCutEnds)
    fpTextFormat(out, "%3zu. ", rank);
  else
    fpTextAdd(out, "  -  ");
  fpAddPatternName(choice->point->pattern, out);
  fpTextAdd(out, " on ");
  fpAddPrintable(out, choice->point->root, FP_WHOLE);
  fpTextAdd(out, chosen ? " (chosen)\n     " : "\n     ");

  size_t count = fpGuardsCount(choice->guards);
  if (fpChoiceIsBuiltin(choice))
    fpTextFormat(out, "built-in guard %s: ", fpGuardName(choice->guards, 0));
  else if (count > 1)
    fpTextFormat(out, "%zu derived guards: ", count);
  else
    fpTextAdd(out, "derived guard: ");
  bool measured = effect->verdict == FpCutEnds && effect->run->opsLeft;
  if (measured) {
    renderOps(effect->run, out);
    fpTextFormat(out, ", %" PRIu64 " rewrite%s declined outside the loop%s",
                 effect->elsewhere, fpPlural(effect->elsewhere),
                 effect->warnings ? "; " : "\n");
  }
  if (!measured || effect->warnings) {
    fpTextAdd(out, "the command ");
    fpRenderVerdict(effect, out);
    fpTextAdd(out, "\n");
  }
  FP_EACH (guard, choice->guards->list)
    if (!guard->builtin && !fpEqual(guard->pattern, choice->point->pattern)) {
      fpTextAdd(out, "     this declines ");
      fpAddPatternName(guard->pattern, out);
      fpTextAdd(out, ", which crashes or sticks on what the loop leaves\n");
      break;
    }
}

void fpRenderRanking(const FpLoopCuts *cuts, size_t index, FpText *out) {
  const FpFinding *loop = cuts->loop;
  fpTextFormat(out, "Loop %zu", index + 1);
  if (loop->function) {
    fpTextAdd(out, ", in @");
    fpAddPrintable(out, loop->function, FP_WHOLE);
  }
  fpTextAdd(out, ": ");
  fpRenderHeadline(loop, out);
  fpTextAdd(out, loop->cutPoints.count ? "\nCut points, cheapest first:\n"
                                       : "\nIt has no known cut point.\n");
  for (size_t j = 0; j < cuts->ranking.count; ++j) {
    const FpChoice *choice = &cuts->ranking.items[j];
    bool chosen = j == cuts->chosen && fpCutWorks(&choice->effect);
    renderChoice(choice, j + 1, chosen, out);
    if (chosen && cuts->leftOut.run)
      renderLeftOut(choice, &cuts->leftOut, out);
  }
  if (cuts->ranking.count < loop->cutPoints.count)
    fpTextFormat(out, "  %zu more not tried; --max-cuts 0 tries all.\n",
                 loop->cutPoints.count - cuts->ranking.count);
}

static void renderComment(const FpLoopCuts *cuts, FpText *out) {
  const FpFinding *loop = cuts->loop;
  fpTextFormat(out, "# Ends a loop (%s) of ", fpKindName(loop->kind));
  for (size_t i = 0; i < FP_MIN(loop->patterns.count, namedLimit); ++i) {
    fpTextAdd(out, i ? ", " : "");
    fpAddPatternName(loop->patterns.items[i], out);
  }
  if (loop->patterns.count > namedLimit)
    fpTextFormat(out, " and %zu more", loop->patterns.count - namedLimit);
  fpTextAdd(out, ".\n");
  const FpCutPoint *cut = fpLoopCutsChosen(cuts)->point;
  FP_EACH (step, loop->lap)
    if (step->before && strlen(step->before) <= longestExample &&
        fpEqual(step->pattern, cut->pattern) &&
        fpEqual(step->root, cut->root)) {
      fpTextAdd(out, "# It was met at ");
      fpAddPrintable(out, step->before, FP_WHOLE);
      fpTextAdd(out, ".\n");
      break;
    }
}

void fpRenderGuards(const FpCutSearch *search, FpText *out) {
  FP_EACH (cuts, search->loops) {
    fpTextAdd(out, "\n");
    renderComment(cuts, out);
    fpGuardsPrint(fpLoopCutsChosen(cuts)->guards, out);
  }
}
