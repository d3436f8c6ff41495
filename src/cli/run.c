// The options of `run`, and of `serve`, which only the Python package calls.
#include "run/run.h"

#include "cli/commands.h"
#include "cli/options.h"
#include "report/console.h"
#include "trial/interrupt.h"

static void addOptions(FpCommandLine *line, FpRunOptions *run) {
  const FpOption options[] = {
      {.name = "fix",
       .flag = &run->watch.fix,
       .help = "End each loop with a guard, and let the compile finish."},
      {.name = "keep-going",
       .flag = &run->watch.keepGoing,
       .help = "Stop only the looping driver run, which returns failure, and "
               "let the process go on."},
      {.name = "strict",
       .flag = &run->strict,
       .help = "Exit with 70 on warnings too."},
      {.name = "allow-unwatched",
       .flag = &run->watch.allowUnwatched,
       .help = "Do not fail if no MLIR was met, or some could not be watched."},
      {.name = "reproducer",
       .value = "DIR",
       .string = &run->reproducerFolder,
       .help = "Save IR that shows each finding by itself, and how to replay "
               "it."},
      {.name = "profile",
       .flag = &run->watch.profile,
       .help =
           "At the end, say where the time went, and which pass grew the IR."},
      {.name = "notice-after",
       .value = "SECONDS",
       .seconds = &run->watch.noticeAfter,
       .help = "Say what a pass, a driver run or a pattern is doing once it "
               "has run this long, and let it "
               "go on. 0 is never."},
  };
  run->watch.limits = fpLimitsForCompile();
  run->watch.noticeAfter = FpDefaultNoticeSeconds;
  fpCommandLineAdd(line, options, FP_LENGTH(options));
}

static int parseAndWatch(FpCommandLine *line, int argc, char **argv,
                         FpRunOptions *run) {
  FpStrings guardArguments = {0};
  addOptions(line, run);
  fpAddWatchOptions(line, &run->watch, &guardArguments);
  fpAddOutputOptions(line, &run->outputs);
  int status;
  if (fpCommandLineParse(line, argc, argv, &status)) {
    fpProtectNamedFiles(line, &guardArguments, &run->outputs);
    if ((line->bareCommand || run->isPytest) && !run->watch.fix)
      fpAddLastResort(line, &run->watch.limits);
    if (line->bareCommand && !line->command)
      status = fpError("no command to run; see 'mlir-fixpoint run --help'");
    else if (!line->bareCommand && run->reproducerFolder)
      status = fpError("--reproducer needs 'mlir-fixpoint run -- COMMAND'");
    else if (fpLoadGuards(&guardArguments, &run->watch.guards) &&
             fpRunPrepare(run))
      status =
          line->bareCommand ? fpRun(run, line->command) : fpServeBlock(run);
    else
      status = FpExitMisuse;
  }
  fpOutputsRelease(&run->outputs);
  fpGuardSourcesRelease(&run->watch.guards);
  fpStringsRelease(&guardArguments);
  fpCommandLineRelease(line);
  if (status < 0)
    fpDieOf(-status);
  return status;
}

int fpCommandRun(int argc, char **argv) {
  FpCommandLine line = {
      .usage = "run [OPTIONS] -- COMMAND...",
      .about = "Runs the command, and watches every MLIR pass and rewrite "
               "driver in it and in\n"
               "its children. A process that loops prints a report and exits "
               "with 70; one that\n"
               "passes a limit ends with 71. Otherwise the status is the "
               "command's own, or 125\n"
               "if there was nothing to watch.",
      .example = "  mlir-fixpoint run -- mlir-opt --canonicalize input.mlir\n"
                 "  mlir-fixpoint run --json loops.json -- ninja check-mlir",
      .bareCommand = true};
  return parseAndWatch(&line, argc, argv, &(FpRunOptions){0});
}

int fpCommandServe(int argc, char **argv) {
  FpCommandLine line = {.usage = "serve [OPTIONS]",
                        .about = "Watches one block of mlir_fixpoint.watch().",
                        .example = "  with mlir_fixpoint.watch(): ..."};
  FpRunOptions run = {0};
  FpBlockOptions *block = &run.watch.block;
  const FpOption options[] = {
      {"pytest", 0, NULL, "Keep the default limits of 'run'.",
       .flag = &run.isPytest},
      {"keep-ir", 0, "DIR", "Save each loop's IR there, unchecked.",
       .string = &run.irFolder},
      {"stack-signal", 0, "N", "It makes a thread write its Python stack.",
       .count = &block->signal},
      {"stack-pipe", 0, "N", "Those stacks come from this descriptor.",
       .count = &block->stacks},
      {"thread", 0, "N", "The thread that opened the block.",
       .count = &block->thread},
      {"notice-pipe", 0, "N", "This descriptor gets the notices too.",
       .count = &block->notices},
  };
  fpCommandLineAdd(&line, options, FP_LENGTH(options));
  return parseAndWatch(&line, argc, argv, &run);
}
