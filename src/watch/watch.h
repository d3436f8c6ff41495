// Runs one command with the agent in it and in all its children, and watches
// them from outside: time, memory, signals, stacks and crashes.
//
// fpWatch blocks, and reaps every child of this process meanwhile. To watch
// several commands at once, fork.
#ifndef FP_WATCH_WATCH_H
#define FP_WATCH_WATCH_H

#include "protocol/tally.h"
#include "watch/default_limits.h"
#include "watch/kept_stream.h"

/// One meeting with a finding, before duplicates are merged.
typedef struct FpHit {
  FpFinding *finding; ///< The merged one, which the report owns.
  char *function;
  pid_t process;
  bool inCommand; ///< It was met in the process that we started.
  /// With a capture mode: the IR, and the pipeline of the pass that it was
  /// taken before, like "builtin.module(canonicalize)". Null if no pass ran.
  char *ir, *pipeline;
  FpStrings arguments; ///< Of that process, unless it was dead by then.
  FpStrings files;     ///< In a trial: its program and libraries, likewise.
} FpHit;

/// What became of one guard, numbered as fpGuardsParse and fpGuardsAddBuiltin
/// number them when given FpWatchOptions' `guards` in order.
typedef struct FpGuardUse {
  bool seen; ///< Its pattern was tried.
  uint64_t declined;
} FpGuardUse;

typedef struct FpWatchResult {
  FpReport report;
  FP_VECTOR(FpHit) hits;
  FP_VECTOR(FpTally) tallies;
  FP_VECTOR(FpGuardUse) guardUses;
  /// In a trial that captures: the largest IR that any process kept, or null.
  char *ir;
  int spawnError; ///< errno, if the command could not be started.
  int status;     ///< As from waitpid.
  bool nested;    ///< Part of the command was watched by a `run` of its own.
  bool killed;    ///< We killed a process that would not stop.
  bool timedOut;
  int interrupt; ///< SIGINT, SIGTERM or the like, if we were sent one.
} FpWatchResult;

/// Runs `command`, which ends with null. Returns false, with the cause in
/// `error`, only for a failure of our own. Release `result` either way.
bool fpWatch(const FpWatchOptions *options, char *const *command,
             FpWatchResult *result, FpText *error);

/// Whether it is a trial that is given up, since it could hang unseen.
bool fpEndsUnwatched(const FpWatchOptions *options, const FpReport *report);

void fpWatchResultRelease(FpWatchResult *result);

#endif
