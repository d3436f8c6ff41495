#include "sweep/save.h"

#include "reduce/reduce.h"
#include "report/text.h"
#include "support/clock.h"
#include "support/file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/// Stand for lit's %s and %S while a command is quoted.
#define THIS_FILE "FIXPOINT_THIS_FILE"
#define THIS_FOLDER "FIXPOINT_THIS_FOLDER"

static FpTrial stillHappens(const char *text, void *user) {
  const FpSuspect *suspect = user;
  FpInput input = fpInputFromText(fpFormat("%s\n", text));
  bool kept = fpSuspectRecurs(suspect, &input, &suspect->choice);
  fpInputRelease(&input);
  return fpHostHalted(suspect->host) ? FpTrialStop
         : kept                      ? FpTrialKept
                                     : FpTrialLost;
}

FpInput fpReduceInput(const FpSuspect *suspect, double deadline) {
  FpSweepHost *host = suspect->host;
  FpInput reduced = {0};
  double seconds = deadline ? deadline - fpNow() : 0;
  // A smaller input that passes a limit on steps may well end.
  if (!host->options->reduceTries || seconds < 0 ||
      fpIsSlow(suspect->finding) || suspect->finding->kind == FpKindOverBudget)
    return reduced;
  FpSweepRun run;
  FpHit *hit = fpSuspectRun(suspect, &host->inputs.items[suspect->input],
                            &suspect->choice, true, &run);
  if (hit && hit->ir) {
    fpRemoveScript(hit->ir);
    FpShrinkOptions options = {.touched = &hit->finding->touched,
                               .test = stillHappens,
                               .user = (void *)suspect,
                               .maxTries = host->options->reduceTries,
                               .maxSeconds = seconds};
    FpShrinkResult result = {0};
    FpText error = {0};
    // A few ops are invalid without their locations.
    if (fpShrinkIr(hit->ir, run.path, &options, &result, &error) &&
        !result.text) {
      options.locations = true;
      fpShrinkIr(hit->ir, run.path, &options, &result, &error);
    }
    // With no op gone, the input is easier to read as it was written.
    if (result.text && result.progress.ops < result.progress.opsBefore)
      reduced = fpInputFromText(fpFormat(
          "%s%s", result.text, fpEndsWith(result.text, "\n") ? "" : "\n"));
    fpFree(result.text);
    fpTextRelease(&error);
  }
  fpSweepRunRelease(&run);
  return reduced;
}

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

static void addRunOptions(const FpSuspect *suspect, FpStrings *words) {
  const FpWatchOptions *watch = &suspect->host->options->watch;
  FpKind kind = suspect->finding->kind;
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

static void addRunLine(const FpSuspect *suspect, const char *guards,
                       FpText *out) {
  FpStrings words = {0};
  fpStringsAdd(&words, "mlir-fixpoint");
  fpStringsAdd(&words, "run");
  addRunOptions(suspect, &words);
  if (guards)
    FP_PUSH(words, fpFormat("--guards=" THIS_FOLDER "/%s", guards));
  fpStringsAdd(&words, "--");
  if (suspect->finding->kind == FpKindTimeout) {
    fpStringsAdd(&words, "timeout");
    FP_PUSH(words, fpFormat("%g", suspect->host->options->watch.timeout));
  }
  char **pattern = fpHostCommand(suspect->host, &suspect->choice);
  char **command = fpCommandSubstitute(pattern, FP_INPUT_MARKER, THIS_FILE);
  for (char **word = command; *word; ++word)
    addWord(&words, *word, word != command || strchr(*word, '/'));
  FP_PUSH(words, NULL);
  FpText quoted = {0};
  fpCommandQuote(words.items, &quoted);
  fpTextAdd(out, "// RUN: ");
  addForLit(fpTextGet(&quoted), out);
  fpTextAdd(out, "\n// END.\n");
  fpTextRelease(&quoted);
  fpCommandDestroy(command);
  fpCommandDestroy(pattern);
  fpStringsRelease(&words);
}

/// Guards that decline, on every op, what the choice leaves out and the input
/// would meet. Adds nothing if there is none.
static void addGuards(const FpSuspect *suspect, const FpInput *input,
                      FpText *out) {
  const FpStrings *sets = &suspect->host->sets;
  FpStrings left = {0}, met = {0};
  fpSubsetNames(&suspect->choice, sets, false, &left);
  FpSweepRun run = {0};
  if (left.count && !fpIsSlow(suspect->finding))
    fpSuspectRun(suspect, input, &suspect->choice, false, &run);
  FP_EACH (tally, run.watch.tallies)
    FP_EACH (pattern, tally->patterns)
      if (pattern->declined && fpStringsContain(&left, pattern->name))
        fpStringsAddOnce(&met, pattern->name);
  // A run that never returned has no tally.
  FpStrings *names = fpKindIsLoop(suspect->finding->kind) ? &met : &left;
  fpStringsSort(names);
  for (size_t i = 0; i < names->count; ++i)
    fpTextFormat(
        out, "%s\nguard left-out-%zu\n  decline %s\n  when root is the root\n",
        i ? "" : "version 1\n", i + 1, names->items[i]);
  fpSweepRunRelease(&run);
  fpStringsRelease(&left);
  fpStringsRelease(&met);
}

static bool save(FpFinding *finding, const char *folder, const char *name,
                 const FpText *text, FpText *error) {
  char *path = fpFormat("%s/%s", folder, name);
  bool saved = fpFileWrite(path, fpTextGet(text), text->length, error);
  if (saved)
    fpStringsAdd(&finding->files, path);
  fpFree(path);
  return saved;
}

void fpSaveFinding(const FpSuspect *suspect, const FpInput *input) {
  FpFinding *finding = suspect->finding;
  FpId id = fpFindingId(finding);
  char *folder = fpFormat("%s/%s", suspect->host->options->folder, id.text);
  char *testName = fpFormat("test-%s.mlir", id.text);
  char *guardsName = fpFormat("test-%s.guards", id.text);
  FpComposition file =
      fpHostCompose(suspect->host, &input, 1, FpLayoutAlone, &suspect->choice);
  FpText guards = {0}, test = {0}, error = {0};
  if (suspect->host->mode == FpModeDecline)
    addGuards(suspect, input, &guards);

  addRunLine(suspect, guards.length ? guardsName : NULL, &test);
  fpTextAdd(&test, "// Fails for as long as this happens: ");
  fpRenderHeadline(finding, &test);
  fpTextFormat(&test, "\n\n%s", fpTextGet(&file.text));
  if (!fpFolderCreate(folder, &error) ||
      !save(finding, folder, "input.mlir", &file.text, &error) ||
      !save(finding, folder, testName, &test, &error) ||
      (guards.length && !save(finding, folder, guardsName, &guards, &error)))
    FP_PUSH(finding->notes, fpFormat("cannot save it: %s", fpTextGet(&error)));

  fpTextRelease(&error);
  fpTextRelease(&test);
  fpTextRelease(&guards);
  fpCompositionRelease(&file);
  fpFree(guardsName);
  fpFree(testName);
  fpFree(folder);
}
