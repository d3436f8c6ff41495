#include "reproduce/saved_test.h"

#include "report/secrets.h"
#include "report/text.h"
#include "reproduce/replay.h"
#include "support/file.h"
#include "support/own_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/// Stands for lit's %s while a command is quoted.
#define THIS_FILE "FIXPOINT_THIS_FILE"
/// The same for %S.
#define THIS_FOLDER "FIXPOINT_THIS_FOLDER"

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

/// The value of the option that sets this limit, or 0 if it is a default.
static double valueOfLimit(const FpWatchOptions *watch, FpEndedBy limit) {
  const double values[FpEndedByCount] = {
      [FpEndedBySteps] = (double)watch->limits.maxSteps,
      [FpEndedBySeconds] = watch->limits.maxSeconds,
      [FpEndedByMemory] = (double)watch->limits.maxMemoryMiB,
      [FpEndedByCallSeconds] = watch->limits.stuckAfter,
      [FpEndedByPassSeconds] = watch->maxPassSeconds,
      [FpEndedByPassMemory] = (double)watch->maxPassMemoryMiB,
  };
  return values[limit];
}

void fpAddRunOptions(const FpWatchOptions *watch, const FpFinding *finding,
                     FpStrings *words) {
  // The test of a timeout fails by its own `timeout`.
  bool isWarning = fpKindFacts(finding->kind).kindClass == FpClassWarning &&
                   finding->kind != FpKindTimeout && !finding->stopped;
  if (isWarning)
    fpStringsAdd(words, "--strict");

  double limit = valueOfLimit(watch, finding->endedBy);
  if (limit > 0) {
    fpStringsAdd(words, fpEndedByOption(finding->endedBy));
    FP_PUSH(*words, fpFormat("%.15g", limit));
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
static void addCommand(char *const *given, const char *output, FpStrings *words,
                       FpStrings *leftOut) {
  char **quiet = fpCommandRedirectOutput(given, output);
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
    if (file || fpStartsWith(command, THIS_FOLDER)) {
      fpTextAdd(out, file ? "%s" : "%S");
      command += strlen(file ? THIS_FILE : THIS_FOLDER);
      continue;
    }
    if (*command == '%')
      fpTextAdd(out, "%");
    fpTextAddBytes(out, strchr("\r\n", *command) ? " " : command, 1);
    ++command;
  }
}

static void addWatching(const FpSavedTest *test, FpStrings *words) {
  fpStringsAdd(words, "mlir-fixpoint");
  fpStringsAdd(words, "run");
  fpAddRunOptions(test->watch, test->finding, words);
  if (test->guards)
    FP_PUSH(*words, fpFormat("--guards=" THIS_FOLDER "/%s", test->guardsName));
  fpStringsAdd(words, "--");
  if (test->finding->kind == FpKindTimeout) {
    fpStringsAdd(words, "timeout");
    FP_PUSH(*words, fpFormat("%g", test->watch->timeout));
  }
}

/// One for the op that each line starts with. Names of values and exact types
/// would fail a fix that is as good.
static void addChecks(const char *ir, FpText *out) {
  const char *letters = "abcdefghijklmnopqrstuvwxyz0123456789_.";
  for (const char *at = ir; *at && !fpStartsWith(at, "{-#");) {
    const char *end = at + strcspn(at, "\n");
    at += strspn(at, " ");
    const char *equals = *at == '%' ? strstr(at, " = ") : NULL;
    at = equals && equals < end ? equals + strlen(" = ") : at;
    at += *at == '"';

    size_t length = islower((unsigned char)*at) ? strspn(at, letters) : 0;
    if (length)
      fpTextFormat(out, "// CHECK: %.*s\n", (int)length, at);
    at = end + (*end != '\0');
  }
}

static void printTest(const FpSavedTest *test, FpText *out) {
  FpStrings words = {0};
  FpText checks = {0};
  if (test->expected) {
    addChecks(test->expected, &checks);
    // A test that hangs never fails.
    fpStringsAdd(&words, "timeout");
    fpStringsAdd(&words, "20");
  } else {
    addWatching(test, &words);
  }
  FpStrings leftOut = {0};
  const char *script = THIS_FOLDER "/" FP_REPLAY_SCRIPT;
  char **command = fpCommandSubstitute(
      test->command, test->script ? test->script : script, script);
  addCommand(command, checks.length ? "-" : "/dev/null", &words, &leftOut);
  fpCommandDestroy(command);
  FP_PUSH(words, NULL);
  FpText quoted = {0};
  fpCommandQuote(words.items, &quoted);
  fpTextAdd(out, "// RUN: ");
  addForLit(fpTextGet(&quoted), out);
  fpTextAdd(out, checks.length ? " | FileCheck %s" : "");
  fpTextAdd(out, "\n// END.\n// Fails for as long as this happens: ");
  fpRenderHeadline(test->finding, out);
  if (test->expected && test->guards)
    fpTextFormat(out, "\n// It also has the loops that %s ends.",
                 test->guardsName);
  if (leftOut.count) {
    fpTextAdd(out, "\n// It was met with these variables set: ");
    fpStringsJoin(&leftOut, ", ", out);
  }
  if (fpCommandHas(words.items, FP_HIDDEN) &&
      !fpCommandHas(test->command, FP_HIDDEN))
    fpTextAdd(out, "\n// Values that may be private stand as " FP_HIDDEN
                   " above. Fill them in.");
  fpTextFormat(out, "\n\n%s%s", fpTextGet(&checks), test->input);
  fpTextRelease(&checks);
  fpTextRelease(&quoted);
  fpStringsRelease(&leftOut);
  fpStringsRelease(&words);
}

/// Does nothing without `text`.
static bool save(const FpSavedTest *test, const char *name, const char *text,
                 FpStrings *paths, FpText *error) {
  if (!text)
    return true;
  char *path = fpFormat("%s/%s", test->folder, name);
  bool saved = fpOwnFileWrite(path, text, error);
  if (saved)
    fpStringsAdd(paths, path);
  fpFree(path);
  return saved;
}

bool fpSaveTest(const FpSavedTest *test, FpStrings *paths, FpText *error) {
  FpText text = {0};
  printTest(test, &text);
  const char *script = test->script ? fpReplayScript : NULL;
  bool saved = fpFolderCreate(test->folder, error) &&
               save(test, FP_SAVED_INPUT, test->input, paths, error) &&
               save(test, test->testName, text.data, paths, error) &&
               save(test, test->guardsName, test->guards, paths, error) &&
               save(test, FP_REPLAY_SCRIPT, script, paths, error);
  fpTextRelease(&text);
  return saved;
}
