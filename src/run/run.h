// The commands that watch a compile: `run`, `serve` and `inspect`. Each writes
// the reports and decides the exit status.
#ifndef FP_RUN_RUN_H
#define FP_RUN_RUN_H

#include "report/outputs.h"
#include "watch/watch.h"
#include <sys/types.h>

typedef struct FpRunOptions {
  FpWatchOptions watch;
  FpOutputs outputs;
  const char *reproducerFolder; ///< Null for none.
  bool strict;
  // These are for a block of Python.
  bool isPytest;
  const char *irFolder;
} FpRunOptions;

/// Checks the output paths, reads the baseline, and completes `watch` from the
/// other options. Prints the cause if it returns false.
bool fpRunPrepare(FpRunOptions *options);

/// Returns the exit status, or minus the signal to die of.
int fpRun(FpRunOptions *options, char *const *command);

/// Prints on stdout, and writes the prepared `outputs`. Returns the exit
/// status.
int fpInspect(pid_t process, FpOutputs *outputs);

/// Returns the findings' status, or 125 if we failed. Hosts that went unwatched
/// are left to the interpreter, which finds them in the report.
int fpServeBlock(FpRunOptions *options);

/// Notes in the result's report whether the command came to its end, and which
/// check that was.
void fpRunDescribeEnd(const FpWatchOptions *watch, char *const *command,
                      FpWatchResult *result);

#endif
