#include "report/wording.h"

#include "finding/exit_status.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

FpSeverity fpFindingSeverity(const FpFinding *finding) {
  FpKindClass kindClass = fpKindFacts(finding->kind).kindClass;
  if (finding->accepted || finding->caught || kindClass == FpClassRemark)
    return FpSeverityNote;
  bool isError =
      kindClass == FpClassCrash
          ? !finding->latent && !finding->generated && !finding->unconfirmed
          : fpFindingFails(finding);
  return isError ? FpSeverityError : FpSeverityWarning;
}

bool fpPlaceIsFile(const FpPlace *place) {
  return place->file && *place->file && !fpEqual(place->file, "-") &&
         !fpEqual(place->file, "<stdin>");
}

const FpCutPoint *fpPointWithBuiltin(const FpFinding *finding) {
  FP_EACH (cut, finding->cutPoints)
    if (cut->builtin)
      return cut;
  return NULL;
}

static const char *const faults[] = {
    [FpOutcomeFailedDirty] = "changes the IR, then reports failure",
    [FpOutcomeNoChange] = "reports success and changes nothing",
};

void fpWordStep(const FpLapStep *step, FpText *out) {
  fpWordName(step->pattern, out);
  if (step->root) {
    fpTextAdd(out, " on ");
    fpWordName(step->root, out);
  }
  if (faults[step->outcome])
    fpTextFormat(out, ": %s", faults[step->outcome]);
}

/// How all steps of the lap ended, if they agree.
static FpOutcome commonOutcome(const FpFinding *finding) {
  if (!finding->lap.count)
    return FpOutcomeRewrote;
  FP_EACH (step, finding->lap)
    if (step->outcome != finding->lap.items[0].outcome)
      return FpOutcomeRewrote;
  return finding->lap.items[0].outcome;
}

/// Adds the patterns as the subject of `predicate`, which is singular.
static void addCulprits(const FpFinding *finding, const char *predicate,
                        FpText *out) {
  if (!finding->patterns.count)
    fpTextAdd(out, "a pattern or fold");
  else if (finding->patterns.count > 1)
    fpTextAdd(out, "each of ");
  fpWordList(&finding->patterns, ", ", fpWordName, out);
  fpTextFormat(out, " %s", predicate);
}

/// What is wrong with each pattern of a loop, or null if only their ring is.
static const char *loopFault(const FpFinding *finding) {
  const char *fault =
      faults[finding->kind == FpKindNoProgress ? FpOutcomeFailedDirty
                                               : commonOutcome(finding)];
  return fault || finding->patterns.count > 1 ? fault
                                              : "applies again and again";
}

const FpStrings *fpFindingRing(const FpFinding *finding) {
  if (finding->kind == FpKindPassCycle)
    return &finding->passes;
  return fpKindIsLoop(finding->kind) && !loopFault(finding) ? &finding->patterns
                                                            : NULL;
}

void fpWordLoop(const FpFinding *finding, FpText *out) {
  const FpStrings *ring = fpFindingRing(finding);
  if (ring)
    fpWordList(ring, " -> ", fpWordName, out);
  else
    addCulprits(finding, loopFault(finding), out);
}

/// Adds `lead` and the limit, or `otherwise` if that is unknown.
static void addLimit(const FpFinding *finding, const char *lead,
                     const char *otherwise, FpText *out) {
  fpTextAdd(out, lead);
  fpWordSentence(finding->limit ? finding->limit : otherwise, out);
}

/// Adds `lead` and the patterns, if there are any.
static void addPatterns(const FpFinding *finding, const char *lead,
                        FpText *out) {
  fpTextAdd(out, finding->patterns.count ? lead : "");
  fpWordList(&finding->patterns, ", ", fpWordName, out);
}

bool fpIsSimplifyingRegions(const FpFinding *finding) {
  return fpEqual(finding->signature, FP_REGION_SIMPLIFICATION);
}

void fpWordPass(const FpFinding *finding, FpText *out) {
  fpTextAdd(out, finding->pass ? "pass '" : "a pass");
  if (!finding->pass)
    return;
  fpWordName(finding->pass, out);
  fpTextAdd(out, "'");
}

/// Whether the headline names the pass, for want of a pattern.
static bool leadsWithPass(const FpFinding *finding) {
  return finding->passAtFault ||
         (finding->pass && (fpFindingIsInterruption(finding) ||
                            finding->kind == FpKindInspection));
}

/// Adds `lead` and the pass, if the headline names that.
static void addPass(const FpFinding *finding, const char *lead, FpText *out) {
  if (!leadsWithPass(finding))
    return;
  fpTextAdd(out, lead);
  fpWordPass(finding, out);
}

static void addDeath(const FpFinding *finding, FpText *out) {
  // Only a process's parent learns how it died.
  if (!finding->limit)
    fpTextAdd(out, "the compiler crashed or was killed");
  else if (finding->endedBy == FpEndedByKill)
    addLimit(finding, "the compiler was killed by ", NULL, out);
  else
    addLimit(finding, "the compiler crashed with ", NULL, out);
}

void fpRenderHeadline(const FpFinding *finding, FpText *out) {
  switch (finding->kind) {
  case FpKindStuck:
    addPass(finding, "", out);
    if (finding->passAtFault)
      fpTextAdd(out, " has not returned");
    else
      addCulprits(finding, "has not returned", out);
    addLimit(finding, " within ", "the time limit", out);
    break;
  case FpKindOverBudget:
    addPass(finding, "", out);
    fpTextAdd(out, finding->passAtFault ? "" : "rewriting");
    addLimit(finding, " was stopped at ", "a limit", out);
    fpTextAdd(out, ", with no proof of a loop");
    addPatterns(finding, "; still firing: ", out);
    break;
  case FpKindIterationLimit:
    addLimit(finding, "the rewrite driver gave up at ", "its cap", out);
    if (faults[commonOutcome(finding)]) {
      fpTextAdd(out, ": ");
      addCulprits(finding, faults[commonOutcome(finding)], out);
    } else {
      addPatterns(finding, "; still firing: ", out);
    }
    break;
  case FpKindCrash:
    addDeath(finding, out);
    addPass(finding, " in ", out);
    addPatterns(finding, " in ", out);
    break;
  case FpKindTimeout:
    addLimit(finding,
             fpFindingIsInterruption(finding)
                 ? "the command was interrupted by "
                 : "the command was stopped at ",
             "its time limit", out);
    addPass(finding, " in ", out);
    addPatterns(finding, "; it was running ", out);
    break;
  case FpKindInspection:
    fpTextAdd(out, finding->pass             ? "the process is"
                   : finding->patterns.count ? "the process is rewriting"
                                             : "the process is in no pass that "
                                               "its stack names");
    addPass(finding, " in ", out);
    addPatterns(finding, "; seen: ", out);
    break;
  case FpKindPassCycle:
    fpTextAdd(out, "passes undo each other: ");
    fpWordLoop(finding, out);
    break;
  case FpKindCycle:
  case FpKindGrowth:
  case FpKindNoProgress:
    fpTextAdd(out, finding->base ? "this change causes an " : "");
    fpTextAdd(out, "endless rewrite loop: ");
    fpWordLoop(finding, out);
    break;
  case FpKindCount:
    break;
  }
  if (fpIsSimplifyingRegions(finding))
    fpTextAdd(out, "; the driver was in region simplification");
}

FpLap fpLapToShow(const FpFinding *finding) {
  FpLap lap = {0};
  FP_EACH (step, finding->lap)
    FP_PUSH(lap, *step);
  for (size_t i = 0; !finding->lap.count && i < finding->passes.count; ++i)
    FP_PUSH(lap, (FpLapStep){.pattern = finding->passes.items[i],
                             .diff = i < finding->passDiffs.count
                                         ? finding->passDiffs.items[i]
                                         : NULL});
  return lap;
}

/// Whether the steps are those of the driver's last iteration, which may be
/// more or less than a lap.
static bool listsIteration(const FpFinding *finding) {
  return finding->kind == FpKindIterationLimit && !finding->lapsPerRepeat;
}

void fpWordLapStart(const FpFinding *finding, FpText *out) {
  if (finding->kind == FpKindPassCycle) {
    fpTextFormat(out, "in one round, %zu pass%s the IR", finding->passes.count,
                 finding->passes.count == 1 ? " changes" : "es change");
    return;
  }
  if (finding->kind == FpKindOverBudget) {
    fpTextFormat(out, "it keeps repeating one lap of %zu step%s",
                 finding->lap.count, fpPlural(finding->lap.count));
    return;
  }
  fpTextFormat(out, "%s %zu step%s",
               listsIteration(finding) ? "the driver's last iteration took"
                                       : "one lap of the loop takes",
               finding->lap.count, fpPlural(finding->lap.count));
}

void fpWordLapEnd(const FpFinding *finding, FpText *out) {
  if (finding->kind == FpKindOverBudget) {
    fpTextAdd(out, "and the same steps again");
    return;
  }
  uint64_t laps = finding->lapsPerRepeat;
  bool iteration = listsIteration(finding);
  fpTextAdd(out, iteration ? "and so on until the cap" : "back at the start");
  if (finding->typesDeepen)
    fpTextAdd(out, ", with types of a higher rank or a deeper nesting");
  if (finding->growth.count) {
    fpTextAdd(out, ", leaving ");
    fpWordOps(&finding->growth, out);
    if (laps > 1)
      fpTextFormat(out, " behind every %" PRIu64 " laps", laps);
    else
      fpTextFormat(out, " behind each %s", iteration ? "iteration" : "lap");
  } else if (finding->kind == FpKindCycle || finding->kind == FpKindPassCycle) {
    fpTextAdd(out, ", with the same IR as before");
    if (laps > 1)
      fpTextFormat(out, " every %" PRIu64 " laps", laps);
  }
}

/// Adds a clause, of `lead` and `name`, to the sentence that began at `start`.
static void addClause(size_t start, const char *lead, const char *name,
                      FpText *out) {
  if (!name || !*name)
    return;
  fpTextFormat(out, "%s%s", out->length > start ? ", " : "", lead);
  fpWordName(name, out);
}

void fpWordContext(const FpFinding *finding, FpText *out) {
  size_t start = out->length;
  addClause(start, "on ", finding->lap.count ? NULL : finding->root, out);
  addClause(start, "in @", finding->function, out);
  addClause(start, "in pass ", leadsWithPass(finding) ? NULL : finding->pass,
            out);
  if (finding->steps)
    fpTextFormat(out, "%safter %" PRIu64 " step%s",
                 out->length > start ? ", " : "", finding->steps,
                 fpPlural(finding->steps));
}

void fpWordBlame(const FpFinding *finding, FpText *out) {
  bool isProven = fpKindIsLoop(finding->kind) || finding->failsPass ||
                  (finding->kind == FpKindPassCycle && finding->stopped);
  if (!finding->compiler || !isProven)
    return;
  fpTextAdd(out, "this is a fault in ");
  fpWordSentence(finding->compiler, out);
  fpTextAdd(out, ": it goes round in circles on ");

  const char *op = finding->op ? finding->op : finding->root;
  if (!op && finding->lap.count)
    op = finding->lap.items->root;
  fpWordSentence(op ? op : "the IR", out);
  if (fpPlaceIsFile(&finding->place)) {
    fpTextAdd(out, ", at ");
    fpWordPlace(&finding->place, out);
  }
}

void fpWordStart(const FpFinding *finding, FpStrings *notes) {
  if (!finding->startedAt.file)
    return;
  FpText text = {0};
  fpTextAdd(&text, "the compile was started at ");
  fpWordPlace(&finding->startedAt, &text);
  fpEndLine(&text, notes);
}

void fpWordOptions(const FpFinding *finding, const char *sentence,
                   FpText *out) {
  const char *option;
  while (finding->caller == FpCallerPython &&
         (option = strstr(sentence, " --"))) {
    fpTextAddBytes(out, sentence, (size_t)(option - sentence));
    fpTextAdd(out, " watch(");
    for (sentence = option + strlen(" --");
         islower((unsigned char)*sentence) || *sentence == '-'; ++sentence)
      fpTextAddBytes(out, *sentence == '-' ? "_" : sentence, 1);
    fpTextAdd(out, "=...)");
  }
  fpTextAdd(out, sentence);
}
