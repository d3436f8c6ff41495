// A command such as `python train.py` compiles only in passing, and then does
// its real work, which must not be done again and again. So it is run just up
// to its first loop, and a replay of that loop stands in for it.
#ifndef FP_FIX_STAND_IN_H
#define FP_FIX_STAND_IN_H

#include "fix/runner.h"

/// Whether its words show that it only compiles: it is an opt tool, or it names
/// a file of IR.
bool fpIsPlainCompile(char *const *command);

typedef struct FpStandIn {
  /// Null if none is needed, because the command has no loop or is itself the
  /// compiler. Also null if `isMissing`.
  char **command;
  bool isMissing;   ///< One is needed, but no replay has the loop.
  char *reproducer; ///< The IR before the looping pass, or null.
} FpStandIn;

/// Runs the runner's command once. If that has no loop, `runs` gets the result,
/// so that it is not run again.
FpStandIn fpStandInFind(FpFixRunner *runner, FpCutRuns *runs);
/// For the first finding of a saved report. The runner's command is not run.
FpStandIn fpStandInLoad(FpFixRunner *runner, const char *reportPath,
                        const char *reproducerPath);
void fpStandInRelease(FpStandIn *standIn);

#endif
