#include "cli/commands.h"
#include "report/console.h"

#include <signal.h>
#include <stdio.h>

static const struct {
  const char *name, *about;
  int (*run)(int, char **);
} commands[] = {
    {"run", "watch a command and all its children", fpCommandRun},
    {"inspect", "say what a running compiler is doing", fpCommandInspect},
    {"fix", "find guards that end its loops", fpCommandFix},
    {"reduce", "shrink an input that loops", fpCommandReduce},
    {"sweep", "search a suite's patterns for loops", fpCommandSweep},
    {"report", "merge and render saved reports", fpCommandReport},
};

static void printHelp(void) {
  puts("usage: mlir-fixpoint COMMAND [OPTIONS] ...\n\n"
       "Turns a hang in an MLIR compiler into a report.\n\n"
       "commands:");
  for (size_t i = 0; i < FP_LENGTH(commands); ++i)
    printf("  %-9s%s\n", commands[i].name, commands[i].about);
  puts("\nEach takes --help. --version prints the version.\n\n"
       "example:\n  mlir-fixpoint run -- mlir-opt --canonicalize input.mlir");
}

static void doNothing(int signal) { (void)signal; }

/// Makes a write fail, where the signal `number` would end us. Unlike SIG_IGN,
/// a handler is not passed on to the user's command.
static void outlive(int number) {
  struct sigaction before;
  if (sigaction(number, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
    sigaction(
        number,
        &(struct sigaction){.sa_handler = doNothing, .sa_flags = SA_RESTART},
        NULL);
}

int main(int argc, char **argv) {
  // Files must be written even if nobody reads on.
  outlive(SIGPIPE);
  outlive(SIGXFSZ);
  if (argc < 2)
    return fpError("no command given; see 'mlir-fixpoint --help'");
  for (size_t i = 0; i < FP_LENGTH(commands); ++i)
    if (fpEqual(argv[1], commands[i].name))
      return commands[i].run(argc - 1, argv + 1);
  if (fpEqual(argv[1], "serve"))
    return fpCommandServe(argc - 1, argv + 1);
  if (fpEqual(argv[1], "fix-saved"))
    return fpCommandFixSaved(argc - 1, argv + 1);
  if (fpEqual(argv[1], "--version"))
    puts("mlir-fixpoint " FP_VERSION);
  else if (fpEqual(argv[1], "--help") || fpEqual(argv[1], "-h"))
    printHelp();
  else
    return fpError("unknown command '%s'; to watch a program, use "
                   "'mlir-fixpoint run -- COMMAND...'",
                   argv[1]);
  return 0;
}
