// How a command is to be watched. The agent gets a copy.
#ifndef FP_PROTOCOL_OPTIONS_H
#define FP_PROTOCOL_OPTIONS_H

#include "finding/exit_status.h"
#include "guard/guard.h"
#include "protocol/request.h"
#include "report/json.h"

/// Limits on one driver run. 0 turns one off.
typedef struct FpLimits {
  uint64_t maxSteps;
  double maxSeconds;
  double stuckAfter;
  /// Processor time that a suspected loop is given to end by itself.
  double patience;
  uint64_t maxMemoryMiB; ///< How much the process may grow during the run.

  // The last resort, for a command that was given no such limit.
  double maxProcessorSeconds;
  bool stopsAtShortage; ///< When the machine is about to run out of memory.
} FpLimits;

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
  /// The same for loops, but printed only once one is met. Until then it costs
  /// a clone for each pass manager.
  FpCaptureAtLoop,
} FpCaptureMode;

/// What a block of Python gives its watcher. All zeros for a command.
typedef struct FpBlockOptions {
  FpCaller caller;
  /// On `signal`, a thread of the interpreter writes its Python stack to the
  /// pipe `stacks`. `thread` opened the block.
  uint64_t signal, stacks, thread;
  uint64_t notices; ///< A descriptor that gets a copy of each notice.
} FpBlockOptions;

struct FpHit;

typedef struct FpWatchOptions {
  FpLimits limits;
  /// Seconds in one pass until `run` says what it is doing; 0 for never.
  double noticeAfter;
  /// Limits on one pass. 0 turns one off.
  double maxPassSeconds;
  uint64_t maxPassMemoryMiB;
  bool fix;     ///< Cut each loop where it is met, and let the driver go on.
  bool profile; ///< Count and time each pattern and fold.
  /// Stop only the looping driver run, which then returns failure. A process
  /// that is stuck has to be killed all the same.
  bool keepGoing;
  bool everyStep;
  /// Otherwise a host that cannot be watched is an error, and ends a trial.
  bool allowUnwatched;
  bool diffs; ///< Printed reports show IR diffs.
  /// A trial by `fix`, `reduce` or `sweep`: print nothing, pass nothing on to
  /// an enclosing `run`, and leave no process behind.
  bool trial;
  /// The caller decides later which findings count, so none is printed.
  bool printsNoFinding;
  char *const *command;   ///< The user's words, for advice. Null in trials.
  const FpStrings *given; ///< Their guards and limits as options. May be null.
  const char *baselinePath; ///< May be null.
  FpGuardSources guards;
  /// Patterns and folds to decline on every op, by their exact names. "*"
  /// declines all.
  FpStrings declined;
  FpAcceptedIds accepted; ///< By a baseline. Such a loop is cut as under `fix`.
  /// Ids of suspected loops that a baseline says will end. Such a driver run is
  /// left alone until a limit.
  FpStrings knownToEnd;
  bool tally; ///< Fill FpWatchResult's `tallies`. It slows the host.
  /// For a sweep. Hosts then use one thread, and `recorder` hears of each
  /// driver call. The agent sees only the flag.
  bool records;
  const struct FpRecorder *recorder;
  /// The command writes, moves and removes no file, though it seems to.
  bool discardsWrites;
  FpCaptureMode capture;
  FpBlockOptions block;
  double timeout; ///< Seconds until the whole command is killed; 0 for never.
  const char *stdinPath; ///< Null leaves the command ours.
  /// Where its stdout and stderr go. Null leaves it ours, or none in a trial.
  struct FpKeptStream *output, *log;
  /// If set, it is told of each hit as it comes. It returns whether a trial
  /// should be ended there, with all its processes.
  bool (*onHit)(const struct FpHit *hit, void *user);
  void *user;
} FpWatchOptions;

/// The fields that the agent reads.
extern const FpSchema fpWatchOptionsSchema;

/// Gives `finding` what its advice needs: `command` with `input` for "{}", and
/// the options that were given.
void fpFindingSetCommand(FpFinding *finding, const FpWatchOptions *options,
                         char *const *command, const char *input);

/// The guards as every agent numbers them. The sources must be valid.
FpGuards *fpGuardsFromSources(const FpGuardSources *sources);
void fpGuardSourcesRelease(FpGuardSources *sources);

/// The limit for which a driver run is asked to stop.
FpLimit fpLimitOfRequest(const FpLimits *limits, FpRequest cause);

/// A new string: the id of running `command` in the current folder, with the
/// options that were given, on the file `input`, which may be null. It is the
/// same in another checkout.
char *fpCheckId(const FpWatchOptions *options, char *const *command,
                const char *input);

/// The status that the process that met `finding` ends with; 0 if it goes on.
static inline int fpStopStatus(const FpWatchOptions *options,
                               const FpFinding *finding) {
  return options->keepGoing || finding->accepted ? 0 : fpFindingStatus(finding);
}

#endif
