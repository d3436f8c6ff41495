// `fix`: finds guards that end a command's loops, and writes them to a file.
#include "cli/cli.h"
#include "cli/options.h"
#include "fix/render.h"
#include "report/source.h"
#include "support/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/// Real laps have under ten cut points. This keeps a made-up one bearable.
static const uint64_t defaultMaxCuts = 32;

typedef struct Fix {
  FpSearch search;
  const char *output;
  bool allowUnwatched;
  /// The text of the output file, if --guards names it too. It is added to.
  char *kept;
} Fix;

static void showProgress(size_t run, const char *what) {
  fpProgress("run %zu: %s", run, what);
}

/// Prints the search's result, where it does not mix with the guard file.
static bool show(const Fix *fix, const FpText *text) {
  struct stat out, named;
  bool taken = !fstat(STDOUT_FILENO, &out) && !S_ISCHR(out.st_mode) &&
               !stat(fix->output, &named) && named.st_dev == out.st_dev &&
               named.st_ino == out.st_ino;
  fpProgressClear();
  if (fpWriteAll(taken ? STDERR_FILENO : STDOUT_FILENO, fpTextGet(text),
                 text->length))
    return true;
  fpError("cannot print the ranking: %s", strerror(errno));
  return false;
}

static void showFindings(const FpTrial *trial) {
  FpText text = {0};
  FP_EACH (finding, trial->report.findings)
    fpRenderWithSource(*finding, NULL, fpWantColour(STDERR_FILENO), false,
                       &text);
  fputs(fpTextGet(&text), stderr);
  fpTextRelease(&text);
}

static void showErrors(const FpTrial *trial, const char *when) {
  // After a crash they are a stack trace.
  if (trial->verdict != FpVerdictFails || !trial->errors ||
      fpTrialMishap(trial))
    return;
  fpNote("%sthe command's last words were:", when);
  fprintf(stderr, "%s%s", trial->errors,
          fpEndsWith(trial->errors, "\n") ? "" : "\n");
}

/// Says what is wrong with a run that should have been clean, and returns the
/// exit status for it: 0 if nothing is.
static int judge(const Fix *fix, const FpTrial *trial, const char *when) {
  if (trial->verdict == FpVerdictEnds)
    return fpComplainUnwatched(&trial->report, fix->allowUnwatched) &&
                   !fix->allowUnwatched
               ? FpExitMisuse
               : 0;
  FpText verdict = {0};
  fpRenderVerdict(trial, &verdict);
  fpError("%s the command %s", when, fpTextGet(&verdict));
  fpTextRelease(&verdict);
  showFindings(trial);
  showErrors(trial, "");
  if (trial->verdict == FpVerdictFails)
    return WIFSIGNALED(trial->status) ? 128 + WTERMSIG(trial->status)
                                      : WEXITSTATUS(trial->status);
  return trial->loops ? FpExitLoop : FpExitLimit;
}

static int writeGuards(const Fix *fix, const FpText *file) {
  FpText error = {0};
  int status = fpFileWrite(fix->output, file->data, file->length, &error)
                   ? 0
                   : fpError("%s", fpTextGet(&error));
  fpTextRelease(&error);
  return status;
}

static void startFile(const Fix *fix, FpText *file) {
  if (fix->kept) {
    fpTextFormat(file, "%s%s", fix->kept,
                 fpEndsWith(fix->kept, "\n") ? "" : "\n");
    return;
  }
  fpTextAdd(file, "# Apply with: mlir-fixpoint run --guards THIS-FILE -- "
                  "COMMAND...\n");
  fpGuardPrintVersion(file);
}

static int reportNoLoop(const Fix *fix) {
  const FpTrial *first = &fix->search.first;
  int status = judge(fix, first, "there is no proven loop to cut, but");
  if (!status)
    fpNote("the command ends, so there is nothing to fix");
  if (first->warnings)
    fpNote("a driver gave up at its iteration limit; --strict cuts that too");
  if (status)
    return status;
  // A script may go on to pass the file to `run`.
  struct stat existing;
  if (!stat(fix->output, &existing) && existing.st_size)
    return 0;
  FpText file = {0};
  startFile(fix, &file);
  status = writeGuards(fix, &file);
  fpTextRelease(&file);
  return status;
}

static int reportFailure(const Fix *fix) {
  const FpSearch *search = &fix->search;
  if (search->tooManyLoops) {
    fpError("the command still loops after %d loops were cut", FpFixLoopLimit);
    return FpExitLoop;
  }
  fpError("no guard for loop %zu lets the command end with status 0",
          search->rounds.count);
  FP_EACH (choice, search->rounds.items[search->rounds.count - 1].ranking)
    if (choice->trial.verdict == FpVerdictFails) {
      showErrors(&choice->trial, "with the loop cut, ");
      break;
    }
  return FpExitLoop;
}

/// Runs the command with the very text that is to be written, then writes it.
static int proveAndWrite(Fix *fix) {
  FpRunner *runner = &fix->search.runner;
  FpText file = {0}, snippets = {0};
  startFile(fix, &file);
  fpRenderGuards(&fix->search, &file);
  FpTrial proof =
      fpTrialRun(runner, &(FpTrialOptions){.guards = file.data, .final = true});
  int status = fpRunnerAborted(runner)
                   ? FpExitMisuse
                   : judge(fix, &proof, "in a last run with the chosen guards");
  fpRenderSnippets(&fix->search, &snippets);
  if (!status)
    status = show(fix, &snippets) ? writeGuards(fix, &file) : FpExitMisuse;
  if (!status)
    fpNote("the command ends with these guards; wrote %s after %zu runs",
           fix->output, runner->runs);
  if (!status && runner->watch.guards.count > (fix->kept != NULL))
    fpNote("it needs the other guards that --guards named as well");
  fpTrialRelease(&proof);
  fpTextRelease(&snippets);
  fpTextRelease(&file);
  return status;
}

static int searchAndWrite(Fix *fix) {
  FpSearch *search = &fix->search;
  fpNote("this runs the command many times, and discards what it prints");
  fpSearchStart(search);
  if (fpRunnerAborted(&search->runner))
    return FpExitMisuse;
  if (!search->first.loops)
    return reportNoLoop(fix);
  bool ends = fpSearchCut(search);
  if (fpRunnerAborted(&search->runner))
    return FpExitMisuse;
  FpText rankings = {0};
  fpRenderRankings(search, &rankings);
  bool shown = show(fix, &rankings);
  fpTextRelease(&rankings);
  if (!shown)
    return FpExitMisuse;
  return ends ? proveAndWrite(fix) : reportFailure(fix);
}

/// Refuses an output that cannot be written, or that is an input of the
/// command.
static bool prepareOutput(Fix *fix) {
  FpText error = {0};
  if (fpFileCheckWritable(fix->output, &error)) {
    FP_EACH (source, fix->search.runner.watch.guards)
      if (source->text && fpIsSameFile(source->name, fix->output))
        fix->kept = source->text;
    for (char *const *word = fix->search.runner.command; *word; ++word)
      if (!error.length && fpIsSameFile(*word, fix->output))
        fpTextFormat(&error, "-o would overwrite %s, which the command names",
                     *word);
  }
  bool ready = !error.length;
  if (!ready)
    fpError("%s", error.data);
  fpTextRelease(&error);
  return ready;
}

static int runFix(Fix *fix) {
  const FpRunner *runner = &fix->search.runner;
  if (!prepareOutput(fix))
    return FpExitMisuse;
  int status = searchAndWrite(fix);
  fpProgressClear();
  if (runner->spawnError)
    return fpSpawnFailure(runner->command[0], runner->spawnError);
  if (runner->error.length)
    fpError("%s", runner->error.data);
  if (status)
    fpNote("%s was not written", fix->output);
  return status;
}

int fpCommandFix(int argc, char **argv) {
  Fix fix = {
      .search = {.runner.progress = showProgress, .maxCuts = defaultMaxCuts}};
  FpRunner *runner = &fix.search.runner;
  bool noBuiltins = false;
  FpCommandLine line = {
      .usage = "fix [OPTIONS] -o GUARDS -- COMMAND...",
      .about =
          "Finds guards that end the command's loops. It runs the command "
          "many\n"
          "times, ranks the places where each lap can be cut, prints the best\n"
          "as C++, and writes it to GUARDS once the command has ended with it.",
      .example =
          "  mlir-fixpoint fix -o loops.guards -- mlir-opt --canonicalize "
          "in.mlir\n"
          "  mlir-fixpoint run --guards loops.guards -- mlir-opt "
          "--canonicalize in.mlir",
  };
  const FpOption options[] = {
      {"output", 'o', "GUARDS",
       "The guard file to write. It is added to if --guards names it too.",
       .string = &fix.output},
      {"no-builtin-guards", 0, NULL, "Derive every guard from the IR.",
       .flag = &noBuiltins},
      {"max-cuts", 0, "N",
       "Cut points to try in each lap: 32 by default, 0 for all.",
       .count = &fix.search.maxCuts},
      {"strict", 0, NULL, "Also cut runs that only the iteration limit ends.",
       .flag = &runner->strict},
      {"timeout", 0, "SECONDS", "Stop each run of the command after this long.",
       .seconds = &runner->watch.timeout},
      {"allow-unwatched", 0, NULL, "Go on if a host cannot be watched.",
       .flag = &fix.allowUnwatched},
  };
  FpStrings guardArguments = {0};
  fpCommandLineAdd(&line, options, FP_LENGTH(options));
  fpAddWatchOptions(&line, &runner->watch, &guardArguments);

  int status = FpExitMisuse;
  if (!fpCommandLineParse(&line, argc, argv, &status))
    goto done;
  runner->command = line.command;
  fix.search.builtins = !noBuiltins;
  if (line.operands.count)
    status = fpError("unexpected '%s'; put the command after '--'",
                     line.operands.items[0]);
  else if (!line.command || !line.command[0])
    status = fpError("no command to fix; put it after '--'");
  else if (!fix.output)
    status = fpError("no guard file to write; name it with -o");
  else if (!fpLoadGuards(&guardArguments, &runner->watch.guards))
    status = FpExitMisuse;
  else
    status = runFix(&fix);

done:
  fpSearchRelease(&fix.search);
  fpGuardSourcesRelease(&runner->watch.guards);
  fpStringsRelease(&guardArguments);
  fpCommandLineRelease(&line);
  if (runner->interrupt)
    fpDieOf(runner->interrupt);
  return status;
}
