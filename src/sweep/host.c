#include "sweep/host.h"

#include "reduce/reduce.h"
#include "support/file.h"
#include "sweep/stop.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/// A hasty run gets this many steps, and one more for each byte of input. Real
/// runs take about one step for each line.
enum { HastySteps = 4000 };
/// The first errors are the ones that count.
enum { LogLimit = 1 << 20 };

bool fpHostHalted(const FpSweepHost *host) {
  return host->error.length || host->spawnError || fpStopSignal();
}

bool fpHostBatches(const FpSweepHost *host, const FpInput *input) {
  return host->layout == FpLayoutNested
             ? input->nests
             : host->layout == FpLayoutFlat && input->flattens;
}

char **fpHostCommand(const FpSweepHost *host, const FpSubset *choice) {
  FpStrings names = {0};
  FpText joined = {0};
  if (host->mode == FpModeArgument) {
    fpSubsetNames(choice, &host->sets, true, &names);
    fpStringsJoin(&names, host->options->join, &joined);
  }
  char **command = fpCommandSubstitute(host->options->command,
                                       FP_PATTERNS_MARKER, fpTextGet(&joined));
  fpTextRelease(&joined);
  fpStringsRelease(&names);
  return command;
}

/// The signal that the command died of, or 0. A shell reports its child's as
/// 128 more.
static int fatalSignal(int status) {
  if (WIFSIGNALED(status))
    return WTERMSIG(status);
  int signal = WEXITSTATUS(status) - 128;
  return signal == SIGSEGV || signal == SIGABRT || signal == SIGILL ||
                 signal == SIGBUS || signal == SIGFPE
             ? signal
             : 0;
}

bool fpSweepRunBroke(const FpSweepRun *run) {
  return run->watch.timedOut || fatalSignal(run->watch.status);
}

/// The watcher itself reports only what happens inside a pattern or fold.
static void explainBreak(const FpSweepHost *host, FpWatchResult *watch) {
  FP_EACH (hit, watch->hits)
    if (hit->finding->kind != FpKindIterationLimit)
      return;
  const char *name = sigabbrev_np(fatalSignal(watch->status));
  FpFinding *finding =
      fpFindingCreate(watch->timedOut ? FpKindTimeout : FpKindCrash);
  finding->limit = watch->timedOut ? fpFormat("the timeout of %g seconds",
                                              host->options->watch.timeout)
                                   : fpFormat("SIG%s", name ? name : "RT");
  FP_PUSH(watch->hits,
          (FpHit){.finding = fpReportAdd(&watch->report, finding)});
}

static void readLog(const char *path, FpText *log) {
  FILE *stream = fopen(path, "re");
  if (!stream)
    return;
  char *bytes = fpAllocate(LogLimit, 1);
  fpTextAddBytes(log, bytes, fread(bytes, 1, LogLimit, stream));
  fpFree(bytes);
  fclose(stream);
}

static void watchFile(FpSweepHost *host, const FpSubset *choice,
                      FpSweepRunOptions options, size_t bytes,
                      FpSweepRun *run) {
  char *log = fpFormat("%s.log", run->path);
  const FpWatchOptions *given = &host->options->watch;
  FpWatchOptions watch = {
      .limits = given->limits,
      .everyStep = given->everyStep,
      .diffs = given->diffs,
      .guards = given->guards,
      .timeout = given->timeout,
      .keepGoing = true,
      .trial = true,
      .tally = true,
      .capture = options.capture ? FpCaptureFirstPass : FpCaptureNone,
      .stdinPath = "/dev/null",
      .stdoutPath = "/dev/null",
      .stderrPath = log,
  };
  uint64_t *steps = &watch.limits.maxSteps;
  uint64_t hasty = HastySteps + bytes + options.extraSteps;
  if (options.hasty && (!*steps || *steps > hasty))
    *steps = hasty;
  if (options.frozen)
    fpStringsAdd(&watch.declined, "*");
  else if (host->mode == FpModeDecline)
    fpSubsetNames(choice, &host->sets, false, &watch.declined);

  char **pattern = fpHostCommand(host, choice);
  char **command = fpCommandSubstitute(pattern, FP_INPUT_MARKER, run->path);
  if (fpWatch(&watch, command, &run->watch, &host->error)) {
    host->spawnError = run->watch.spawnError;
    if (run->watch.interrupt)
      fpStopRaise(run->watch.interrupt);
    run->succeeded = !run->watch.status && !run->watch.timedOut;
    if (!run->succeeded)
      readLog(log, &run->log);
  }
  unlink(log);
  fpFree(log);
  fpCommandDestroy(command);
  fpCommandDestroy(pattern);
  fpStringsRelease(&watch.declined);
}

FpComposition fpHostCompose(const FpSweepHost *host,
                            const FpInput *const *inputs, size_t count,
                            FpLayout layout, const FpSubset *choice) {
  FpComposition file = {0};
  for (size_t i = 0; i < count; ++i)
    fpComposeInput(&file, inputs[i], layout, host->mode == FpModeScript);
  if (host->mode == FpModeScript) {
    FpStrings names = {0};
    fpSubsetNames(choice, &host->sets, true, &names);
    fpComposeScript(&file, &names, inputs[0]->byFunction);
    fpStringsRelease(&names);
  }
  return file;
}

bool fpHostRun(FpSweepHost *host, const FpInput *const *inputs, size_t count,
               FpLayout layout, const FpSubset *choice,
               FpSweepRunOptions options, FpSweepRun *run) {
  *run = (FpSweepRun){0};
  if (fpHostHalted(host))
    return false;
  run->file = fpHostCompose(host, inputs, count, layout, choice);
  size_t largest = 0;
  for (size_t i = 0; i < count; ++i)
    largest = FP_MAX(largest, inputs[i]->size);
  run->path = fpFormat("%s/%d.mlir", host->folder, getpid());
  // Only our own script is known to give each input a driver run of its own.
  size_t bytes = host->mode == FpModeScript ? largest : run->file.text.length;
  if (fpFileWrite(run->path, fpTextGet(&run->file.text), run->file.text.length,
                  &host->error))
    watchFile(host, choice, options, bytes, run);
  unlink(run->path);
  if (fpHostHalted(host))
    return false;
  FP_EACH (name, run->watch.report.hosts)
    fpStringsAddOnce(&host->met.hosts, *name);
  FP_EACH (name, run->watch.report.unwatched)
    fpStringsAddOnce(&host->met.unwatched, *name);
  if (count == 1 && fpSweepRunBroke(run))
    explainBreak(host, &run->watch);
  return true;
}

bool fpHostRunAlone(FpSweepHost *host, const FpInput *input,
                    const FpSubset *choice, FpSweepRunOptions options,
                    FpSweepRun *run) {
  return fpHostRun(host, &input, 1, FpLayoutAlone, choice, options, run);
}

void fpSweepRunRelease(FpSweepRun *run) {
  fpCompositionRelease(&run->file);
  fpFree(run->path);
  fpWatchResultRelease(&run->watch);
  fpTextRelease(&run->log);
  *run = (FpSweepRun){0};
}

static void relocate(const FpSweepRun *run, FpInputLines span,
                     const FpInput *input, FpPlace *place) {
  // A host that was handed the text as a string calls it "-".
  if (place->file && !fpEqual(place->file, run->path) &&
      !fpEqual(place->file, "-") && !fpEqual(place->file, "<stdin>"))
    return;
  bool inside = place->line >= span.body && place->line <= span.last;
  fpFree(place->file);
  *place = (FpPlace){fpCopy(input->path),
                     input->line + (inside ? place->line - span.body : 0),
                     inside ? place->column : 1};
}

void fpSweepRunRelocate(const FpSweepRun *run, size_t number,
                        const FpInput *input, FpFinding *finding) {
  FpInputLines span = run->file.spans.items[number];
  relocate(run, span, input, &finding->place);
  FP_EACH (place, finding->touched)
    relocate(run, span, input, place);
  if (finding->function) {
    const char *own = fpOwnSymbol(finding->function);
    char *function = *own ? fpCopy(own) : NULL;
    fpFree(finding->function);
    finding->function = function;
  }
}
