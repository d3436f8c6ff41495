// Numbered jobs, each in a forked process, several at a time.
#ifndef FP_SWEEP_POOL_H
#define FP_SWEEP_POOL_H

#include "sweep/host.h"

#include <jansson.h>

typedef struct FpJobs {
  const char *what; ///< For the progress line: "reducing".
  size_t count;     ///< SIZE_MAX for as many as fit before the deadline.
  double deadline;  ///< By fpNow. No job starts after it. 0 for none.
  /// Runs in the child, and returns a new reference or null.
  json_t *(*work)(size_t job, void *user);
  /// Runs here, in the order of the jobs, so that their number at a time
  /// changes nothing. It borrows the result, and is not called for a null one.
  void (*take)(size_t job, json_t *result, void *user);
  void *user;
} FpJobs;

/// Returns whether all were done. What halts a job's host halts this one.
bool fpJobsRun(FpSweepHost *host, const FpJobs *jobs);

#endif
