// The notes under a finding: what was seen, what it proves, and who met it.
#include "report/wording.h"

#include "finding/name.h"

#include <inttypes.h>

enum { MostNotes = 6 };

static void addRounds(const FpFinding *finding, FpText *out) {
  fpTextAdd(out, finding->stopped ? "it was stopped as a loop"
                                  : "the pipeline had not converged");
  if (finding->rounds) {
    fpTextAdd(out, " after ");
    fpWordCount(finding->rounds, "round", out);
  }
  fpTextAdd(out, finding->stopped
                     ? "; only a cap of the pipeline's own could have ended it"
                     : "; it was not stopped, as it may have a cap of its own");
}

/// Only IR that repeats exactly leaves a pattern nothing to count by.
static void addLoopVerdict(const FpFinding *finding, FpText *out) {
  fpTextAdd(out, finding->kind == FpKindNoProgress
                     ? "no rewrite succeeds, but each change gives the driver "
                       "more work"
                     : "each lap sets up the next");
  fpTextAdd(out, fpFindingRepeatsExactly(finding)
                     ? ", so the compiler would never finish"
                     : ", and nothing was seen that would end it");
}

static void addVerdict(const FpFinding *finding, FpText *out) {
  static const char *const directions[] = {
      [FpDirectionUnknown] = "the IR had not settled; whether it was moving "
                             "forward or going round is not known",
      [FpDirectionForward] = "the IR was still moving forward, so it is left "
                             "only partly rewritten",
      [FpDirectionRound] = "the IR was going round, which is a bug in the "
                           "patterns: only the cap ended the loop",
  };
  switch (finding->kind) {
  case FpKindCycle:
  case FpKindGrowth:
  case FpKindNoProgress:
    addLoopVerdict(finding, out);
    break;
  case FpKindStuck:
  case FpKindTimeout:
    fpTextAdd(out, "this is no proof: it may never end, or just be slow");
    break;
  case FpKindOverBudget:
    fpTextFormat(out, "this is no proof: the %s may be endless, or just long",
                 finding->passAtFault ? "pass" : "run");
    break;
  case FpKindIterationLimit:
    fpTextAdd(out, directions[finding->direction]);
    fpTextAdd(out, finding->failsPass ? ", and the pass then failed" : "");
    break;
  case FpKindPassCycle:
    addRounds(finding, out);
    break;
  case FpKindInspection:
    fpTextAdd(out, "this is no proof of a loop: samples show only where the "
                   "time goes");
    break;
  case FpKindCrash:
  case FpKindCount:
    break;
  }
}

/// How the size changed in all, and in the later half of the run.
static void addTrend(const FpFinding *finding, FpText *out) {
  if (finding->samples.count < 2)
    return;
  const FpIrSize *first = finding->samples.items, *middle = first;
  const FpIrSize *last = first + finding->samples.count - 1;
  for (const FpIrSize *sample = first; sample < last; ++sample)
    if (sample->step <= first->step / 2 + last->step / 2)
      middle = sample;
  // A lap's own ups and downs are no trend.
  const uint64_t noise = 4 + middle->ops / 20;
  const char *trend = last->ops > middle->ops + noise   ? "growing"
                      : last->ops + noise < middle->ops ? "shrinking"
                                                        : "steady in size";
  fpTextFormat(out, "trend: the IR was %s: %" PRIu64 " ops at step %" PRIu64,
               trend, first->ops, first->step);
  if (middle != first)
    fpTextFormat(out, ", %" PRIu64 " at step %" PRIu64, middle->ops,
                 middle->step);
  fpTextFormat(out, ", %" PRIu64 " at step %" PRIu64, last->ops, last->step);
  if (first->functions != last->functions)
    fpTextFormat(out, "; functions went from %" PRIu64 " to %" PRIu64,
                 first->functions, last->functions);
}

void fpWordWork(const FpFinding *finding, FpStrings *notes) {
  FpText text = {0};
  fpTextAdd(&text, finding->busiest.count ? "busiest patterns: " : "");
  fpWordStepCounts(&finding->busiest, &text);
  fpEndLine(&text, notes);
  addTrend(finding, &text);
  fpEndLine(&text, notes);
}

static void addFunction(const char *name, FpText *out) {
  fpTextAdd(out, "@");
  fpWordName(name, out);
}

void fpWordCutFunctions(const FpAppliedCut *cut, FpText *out) {
  fpWordList(&cut->functions, ", ", addFunction, out);
}

void fpWordCutFailure(const FpAppliedCut *cut, FpText *out) {
  if (cut->failedPass) {
    fpTextAdd(out, "pass '");
    fpWordName(cut->failedPass, out);
    fpTextAdd(out, "' failed");
  } else {
    fpTextAdd(out, "the command failed");
  }
  fpTextAdd(out, cut->rejected.file ? " at an op on which " : " after ");
  fpWordName(cut->pattern, out);
  fpTextAdd(out, cut->rejected.file
                     ? " was declined to end its loop; the compile needs that "
                       "pattern to lower this "
                     : " was declined to end its loop; the compile may need "
                       "that pattern to lower ");
  fpWordName(cut->root ? cut->root : "op", out);
}

void fpWordCut(const FpFinding *finding, FpStrings *notes) {
  const FpAppliedCut *cut = &finding->cut;
  FpText text = {0};
  const char *fix = finding->caller == FpCallerPython ? "fix=True" : "--fix";
  fpTextFormat(&text, "%s cut the loop: it declined ",
               finding->accepted ? "mlir-fixpoint" : fix);
  fpWordStep(&(FpLapStep){.pattern = cut->pattern, .root = cut->root}, &text);
  if (cut->declined) {
    fpTextAdd(&text, " ");
    fpWordCount(cut->declined, "time", &text);
  }
  if (cut->builtin) {
    fpTextAdd(&text, ", by the built-in guard '");
    fpWordName(cut->builtin, &text);
    fpTextAdd(&text, "'");
  } else if (cut->guard) {
    fpTextAdd(&text, ", where the IR had the shape that the loop needs");
  }
  fpEndLine(&text, notes);
  fpTextAdd(&text, cut->functions.count ? "it was cut in " : "");
  fpWordCutFunctions(cut, &text);
  fpEndLine(&text, notes);
  if (cut->leftBehind.count) {
    fpTextAdd(&text, "the laps before the cut left behind about ");
    fpWordOps(&cut->leftBehind, &text);
  }
  fpEndLine(&text, notes);
  if (cut->failedPass)
    fpWordCutFailure(cut, &text);
  fpEndLine(&text, notes);
}

/// What the detector saw.
static void noteEvidence(const FpFinding *finding, FpStrings *notes) {
  FpText text = {0};
  if (finding->made.count) {
    fpTextAdd(&text, "ops made by a pattern that then reported failure: ");
    fpWordOps(&finding->made, &text);
  }
  fpEndLine(&text, notes);
  if (finding->growth.count && !finding->lap.count) {
    fpTextAdd(&text, "ops left behind each time round: ");
    fpWordOps(&finding->growth, &text);
  }
  fpEndLine(&text, notes);
  addVerdict(finding, &text);
  fpEndLine(&text, notes);
  if (!finding->passAtFault &&
      (finding->kind == FpKindOverBudget ||
       (finding->kind == FpKindIterationLimit && !finding->lap.count)))
    fpWordWork(finding, notes);
  const FpCutPoint *cut = fpPointWithBuiltin(finding);
  if (finding->cut.pattern) {
    fpWordCut(finding, notes);
  } else if (cut) {
    fpTextAdd(&text, "the built-in guard '");
    fpWordName(cut->builtin, &text);
    fpTextAdd(&text, "' ends it, by making ");
    fpWordName(cut->pattern, &text);
    fpTextAdd(&text, " skip this shape of IR");
  }
  fpEndLine(&text, notes);
}

static void noteList(const char *lead, const FpStrings *list,
                     FpStrings *notes) {
  if (!list->count)
    return;
  FpText text = {0};
  fpTextAdd(&text, lead);
  fpWordList(list, ", ", fpWordSentence, &text);
  FP_PUSH(*notes, fpTextTake(&text));
}

void fpWordOnBase(const FpFinding *finding, FpText *out) {
  static const char *const clauses[] = {
      [FpOnBaseUnknown] = "was not tried",
      [FpOnBaseEnds] = "compiles it",
      [FpOnBaseRejects] = "does not accept it",
      [FpOnBaseCrashes] = "crashes on it",
      [FpOnBaseLacksPass] = "did not run this pass",
      [FpOnBaseSame] = "does so too",
  };
  fpTextFormat(
      out, "%s on %s, and the base build %s",
      fpKindIsLoop(finding->kind) ? "the compiler hangs" : "this happens",
      finding->program ? "this program" : "its input", clauses[finding->base]);
}

static void explainMadeUpNames(const FpFinding *finding, FpStrings *notes) {
  FpStrings explained = {0};
  FP_EACH (step, finding->lap) {
    if (!step->pattern || !step->before || !step->after ||
        step->outcome != FpOutcomeRewrote || !fpNameIsMadeUp(step->pattern) ||
        fpStringsContain(&explained, step->pattern))
      continue;
    fpStringsAdd(&explained, step->pattern);

    FpText text = {0};
    fpWordName(step->pattern, &text);
    fpTextAdd(&text, " is the unnamed pattern that matches ");
    fpWordSentence(step->before, &text);
    fpTextAdd(&text, " and makes ");
    fpWordSentence(step->after, &text);
    fpEndLine(&text, notes);
  }
  fpStringsRelease(&explained);
}

static void noteSources(const FpFinding *finding, FpStrings *notes) {
  FpText text = {0};
  fpTextAdd(&text,
            finding->changed.count ? "new, or unlike in the base build: " : "");
  fpWordList(&finding->changed, ", ", fpWordName, &text);
  fpEndLine(&text, notes);

  for (size_t i = 0; i < FP_MIN(finding->sources.count, MostNotes); ++i) {
    const FpPatternSource *source = &finding->sources.items[i];
    if (!source->pattern || !source->place.file)
      continue;
    fpWordName(source->pattern, &text);
    fpTextAdd(&text, " is at ");
    fpWordPlace(&source->place, &text);
    fpEndLine(&text, notes);
  }
}

/// Why a sweep takes it more or less seriously.
static void noteSearch(const FpFinding *finding, FpStrings *notes) {
  if (finding->latent)
    fpStringsAdd(notes, "latent: it does not happen with the whole set of "
                        "patterns, only with a part of it");
  noteList("hidden in the whole set by: ", &finding->hiddenBy, notes);
  if (!finding->base)
    noteList("smallest set that shows it: ", &finding->smallestSet, notes);
  if (finding->core.count && finding->core.count < finding->patterns.count) {
    FpText text = {0};
    fpTextAdd(&text, "the loop needs only ");
    fpWordList(&finding->core, ", ", fpWordName, &text);
    fpTextAdd(&text, "; the other patterns tidy up");
    fpEndLine(&text, notes);
  }
  if (finding->selfUse)
    fpStringsAdd(notes, "it needs an op that uses its own result, which is "
                        "legal in a graph region or an unreachable block");
  if (finding->generated && !finding->base)
    fpStringsAdd(notes, "it was met on a program that the sweep wrote, not on "
                        "one of your inputs");
  if (finding->focused && fpKindIsLoop(finding->kind) &&
      (finding->latent || finding->selfUse))
    fpStringsAdd(notes, "it counts as an error because it holds a pattern of "
                        "--focus");
}

void fpWordNotes(const FpFinding *finding, FpStrings *notes) {
  explainMadeUpNames(finding, notes);
  noteSources(finding, notes);
  noteEvidence(finding, notes);
  noteSearch(finding, notes);
  if (finding->signature && !fpIsSimplifyingRegions(finding)) {
    FpText text = {0};
    fpTextAdd(&text, "told apart from others by: ");
    fpWordSentence(finding->signature, &text);
    fpEndLine(&text, notes);
  }
  char *met = fpFormat("met %" PRIu64 " times%s", finding->hits,
                       finding->inputs.count ? ", by: " : "");
  if (finding->hits > 1 && !finding->inputs.count)
    fpStringsAdd(notes, met);
  noteList(finding->hits > 1 ? met : "met by: ", &finding->inputs, notes);
  fpFree(met);
  fpWordRemarks(finding, notes);
}

void fpWordRemarks(const FpFinding *finding, FpStrings *notes) {
  noteList("saved: ", &finding->files, notes);
  for (size_t i = 0; i < FP_MIN(finding->notes.count, MostNotes); ++i) {
    FpText text = {0};
    fpWordSentence(finding->notes.items[i], &text);
    FP_PUSH(*notes, fpTextTake(&text));
  }
  if (finding->notes.count > MostNotes)
    FP_PUSH(*notes, fpFormat("%zu more notes are in the JSON report",
                             finding->notes.count - MostNotes));
  if (finding->caught)
    fpStringsAdd(notes, "libfixpoint caught this inside the compiler, so it "
                        "does not count for the exit status");
  if (finding->accepted && finding->endsCompile)
    fpStringsAdd(notes, "the baseline accepts this finding, but the compile "
                        "could not go on past it");
  else if (finding->accepted)
    fpStringsAdd(notes, "the baseline accepts this finding");
}
