#include "trial/trial.h"

#include "report/console.h"
#include "support/file.h"
#include "trial/interrupt.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/// The first errors count most, and Python's exception comes last.
enum { LogStart = 1 << 20, LogEnd = 1 << 12 };
enum { LargestOutput = 1 << 30, ShellSignalOffset = 128 };

bool fpTrialsStart(FpTrials *trials) {
  fpInterruptCatch(true);
  trials->folder = fpFolderCreateTemporary(&trials->error);
  return !fpTrialsHalted(trials);
}

void fpTrialsRelease(FpTrials *trials) {
  if (trials->folder)
    fpFolderRemove(trials->folder);
  fpFree(trials->folder);
  trials->folder = NULL;
  fpReportRelease(&trials->met);
  fpTextRelease(&trials->error);
  fpStdinRelease(&trials->input);
  fpInterruptCatch(false);
}

bool fpTrialsHalted(const FpTrials *trials) {
  return trials->error.length || trials->spawnError || fpInterrupt();
}

int fpTrialsComplain(const FpTrials *trials, const char *program) {
  if (trials->spawnError)
    return fpSpawnFailure(program, trials->spawnError);
  return trials->error.length ? fpError("%s", trials->error.data) : 0;
}

/// The name must be safe inside a command that is a shell's script.
static const char *safeExtension(const char *name) {
  const char *extension = name ? strrchr(name, '.') : NULL;
  const char *safe = ".abcdefghijklmnopqrstuvwxyz0123456789";
  return extension && !extension[strspn(extension, safe)] ? extension : ".mlir";
}

/// Jobs share the folder, so each process has names of its own.
static char *scratchPath(const FpTrials *trials, const char *extension) {
  return fpFormat("%s/%d%s", trials->folder, getpid(), extension);
}

/// The lower of two limits, for which 0 means none.
#define TIGHTER(a, b) ((a) && (b) ? FP_MIN(a, b) : FP_MAX(a, b))

/// Release the result's list of guards, but not its items.
static FpWatchOptions watchOptions(const FpTrials *trials,
                                   const FpTrialOptions *options) {
  FpWatchOptions watch = trials->watch;
  FpLimits *limits = &watch.limits;
  limits->maxSteps = TIGHTER(limits->maxSteps, options->maxSteps);
  limits->stuckAfter = TIGHTER(limits->stuckAfter, options->stuckAfter);
  limits->patience = options->patient ? limits->patience : 0;
  watch.timeout = TIGHTER(watch.timeout, options->timeout);
  watch.trial = true;
  watch.keepGoing = options->keepGoing;
  watch.tally = options->tally;
  watch.recorder = options->recorder;
  watch.records = options->recorder;
  watch.discardsWrites = options->discardsWrites;
  watch.capture = options->capture;
  watch.declined = options->declined;
  watch.onHit = options->endsAt;
  watch.user = options->user;
  watch.guards = (FpGuardSources){0};
  FP_EACH (source, trials->watch.guards)
    FP_PUSH(watch.guards, *source);
  if (options->guards)
    FP_PUSH(watch.guards, (FpGuardSource){"<trial>", (char *)options->guards});
  return watch;
}

static void judge(FpTrial *trial) {
  int status = trial->watch.status;
  trial->status = WIFSIGNALED(status) ? ShellSignalOffset + WTERMSIG(status)
                                      : WEXITSTATUS(status);
  int signal = trial->status - ShellSignalOffset;
  if (trial->watch.timedOut) {
    trial->end = FpTrialTimedOut;
  } else if (WIFSIGNALED(status) || signal == SIGSEGV || signal == SIGABRT ||
             signal == SIGILL || signal == SIGBUS || signal == SIGFPE) {
    trial->end = FpTrialCrashed;
    trial->signal = signal;
  } else {
    trial->end = status ? FpTrialFailed : FpTrialSucceeded;
  }
}

static void watchCommand(FpTrials *trials, const FpTrialOptions *options,
                         char *const *command, FpTrial *trial) {
  FpKeptStream log = {.mostAtStart = LogStart, .mostAtEnd = LogEnd};
  FpKeptStream output = {.mostAtStart = LargestOutput};
  FpWatchOptions watch = watchOptions(trials, options);
  watch.log = &log;
  watch.output = options->keepOutput ? &output : NULL;
  watch.stdinPath = trials->passStdin
                        ? fpStdinOpen(&trials->input, &trials->error)
                        : "/dev/null";
  if (watch.stdinPath &&
      fpWatch(&watch, command, &trial->watch, &trials->error)) {
    ++trials->count;
    if (!options->isGuess)
      trials->spawnError = trial->watch.spawnError;
    if (trial->watch.interrupt)
      fpInterruptNote(trial->watch.interrupt);
    if (fpEndsUnwatched(&watch, &trial->watch.report))
      fpTextFormat(&trials->error,
                   "cannot watch %s; --allow-unwatched goes on without it",
                   trial->watch.report.unwatched.items[0]);
  }

  trial->log = log.text;
  trial->output = output.text;
  if (output.hasGap)
    fpTextFormat(&trials->error,
                 "the command printed more than the limit of %d MiB",
                 LargestOutput >> 20);
  fpStdinClose(&trials->input);
  FP_RELEASE(watch.guards);
}

/// A new string: where to put what `command` writes to its -o file, under the
/// same name. Null if it has none, or names a folder.
static char *placeOutput(const FpTrials *trials, char *const *command) {
  const char *own = fpCommandParse(command, NULL).output;
  struct stat status;
  if (!own || fpEndsWith(own, "/") ||
      (!stat(own, &status) && S_ISDIR(status.st_mode)))
    return NULL;
  return fpFormat("%s/%d-%s", trials->folder, getpid(), fpBaseName(own));
}

static void watchWithPrivateOutput(FpTrials *trials,
                                   const FpTrialOptions *options,
                                   char *const *command, FpTrial *trial) {
  char *path = options->writesOutput ? NULL : placeOutput(trials, command);
  if (!path) {
    watchCommand(trials, options, command, trial);
    return;
  }

  char **redirected = fpCommandRedirectOutput(command, path);
  watchCommand(trials, options, redirected, trial);
  // A command that fails may well write nothing.
  FpText missing = {0};
  if (options->keepOutput)
    fpFileRead(path, FP_LARGEST_FILE, &trial->output, &missing);
  fpTextRelease(&missing);
  unlink(path);
  fpCommandDestroy(redirected);
  fpFree(path);
}

static void watchOnInput(FpTrials *trials, const FpTrialOptions *options,
                         FpTrial *trial) {
  trial->path = scratchPath(trials, safeExtension(options->inputName));
  char **command =
      fpCommandSubstitute(options->command, FP_INPUT_MARKER, trial->path);
  if (fpFileWrite(trial->path, fpTextGet(options->input),
                  options->input->length, &trials->error))
    watchWithPrivateOutput(trials, options, command, trial);
  unlink(trial->path);
  fpCommandDestroy(command);
}

bool fpTrialRun(FpTrials *trials, const FpTrialOptions *options,
                FpTrial *trial) {
  *trial = (FpTrial){0};
  if (fpTrialsHalted(trials))
    return false;
  // A crashing LLVM tool would spend a second on a stack that nobody reads.
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", 0);
  if (options->input)
    watchOnInput(trials, options, trial);
  else
    watchWithPrivateOutput(trials, options, options->command, trial);

  FP_EACH (host, trial->watch.report.hosts)
    fpStringsAddOnce(&trials->met.hosts, *host);
  FP_EACH (host, trial->watch.report.unwatched)
    fpStringsAddOnce(&trials->met.unwatched, *host);
  if (fpTrialsHalted(trials) || trial->watch.spawnError)
    return false;
  judge(trial);
  return true;
}

void fpTrialRelease(FpTrial *trial) {
  fpWatchResultRelease(&trial->watch);
  fpFree(trial->path);
  fpTextRelease(&trial->log);
  fpTextRelease(&trial->output);
  *trial = (FpTrial){0};
}

char *fpTrialExcerpt(const FpTrial *trial, const char *name) {
  char *line = fpExcerpt(fpTextGet(&trial->log));
  if (!trial->path)
    return line;
  char *renamed = fpReplaceAll(line, trial->path, name);
  fpFree(line);
  return renamed;
}
