#include "sweep/save.h"

#include "guard/shape.h"
#include "protocol/serving.h"
#include "reproduce/saved_test.h"
#include "support/command.h"
#include "support/file.h"
#include "sweep/first_inputs.h"

/// A guard file that declines those patterns. It may be empty.
static void addGuards(const FpStrings *declined, FpText *out) {
  if (declined->count)
    fpGuardPrintVersion(out);
  FpCondition always = {.test = FpTestRoot};
  for (size_t i = 0; i < declined->count; ++i) {
    FpGuard guard = {.name = fpFormat("left-out-%zu", i + 1),
                     .pattern = declined->items[i],
                     .shape = {.conditions = {.items = &always, .count = 1}}};
    fpTextAdd(out, "\n");
    fpGuardPrint(&guard, out);
    fpFree(guard.name);
  }
}

static void moveToFile(FpPlace *place, const char *path,
                       const FpAttempt *attempt) {
  if (!fpEqual(place->file, FP_SERVED_NAME))
    return;
  fpFree(place->file);
  place->file = fpCopy(path);
  place->line += attempt->linesBefore;
}

void fpSaveFinding(const FpSweep *sweep, const FpAttempt *attempt,
                   FpFinding *finding) {
  if (attempt->isBytecode)
    return;
  char *folder = fpFindingFolder(sweep->options, finding);
  char *testName = fpFormat("test-%s.mlir", fpBaseName(folder));
  char *guardsName = fpFormat("test-%s.guards", fpBaseName(folder));
  FpText guards = {0}, error = {0};
  addGuards(&attempt->declined, &guards);

  FpSavedTest test = {.finding = finding,
                      .watch = &sweep->trials.watch,
                      .command = attempt->command,
                      .input = fpTextGet(&attempt->input),
                      .guards = guards.data,
                      .script =
                          attempt->usesScript ? sweep->replayScript : NULL,
                      .folder = folder,
                      .testName = testName,
                      .guardsName = guardsName};
  if (fpSaveTest(&test, &finding->files, &error)) {
    const char *input = finding->files.items[0];
    char **quiet = fpCommandRedirectOutput(attempt->command, "/dev/null");
    char **command =
        fpCommandSubstitute(quiet, sweep->replayScript,
                            finding->files.items[finding->files.count - 1]);
    if (!guards.length)
      fpFindingSetCommand(finding, &sweep->options->watch, command, input);
    fpCommandDestroy(command);
    fpCommandDestroy(quiet);

    moveToFile(&finding->place, input, attempt);
    FP_EACH (place, finding->touched)
      moveToFile(place, input, attempt);
  } else {
    FP_PUSH(finding->notes, fpFormat("cannot save it: %s", fpTextGet(&error)));
  }

  fpTextRelease(&error);
  fpTextRelease(&guards);
  fpFree(guardsName);
  fpFree(testName);
  fpFree(folder);
}

void fpSaveUnchecked(const FpSweep *sweep, const FpExample *example,
                     FpFinding *finding) {
  const FpSweptSet *set = fpSetsFind(&sweep->sets, example->set);
  FpAttempts attempts = {0};
  if (example->wasRun && example->input)
    FP_PUSH(attempts,
            fpAttemptOnInput(sweep, &sweep->inputs.items[example->input - 1],
                             NULL));
  else if (set && example->text)
    attempts = fpListAttempts(sweep, set, example->text, &example->placement,
                              &example->leftOut);

  // With no command to save, the program is still worth having.
  if (attempts.count)
    fpSaveFinding(sweep, attempts.items, finding);
  else if (example->text)
    fpSaveInputAlone(sweep, finding, example->text);
  fpAttemptsRelease(&attempts);
}
