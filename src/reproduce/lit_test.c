#include "reproduce/lit_test.h"

#include "report/secrets.h"
#include "report/text.h"
#include "support/command.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/// Stands for lit's %s while a command is quoted.
#define THIS_FILE "FIXPOINT_THIS_FILE"

/// lit runs a test in a folder of its own, so files are named in full.
static void addWord(FpStrings *words, const char *word, bool mayBeFile) {
  struct stat status;
  char *full = mayBeFile && word[0] != '/' && stat(word, &status) == 0 &&
                       S_ISREG(status.st_mode)
                   ? realpath(word, NULL)
                   : NULL;
  fpStringsAdd(words, full ? full : word);
  free(full);
}

static void addRunOptions(const FpLitTest *test, FpStrings *words) {
  const FpWatchOptions *watch = test->watch;
  FpKind kind = test->finding->kind;
  if (kind == FpKindIterationLimit)
    fpStringsAdd(words, "--strict");
  if (kind == FpKindStuck)
    FP_PUSH(*words, fpFormat("--stuck-after=%g", watch->limits.stuckAfter));
  if (kind == FpKindOverBudget) {
    FP_PUSH(*words, fpFormat("--max-steps=%" PRIu64, watch->limits.maxSteps));
    FP_PUSH(*words, fpFormat("--max-seconds=%g", watch->limits.maxSeconds));
  }
  if (watch->everyStep)
    fpStringsAdd(words, "--every-step");
  FP_EACH (guard, watch->guards) {
    fpStringsAdd(words, "--guards");
    addWord(words, guard->name, guard->text);
  }
}

/// A variable whose value is hidden is not set at all, so that the suite can
/// set it. Its name goes to `leftOut`.
static void addCommand(char *const *given, FpStrings *words,
                       FpStrings *leftOut) {
  char **quiet = fpCommandRedirectOutput(given, "/dev/null");
  char **shown = fpCommandHideSecrets(quiet, FpAudienceAnyone);
  char **command = fpCommandSubstitute(shown, FP_INPUT_MARKER, THIS_FILE);
  for (char **word = command; *word; ++word) {
    size_t name = strcspn(*word, "= ");
    if (**word != '-' && fpEqual(*word + name, "=" FP_HIDDEN))
      FP_PUSH(*leftOut, fpCopyBytes(*word, name));
    else
      addWord(words, *word, word != command || strchr(*word, '/'));
  }
  fpCommandDestroy(command);
  fpCommandDestroy(shown);
  fpCommandDestroy(quiet);
}

/// Adds a quoted command as one line in lit's terms.
static void addForLit(const char *command, FpText *out) {
  while (*command) {
    bool file = fpStartsWith(command, THIS_FILE);
    if (file || fpStartsWith(command, FP_TEST_FOLDER)) {
      fpTextAdd(out, file ? "%s" : "%S");
      command += strlen(file ? THIS_FILE : FP_TEST_FOLDER);
      continue;
    }
    if (*command == '%')
      fpTextAdd(out, "%");
    fpTextAddBytes(out, strchr("\r\n", *command) ? " " : command, 1);
    ++command;
  }
}

void fpLitTestPrint(const FpLitTest *test, FpText *out) {
  FpStrings words = {0};
  fpStringsAdd(&words, "mlir-fixpoint");
  fpStringsAdd(&words, "run");
  addRunOptions(test, &words);
  if (test->guards)
    FP_PUSH(words, fpFormat("--guards=" FP_TEST_FOLDER "/%s", test->guards));
  fpStringsAdd(&words, "--");
  if (test->finding->kind == FpKindTimeout) {
    fpStringsAdd(&words, "timeout");
    FP_PUSH(words, fpFormat("%g", test->watch->timeout));
  }
  FpStrings leftOut = {0};
  addCommand(test->command, &words, &leftOut);
  FP_PUSH(words, NULL);
  FpText quoted = {0};
  fpCommandQuote(words.items, &quoted);
  fpTextAdd(out, "// RUN: ");
  addForLit(fpTextGet(&quoted), out);
  fpTextAdd(out, "\n// END.\n// Fails for as long as this happens: ");
  fpRenderHeadline(test->finding, out);
  if (leftOut.count) {
    fpTextAdd(out, "\n// It was met with these variables set: ");
    fpStringsJoin(&leftOut, ", ", out);
  }
  if (fpCommandHas(words.items, FP_HIDDEN) &&
      !fpCommandHas(test->command, FP_HIDDEN))
    fpTextAdd(out, "\n// Values that may be private stand as " FP_HIDDEN
                   " above. Fill them in.");
  fpTextFormat(out, "\n\n%s", test->input);
  fpTextRelease(&quoted);
  fpStringsRelease(&leftOut);
  fpStringsRelease(&words);
}
