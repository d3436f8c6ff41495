// mlir-fixpoint sweep: its options, and what it prints at the end.
#include "sweep/sweep.h"

#include "cli/cli.h"
#include "cli/output.h"
#include "reduce/reduce.h"
#include "report/source.h"
#include "support/file.h"

#include <ctype.h>
#include <inttypes.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {

  DefaultReduceTries = 30,
  MostJobs = 1024,
  ListLimit = 16 << 20,
};
/// Lower than for `run`: inputs are tests, and each limit may be met often.
static const double stuckAfter = 10, maxSeconds = 20, timeout = 60;
static const uint64_t maxSteps = 1000000, notGiven = UINT64_MAX;

typedef struct Arguments {
  FpCommandLine line;
  FpSweepOptions sweep;
  FpOutputs *outputs;
  FpStrings guards;
  const char *list, *shard;
  bool strict, allowUnwatched;
} Arguments;

static void showProgress(const char *line) { fpProgress("%s", line); }
static void showNote(const char *line) { fpNote("%s", line); }
static void showWarning(const char *line) { fpWarning("%s", line); }

static void declare(Arguments *arguments) {
  FpCommandLine *line = &arguments->line;
  FpSweepOptions *sweep = &arguments->sweep;
  *line = (FpCommandLine){
      .usage = "sweep [OPTIONS] INPUT... -- COMMAND... {}",
      .about =
          "Searches a set of patterns for loops: first the whole set on every\n"
          "input, then subsets. An INPUT is a file, or a folder of .mlir "
          "files.\n"
          "{} stands for a file of inputs, and {patterns} for the chosen "
          "names.\n"
          "Exits with 70 if the whole set has a loop.",
      .example = "  mlir-fixpoint sweep test/ -- mlir-opt --canonicalize {}\n"
                 "  mlir-fixpoint sweep --patterns sets.txt test/ -- \\\n"
                 "    mlir-opt --transform-interpreter {}",
  };
  *sweep = (FpSweepOptions){.trials = FP_AUTO_TRIALS,
                            .jobs = notGiven,
                            .shardCount = 1,
                            .folder = "sweep-findings",
                            .reduceTries = DefaultReduceTries,
                            .progress = showProgress,
                            .note = showNote,
                            .warn = showWarning};
  const FpOption options[] = {
      {"patterns", 0, "LIST",
       "A file of pattern sets, one a line (default: vary the command's own)",
       .string = &arguments->list},
      {"join", 0, "TEXT", "What parts the names in {patterns} (default: ,)",
       .string = &sweep->join},
      {"trials", 0, "N",
       "Try N subsets (default: 128 to 1024, by the size of the inputs)",
       .count = &sweep->trials},
      {"time", 0, "SECONDS", "Search for about this long",
       .seconds = &sweep->seconds},
      {"seed", 0, "N", "Choose other subsets (default: 0)",
       .count = &sweep->seed},
      {"jobs", 'j', "N", "Run N commands at a time (default: one a core)",
       .count = &sweep->jobs},
      {"shard", 0, "I/N", "Do part I of the work, from 1 to N",
       .string = &arguments->shard},
      {"output", 'o', "FOLDER",
       "Save inputs and lit tests here (default: sweep-findings)",
       .string = &sweep->folder},
      {"reduce-tries", 0, "N",
       "Runs spent on reducing each input (default: 30)",
       .count = &sweep->reduceTries},
      {"timeout", 0, "SECONDS", "Stop a command after this long (default: 60)",
       .seconds = &sweep->watch.timeout},
      {"strict", 0, NULL, "Fail on latent loops, crashes and warnings too",
       .flag = &arguments->strict},
      {"allow-unwatched", 0, NULL,
       "Do not fail if one of several hosts cannot be watched",
       .flag = &arguments->allowUnwatched},
  };
  fpCommandLineAdd(line, options, FP_LENGTH(options));
  fpAddWatchOptions(line, &sweep->watch, &arguments->guards);
  sweep->watch.limits.stuckAfter = stuckAfter;
  sweep->watch.limits.maxSeconds = maxSeconds;
  sweep->watch.limits.maxSteps = maxSteps;
  sweep->watch.timeout = timeout;
  arguments->outputs = fpOutputsCreate(line);
}

static bool parseShard(const char *text, FpSweepOptions *sweep) {
  char *slash = NULL, *end = NULL;
  unsigned long long index = strtoull(text, &slash, 10);
  if (!isdigit((unsigned char)*text) || *slash != '/' ||
      !isdigit((unsigned char)slash[1]))
    return false;
  sweep->shardCount = strtoull(slash + 1, &end, 10);
  sweep->shard = index - 1;
  return !*end && sweep->shard < sweep->shardCount &&
         sweep->shardCount <= UINT32_MAX;
}

/// A comment may follow a name, after a space.
static void dropComment(char *line) {
  char *end = strstr(line, " #") ? strstr(line, " #") : strstr(line, "\t#");
  while (end && end > line && isspace((unsigned char)end[-1]))
    --end;
  if (end)
    *end = '\0';
}

static int readList(const char *path, FpStrings *sets) {
  FpText text = {0}, error = {0};
  int status = 0;
  if (!fpFileRead(path, ListLimit, &text, &error))
    status = fpError("%s", fpTextGet(&error));
  else if (strlen(fpTextGet(&text)) != text.length)
    status = fpError("%s: it is not UTF-8 text", path);
  else
    fpSplitList(fpTextGet(&text), sets);
  FP_EACH (set, *sets)
    dropComment(*set);
  if (!status && !sets->count)
    status = fpError("%s: it names no pattern set", path);
  fpTextRelease(&text);
  fpTextRelease(&error);
  return status;
}

static uint64_t countCores(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0
             ? (uint64_t)CPU_COUNT(&cores)
             : 1;
}

/// Returns an exit status, or 0 to go on.
static int check(Arguments *arguments) {
  FpSweepOptions *sweep = &arguments->sweep;
  char **command = arguments->line.command;
  if (!command || !*command)
    return fpError("no command; put it after '--'");
  if (!arguments->line.operands.count)
    return fpError("no input; name files or folders before '--'");
  if (!fpCommandHas(command, FP_INPUT_MARKER))
    return fpError("the command needs {} where the input file goes");
  bool named = fpCommandHas(command, FP_PATTERNS_MARKER);
  if (named && !arguments->list)
    return fpError("{patterns} in the command needs --patterns");
  if (!named && sweep->join)
    return fpError("--join needs {patterns} in the command");
  if (arguments->shard && !parseShard(arguments->shard, sweep))
    return fpError("--shard takes I/N, with I from 1 to N, not '%s'",
                   arguments->shard);
  if (sweep->jobs == notGiven)
    sweep->jobs = countCores();
  if (!sweep->jobs || sweep->jobs > MostJobs)
    return fpError("--jobs takes a number from 1 to %d", MostJobs);
  if (!*sweep->folder)
    return fpError("--output needs the name of a folder");
  sweep->endless = sweep->trials == FP_AUTO_TRIALS && sweep->seconds;

  sweep->join = sweep->join ? sweep->join : ",";
  sweep->paths = arguments->line.operands;
  sweep->command = command;
  if ((arguments->list && readList(arguments->list, &sweep->sets)) ||
      !fpLoadGuards(&arguments->guards, &sweep->watch.guards) ||
      !fpOutputsPrepare(arguments->outputs))
    return FpExitMisuse;
  sweep->watch.accepted = *fpOutputsAccepted(arguments->outputs);
  sweep->watch.diffs = fpOutputsWantDiffs(arguments->outputs);
  return 0;
}

static void printFindings(const Arguments *arguments, FpReport *report) {
  FpText text = {0};
  // What fails the gate comes last, where a log is read first.
  for (int latent = 1; latent >= 0; --latent)
    FP_EACH (finding, report->findings)
      if ((*finding)->latent == latent &&
          !fpStringsContain(&arguments->sweep.watch.accepted,
                            fpFindingId(*finding).text)) {
        fpRenderWithSource(*finding, NULL, fpWantColour(STDERR_FILENO),
                           arguments->sweep.watch.diffs, &text);
        fpTextAdd(&text, "\n");
      }
  fpWriteAll(STDERR_FILENO, fpTextGet(&text), text.length);
  fpTextRelease(&text);
}

static void printGaps(const FpReport *report) {
  FP_EACH (line, report->rejected)
    fpNote("rejected %s", *line);
  if (!report->neverFired.count)
    return;
  FpText names = {0};
  fpStringsJoin(&report->neverFired, ", ", &names);
  fpNote("%zu of %zu never fired, so nothing is known of them: %s",
         report->neverFired.count,
         report->neverFired.count + report->fired.count, fpTextGet(&names));
  fpTextRelease(&names);
}

static void printSummary(const FpSweepResult *result) {
  size_t loops = 0, latent = 0, others = 0, accepted = 0;
  FP_EACH (finding, result->report.findings)
    ++*((*finding)->accepted              ? &accepted
        : !fpKindIsLoop((*finding)->kind) ? &others
        : (*finding)->latent              ? &latent
                                          : &loops);
  fpNote("inputs: %" PRIu64 " used, %zu rejected; subsets: %" PRIu64
         "; driver runs: %" PRIu64,
         result->usable, result->report.rejected.count, result->trials,
         result->report.runs);
  fpNote("loops: %zu with the whole set, %zu latent; other findings: %zu; in "
         "the baseline: %zu",
         loops, latent, others, accepted);
}

static int sweep(Arguments *arguments) {
  FpSweepResult result;
  FpReport *report = &result.report;
  FpText error = {0};
  bool ok = fpSweep(&arguments->sweep, &result, &error);
  fpProgressClear();
  if (!result.interrupt)
    printGaps(report);
  printFindings(arguments, report);
  bool written = true;
  report->incomplete = !ok || result.interrupt;
  if (arguments->sweep.shardCount > 1)
    FP_PUSH(report->shards,
            fpFormat("%" PRIu64 "/%" PRIu64, arguments->sweep.shard + 1,
                     arguments->sweep.shardCount));
  if (result.usable) {
    written = fpOutputsWrite(arguments->outputs, report, result.complete);
    printSummary(&result);
  }
  if (result.interrupt)
    fpDieOf(result.interrupt);

  int status = fpGateStatus(report, arguments->strict), failure = 0;
  if (result.spawnError)
    failure = fpSpawnFailure(arguments->sweep.command[0], result.spawnError);
  else if (!ok)
    failure = fpError("%s", fpTextGet(&error));
  if (report->unwatched.count &&
      fpComplainUnwatched(report, arguments->allowUnwatched) &&
      !arguments->allowUnwatched)
    failure = FpExitMisuse;
  fpReportRelease(report);
  fpTextRelease(&error);
  return status ? status : failure ? failure : written ? 0 : FpExitMisuse;
}

int fpCommandSweep(int argc, char **argv) {
  Arguments arguments = {0};
  declare(&arguments);
  int status = 0;
  if (fpCommandLineParse(&arguments.line, argc, argv, &status)) {
    status = check(&arguments);
    if (!status)
      status = sweep(&arguments);
  }
  fpOutputsDestroy(arguments.outputs);
  fpGuardSourcesRelease(&arguments.sweep.watch.guards);
  fpStringsRelease(&arguments.sweep.sets);
  fpStringsRelease(&arguments.guards);
  fpCommandLineRelease(&arguments.line);
  return status;
}
