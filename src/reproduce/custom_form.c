// Has the compiler print a loop input as people write it.
#include "reproduce/loop_input.h"

#include "program/lexer.h"

/// Whether `token` is a "private" before a symbol that is public in `generic`.
/// Some compilers hide all functions before they print them.
static bool hidesSymbol(FpToken token, const char *generic) {
  FpToken symbol = fpTokenSkipBlank(fpTokenAfter(token));
  if (!fpTokenIs(token, "private") || symbol.kind != FpTokenSymbol)
    return false;
  char *named =
      fpFormat("sym_name = \"%.*s\"", (int)symbol.length - 1, symbol.text + 1);
  const char *at = strstr(generic, named);
  bool hides = at && !fpStartsWith(at + strlen(named), ", sym_visibility");
  fpFree(named);
  return hides;
}

/// A new string: `text` without its reproducer block. If it was printed from
/// `generic`, also without locations, their aliases, and what hides a symbol.
static char *strip(const char *text, const char *generic) {
  FpText out = {0};
  for (FpToken token = fpTokenAt(text); token.kind != FpTokenEnd;) {
    bool lineStart = token.text == text || token.text[-1] == '\n';
    if (generic && lineStart && fpStartsWith(token.text, "#loc")) {
      const char *end = token.text + strcspn(token.text, "\n");
      token = fpTokenAt(end + (*end != '\0'));
    } else if (generic && token.kind == FpTokenSpace &&
               fpStartsWith(token.text + token.length, "loc(")) {
      token = fpTokenAt(fpSkipGroup(token.text + token.length + strlen("loc")));
    } else if (generic && token.kind == FpTokenWord &&
               hidesSymbol(token, generic)) {
      token = fpTokenSkipBlank(fpTokenAfter(token));
    } else {
      if (token.kind != FpTokenMetadata ||
          memmem(token.text, token.length, "dialect_resources",
                 strlen("dialect_resources")))
        fpTextAddBytes(&out, token.text, token.length);
      token = fpTokenAfter(token);
    }
  }
  while (fpEndsWith(fpTextGet(&out), "\n\n"))
    fpTextTruncate(&out, out.length - 1);
  return fpTextTake(&out);
}

/// A new string: what `command` prints for `input` with every pattern declined,
/// if that is the loop input in another form. Otherwise null.
static char *tryPrinting(FpLoopInput *loopInput, char *const *command,
                         const FpText *input) {
  FpTrials *trials = loopInput->retest.trials;
  char *all = "*";
  FpTrialOptions options = fpRetestOptions(&loopInput->retest, input);
  options.command = command;
  options.declined = (FpStrings){&all, 1, 1};
  options.keepOutput = true;
  FpTrial trial;
  bool printed = fpTrialRun(trials, &options, &trial) && !trial.status &&
                 fpCountPrintedOps(fpTextGet(&trial.output));
  FpText text = {0};
  if (printed) {
    FpHit hit = {.ir = strip(trial.output.data, loopInput->text),
                 .pipeline = loopInput->replay->ownFile
                                 ? NULL
                                 : loopInput->hit->pipeline};
    fpAddReproducer(&hit, &text);
    fpFree(hit.ir);
  }
  if (printed && !fpLoopInputConfirm(loopInput, text.data))
    fpTextRelease(&text);
  fpTrialRelease(&trial);
  return text.data;
}

char *fpPrintCustomForm(FpLoopInput *loopInput, char *const *command) {
  // A replay of no passes prints its input.
  FpHit idle = *loopInput->hit;
  idle.ir = strip(loopInput->text, NULL);
  idle.pipeline = "builtin.module()";
  FpText input = {0};
  fpAddReproducer(&idle, &input);
  FpReplays replays = {0};
  fpReplaysList(&idle, command, loopInput->script, &replays);
  char *text = NULL;
  FP_EACH (replay, replays)
    if (!text)
      text = tryPrinting(loopInput, replay->command, &input);
  fpReplaysRelease(&replays);
  fpTextRelease(&input);
  fpFree(idle.ir);
  return text;
}
