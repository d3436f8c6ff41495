// The `fix` command: finds guards that end a command's loops, and writes them.
#ifndef FP_FIX_FIX_H
#define FP_FIX_FIX_H

#include "protocol/options.h"

/// All is borrowed.
typedef struct FpFixOptions {
  char *const *command;
  const char *output;     ///< The guard file.
  const char *saveFolder; ///< Or null.
  /// From a block of Python: a report of one loop, and its reproducer. The
  /// command is then only the interpreter.
  const char *savedReport, *savedIr;
  FpWatchOptions watch;
  uint64_t maxCuts, neighbours, jobs;
  bool choseOutput;  ///< We named the guard file, and the user did not.
  bool wholeCommand; ///< Never let a replay stand in for it.
  bool noBuiltins, strict;
} FpFixOptions;

/// Prints what it finds, and returns the exit status. After a signal it returns
/// early, and leaves it to the caller to die of fpInterrupt.
int fpFix(const FpFixOptions *options);

#endif
