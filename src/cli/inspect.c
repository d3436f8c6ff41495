// The options of `mlir-fixpoint inspect`.
#include "run/run.h"

#include "cli/commands.h"
#include "cli/options.h"
#include "report/console.h"

#include <limits.h>
#include <stdlib.h>

static int inspectOperand(const FpStrings *operands, FpOutputs *outputs) {
  if (operands->count != 1)
    return fpError("give one process id; see 'mlir-fixpoint inspect --help'");
  char *end;
  long process = strtol(operands->items[0], &end, 10);
  if (*end || process <= 0 || process > INT_MAX)
    return fpError("'%s' is no process id", operands->items[0]);
  return fpOutputsPrepare(outputs) ? fpInspect((pid_t)process, outputs)
                                   : FpExitMisuse;
}

int fpCommandInspect(int argc, char **argv) {
  FpCommandLine line = {
      .usage = "inspect [OPTIONS] PID",
      .about = "Samples a running compiler for a second, names the passes and "
               "patterns that it\n"
               "is in, and leaves it running. It need not have been started "
               "under 'run'.",
      .example = "  mlir-fixpoint inspect $(pgrep -n iree-compile)"};
  FpOutputs outputs = {0};
  fpCommandLineAdd(&line,
                   &(FpOption){.name = fpOutputName(FpOutputJson),
                               .value = "FILE",
                               .string = &outputs.paths[FpOutputJson],
                               .help = "Save the report as JSON, which "
                                       "'report' turns into other formats."},
                   1);
  int status;
  if (fpCommandLineParse(&line, argc, argv, &status))
    status = inspectOperand(&line.operands, &outputs);
  fpOutputsRelease(&outputs);
  fpCommandLineRelease(&line);
  return status;
}
