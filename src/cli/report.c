// mlir-fixpoint report: its options.
#include "cli/commands.h"
#include "cli/options.h"
#include "report/console.h"
#include "report/outputs.h"

int fpCommandReport(int argc, char **argv) {
  FpCommandLine line = {
      .usage = "report [OPTIONS] REPORT.json...",
      .about =
          "Merges reports that --json saved, and shows each finding once, "
          "with\n"
          "the inputs that hit it. It prints text, unless another format is\n"
          "sent to stdout by naming '-' as its file. It exits with 0 whatever\n"
          "was found, unless --check or --strict is given.",
      .example = "  mlir-fixpoint report loop.json --html loop.html\n"
                 "  mlir-fixpoint report --check --sarif all.sarif "
                 "shard-*.json\n"};
  FpGate gate = {0};
  bool check = false;
  const FpOption options[] = {
      {.name = "check",
       .help = "Exit with 70 for a loop, 71 for a limit, and 125 for an "
               "incomplete check.",
       .flag = &check},
      {.name = "strict",
       .help = "Like --check, and fail on warnings too.",
       .flag = &gate.strict},
      {.name = "allow-unwatched",
       .help = "Let --check pass though a compiler was not watched.",
       .flag = &gate.allowUnwatched},
  };
  fpCommandLineAdd(&line, options, FP_LENGTH(options));
  FpOutputs outputs = {.printText = true};
  fpAddOutputOptions(&line, &outputs);
  int status = 0;
  if (fpCommandLineParse(&line, argc, argv, &status)) {
    for (char **path = line.command; path && *path; ++path)
      fpStringsAdd(&line.operands, *path);
    status = line.operands.count
                 ? fpShowSavedReports(&line.operands, &outputs,
                                      check || gate.strict ? &gate : NULL)
                 : fpError("report needs a file that --json saved; see "
                           "'mlir-fixpoint report --help'");
  }
  fpOutputsRelease(&outputs);
  fpCommandLineRelease(&line);
  return status;
}
