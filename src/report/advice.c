// What to do next about each kind of finding.
#include "report/wording.h"

static bool hasOutcome(const FpFinding *finding, FpOutcome outcome) {
  FP_EACH (step, finding->lap)
    if (step->outcome == outcome)
      return true;
  return false;
}

static void adviseWorkaround(const FpFinding *finding, bool library,
                             FpStrings *advice) {
  const FpCut *cut = fpBuiltinCut(finding);
  FpText text = {0};
  fpTextAdd(&text, "to compile now: ");
  if (cut) {
    fpTextAdd(&text, library ? "call fixpointGuardsAddBuiltin with "
                             : "mlir-fixpoint run --guards ");
    fpWordName(cut->builtin, &text);
    fpTextAdd(&text,
              library ? ", and set FixpointOptions.guards" : " -- COMMAND...");
  } else if (library) {
    fpTextAdd(
        &text,
        "set FixpointOptions.fix, which looks for a guard that ends the loop");
  } else {
    fpTextAdd(&text, "mlir-fixpoint fix -o GUARDS -- COMMAND..., then run "
                     "with --guards GUARDS");
  }
  FP_PUSH(*advice, fpTextTake(&text));
}

static const char *cure(const FpFinding *finding) {
  if (finding->kind == FpKindNoProgress ||
      hasOutcome(finding, FpOutcomeFailedDirty))
    return "make the pattern finish all its checks before it creates or "
           "changes an op";
  if (hasOutcome(finding, FpOutcomeNoChange))
    return "make the pattern or fold report failure when it changes nothing";
  if (finding->patterns.count == 1)
    return "make the pattern or fold decline IR that it does not simplify, "
           "such as its own result";
  return "make one of these patterns decline this IR, or keep them out of the "
         "same pattern set";
}

/// For a kind that a limit of ours ends: how to give it more room.
static const char *patience(FpKind kind, bool library) {
  if (library)
    return "raise maxSteps or maxSeconds in FixpointOptions; 0 turns it off";
  if (kind == FpKindTimeout)
    return "raise --timeout";
  return kind == FpKindStuck ? "raise --stuck-after; 0 turns it off"
                             : "raise that limit (--max-steps, --max-seconds "
                               "or --max-memory); 0 turns it off";
}

void fpWordAdvice(const FpFinding *finding, const FpTextStyle *style,
                  FpStrings *advice) {
  bool library = style->library;
  FpKind kind = finding->kind;
  bool capped = kind == FpKindIterationLimit;
  if (fpKindIsLoop(kind) ||
      (capped && finding->direction == FpDirectionRound)) {
    if (!capped && !finding->latent && !style->fixTried && finding->cuts.count)
      adviseWorkaround(finding, library, advice);
    FP_PUSH(*advice, fpFormat("to fix the compiler: %s", cure(finding)));
  } else if (capped) {
    FP_PUSH(*advice,
            fpFormat("%s: raise the cap (max-iterations or max-num-rewrites)",
                     finding->direction == FpDirectionForward
                         ? "to let it finish"
                         : "to see whether it ends"));
  } else if (kind == FpKindCrash) {
    fpStringsAdd(advice, "to find the fault: run the command in a debugger, "
                         "or on a build with assertions");
  } else {
    FP_PUSH(*advice,
            fpFormat("if it is just slow: %s", patience(kind, library)));
    if (kind == FpKindOverBudget)
      fpStringsAdd(advice, "if not: check that each of the busiest patterns "
                           "brings the IR nearer to an end");
    else if (kind == FpKindStuck)
      fpStringsAdd(advice, "if not: look for a loop or a wait inside that "
                           "pattern or fold");
  }
  if (!library && fpKindIsLoop(kind) && !finding->files.count)
    fpStringsAdd(advice, "to get a small test case: mlir-fixpoint reduce FILE "
                         "-o small.mlir -- COMMAND... {}");
}
