#include "fix/render.h"

#include "finding/name.h"
#include "fix/snippet.h"
#include "report/text.h"

#include <inttypes.h>
#include <string.h>
#include <sys/wait.h>

/// Members of a lap that a comment names; a lap may have hundreds.
static const size_t namedLimit = 8;

/// A longer expression explains nothing.
static const size_t longestExample = 100;

static const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }

/// Adds a host's text so that it stays on one line, and moves no cursor.
static void addPlain(const char *text, FpText *out) {
  for (; *text; ++text)
    fpTextAddBytes(out, (unsigned char)*text < ' ' ? " " : text, 1);
}

static void addPattern(const char *pattern, FpText *out) {
  char *name = fpNameShort(pattern);
  addPlain(name, out);
  fpFree(name);
}

void fpRenderVerdict(const FpTrial *trial, FpText *out) {
  const FpFinding *mishap = fpTrialMishap(trial);
  switch (trial->verdict) {
  case FpVerdictEnds:
    fpTextAdd(out, trial->warnings ? "ends, but at the driver's iteration limit"
                                   : "ends");
    break;
  case FpVerdictOtherLoop:
    fpTextAdd(out, "meets another loop");
    break;
  case FpVerdictSameLoop:
    fpTextAdd(out, "still loops");
    break;
  case FpVerdictLimit:
    fpTextAdd(out,
              trial->timedOut ? "runs out of time" : "is stopped at a limit");
    break;
  case FpVerdictFails:
    if (mishap && mishap->patterns.count) {
      fpTextAdd(out, "crashes in ");
      addPattern(mishap->patterns.items[0], out);
    } else if (WIFSIGNALED(trial->status))
      fpTextFormat(out, "dies of signal %d (%s)", WTERMSIG(trial->status),
                   strsignal(WTERMSIG(trial->status)));
    else
      fpTextFormat(out, "exits with status %d", WEXITSTATUS(trial->status));
    break;
  case FpVerdictUnused:
    fpTextAdd(out, "never reaches the loop; does every run do the same work?");
    break;
  case FpVerdictAborted:
    fpTextAdd(out, "was not run");
    break;
  }
}

static void renderBlunt(const FpChoice *choice, FpText *out) {
  fpTextAdd(out, "     left out altogether: ");
  if (choice->blunt.verdict == FpVerdictEnds && choice->blunt.opsLeft) {
    fpTextFormat(out,
                 "%" PRIu64 " op%s left, %" PRIu64 " more rewrite%s lost\n",
                 choice->blunt.opsLeft, plural(choice->blunt.opsLeft),
                 choice->trial.fired, plural(choice->trial.fired));
    return;
  }
  fpTextAdd(out, "the command ");
  fpRenderVerdict(&choice->blunt, out);
  fpTextAdd(out, "\n");
}

static void renderChoice(const FpChoice *choice, size_t rank, bool chosen,
                         FpText *out) {
  const FpTrial *trial = &choice->trial;
  if (trial->verdict == FpVerdictEnds)
    fpTextFormat(out, "%3zu. ", rank);
  else
    fpTextAdd(out, "  -  ");
  addPattern(choice->cut->pattern, out);
  fpTextAdd(out, " on ");
  addPlain(choice->cut->root, out);
  fpTextAdd(out, chosen ? " (chosen)\n     " : "\n     ");

  size_t count = fpGuardsCount(choice->guards);
  if (count && choice->guards->list.items->builtin)
    fpTextFormat(out, "built-in guard %s: ", fpGuardName(choice->guards, 0));
  else if (count > 1)
    fpTextFormat(out, "%zu derived guards: ", count);
  else
    fpTextAdd(out, "derived guard: ");
  bool measured = trial->verdict == FpVerdictEnds && trial->opsLeft;
  if (measured)
    fpTextFormat(out,
                 "%" PRIu64 " op%s left, %" PRIu64
                 " rewrite%s declined outside the loop%s",
                 trial->opsLeft, plural(trial->opsLeft), choice->elsewhere,
                 plural(choice->elsewhere), trial->warnings ? "; " : "\n");
  if (!measured || trial->warnings) {
    fpTextAdd(out, "the command ");
    fpRenderVerdict(trial, out);
    fpTextAdd(out, "\n");
  }
  FP_EACH (guard, choice->guards->list)
    if (!guard->builtin && !fpEqual(guard->pattern, choice->cut->pattern)) {
      fpTextAdd(out, "     this declines ");
      addPattern(guard->pattern, out);
      fpTextAdd(out, ", which crashes or sticks on what the loop leaves\n");
      break;
    }
  if (trial->verdict == FpVerdictEnds)
    renderBlunt(choice, out);
}

void fpRenderRankings(const FpSearch *search, FpText *out) {
  for (size_t i = 0; i < search->rounds.count; ++i) {
    const FpRound *round = &search->rounds.items[i];
    const FpFinding *loop = round->loop;
    fpTextFormat(out, "Loop %zu", i + 1);
    if (loop->function) {
      fpTextAdd(out, ", in @");
      addPlain(loop->function, out);
    }
    fpTextAdd(out, ": ");
    fpRenderHeadline(loop, out);
    fpTextAdd(out, loop->cuts.count ? "\nCut points, cheapest first:\n"
                                    : "\nIt has no known cut point.\n");
    for (size_t j = 0; j < round->ranking.count; ++j) {
      const FpChoice *choice = &round->ranking.items[j];
      renderChoice(choice, j + 1, j == round->chosen && fpChoiceCuts(choice),
                   out);
    }
    if (round->ranking.count < loop->cuts.count)
      fpTextFormat(out, "  %zu more not tried; --max-cuts 0 tries all.\n",
                   loop->cuts.count - round->ranking.count);
    fpTextAdd(out, "\n");
  }
}

void fpRenderSnippets(const FpSearch *search, FpText *out) {
  FP_EACH (round, search->rounds)
    FP_EACH (guard, fpRoundChosen(round)->guards->list) {
      fpTextAdd(out, "For a permanent fix, put this at the top of ");
      if (fpStartsWith(guard->pattern, FP_FOLD_PREFIX)) {
        addPlain(guard->pattern + strlen(FP_FOLD_PREFIX), out);
        fpTextAdd(out, "'s fold:\n\n");
      } else {
        addPattern(guard->pattern, out);
        // A canonicalizer that is a plain function is named by that.
        fpTextFormat(out, "%s, whose op is `op`:\n\n",
                     fpEndsWith(guard->pattern, "::canonicalize")
                         ? ""
                         : "'s matchAndRewrite");
      }
      fpRenderSnippet(guard, out);
      fpTextAdd(out, "\n");
    }
}

static void renderComment(const FpRound *round, FpText *out) {
  const FpFinding *loop = round->loop;
  fpTextFormat(out, "# Ends a loop (%s) of ", fpKindName(loop->kind));
  for (size_t i = 0; i < FP_MIN(loop->patterns.count, namedLimit); ++i) {
    fpTextAdd(out, i ? ", " : "");
    addPattern(loop->patterns.items[i], out);
  }
  if (loop->patterns.count > namedLimit)
    fpTextFormat(out, " and %zu more", loop->patterns.count - namedLimit);
  fpTextAdd(out, ".\n");
  const FpCut *cut = fpRoundChosen(round)->cut;
  FP_EACH (step, loop->lap)
    if (step->before && strlen(step->before) <= longestExample &&
        fpEqual(step->pattern, cut->pattern) &&
        fpEqual(step->root, cut->root)) {
      fpTextAdd(out, "# It was met at ");
      addPlain(step->before, out);
      fpTextAdd(out, ".\n");
      break;
    }
}

void fpRenderGuards(const FpSearch *search, FpText *out) {
  FP_EACH (round, search->rounds) {
    fpTextAdd(out, "\n");
    renderComment(round, out);
    FP_EACH (guard, fpRoundChosen(round)->guards->list)
      fpGuardPrint(guard, out);
  }
}
