// The options of `reduce`.
#include "reproduce/reduce.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "report/console.h"
#include "support/command.h"
#include "support/file.h"
#include "trial/interrupt.h"

static bool checkWords(const FpCommandLine *line,
                       const FpReduceOptions *reduce) {
  const char *missing = line->operands.count != 1 ? "one input file"
                        : !reduce->output         ? "-o OUT"
                        : !line->command          ? "a command after '--'"
                        : !fpCommandHas(line->command, FP_INPUT_MARKER)
                            ? "'{}' in the command, where the input file goes"
                            : NULL;
  if (missing)
    fpError("reduce needs %s; see 'mlir-fixpoint reduce --help'", missing);
  return !missing;
}

/// Neither output may be a file that is read, or the other one.
static bool checkOutputs(const FpCommandLine *line, const FpStrings *guards,
                         const FpReduceOptions *reduce) {
  fpProtectNamedFiles(line, guards, reduce->outputs);
  FP_EACH (used, reduce->outputs->inUse)
    if (fpIsSameFile(*used, reduce->output)) {
      fpError("-o would overwrite %s, '%s'",
              fpEqual(*used, line->operands.items[0]) ? "the input"
                                                      : "a file that is in use",
              reduce->output);
      return false;
    }
  fpStringsAdd(&reduce->outputs->inUse, reduce->output);
  return fpOutputsPrepare(reduce->outputs);
}

int fpCommandReduce(int argc, char **argv) {
  FpOutputs outputs = {0};
  FpReduceOptions reduce = {.watch.limits = fpLimitsForTrials(),
                            .outputs = &outputs};
  const FpOption options[] = {
      {.name = "output",
       .letter = 'o',
       .value = "OUT",
       .string = &reduce.output,
       .help = "Write the reduced input here."},
      {.name = "json",
       .value = "FILE",
       .string = &outputs.paths[FpOutputJson],
       .help = "Write the finding in the reduced input as JSON."},
      {.name = "id",
       .value = "ID",
       .string = &reduce.wantedId,
       .help = "Keep the finding with this id, not the first loop."},
      {.name = "any-loop",
       .flag = &reduce.anyLoop,
       .help = "Accept any confirmed loop, not only the same one."},
      {.name = "ir-only",
       .flag = &reduce.irOnly,
       .help = "Do not look for the smallest set of patterns."},
      {.name = "allow-unwatched",
       .flag = &reduce.watch.allowUnwatched,
       .help = "Go on if a compiler cannot be watched."},
      {.name = "max-tries",
       .value = "N",
       .count = &reduce.maxTries,
       .help = "Stop shrinking after this many tries."},
      {.name = "budget",
       .value = "SECONDS",
       .seconds = &reduce.maxSeconds,
       .help = "Stop shrinking after this long."},
      {.name = "timeout",
       .value = "SECONDS",
       .seconds = &reduce.watch.timeout,
       .help = "Give up one run of the command after this long. By default it "
               "follows from the time of the first."},
  };
  FpCommandLine line = {
      .usage = "reduce [OPTIONS] FILE -o OUT -- COMMAND... {}",
      .about = "Shrinks FILE while COMMAND still meets the same loop in it, "
               "and finds the\nsmallest set of patterns that loops. {} stands "
               "for the file being tried.\nOUT is in generic form, and always "
               "holds the best so far: Ctrl-C loses nothing.",
      .example = "  mlir-fixpoint reduce model.mlir -o small.mlir -- mlir-opt "
                 "--canonicalize {}"};
  FpStrings guards = {0};
  fpCommandLineAdd(&line, options, FP_LENGTH(options));
  fpAddWatchOptions(&line, &reduce.watch, &guards);

  int status = FpExitMisuse;
  if (fpCommandLineParse(&line, argc, argv, &status)) {
    status = FpExitMisuse;
    if (checkWords(&line, &reduce) && checkOutputs(&line, &guards, &reduce) &&
        fpLoadGuards(&guards, &reduce.watch.guards)) {
      reduce.input = line.operands.items[0];
      reduce.command = line.command;
      status = fpReduce(&reduce);
    }
  }
  fpGuardSourcesRelease(&reduce.watch.guards);
  fpStringsRelease(&guards);
  fpOutputsRelease(&outputs);
  fpCommandLineRelease(&line);
  if (fpInterrupt())
    fpDieOf(fpInterrupt());
  return status;
}
