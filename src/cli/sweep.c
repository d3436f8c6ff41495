// mlir-fixpoint sweep: its options.
#include "sweep/sweep.h"

#include "cli/commands.h"
#include "cli/options.h"
#include "report/console.h"
#include "trial/pool.h"

#include <ctype.h>
#include <stdlib.h>

enum { DefaultReduceTries = 30, MostJobs = 1024 };
/// Lower than for `run`: inputs are tests, and each limit may be met often.
static const double stuckAfter = 10, maxSeconds = 20, timeout = 60;
static const uint64_t maxSteps = 1000000;

typedef struct Arguments {
  FpCommandLine line;
  FpSweepOptions sweep;
  FpOutputs outputs;
  FpStrings guards;
  const char *shard;
} Arguments;

static void declare(Arguments *arguments) {
  FpCommandLine *line = &arguments->line;
  FpSweepOptions *sweep = &arguments->sweep;
  *line = (FpCommandLine){
      .usage = "sweep [OPTIONS] [INPUT...] -- COMMAND...",
      .about = "Runs a test suite or a compile once, and searches each pattern "
               "set that it\n"
               "reaches for loops, with new programs and with subsets of the "
               "patterns.\n"
               "With INPUT, a file or a folder of .mlir files, the command "
               "runs on each\n"
               "input: {} stands for its file, and {patterns} for the chosen "
               "names.\n"
               "Exits with 70 if a whole set has a loop, unless it needs an op "
               "in dead code\n"
               "that uses its own result.",
      .example = "  mlir-fixpoint sweep --time 60 -- lit test\n"
                 "  mlir-fixpoint sweep --time 60 --base 'lit ../old/test' -- "
                 "lit test\n"
                 "  mlir-fixpoint sweep test/ -- mlir-opt --canonicalize {}\n"
                 "  mlir-fixpoint sweep --patterns sets.txt test/ -- \\\n"
                 "    mlir-opt --transform-interpreter {}",
  };
  *sweep = (FpSweepOptions){.trials = FP_AUTO,
                            .programs = FP_AUTO,
                            .jobs = FP_MIN(fpCountCores(), (uint64_t)MostJobs),
                            .shardCount = 1,
                            .folder = "sweep-findings",
                            .reduceTries = DefaultReduceTries,
                            .outputs = &arguments->outputs};
  const FpOption options[] = {
      {"patterns", 0, "LIST",
       "A file of pattern sets, one a line (default: vary the command's own)",
       .string = &sweep->list},
      {"join", 0, "TEXT", "What parts the names in {patterns} (default: ,)",
       .string = &sweep->join},
      {"trials", 0, "N",
       "Try N subsets of each set (default: 128 to 1024, by its IR)",
       .count = &sweep->trials},
      {"generate", 0, "N",
       "Write N programs for each set (off with 0, or with --trials 0)",
       .count = &sweep->programs},
      {"focus", 0, "PATTERN",
       "Search around it, and fail on any loop that holds it; may be repeated",
       .list = &sweep->focus},
      {"time", 0, "SECONDS",
       "Search this long, or less if the work is done; a suite's run comes on "
       "top",
       .seconds = &sweep->seconds},
      {"seed", 0, "N", "Choose other subsets and programs (default: 0)",
       .count = &sweep->seed},
      {"jobs", 'j', "N", "Do N jobs at a time (default: one a core)",
       .count = &sweep->jobs},
      {"shard", 0, "I/N", "Do part I of the work, from 1 to N",
       .string = &arguments->shard},
      {"output", 'o', "FOLDER",
       "Save inputs and lit tests here (default: sweep-findings)",
       .string = &sweep->folder},
      {"base", 0, "LINE",
       "A shell line that runs the same on the old build; fail only on what "
       "is new",
       .string = &sweep->base},
      {"corpus", 0, "FOLDER",
       "Start from the programs here, and keep the best of the new",
       .string = &sweep->corpus},
      {"reduce-tries", 0, "N",
       "Runs spent on reducing each input (default: 30)",
       .count = &sweep->reduceTries},
      {"timeout", 0, "SECONDS",
       "Stop a command on one input after this long (default: 60)",
       .seconds = &sweep->watch.timeout},
      {"strict", 0, NULL,
       "Fail on every warning, and on a search that never started",
       .flag = &sweep->strict},
      {"allow-unwatched", 0, NULL,
       "Do not fail if one of several compilers cannot be watched",
       .flag = &sweep->watch.allowUnwatched},
  };
  fpCommandLineAdd(line, options, FP_LENGTH(options));
  fpAddWatchOptions(line, &sweep->watch, &arguments->guards);
  sweep->watch.limits = fpLimitsForTrials();
  sweep->watch.limits.stuckAfter = stuckAfter;
  sweep->watch.limits.maxSeconds = maxSeconds;
  sweep->watch.limits.maxSteps = maxSteps;
  sweep->watch.timeout = timeout;
  fpAddOutputOptions(line, &arguments->outputs);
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

/// A suite has only the limits that were given, as under `run`.
static void setSuiteLimits(const FpCommandLine *line, FpWatchOptions *watch) {
  FpLimits *limits = &watch->limits;
  if (!fpCommandLineGave(line, "stuck-after"))
    limits->stuckAfter = 0;
  if (!fpCommandLineGave(line, "max-seconds"))
    limits->maxSeconds = 0;
  if (!fpCommandLineGave(line, "max-steps"))
    limits->maxSteps = 0;
  if (!fpCommandLineGave(line, "max-memory"))
    limits->maxMemoryMiB = 0;
  fpAddLastResort(line, limits);
  watch->noticeAfter = FpDefaultNoticeSeconds;
  watch->timeout = 0;
}

/// A pass that hangs should be named, and so must meet a limit of its own
/// before the command does.
static void limitPasses(FpWatchOptions *watch) {
  const double share = 0.75, startSeconds = 2;
  if (!watch->timeout || watch->maxPassSeconds)
    return;
  watch->maxPassSeconds = share * watch->timeout;
  watch->timeout += startSeconds;
}

/// Returns an exit status, or 0 to go on.
static int checkBase(const Arguments *arguments) {
  const char *base = arguments->sweep.base;
  if (!base[strspn(base, " \t\r\n")])
    return fpError("--base needs a shell line that runs the old build");
  if (arguments->outputs.baseline.update)
    return fpError("--update-baseline cannot go with --base, which leaves out "
                   "the old findings");

  static const char *const markers[] = {FP_INPUT_MARKER, FP_PATTERNS_MARKER};
  for (size_t i = 0; arguments->line.operands.count && i < FP_LENGTH(markers);
       ++i)
    if (fpCommandHas(arguments->line.command, markers[i]) &&
        !strstr(base, markers[i]))
      return fpError("--base needs %s, as the command has", markers[i]);
  return 0;
}

/// Returns an exit status, or 0 to go on.
static int check(Arguments *arguments) {
  FpSweepOptions *sweep = &arguments->sweep;
  char **command = arguments->line.command;
  if (!command || !*command)
    return fpError("no command; put it after '--'");
  bool hasInputs = arguments->line.operands.count;
  for (char **word = command; *word && !hasInputs; ++word)
    if (fpEqual(*word, FP_INPUT_MARKER))
      return fpError(
          "no input; name files or folders before '--', or leave out {}");
  if (hasInputs && !fpCommandHas(command, FP_INPUT_MARKER))
    return fpError("the command needs {} where the input file goes");
  if (!hasInputs && sweep->list)
    return fpError("--patterns needs inputs, and {} in the command");
  bool named = fpCommandHas(command, FP_PATTERNS_MARKER);
  if (named && !sweep->list)
    return fpError("{patterns} in the command needs --patterns");
  if (!named && sweep->join)
    return fpError("--join needs {patterns} in the command");
  if (arguments->shard && !parseShard(arguments->shard, sweep))
    return fpError("--shard takes I/N, with I from 1 to N, not '%s'",
                   arguments->shard);
  if (!sweep->jobs || sweep->jobs > MostJobs)
    return fpError("--jobs takes a number from 1 to %d", MostJobs);
  if (!*sweep->folder)
    return fpError("--output needs the name of a folder");
  FP_EACH (focus, sweep->focus)
    if (!**focus)
      return fpError("--focus needs the name of a pattern");
  if (sweep->base && checkBase(arguments))
    return FpExitMisuse;

  if (!sweep->trials && sweep->programs == FP_AUTO)
    sweep->programs = 0;
  sweep->join = sweep->join ? sweep->join : ",";
  sweep->paths = arguments->line.operands;
  sweep->command = command;
  fpProtectNamedFiles(&arguments->line, &arguments->guards,
                      &arguments->outputs);
  if (sweep->list)
    fpStringsAdd(&arguments->outputs.inUse, sweep->list);
  if (!fpLoadGuards(&arguments->guards, &sweep->watch.guards) ||
      !fpOutputsPrepare(&arguments->outputs))
    return FpExitMisuse;
  sweep->watch.baselinePath = arguments->outputs.baseline.path;
  sweep->watch.knownToEnd = arguments->outputs.baseline.entries.ending;
  sweep->watch.accepted = arguments->outputs.baseline.entries.accepted;
  sweep->watch.accepted.all = arguments->outputs.baseline.update;
  sweep->watch.diffs = arguments->outputs.diffs;

  sweep->trialWatch = sweep->watch;
  limitPasses(&sweep->trialWatch);
  if (!hasInputs)
    setSuiteLimits(&arguments->line, &sweep->watch);
  return 0;
}

int fpCommandSweep(int argc, char **argv) {
  Arguments arguments = {0};
  declare(&arguments);
  int status = 0;
  if (fpCommandLineParse(&arguments.line, argc, argv, &status)) {
    status = check(&arguments);
    if (!status)
      status = fpSweep(&arguments.sweep);
  }
  fpOutputsRelease(&arguments.outputs);
  fpGuardSourcesRelease(&arguments.sweep.watch.guards);
  fpStringsRelease(&arguments.sweep.focus);
  fpStringsRelease(&arguments.guards);
  fpCommandLineRelease(&arguments.line);
  return status;
}
