// What to do next about each kind of finding.
#include "report/printable.h"
#include "report/secrets.h"
#include "report/wording.h"
#include "support/command.h"
#include "support/file.h"
#include "support/own_file.h"

#include <string.h>

typedef struct Adviser {
  const FpFinding *finding;
  const FpTextStyle *style;
  FpStrings *lines;
} Adviser;

FP_PRINTF(2, 3)
static void advise(const Adviser *adviser, const char *format, ...) {
  FpText line = {0}, spelt = {0};
  va_list arguments;
  va_start(arguments, format);
  fpTextFormatList(&line, format, arguments);
  va_end(arguments);
  fpWordOptions(adviser->finding, fpTextGet(&line), &spelt);
  fpEndLine(&spelt, adviser->lines);
  fpTextRelease(&line);
}

/// The user's command as it can be pasted, with "{}" for its word `input`, if
/// that is not 0. Null if it is unknown or very long, or would not show as it
/// is.
static char *quoteCommand(const FpStrings *command, size_t input) {
  const size_t longest = 2000;
  FpStrings words = fpHideSecrets(command, FpAudienceUser);
  FP_PUSH(words, NULL);
  // Tries on other inputs have no use for the user's output file.
  char **quiet = fpCommandRedirectOutput(words.items, "/dev/null");
  FpText quoted = {0}, shown = {0};
  for (size_t i = 0; i < command->count; ++i) {
    if (input && i == input)
      fpTextAdd(&quoted, " " FP_INPUT_MARKER);
    else
      fpShellQuote(input ? quiet[i] : words.items[i], !i, &quoted);
  }
  fpCommandDestroy(quiet);
  fpStringsRelease(&words);

  fpAddPrintable(&shown, fpTextGet(&quoted), longest);
  bool fit = quoted.length && fpEqual(quoted.data, shown.data);
  fpTextRelease(&shown);
  if (fit)
    return fpTextTake(&quoted);
  fpTextRelease(&quoted);
  return NULL;
}

/// "`aim`: mlir-fixpoint `verb`, the user's options, `words` -- `command`".
/// Each of `words` has a space before it.
static void adviseLine(const Adviser *adviser, const char *aim,
                       const char *verb, const char *words,
                       const char *command) {
  FpText line = {0}, shown = {0};
  fpTextFormat(&line, "%s: mlir-fixpoint %s", aim, verb);
  FP_EACH (option, adviser->finding->options)
    fpShellQuote(*option ? *option : "", false, &line);
  fpTextFormat(&line, "%s -- %s", words, command);
  fpAddPrintable(&shown, line.data, FP_WHOLE);
  fpEndLine(&shown, adviser->lines);
  fpTextRelease(&line);
}

static void adviseCommand(const Adviser *adviser, const char *aim,
                          const char *verb, const char *words) {
  char *command = quoteCommand(&adviser->finding->command, 0);
  adviseLine(adviser, aim, verb, words, command ? command : "COMMAND...");
  fpFree(command);
}

/// A new string: " -o NAME", with a name that no file here has yet.
static char *nameOutput(const char *stem, const char *extension) {
  char *name = fpFirstFreePath(stem, extension, fpIsAbsent);
  char *words = fpFormat(" -o %s", name);
  fpFree(name);
  return words;
}

/// The index of the word that is the command's input, or 0. There is none if
/// another word names IR too, for the command may write to that file.
static size_t findInput(const FpFinding *finding) {
  FpStrings words = {0};
  FP_EACH (word, finding->command)
    fpStringsAdd(&words, *word ? *word : "");
  FP_PUSH(words, NULL);
  FpCommandParts parts = fpCommandParse(words.items, finding->place.file);
  fpStringsRelease(&words);
  return parts.namesOtherIr ? 0 : parts.input;
}

static void adviseTestCase(const Adviser *adviser) {
  const FpFinding *finding = adviser->finding;
  if (adviser->style->library || adviser->style->reduced ||
      finding->files.count || finding->caller || finding->cut.pattern)
    return;

  size_t input = findInput(finding);
  char *command = input ? quoteCommand(&finding->command, input) : NULL;
  if (!command && finding->command.count) {
    adviseCommand(adviser, "to save the IR that shows it", "run",
                  " --reproducer reproducer");
    return;
  }

  FpText verb = {0};
  fpTextAdd(&verb, "reduce");
  fpShellQuote(command ? finding->command.items[input] : "FILE", false, &verb);
  char *output = nameOutput("small", ".mlir");
  adviseLine(adviser, "to get a small test case", verb.data, output,
             command ? command : "COMMAND... {}");
  fpFree(output);
  fpTextRelease(&verb);
  fpFree(command);
}

static bool hasOutcome(const FpFinding *finding, FpOutcome outcome) {
  FP_EACH (step, finding->lap)
    if (step->outcome == outcome)
      return true;
  return false;
}

static bool failsDirty(const FpFinding *finding) {
  return finding->kind == FpKindNoProgress ||
         hasOutcome(finding, FpOutcomeFailedDirty);
}

static const char *aimOfWorkaround(const FpFinding *finding) {
  return failsDirty(finding) ? "to compile now, as a stopgap"
                             : "to compile now";
}

static void adviseGuard(const Adviser *adviser) {
  const FpCutPoint *cut = fpPointWithBuiltin(adviser->finding);
  const char *aim = aimOfWorkaround(adviser->finding);
  FpText name = {0}, words = {0};
  if (cut)
    fpWordName(cut->builtin, &name);
  if (adviser->style->library && cut) {
    advise(adviser,
           "%s: call fixpointGuardsAddBuiltin with %s, and set "
           "FixpointOptions.guards",
           aim, fpTextGet(&name));
  } else if (adviser->style->library) {
    advise(adviser,
           "%s: set FixpointOptions.fix, which looks for a guard that ends the "
           "loop",
           aim);
  } else if (cut && adviser->finding->caller == FpCallerPython) {
    advise(adviser,
           "to keep it from starting: with mlir_fixpoint.watch(guards=\"%s\"):",
           fpTextGet(&name));
  } else if (cut && adviser->finding->caller == FpCallerPytest) {
    advise(adviser,
           "to keep it from starting: pytest --fixpoint "
           "--fixpoint-options=--guards=%s",
           fpTextGet(&name));
  } else if (cut) {
    fpTextAdd(&words, " --guards");
    fpShellQuote(fpTextGet(&name), false, &words);
    adviseCommand(adviser, "to keep it from starting", "run",
                  fpTextGet(&words));
  } else if (!adviser->finding->caller && !adviser->finding->cut.pattern) {
    char *output = nameOutput("loop", ".guards");
    adviseCommand(adviser,
                  failsDirty(adviser->finding)
                      ? "to get a guard, as a stopgap"
                      : "to get a guard that keeps it from starting",
                  "fix", output);
    fpFree(output);
  }
  fpTextRelease(&name);
  fpTextRelease(&words);
}

static void adviseCure(const Adviser *adviser) {
  const FpFinding *finding = adviser->finding;
  FpText text = {0};
  fpTextAdd(&text, "to fix the compiler: ");
  if (failsDirty(finding)) {
    fpTextAdd(&text, "make the pattern finish all its checks before it creates "
                     "or changes an op");
    fpTextAdd(&text, finding->made.count ? "; before it fails, it makes " : "");
    fpWordOps(&finding->made, &text);
  } else if (finding->selfUse || fpLapUsesOwnResult(finding)) {
    fpTextAdd(&text, "make the pattern or fold decline an op that uses its own "
                     "result");
  } else if (hasOutcome(finding, FpOutcomeNoChange)) {
    fpTextAdd(&text, "make the pattern or fold report failure when it changes "
                     "nothing");
  } else if (finding->patterns.count == 1 || finding->core.count == 1) {
    fpTextAdd(&text, "make the pattern or fold decline IR that it does not "
                     "simplify, such as its own result");
  } else {
    fpTextAdd(&text, "make one of these patterns decline this IR, or keep them "
                     "out of the same pattern set");
  }
  fpEndLine(&text, adviser->lines);
}

/// For a reader who may not have this program.
static void adviseHang(const Adviser *adviser) {
  char *command = quoteCommand(&adviser->finding->command, 0);
  if (command)
    advise(adviser, "to see it hang: %s", command);
  adviseCommand(adviser, "to get this report again", "run", "");
  fpFree(command);
}

static void adviseFix(const Adviser *adviser) {
  const char *aim = aimOfWorkaround(adviser->finding);
  if (adviser->finding->caller == FpCallerPython)
    advise(adviser, "%s: with mlir_fixpoint.watch(fix=True):", aim);
  else if (adviser->finding->caller == FpCallerPytest)
    advise(adviser, "%s: pytest --fixpoint --fixpoint-options=--fix", aim);
  else
    adviseCommand(adviser, aim, "run --fix", "");
}

static void adviseReport(const Adviser *adviser) {
  const FpFinding *finding = adviser->finding;
  char *folder = fpFirstFreePath("bug", "", fpIsAbsent);
  char *words =
      fpFormat("%s --save %s", finding->failsPass ? " --strict" : "", folder);
  char *aim =
      fpFormat("to report it, post the %s/report.md that this writes", folder);
  if (!finding->caller)
    adviseCommand(adviser, aim, "fix", words);
  else if (finding->caller == FpCallerPython && !finding->cut.pattern)
    advise(adviser, "%s: except LoopError as error: error.save(\"%s\")", aim,
           folder);
  else
    advise(adviser,
           "%s for the LoopError of a plain mlir_fixpoint.watch(): "
           "error.save(\"%s\")",
           aim, folder);
  fpFree(aim);
  fpFree(words);
  fpFree(folder);
}

static void adviseLoop(const Adviser *adviser) {
  const FpFinding *finding = adviser->finding;
  if (finding->base && finding->files.count && finding->command.count)
    adviseHang(adviser);
  // These stop no compile of the user's, or none that a guard could reach.
  bool inTheWay = !finding->base && !finding->latent && !finding->generated &&
                  !finding->caught && !adviser->style->fixTried;
  bool isWatched = inTheWay && !adviser->style->library;
  if (isWatched && !finding->cut.pattern && !finding->cutsFailed)
    adviseFix(adviser);
  if (isWatched)
    adviseReport(adviser);
  if (inTheWay && finding->cutPoints.count && !finding->cut.failedPass)
    adviseGuard(adviser);
  if (!finding->cut.pattern)
    adviseCure(adviser);
  adviseTestCase(adviser);
}

static void adviseCap(const Adviser *adviser) {
  FpDirection direction = adviser->finding->direction;
  if (adviser->finding->failsPass)
    adviseLoop(adviser);
  else if (direction == FpDirectionRound)
    adviseCure(adviser);
  else
    advise(adviser, "%s: raise the cap (max-iterations or max-num-rewrites)",
           direction == FpDirectionForward ? "to let it finish"
                                           : "to see whether it ends");
}

/// The option that sets the limit which the finding met.
static const char *optionOfLimit(const FpFinding *finding) {
  if (finding->kind == FpKindStuck)
    return "--stuck-after";
  const char *option = fpEndedByOption(finding->endedBy);
  return option ? option : "--max-seconds";
}

static void adviseLimit(const Adviser *adviser) {
  const FpFinding *finding = adviser->finding;
  if (finding->kind == FpKindTimeout && !adviser->style->library)
    advise(adviser, "if it is just slow: raise --timeout");
  else
    advise(adviser, "if it is just slow: raise %s; 0 turns it off",
           adviser->style->library ? "maxSteps or maxSeconds in FixpointOptions"
                                   : optionOfLimit(finding));
  FpText text = {0};
  if (finding->passAtFault) {
    fpTextAdd(&text, finding->account.blockedSamples * 2 >
                             finding->account.stackSamples
                         ? "if not: find out what it waits for in "
                         : "if not: look for a loop or a recursion in ");
    if (finding->account.sharedFrame)
      fpWordName(finding->account.sharedFrame, &text);
    else
      fpTextAdd(&text, "that pass");
  } else if (finding->kind == FpKindStuck) {
    fpTextAdd(&text,
              "if not: look for a loop or a wait inside that pattern or fold");
  } else if (finding->kind == FpKindOverBudget && finding->busiest.count) {
    fpTextAdd(&text, "if not: check that each of the busiest patterns brings "
                     "the IR nearer to an end");
  }
  fpEndLine(&text, adviser->lines);
  if (finding->kind == FpKindOverBudget)
    adviseTestCase(adviser);
}

static void advisePassCycle(const Adviser *adviser) {
  advise(adviser, "to fix the compiler: make one of these passes leave this "
                  "IR alone, or take it out of the repeated pipeline");
  if (adviser->finding->stopped)
    adviseTestCase(adviser);
}

static void adviseCrash(const Adviser *adviser) {
  const FpFinding *finding = adviser->finding;
  if (finding->endedBy != FpEndedByKill)
    advise(adviser,
           "%s: run the command in a debugger, or on a build with assertions",
           finding->limit ? "to find the fault" : "if it crashed");
  if (finding->passAtFault)
    adviseTestCase(adviser);
}

static void adviseTimeout(const Adviser *adviser) {
  if (fpFindingIsInterruption(adviser->finding))
    advise(adviser, "to have a long pass stopped, with this account: give "
                    "'run' a --max-pass-seconds or a --max-pass-memory");
  else
    adviseLimit(adviser);
}

void fpWordAdvice(const FpFinding *finding, const FpTextStyle *style,
                  FpStrings *advice) {
  const Adviser *adviser = &(Adviser){finding, style, advice};
  if (fpIsSimplifyingRegions(finding))
    advise(adviser, "to compile now: turn region simplification off, with "
                    "canonicalize's region-simplify=disabled or in the "
                    "GreedyRewriteConfig");

  switch (finding->kind) {
  case FpKindCycle:
  case FpKindGrowth:
  case FpKindNoProgress:
    adviseLoop(adviser);
    break;
  case FpKindStuck:
  case FpKindOverBudget:
    adviseLimit(adviser);
    break;
  case FpKindIterationLimit:
    adviseCap(adviser);
    break;
  case FpKindCrash:
    adviseCrash(adviser);
    break;
  case FpKindTimeout:
    adviseTimeout(adviser);
    break;
  case FpKindPassCycle:
    advisePassCycle(adviser);
    break;
  case FpKindInspection:
  case FpKindCount:
    break;
  }
}

void fpWordBaselineEntry(const FpFinding *finding, FpText *out) {
  FpId id = fpFindingId(finding), group = fpFindingProvenGroupId(finding);
  fpTextAdd(out, id.text);
  if (!fpEqual(id.text, group.text))
    fpTextFormat(out, " group=%s", group.text);
  if (fpFindingReach(finding) != FpReachOwnInput)
    fpTextFormat(out, " %s", fpReachWord(fpFindingReach(finding)));
}

const char *fpReachWord(FpReach reach) {
  static const char *const words[FpReachCount] = {[FpReachLatent] = "latent",
                                                  [FpReachSelfUse] = "self-use",
                                                  [FpReachCapped] = "capped",
                                                  [FpReachGenerated] =
                                                      "generated"};
  return words[reach];
}
