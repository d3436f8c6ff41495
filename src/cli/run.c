// mlir-fixpoint run: watches a command and all its children.
#include "cli/cli.h"
#include "cli/output.h"
#include "cli/reproducer.h"
#include "support/file.h"
#include "watch/guards.h"

#include <sys/wait.h>

typedef struct Run {
  FpCommandLine line;
  FpWatchOptions watch;
  FpStrings guardArguments;
  FpOutputs *outputs;
  const char *reproducerFolder;
  bool strict, allowUnwatched;
  FpWatchResult result;
} Run;

static void addOptions(Run *run) {
  run->line = (FpCommandLine){
      .usage = "run [OPTIONS] -- COMMAND...",
      .about = "Runs the command, and watches every MLIR rewrite driver in it "
               "and in its\n"
               "children. A process that loops prints a report and exits with "
               "70; one that\n"
               "passes a limit ends with 71. Otherwise the status is the "
               "command's own, or 125\n"
               "if there was nothing to watch.",
      .example = "  mlir-fixpoint run -- mlir-opt --canonicalize input.mlir\n"
                 "  mlir-fixpoint run --json loops.json -- ninja check-mlir",
      .bareCommand = true};
  const FpOption options[] = {
      {.name = "keep-going",
       .flag = &run->watch.keepGoing,
       .help = "Stop only the looping driver run, which returns failure, and "
               "let the process go on."},
      {.name = "strict",
       .flag = &run->strict,
       .help = "Exit with 70 on warnings too."},
      {.name = "allow-unwatched",
       .flag = &run->allowUnwatched,
       .help = "Do not fail if no MLIR was met, or some could not be watched."},
      {.name = "reproducer",
       .value = "DIR",
       .string = &run->reproducerFolder,
       .help = "Save IR that loops again by itself, and how to replay it."},
  };
  fpCommandLineAdd(&run->line, options, FP_LENGTH(options));
  fpAddWatchOptions(&run->line, &run->watch, &run->guardArguments);
  run->outputs = fpOutputsCreate(&run->line);
}

static bool prepare(Run *run) {
  if (!run->line.command) {
    fpError("no command to run; see 'mlir-fixpoint run --help'");
    return false;
  }
  if (!fpLoadGuards(&run->guardArguments, &run->watch.guards) ||
      !fpOutputsPrepare(run->outputs))
    return false;
  FpText error = {0};
  bool ready =
      !run->reproducerFolder || fpFolderCreate(run->reproducerFolder, &error);
  if (!ready)
    fpError("%s", fpTextGet(&error));
  fpTextRelease(&error);
  run->watch.capture =
      run->reproducerFolder ? FpCaptureLoopingPass : FpCaptureNone;
  run->watch.diffs = fpOutputsWantDiffs(run->outputs);
  run->watch.accepted = *fpOutputsAccepted(run->outputs);
  run->watch.keepGoing |= fpOutputsUpdating(run->outputs);
  return ready;
}

static void reportIdleGuards(const Run *run) {
  FpGuards *guards = fpGuardsFromSources(&run->watch.guards);
  for (size_t i = 0; i < run->result.guardUses.count; ++i) {
    const FpGuardUse *use = &run->result.guardUses.items[i];
    if (!use->seen)
      fpWarning("guard '%s' names the pattern '%s', which was never seen",
                fpGuardName(guards, i), fpGuardPattern(guards, i));
    else if (!use->declined)
      fpWarning("guard '%s' never fired: '%s' met no op of its shape",
                fpGuardName(guards, i), fpGuardPattern(guards, i));
  }
  fpGuardsDestroy(guards);
}

/// A status, or minus the signal to die of.
static int judge(Run *run) {
  FpWatchResult *result = &run->result;
  FpReport *report = &result->report;
  if (result->spawnError)
    return fpSpawnFailure(run->line.command[0], result->spawnError);
  if (result->nested && (run->watch.guards.count || run->watch.accepted.count))
    fpWarning("the command has a 'mlir-fixpoint run' of its own, which does "
              "not get these guards or this baseline; give them to that one");
  else if (report->runs && !result->interrupt)
    reportIdleGuards(run);
  bool saved = !run->reproducerFolder || result->interrupt ||
               fpSaveReproducers(run->reproducerFolder, &run->watch,
                                 run->line.command, result);
  report->incomplete = result->status || result->interrupt;
  saved &= fpOutputsWrite(run->outputs, report, !report->incomplete);

  int verdict = fpReportStatus(report, run->strict);
  // A command that failed early has said why, and had no need of MLIR.
  bool unwatched = (report->unwatched.count || !result->status) &&
                   fpComplainUnwatched(report, run->allowUnwatched);
  if (verdict)
    return verdict;
  // A baseline may accept it, but our own kill is not the command's signal.
  if (result->killed && result->status)
    return FpExitLimit;
  if (WIFSIGNALED(result->status))
    return -WTERMSIG(result->status);
  if (result->status)
    return WEXITSTATUS(result->status);
  if (!unwatched && !report->runs)
    fpWarning(
        "the command never ran the greedy driver, so nothing was checked");
  return !saved || (unwatched && !run->allowUnwatched) ? FpExitMisuse : 0;
}

int fpCommandRun(int argc, char **argv) {
  Run run = {0};
  FpText error = {0};
  int status;
  addOptions(&run);
  if (fpCommandLineParse(&run.line, argc, argv, &status)) {
    if (!prepare(&run))
      status = FpExitMisuse;
    else if (fpWatch(&run.watch, run.line.command, &run.result, &error))
      status = judge(&run);
    else
      status = fpError("%s", fpTextGet(&error));
  }
  fpTextRelease(&error);
  fpWatchResultRelease(&run.result);
  fpOutputsDestroy(run.outputs);
  fpGuardSourcesRelease(&run.watch.guards);
  fpStringsRelease(&run.guardArguments);
  fpCommandLineRelease(&run.line);
  if (status < 0)
    fpDieOf(-status);
  return status;
}
