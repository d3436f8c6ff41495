// Searches a set of patterns for loops. docs/development.md has the method.
#ifndef FP_SWEEP_SWEEP_H
#define FP_SWEEP_SWEEP_H

#include "report/outputs.h"
#include "watch/watch.h"

/// As much work as suits the inputs or, with `seconds`, as fits.
#define FP_AUTO UINT64_MAX

#define FP_PATTERNS_MARKER "{patterns}"

/// Borrowed for the length of the call.
typedef struct FpSweepOptions {
  FpStrings paths; ///< Files and folders. With none, the command is a suite.
  char *const *command;
  /// A file of pattern sets. Without one, the command's own are varied.
  const char *list;
  const char *join;
  FpStrings focus;      ///< Names of patterns, or of sets in `list`.
  FpWatchOptions watch; ///< As the user gave them. A suite runs with these.
  FpWatchOptions trialWatch; ///< The same with limits for all other runs.
  uint64_t trials;           ///< Subsets for each set, or FP_AUTO.
  uint64_t programs;         ///< Programs for each set, or FP_AUTO.
  double seconds;            ///< 0 for no limit.
  uint64_t seed, jobs;
  uint64_t shard, shardCount; ///< `shard` counts from 0.
  const char *folder;         ///< Where findings are saved.
  const char *base;           ///< A shell line, or null.
  const char *corpus;         ///< A folder, or null.
  uint64_t reduceTries;       ///< For each finding; 0 saves it as it is.
  bool strict;
  FpOutputs *outputs; ///< Prepared.
} FpSweepOptions;

/// Searches, prints and writes the reports. Returns the exit status.
int fpSweep(const FpSweepOptions *options);

#endif
