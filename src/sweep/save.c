#include "sweep/save.h"

#include "guard/shape.h"
#include "protocol/serving.h"
#include "report/json.h"
#include "reproduce/saved_test.h"
#include "support/command.h"
#include "support/file.h"
#include "sweep/first_inputs.h"

#include <unistd.h>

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

static void writeFiles(const FpSweep *sweep, const FpAttempt *attempt,
                       FpFinding *finding) {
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
    // A contributor is better served by this than by the whole suite.
    if (finding->base && !guards.length) {
      fpStringsRelease(&finding->command);
      fpStringsRelease(&finding->options);
    }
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

/// Whether the finding in the file at `path`, if there is one, is the better.
static bool holdsBetter(const char *path, const FpFinding *finding) {
  json_t *json = json_load_file(path, 0, NULL);
  FpFinding saved = {0};
  FpText error = {0};
  bool isBetter = json &&
                  fpRecordFromJson(&fpFindingSchema, json, &saved, &error) &&
                  fpIsBetterExample(&saved, finding);
  fpRecordRelease(&fpFindingSchema, &saved);
  fpTextRelease(&error);
  json_decref(json);
  return isBetter;
}

void fpSaveFinding(const FpSweep *sweep, const FpAttempt *attempt,
                   FpFinding *finding) {
  // Several jobs may arrive at one id. The files must be those of the example
  // that the report will show, or its command may not fit them.
  FpId id = fpFindingId(finding);
  char *path = fpFormat("%s/%s.saved", sweep->trials.folder, id.text);
  int lock = fpFileLock(path);
  if (!attempt->isBytecode && !holdsBetter(path, finding)) {
    writeFiles(sweep, attempt, finding);
    json_t *json = fpRecordToJson(&fpFindingSchema, finding);
    json_dump_file(json, path, 0);
    json_decref(json);
  }
  if (lock >= 0)
    close(lock);
  fpFree(path);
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
