// The command under test: one run of it, on some inputs, with some patterns.
#ifndef FP_SWEEP_HOST_H
#define FP_SWEEP_HOST_H

#include "sweep/compose.h"
#include "sweep/subset.h"
#include "sweep/sweep.h"

/// How a choice of patterns reaches the host.
typedef enum FpMode {
  FpModeArgument, ///< In the command, for {patterns}.
  FpModeScript,   ///< In a transform script after the inputs.
  FpModeDecline,  ///< The agent declines the others. Each set is one pattern.
} FpMode;

typedef struct FpSweepHost {
  const FpSweepOptions *options;
  FpMode mode;
  FpLayout layout; ///< For several inputs.
  FpInputs inputs;
  FpStrings sets;
  char *folder; ///< Temporary.
  FpReport met; ///< Only the hosts and the unwatched, of all runs so far.
  /// Once either is set, or a signal has come, nothing more is run.
  FpText error;
  int spawnError;
} FpSweepHost;

typedef struct FpSweepRunOptions {
  /// A step limit in proportion to the inputs, if that is lower than the
  /// user's. What passes it is only a suspect.
  bool hasty;
  uint64_t extraSteps; ///< On top of that.
  bool frozen;         ///< Decline everything, so that patterns are only tried.
  bool capture;
} FpSweepRunOptions;

typedef struct FpSweepRun {
  FpComposition file;
  char *path; ///< Where the file was.
  FpWatchResult watch;
  FpText log; ///< The command's stderr, if it failed.
  bool succeeded;
} FpSweepRun;

/// The file that fpHostRun would write.
FpComposition fpHostCompose(const FpSweepHost *host,
                            const FpInput *const *inputs, size_t count,
                            FpLayout layout, const FpSubset *choice);

/// Several inputs must all suit the host's layout, and agree on `byFunction`.
/// Returns false if the host is halted. Release `run` either way. A command
/// that crashed or timed out on one input has a finding and a hit for it.
bool fpHostRun(FpSweepHost *host, const FpInput *const *inputs, size_t count,
               FpLayout layout, const FpSubset *choice,
               FpSweepRunOptions options, FpSweepRun *run);
bool fpHostRunAlone(FpSweepHost *host, const FpInput *input,
                    const FpSubset *choice, FpSweepRunOptions options,
                    FpSweepRun *run);
void fpSweepRunRelease(FpSweepRun *run);

/// Whether it died of a signal or of the timeout.
bool fpSweepRunBroke(const FpSweepRun *run);

/// Moves a finding's places from the run's file to its `number`th input.
void fpSweepRunRelocate(const FpSweepRun *run, size_t number,
                        const FpInput *input, FpFinding *finding);

/// The command for a choice, with {} left in it. Free it with fpCommandDestroy.
char **fpHostCommand(const FpSweepHost *host, const FpSubset *choice);

/// Whether `input` can share a file with others.
bool fpHostBatches(const FpSweepHost *host, const FpInput *input);
bool fpHostHalted(const FpSweepHost *host);

#endif
