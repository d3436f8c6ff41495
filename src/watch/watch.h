// Runs one command with the agent in it and in all its children, and watches
// them from outside: time, memory, signals, stacks and crashes.
//
// fpWatch blocks, and reaps every child of this process meanwhile. To watch
// several commands at once, fork.
#ifndef FP_WATCH_WATCH_H
#define FP_WATCH_WATCH_H

#include "finding/finding.h"

/// Limits on one driver run. 0 turns one off.
typedef struct FpLimits {
  uint64_t maxSteps;
  double maxSeconds;
  double stuckAfter;
  uint64_t maxMemoryMiB; ///< How much the process may grow during the run.
} FpLimits;

FpLimits fpLimitsDefault(void);

/// A built-in guard's name, with null `text`; or a file's path and valid text.
typedef struct FpGuardSource {
  char *name, *text;
} FpGuardSource;
typedef FP_VECTOR(FpGuardSource) FpGuardSources;

/// Which IR to keep for each finding. It is the top-level op, in generic form
/// with locations, as it was before a top-level pass ran.
typedef enum FpCaptureMode {
  FpCaptureNone,
  FpCaptureFirstPass,   ///< Before the first pass of that process: its input.
  FpCaptureLoopingPass, ///< Before the pass in which it was found.
} FpCaptureMode;

/// Borrowed for the length of the call.
typedef struct FpWatchOptions {
  FpLimits limits;
  /// Stop only the looping driver run, which then returns failure. A process
  /// that is stuck has to be killed all the same.
  bool keepGoing;
  bool everyStep;
  bool diffs; ///< Printed reports show IR diffs.
  /// A trial by `fix`, `reduce` or `sweep`: print nothing, pass nothing on to
  /// an enclosing `run`, and leave no process behind.
  bool trial;
  FpGuardSources guards;
  /// Patterns and folds to decline on every op, by their exact names. "*"
  /// declines all.
  FpStrings declined;
  /// Ids from a baseline. Such a loop is stopped as under `keepGoing`.
  FpStrings accepted;
  bool tally; ///< Fill FpWatchResult's `tallies`. It slows the host.
  FpCaptureMode capture;
  double timeout; ///< Seconds until the whole command is killed; 0 for never.
  /// Files for the command's streams. Null leaves it ours.
  const char *stdinPath, *stdoutPath, *stderrPath;
} FpWatchOptions;

/// What one pattern or fold did in one driver run.
typedef struct FpPatternTally {
  char *name;
  uint64_t fired;    ///< 0 if it was only tried.
  uint64_t declined; ///< By guards or by name.
  FpStrings feeds;   ///< Patterns that fired on ops which this one made.
} FpPatternTally;

/// One driver run that returned.
typedef struct FpTally {
  char *pass, *function; ///< As in FpFinding, so perhaps null.
  int process;
  uint64_t opsLeft; ///< In its region at the end.
  bool stopped;     ///< It was stopped, with a finding.
  FP_VECTOR(FpPatternTally) patterns;
  FpPlaces declinedAt; ///< Where guards declined, each place once.
} FpTally;

/// One meeting with a finding, before duplicates are merged.
typedef struct FpHit {
  FpFinding *finding; ///< The merged one, which the report owns.
  char *function;
  /// With a capture mode: the IR, and the pipeline of the pass that it was
  /// taken before, like "builtin.module(canonicalize)". Null if no pass ran.
  char *ir, *pipeline;
  FpStrings arguments; ///< Of that process, unless it was dead by then.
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

void fpWatchResultRelease(FpWatchResult *result);

#endif
