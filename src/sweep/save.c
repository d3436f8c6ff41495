#include "sweep/save.h"

#include "guard/shape.h"
#include "reproduce/saved_test.h"
#include "support/file.h"
#include "sweep/first_inputs.h"

/// What the subset declines by name, less what the input never meets.
static FpStrings declinedOn(FpCompiler *compiler, const FpCase *known,
                            const FpInput *input, const FpSubset *subset) {
  FpStrings names = fpDeclinedNames(compiler, subset), met = {0};
  FpCompilerRun run = {0};
  // A run that never returned has no tally.
  if (names.count && fpKindIsLoop(known->finding->kind) &&
      fpCaseRun(compiler, known, input, (FpCompileOptions){.subset = subset},
                FpLikenessSimpler, &run)) {
    FP_EACH (tally, run.trial.watch.tallies)
      FP_EACH (pattern, tally->patterns)
        if (pattern->declined && fpStringsContain(&names, pattern->name))
          fpStringsAddOnce(&met, pattern->name);
    fpStringsRelease(&names);
    names = met;
  }
  fpCompileRelease(&run);
  fpStringsSort(&names);
  return names;
}

/// A guard file that does what the subset has the agent do. It may be empty.
static void addGuards(const FpSubset *subset, const FpStrings *declined,
                      FpText *out) {
  fpTextAdd(out, subset->guards ? subset->guards : "");
  if (declined->count && !out->length)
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

/// A generated program has no place until it is saved.
static void moveToFile(FpPlace *place, const char *path, FpInputLines lines) {
  if (!fpEqual(place->file, FP_GENERATED_LABEL))
    return;
  fpFree(place->file);
  place->file = fpCopy(path);
  place->line += lines.body - 1;
}

void fpSaveFinding(FpCompiler *compiler, const FpCase *known,
                   const FpInput *input, const FpSubset *subset) {
  FpFinding *finding = known->finding;
  char *folder = fpFindingFolder(compiler->options, finding);
  char *testName = fpFormat("test-%s.mlir", fpBaseName(folder));
  char *guardsName = fpFormat("test-%s.guards", fpBaseName(folder));
  char **command = fpCompilerCommand(compiler, subset);
  FpCombinedFile file =
      fpCompilerCombine(compiler, &input, 1, FpLayoutAlone, subset);
  FpStrings declined = declinedOn(compiler, known, input, subset);
  FpText guards = {0}, error = {0};
  addGuards(subset, &declined, &guards);
  FpSavedTest test = {.finding = finding,
                      .watch = &compiler->options->watch,
                      .command = command,
                      .input = fpTextGet(&file.text),
                      .guards = guards.length ? guards.data : NULL,
                      .folder = folder,
                      .testName = testName,
                      .guardsName = guardsName};
  if (!fpSaveTest(&test, &finding->files, &error))
    FP_PUSH(finding->notes, fpFormat("cannot save it: %s", fpTextGet(&error)));
  char **quiet = fpCommandRedirectOutput(command, "/dev/null");
  if (finding->files.count && !guards.length)
    fpFindingSetCommand(finding, &compiler->options->watch, quiet,
                        finding->files.items[0]);
  if (finding->files.count) {
    moveToFile(&finding->place, finding->files.items[0], file.spans.items[0]);
    FP_EACH (place, finding->touched)
      moveToFile(place, finding->files.items[0], file.spans.items[0]);
  }

  fpTextRelease(&error);
  fpTextRelease(&guards);
  fpStringsRelease(&declined);
  fpCombinedFileRelease(&file);
  fpCommandDestroy(quiet);
  fpCommandDestroy(command);
  fpFree(guardsName);
  fpFree(testName);
  fpFree(folder);
}
