// The `reduce` command: from a file that loops to a small one, and what is said
// on the way.
#ifndef FP_REPRODUCE_REDUCE_H
#define FP_REPRODUCE_REDUCE_H

#include "report/outputs.h"
#include "watch/watch.h"

/// All is borrowed.
typedef struct FpReduceOptions {
  FpWatchOptions watch;
  const char *input, *output;
  FpOutputs *outputs; ///< Prepared. They get the finding in the result.
  char *const *command;
  const char *wantedId; ///< These two are as in FpRetest.
  bool anyLoop;
  bool irOnly;       ///< Do not look for the fewest patterns.
  uint64_t maxTries; ///< These two are as in FpShrinkOptions.
  double maxSeconds;
} FpReduceOptions;

/// Returns the exit status. After a signal, see fpInterrupt.
int fpReduce(const FpReduceOptions *options);

#endif
