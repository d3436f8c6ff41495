#include "sweep/command_check.h"

#include "report/console.h"
#include "sweep/attempt.h"
#include "sweep/names.h"

#include <stdio.h>
#include <string.h>

/// Names and inputs to try in search of a pair that works.
enum { Samples = 4 };

char *fpFirstError(const char *log) {
  const char *lead = "error: ";
  const size_t longest = 200; // A diagnostic may quote a whole op.
  char *excerpt = fpExcerpt(log);
  const char *error = strstr(excerpt, lead),
             *message = error ? error + strlen(lead) : excerpt;

  // MLIR's Python bindings put the place after the word.
  int place = 0;
  sscanf(message, "\"%*[^\"\n]\":%*[0-9]:%*[0-9]: %n", &place);
  char *line = fpCopyBytes(message + place, strnlen(message + place, longest));
  fpFree(excerpt);
  return line;
}

/// Runs the command with every pattern declined. Release the result.
static FpTrial runIdly(FpSweep *sweep, const char *text,
                       const FpStrings *leftOut) {
  char *all = "*";
  FpAttempt attempt = fpAttemptOnText(sweep, text, leftOut);
  FpTrial trial;
  fpAttemptRun(sweep, &attempt,
               (FpTrialOptions){.declined = {&all, 1, 1}, .tally = true},
               &trial);
  fpAttemptRelease(&attempt);
  return trial;
}

/// Whether the compiler takes the names from `first` up to `end`. A pipeline
/// may well fail later on, with every pattern declined.
static bool takesNames(FpSweep *sweep, const char *text, size_t first,
                       size_t end, char **reason) {
  FpStrings leftOut = {0};
  for (size_t name = 0; name < sweep->list.names.count; ++name)
    if (name < first || name >= end)
      fpStringsAdd(&leftOut, sweep->list.names.items[name]);

  FpTrial trial = runIdly(sweep, text, &leftOut);
  bool taken = trial.end == FpTrialSucceeded || trial.watch.tallies.count;
  if (reason)
    *reason = fpFirstError(fpTextGet(&trial.log));
  fpTrialRelease(&trial);
  fpStringsRelease(&leftOut);
  return taken;
}

static void findRefused(FpSweep *sweep, const char *text, size_t first,
                        size_t end) {
  char *reason = NULL;
  bool isRefused =
      !takesNames(sweep, text, first, end, &reason) && !fpSweepHalted(sweep);
  if (isRefused && end - first == 1) {
    const char *name = sweep->list.names.items[first];
    if (!sweep->savesNothing)
      fpWarning("the host refuses '%s', so it is left out%s%s", name,
                *reason ? ": " : "", reason);
    fpStringsAdd(&sweep->report.refused, name);
  } else if (isRefused) {
    findRefused(sweep, text, first, (first + end) / 2);
    findRefused(sweep, text, (first + end) / 2, end);
  }
  fpFree(reason);
}

/// A failure may be the input's fault or a name's, so one that works is needed.
static const char *findWorkingText(FpSweep *sweep) {
  const FpInputs *inputs = &sweep->inputs;
  size_t count = sweep->list.names.count,
         tries = FP_MIN(count, (size_t)Samples);
  size_t samples = FP_MIN(inputs->count, (size_t)Samples);
  for (size_t i = 0; i <= samples; ++i) {
    const char *text =
        i ? inputs->items[(i - 1) * inputs->count / samples].text.data : "\n";
    for (size_t j = 0; j < tries; ++j)
      if (takesNames(sweep, text, j * count / tries, j * count / tries + 1,
                     NULL))
        return text;
  }
  return NULL;
}

void fpDropRefusedNames(FpSweep *sweep) {
  const char *text = findWorkingText(sweep);
  if (!text)
    return;
  findRefused(sweep, text, 0, sweep->list.names.count);
  FpStrings taken = fpNamesWithout(&sweep->list.names, &sweep->report.refused);
  fpStringsRelease(&sweep->list.names);
  sweep->list.names = taken;
}

bool fpCommandTakesEmptyFile(FpSweep *sweep) {
  return takesNames(sweep, "\n", 0, sweep->list.names.count, NULL);
}

/// The driver runs of a command that succeeds; otherwise 0.
static size_t countRuns(FpSweep *sweep, const FpInput *input) {
  FpTrial trial = runIdly(sweep, input->text.data, NULL);
  size_t count = trial.end == FpTrialSucceeded ? trial.watch.tallies.count : 0;
  fpTrialRelease(&trial);
  return count;
}

bool fpCommandIgnoresScript(FpSweep *sweep, const FpInput *input) {
  if (sweep->delivery != FpDeliverByScript)
    return false;
  sweep->delivery = FpDeliverByDecline;
  size_t bare = countRuns(sweep, input);
  sweep->delivery = FpDeliverByScript;
  return bare && bare >= countRuns(sweep, input) && !fpSweepHalted(sweep);
}

bool fpCommandIgnoresInput(FpSweep *sweep) {
  FpTrial trial = runIdly(sweep, FP_NOT_MLIR, NULL);
  // In a pipe, a later tool may well succeed on the nothing that it is given.
  bool tried = false;
  FP_EACH (tally, trial.watch.tallies)
    tried |= tally->patterns.count != 0;
  bool ignores = tried && trial.end == FpTrialSucceeded &&
                 !strstr(fpTextGet(&trial.log), "error");
  fpTrialRelease(&trial);
  return ignores;
}
