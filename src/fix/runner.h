// Runs the user's command for the search, several at a time.
#ifndef FP_FIX_RUNNER_H
#define FP_FIX_RUNNER_H

#include "cut/runs.h"
#include "trial/trial.h"

/// Set the first fields, and zero the rest.
typedef struct FpFixRunner {
  FpTrials trials;
  char *const *command;
  /// The programs and libraries of the processes that looped.
  FpStrings files;
} FpFixRunner;

/// Texts to run a command on, one for each request.
typedef struct FpFixInputs {
  char *const *command; ///< With FP_INPUT_MARKER in it.
  const char *name;     ///< As in FpTrialOptions.
  const char *const *texts;
  double timeout;
} FpFixInputs;

/// Runs the user's command. Its user pointer is an FpFixRunner.
FpCutRunner fpFixRun;

/// The same for another command, on `inputs`.
bool fpFixRunOn(FpFixRunner *runner, const FpFixInputs *inputs,
                const FpCutRequest *requests, FpCutRun *results, size_t count);

/// Runs the very words of the user's command as `run` would, and counts
/// nothing.
bool fpFixRunPlainly(FpFixRunner *runner, const char *guards, FpCutRun *result);

/// Takes the report out of `trial`, and adds its compilers' files to the
/// runner's.
void fpMeasureRun(FpFixRunner *runner, FpTrial *trial, FpCutRun *run);

#endif
