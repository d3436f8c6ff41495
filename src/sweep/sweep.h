// Searches a set of patterns for loops. docs/sweep.md describes the method.
#ifndef FP_SWEEP_SWEEP_H
#define FP_SWEEP_SWEEP_H

#include "watch/watch.h"

/// As many trials as suit the size of the inputs.
#define FP_AUTO_TRIALS UINT64_MAX

#define FP_INPUT_MARKER "{}"
#define FP_PATTERNS_MARKER "{patterns}"

/// Borrowed for the length of the call.
typedef struct FpSweepOptions {
  FpStrings paths; ///< Files and folders.
  char *const *command;
  /// The pattern sets. Without any, the command's own patterns are varied.
  FpStrings sets;
  const char *join;
  FpWatchOptions watch; ///< Its limits, guards and timeout, and `accepted`.
  uint64_t trials; ///< Subsets to try, or FP_AUTO_TRIALS, unless `endless`.
  bool endless;    ///< Search until `seconds` are used up.
  double seconds;  ///< 0 for no limit.
  uint64_t seed, jobs;
  uint64_t shard, shardCount; ///< `shard` counts from 0.
  const char *folder;         ///< Where findings are saved.
  uint64_t reduceTries;       ///< For each finding; 0 saves it as it is.
  /// Each gets one line: a passing state, a finished phase, a doubt.
  void (*progress)(const char *line), (*note)(const char *line);
  void (*warn)(const char *line);
} FpSweepOptions;

typedef struct FpSweepResult {
  FpReport report;
  uint64_t usable; ///< Inputs on which a driver ran.
  uint64_t trials; ///< Subsets that were tried here.
  bool complete;   ///< All the planned work was done, and in this one shard.
  int spawnError;  ///< errno, if the command could not be started.
  int interrupt;   ///< The signal that cut it short, or 0.
} FpSweepResult;

/// Returns false, with the cause in `error` or `spawnError`, if nothing could
/// be checked or the work failed. Release the report either way.
bool fpSweep(const FpSweepOptions *options, FpSweepResult *result,
             FpText *error);

#endif
