#include "reproduce/bug_report.h"

#include "program/lexer.h"
#include "report/console.h"
#include "report/formats.h"
#include "report/secrets.h"
#include "report/text.h"
#include "reproduce/loop_input.h"
#include "reproduce/saved_test.h"
#include "support/file.h"
#include "support/own_file.h"

#include <unistd.h>

#define TEST_FILE "test.mlir"
#define PATCH_FILE "fix.cpp"
#define REPORT_FILE "report.md"
#define GUARDS_FILE "other-loops.guards"

typedef struct Saver {
  FpTrials *trials;
  const char *folder;
  const FpLoopFiles *files;
  char *input;        ///< Null if there is no loop input.
  FpFinding *finding; ///< Of that input.
  FpStrings saved;
} Saver;

static void checkFolder(const char *folder, char *const *command,
                        FpText *error) {
  const char *names[] = {FP_SAVED_INPUT, TEST_FILE,        PATCH_FILE,
                         REPORT_FILE,    FP_REPLAY_SCRIPT, GUARDS_FILE};
  for (size_t i = 0; i < FP_LENGTH(names) && !error->length; ++i) {
    char *path = fpFormat("%s/%s", folder, names[i]);
    for (char *const *word = command; *word && !error->length; ++word)
      if (fpIsSameFile(*word, path))
        fpTextFormat(
            error, "--save would overwrite %s, which the command names", *word);
    if (!error->length)
      fpOwnFileCheck(path, error);
    fpFree(path);
  }
}

char *fpLoopFolder(const char *folder, size_t index) {
  return fpFormat("%s/loop-%zu", folder, index + 1);
}

void fpSaveCheckFolder(const char *folder, char *const *command,
                       FpText *error) {
  checkFolder(folder, command, error);
  bool exists = true;
  for (size_t index = 0; exists && !error->length; ++index) {
    char *inner = fpLoopFolder(folder, index);
    exists = !fpIsAbsent(inner);
    if (exists)
      checkFolder(inner, command, error);
    fpFree(inner);
  }
}

void fpSaveUnreducedInput(const char *folder, const char *text, FpText *error) {
  char *path = fpFormat("%s/" FP_SAVED_INPUT, folder);
  fpOwnFileWrite(path, text, error);
  fpFree(path);
}

/// Does nothing without `text`.
static void save(Saver *saver, const char *name, const char *text) {
  char *path = fpFormat("%s/%s", saver->folder, name);
  if (text && !saver->trials->error.length &&
      fpOwnFileWrite(path, text, &saver->trials->error))
    fpStringsAdd(&saver->saved, name);
  fpFree(path);
}

/// Adds `text` with only the last part of each absolute path into a folder of
/// this machine. A name in the IR, such as "/encoder/MatMul", is no such path.
static void addWithoutFolders(const char *text, FpText *out) {
  for (const char *at = text; *at; ++at) {
    bool starts = *at == '/' && (at == text || strchr(" \n\"'(=", at[-1])) &&
                  !fpStartsWith(at, "/dev/null");
    const char *last = starts ? memrchr(at, '/', strcspn(at, " \n\"')")) : at;
    char *top = last == at ? NULL : fpCopyBytes(at, 1 + strcspn(at + 1, "/"));
    if (top && top[1] && !access(top, F_OK))
      at = last;
    else
      fpTextAddBytes(out, at, 1);
    fpFree(top);
  }
}

/// The command as someone else would type it, in the saved folder.
static void addPortableCommand(char *const *command, FpText *out) {
  char **shown = fpCommandHideSecrets(command, FpAudienceAnyone);
  char *const *word = shown + fpCommandParse(shown, NULL).program;
  FpText settings = {0};
  // Settings that hold a path only tell where things are on this machine.
  for (char *const *setting = shown + 1; setting < word; ++setting)
    if (!strchr(*setting, '/'))
      fpShellQuote(*setting, false, &settings);
  if (settings.length)
    fpTextFormat(out, " env%s", settings.data);
  for (; *word; ++word) {
    const char *equals = strchr(*word, '=');
    const char *value = equals && access(*word, F_OK) ? equals + 1 : *word;
    const char *slash = strrchr(value, '/');
    bool local = slash && !access(value, F_OK) && !fpEqual(value, "/dev/null");
    char *plain =
        local ? fpFormat("%.*s%s", (int)(value - *word), *word, slash + 1)
              : fpReplaceAll(*word, FP_INPUT_MARKER, FP_SAVED_INPUT);
    fpShellQuote(plain, false, out);
    fpFree(plain);
  }
  fpTextRelease(&settings);
  fpCommandDestroy(shown);
}

static void addSteps(const FpReplay *replay, const char *input, FpText *out) {
  fpTextAdd(out, "With this as `" FP_SAVED_INPUT "`:\n\n");
  fpAddFenced("mlir", input, out);
  fpTextAdd(out, "\nthis command has the loop:\n\n");
  FpText command = {0};
  addPortableCommand(replay->command, &command);
  fpTextAdd(&command, "\n");
  fpAddFenced("sh", command.data + 1, out);
  fpTextRelease(&command);

  if (replay->usesScript) {
    fpTextAdd(out, "\n<details><summary>" FP_REPLAY_SCRIPT "</summary>\n\n");
    fpAddFenced("python", fpReplayScript, out);
    fpTextAdd(out, "\n</details>\n");
  }
  fpTextAdd(out, "\n");
}

/// The reader does not have the user's script, which may be private. Returns
/// whether a replay of the pass has the loop too.
static bool addStepsWithoutScript(const Saver *saver, FpText *out) {
  const FpLoopInput *loopInput = saver->files->loopInput;
  FpText input = fpTextView(saver->input), reproducer = {0};
  FpTrialOptions options = {.command = loopInput->replay->command,
                            .input = &input,
                            .guards = loopInput->guards,
                            .capture = FpCaptureLoopingPass};
  FpTrial trial;
  const FpHit *hit =
      fpTrialRun(saver->trials, &options, &trial)
          ? fpFindHit(&trial.watch, saver->finding, FpLikenessSame)
          : NULL;
  FpReplays replays = {0};
  char *path = fpFormat("%s/portable.mlir", saver->trials->folder);
  if (hit && hit->ir) {
    fpAddReproducer(hit, &reproducer);
    fpFileWrite(path, reproducer.data, reproducer.length,
                &saver->trials->error);
    fpReplaysList(hit, options.command, loopInput->script, &replays);
  }

  bool isAdded = false;
  FP_EACH (replay, replays)
    if (!isAdded && !replay->ownFile &&
        fpReplayMeets(saver->trials, replay, path, saver->finding, true)) {
      fpTextAdd(out, "### Without that script\n\n");
      addSteps(replay, reproducer.data, out);
      isAdded = true;
    }
  fpReplaysRelease(&replays);
  fpTrialRelease(&trial);
  fpTextRelease(&reproducer);
  fpFree(path);
  return isAdded;
}

static void addReproduction(const Saver *saver, FpText *out) {
  const FpLoopInput *loopInput = saver->files->loopInput;
  const FpReplay *replay = loopInput->replay;
  fpTextAdd(out, "## To reproduce\n\n");
  addSteps(replay, saver->input, out);

  const char *program =
      replay->command[fpCommandParse(replay->command, NULL).program];
  if (replay->ownFile && fpIsInterpreter(program) &&
      !addStepsWithoutScript(saver, out))
    fpTextAdd(out, "That command needs the reporter's script.\n\n");

  FpText guards = {0};
  fpTextAdd(&guards, loopInput->guards ? loopInput->guards : "");
  FP_EACH (source, saver->trials->watch.guards)
    if (source->text)
      fpTextFormat(&guards, "%s\n", source->text);
    else
      fpTextFormat(&guards, "builtin %s\n", source->name);
  if (guards.length) {
    fpTextAdd(out, "It was checked behind `mlir-fixpoint run --guards`, with "
                   "these guards against other loops:\n\n");
    fpAddFenced("text", guards.data, out);
    fpTextAdd(out, "\n");
  }
  fpTextRelease(&guards);
}

static void addDiagnostic(const Saver *saver, FpText *out) {
  FpFinding finding = saver->finding ? *saver->finding : *saver->files->loop;
  finding.command = (FpStrings){0};
  finding.place.file = saver->finding ? FP_SAVED_INPUT : NULL;
  FpText text = {0};
  fpRenderText(&finding, &(FpTextStyle){.noAdvice = true}, &text);
  fpTextAdd(out, "## The loop\n\n");
  fpAddFenced("text", text.data, out);
  fpTextRelease(&text);
}

static void saveReport(Saver *saver) {
  const FpLoopFiles *files = saver->files;
  char *headline = fpHeadline(files->loop);
  char *title = fpReplaceAll(headline, "`", "'");
  char *compiler =
      files->loopInput->hit
          ? fpDescribeCompiler(saver->trials, files->loopInput->hit)
          : fpCopy("unknown");
  FpText text = {0}, portable = {0};
  fpTextFormat(&text,
               "# `%s`\n\nCompiler: %s\n\nFound by mlir-fixpoint " FP_VERSION
               ".\n\n",
               title, compiler);
  if (saver->input)
    addReproduction(saver, &text);
  addDiagnostic(saver, &text);
  if (*files->patch) {
    fpTextAdd(&text, "\n## What ends it\n\nThese conditions were tested as a "
                     "guard. The C++ was not compiled.\n\n");
    fpAddFenced("cpp", files->patch, &text);
  }
  fpTextAdd(&text, "\n## What was tried\n\nOn the original input:\n\n");
  fpAddFenced("text", files->evidence, &text);
  addWithoutFolders(text.data, &portable);
  save(saver, REPORT_FILE, portable.data);
  fpTextRelease(&portable);
  fpTextRelease(&text);
  fpFree(compiler);
  fpFree(title);
  fpFree(headline);
}

/// A new string: the IR that the command prints once its loops are gone. It is
/// empty if it prints none.
static char *findExpected(const Saver *saver) {
  const FpLoopInput *loopInput = saver->files->loopInput;
  char *all = "*";
  FpText input = fpTextView(saver->input);
  // Without a cure, only the top-level op is sure to stay.
  FpTrialOptions options = {.command = loopInput->replay->command,
                            .input = &input,
                            .guards = saver->files->guards,
                            .declined = {&all, !saver->files->guards, 1},
                            .patient = true,
                            .keepOutput = true};
  FpTrial trial;
  bool isIr = fpTrialRun(saver->trials, &options, &trial) && !trial.status &&
              strlen(fpTextGet(&trial.output)) == trial.output.length &&
              (fpStartsWith(fpTextGet(&trial.output), "module") ||
               fpCountPrintedOps(fpTextGet(&trial.output)));
  const char *text = isIr ? trial.output.data : "";
  char *expected = saver->files->guards
                       ? fpCopy(text)
                       : fpCopyBytes(text, strcspn(text, "\n"));
  fpTrialRelease(&trial);
  return expected;
}

static void saveTest(Saver *saver) {
  const FpLoopInput *loopInput = saver->files->loopInput;
  char *expected = findExpected(saver);
  FpSavedTest test = {
      .expected = expected,
      .finding = saver->finding,
      .watch = &saver->trials->watch,
      .command = loopInput->replay->command,
      .input = saver->input,
      .guards = loopInput->guards,
      .script = loopInput->replay->usesScript ? loopInput->script : NULL,
      .folder = saver->folder,
      .testName = TEST_FILE,
      .guardsName = GUARDS_FILE};
  FpStrings paths = {0};
  fpSaveTest(&test, &paths, &saver->trials->error);
  FP_EACH (path, paths)
    fpStringsAdd(&saver->saved, fpBaseName(*path));
  fpStringsRelease(&paths);
  fpFree(expected);
}

static void chooseInput(Saver *saver) {
  FpLoopInput *loopInput = saver->files->loopInput;
  fpProgress("printing the reduced input");
  saver->input = fpPrintCustomForm(loopInput, saver->files->command);
  if (!saver->input && fpLoopInputConfirm(loopInput, loopInput->text)) {
    fpNote("the compiler could not print the reduced input, so it is in "
           "generic form");
    saver->input = fpFormat("%s%s", loopInput->text,
                            fpEndsWith(loopInput->text, "\n") ? "" : "\n");
  }
  saver->finding = loopInput->retest.found;
  if (!saver->input)
    fpTextAdd(&loopInput->why, "the reduced input ends, given the patience");
  else if (!loopInput->reduced)
    fpWarning("time ran out, so the input is only partly reduced");
}

bool fpSaveLoop(FpTrials *trials, const char *folder,
                const FpLoopFiles *files) {
  Saver saver = {.trials = trials, .folder = folder, .files = files};
  if (files->loopInput->text)
    chooseInput(&saver);
  if (!fpTrialsHalted(trials) && fpFolderCreate(folder, &trials->error)) {
    if (saver.input)
      saveTest(&saver);
    save(&saver, PATCH_FILE, *files->patch ? files->patch : NULL);
    saveReport(&saver);
  }
  FpText names = {0};
  fpStringsJoin(&saver.saved, ", ", &names);
  if (names.length)
    fpNote("saved in %s: %s", folder, names.data);
  if (!saver.input && !fpTrialsHalted(trials))
    fpError("no input and no test were saved: %s",
            fpTextGet(&files->loopInput->why));
  bool whole = saver.input && !fpTrialsHalted(trials);
  fpTextRelease(&names);
  fpStringsRelease(&saver.saved);
  fpFree(saver.input);
  return whole;
}
