// Numbered jobs that make trials, each in a forked process, several at a time.
#ifndef FP_TRIAL_POOL_H
#define FP_TRIAL_POOL_H

#include "trial/trial.h"

typedef struct FpJobs {
  const char *what;           ///< For the progress line: "reducing".
  size_t count;               ///< 0 with a `plan`.
  double deadline;            ///< By fpNow. No job starts after it. 0 for none.
  const FpSchema *resultType; ///< The struct that a job gives back.
  /// May be null. It runs here before each job, and returns false if there is
  /// none until another has ended. Jobs are then taken as they end, and show no
  /// progress.
  bool (*plan)(size_t job, void *user);
  /// Runs in the child, where all else that it changes is lost. Fills the
  /// zeroed `result`, or returns false if it has none.
  bool (*work)(size_t job, void *result, void *user);
  /// Runs here, in the order of the jobs, so that their number at a time
  /// changes nothing. What it leaves in `result` is released.
  void (*take)(size_t job, void *result, void *user);
  void *user;
} FpJobs;

/// Returns whether all were done. What halts a job's trials halts these.
bool fpJobsRun(FpTrials *trials, const FpJobs *jobs);

/// How many processors this process may use.
uint64_t fpCountCores(void);

#endif
