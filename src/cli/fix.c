// The options of `fix`.
#include "fix/fix.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cut/search.h"
#include "report/console.h"
#include "trial/interrupt.h"
#include "trial/pool.h"

/// Enough for each kind of change, at a run or two each.
static const uint64_t defaultNeighbours = 40;

static int parseAndFix(int argc, char **argv, const char *savedReport,
                       const char *savedIr) {
  FpFixOptions fix = {.savedReport = savedReport,
                      .savedIr = savedIr,
                      .watch.limits = fpLimitsForTrials(),
                      .maxCuts = FpCutDefaultMaxCuts,
                      .neighbours = defaultNeighbours,
                      .jobs = fpCountCores()};
  FpCommandLine line = {
      .usage = "fix [OPTIONS] -o GUARDS -- COMMAND...",
      .about = "Finds guards that end the command's loops. It runs the command "
               "many\n"
               "times, ranks the places where each lap can be cut, tests the "
               "best on\n"
               "variants of the input, prints it as C++, and writes it to "
               "GUARDS once\n"
               "the command has ended with it.",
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
      {"save", 0, "DIR",
       "Also write a reduced input, a lit test, the C++ and a report for an "
       "issue.",
       .string = &fix.saveFolder},
      {"neighbours", 0, "N",
       "Variants of the input to test each guard on: 40 by default.",
       .count = &fix.neighbours},
      {"whole-command", 0, NULL,
       "Run the command itself each time, even a script that does more than "
       "compile.",
       .flag = &fix.wholeCommand},
      {"no-builtin-guards", 0, NULL, "Derive every guard from the IR.",
       .flag = &fix.noBuiltins},
      {"max-cuts", 0, "N",
       "Cut points to try in each lap: 32 by default, 0 for all.",
       .count = &fix.maxCuts},
      {"jobs", 'j', "N", "Run N commands at a time: one a core by default.",
       .count = &fix.jobs},
      {"strict", 0, NULL, "Also cut runs that only the iteration limit ends.",
       .flag = &fix.strict},
      {"timeout", 0, "SECONDS", "Stop each run of the command after this long.",
       .seconds = &fix.watch.timeout},
      {"allow-unwatched", 0, NULL, "Go on if a compiler cannot be watched.",
       .flag = &fix.watch.allowUnwatched},
  };
  FpStrings guardArguments = {0};
  char *savedGuards = NULL;
  fpCommandLineAdd(&line, options, FP_LENGTH(options));
  fpAddWatchOptions(&line, &fix.watch, &guardArguments);

  int status = FpExitMisuse;
  if (!fpCommandLineParse(&line, argc, argv, &status))
    goto done;
  fix.command = line.command;
  fix.choseOutput = !fix.output && fix.saveFolder;
  if (fix.choseOutput)
    fix.output = savedGuards = fpFormat("%s/loops.guards", fix.saveFolder);
  if (line.operands.count)
    status = fpError("unexpected '%s'; put the command after '--'",
                     line.operands.items[0]);
  else if (!line.command || !line.command[0])
    status = fpError("no command to fix; put it after '--'");
  else if (!fix.output)
    status = fpError("no guard file to write; name it with -o");
  else if (!fpLoadGuards(&guardArguments, &fix.watch.guards))
    status = FpExitMisuse;
  else
    status = fpFix(&fix);

done:
  fpFree(savedGuards);
  fpGuardSourcesRelease(&fix.watch.guards);
  fpStringsRelease(&guardArguments);
  fpCommandLineRelease(&line);
  if (fpInterrupt())
    fpDieOf(fpInterrupt());
  return status;
}

int fpCommandFix(int argc, char **argv) {
  return parseAndFix(argc, argv, NULL, NULL);
}

int fpCommandFixSaved(int argc, char **argv) {
  if (argc < 3)
    return fpError("usage: fix-saved REPORT REPRODUCER [OPTIONS] -- PYTHON");
  return parseAndFix(argc - 2, argv + 2, argv[1], argv[2]);
}
