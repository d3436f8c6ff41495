// `run`: watches a command, writes the reports and decides the exit status.
#ifndef FP_RUN_RUN_H
#define FP_RUN_RUN_H

#include "report/outputs.h"
#include "watch/watch.h"

typedef struct FpRunOptions {
  FpWatchOptions watch;
  FpOutputs outputs;
  const char *reproducerFolder; ///< Null for none.
  bool strict;
} FpRunOptions;

/// Checks the output paths, reads the baseline, and completes `watch` from the
/// other options. Prints the cause if it returns false.
bool fpRunPrepare(FpRunOptions *options);

/// Returns the exit status, or minus the signal to die of.
int fpRun(FpRunOptions *options, char *const *command);

#endif
