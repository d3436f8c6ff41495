#include "fix/trial.h"

#include "finding/name.h"
#include "support/file.h"
#include "support/hash.h"

#include <fcntl.h>
#include <unistd.h>

/// Enough of a failed command's stderr for its last diagnostics.
enum { ErrorBytes = 2048 };

/// A guard that just misses can leave a loop that has no proof, and that takes
/// minutes and gigabytes to reach the user's limits. So a hasty run gets only
/// this many steps, plus some times those in which the loop was proved.
static const uint64_t hastySteps = 10000, hastyFactor = 10;

bool fpRunnerIsLoop(const FpRunner *runner, const FpFinding *finding) {
  return fpKindIsLoop(finding->kind) ||
         (runner->strict && finding->kind == FpKindIterationLimit);
}

bool fpRunnerAborted(const FpRunner *runner) {
  return runner->error.length || runner->spawnError || runner->interrupt;
}

void fpRunnerRelease(FpRunner *runner) {
  if (runner->folder)
    fpFolderRemove(runner->folder);
  fpFree(runner->folder);
  runner->folder = NULL;
  fpTextRelease(&runner->error);
  fpStdinRelease(&runner->input);
  fpMapRelease(&runner->places);
  fpMapRelease(&runner->functions);
  fpMapRelease(&runner->unplaced);
}

void fpTrialRelease(FpTrial *trial) {
  fpReportRelease(&trial->report);
  fpFree(trial->errors);
  FP_RELEASE(trial->sites);
  FP_RELEASE(trial->uses);
  *trial = (FpTrial){.verdict = FpVerdictAborted};
}

const FpFinding *fpTrialFind(const FpTrial *trial, const FpFinding *loop) {
  FpId id = fpFindingId(loop);
  FP_EACH (finding, trial->report.findings)
    if (fpEqual(fpFindingId(*finding).text, id.text))
      return *finding;
  return NULL;
}

const FpFinding *fpTrialMishap(const FpTrial *trial) {
  FP_EACH (finding, trial->report.findings)
    if ((*finding)->kind == FpKindCrash || fpKindIsLimit((*finding)->kind))
      return *finding;
  return NULL;
}

static uint64_t hashName(const char *name) {
  return fpHashString(name ? name : "");
}

static uint64_t hashPlace(const FpPlace *place) {
  return fpHashMix(hashName(place->file),
                   (uint64_t)place->line << 32 | place->column);
}

static void noteLoops(FpRunner *runner, const FpWatchResult *result) {
  FP_EACH (hit, result->hits) {
    const FpFinding *loop = hit->finding;
    if (!fpRunnerIsLoop(runner, loop))
      continue;
    *fpMapAt(&runner->functions, hashName(hit->function)) = 1;
    // A merged finding keeps the places of its first hit alone.
    if (!fpEqual(hit->function, loop->function))
      *fpMapAt(&runner->unplaced, hashName(hit->function)) = 1;
    *fpMapAt(&runner->places, hashPlace(&loop->place)) = 1;
    FP_EACH (place, loop->touched)
      *fpMapAt(&runner->places, hashPlace(place)) = 1;
  }
}

uint64_t fpTrialPlaces(const FpTrial *trial) {
  return fpTrialElsewhere(&(FpRunner){0}, trial);
}

uint64_t fpTrialElsewhere(const FpRunner *runner, const FpTrial *trial) {
  FpMap outside = {0};
  FP_EACH (site, trial->sites) {
    bool inside = site->place
                      ? fpMapFind(&runner->places, site->place) ||
                            fpMapFind(&runner->unplaced, site->function)
                      : fpMapFind(&runner->functions, site->function) != NULL;
    if (!inside)
      *fpMapAt(&outside, site->place ? site->place : site->function) = 1;
  }
  uint64_t count = outside.count;
  fpMapRelease(&outside);
  return count;
}

static void countRewrites(const FpTally *tally, const FpTrialOptions *options,
                          FpTrial *trial) {
  uint64_t function = hashName(tally->function);
  bool declined = false;
  FP_EACH (entry, tally->patterns) {
    if (fpEqual(entry->name, options->pattern))
      trial->fired += entry->fired;
    for (size_t i = 0; entry->declined && i < trial->uses.count; ++i)
      declined |=
          fpNameMatches(fpGuardPattern(options->onTrial, i), entry->name);
  }
  if (!declined)
    return;
  FP_EACH (place, tally->declinedAt)
    FP_PUSH(trial->sites, (FpSite){function, hashPlace(place)});
  if (!tally->declinedAt.count)
    FP_PUSH(trial->sites, (FpSite){function, 0});
}

static uint64_t hashScope(int process, const char *path, size_t length) {
  return fpHashMix(XXH3_64bits(path, length), (uint64_t)process);
}

/// Whether `counted` has the symbol path, or a symbol around it.
static bool isCovered(const FpMap *counted, int process, const char *path) {
  size_t length = strlen(path);
  for (size_t end = 0; end <= length; ++end)
    if ((!end || end == length || fpStartsWith(path + end, "::")) &&
        fpMapFind(counted, hashScope(process, path, end)))
      return true;
  return false;
}

/// Each function of each process counts as the last driver run over it left it.
static uint64_t countOpsLeft(const FpWatchResult *result) {
  FpMap counted = {0};
  uint64_t ops = 0;
  for (size_t i = result->tallies.count; i--;) {
    const FpTally *tally = &result->tallies.items[i];
    const char *path = tally->function ? tally->function : "";
    if (!tally->opsLeft || isCovered(&counted, tally->process, path))
      continue;
    ops += tally->opsLeft;
    *fpMapAt(&counted, hashScope(tally->process, path, strlen(path))) = 1;
  }
  fpMapRelease(&counted);
  return ops;
}

static FpVerdict judge(const FpRunner *runner, const FpTrialOptions *options,
                       FpTrial *trial) {
  bool limit = trial->timedOut;
  FP_EACH (finding, trial->report.findings) {
    if (fpRunnerIsLoop(runner, *finding))
      ++trial->loops;
    else if ((*finding)->kind == FpKindIterationLimit)
      ++trial->warnings;
    limit |= fpKindIsLimit((*finding)->kind);
  }
  if (trial->loops)
    return options->loop && fpTrialFind(trial, options->loop)
               ? FpVerdictSameLoop
               : FpVerdictOtherLoop;
  if (limit)
    return FpVerdictLimit;
  if (trial->status)
    return FpVerdictFails;
  return options->onTrial && !trial->declined ? FpVerdictUnused : FpVerdictEnds;
}

/// The last whole lines of the file.
static char *readEnd(const char *path) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return NULL;
  off_t size = lseek(file, 0, SEEK_END), start = FP_MAX(size - ErrorBytes, 0);
  char bytes[ErrorBytes + 1] = {0};
  ssize_t count = pread(file, bytes, ErrorBytes, start);
  close(file);
  const char *newline = start ? strchr(bytes, '\n') : NULL;
  return count > 0 ? fpCopy(newline && newline[1] ? newline + 1 : bytes) : NULL;
}

static void announce(FpRunner *runner, const FpTrialOptions *options) {
  char *what = options->pattern
                   ? fpFormat("%s %s", options->blunt ? "without" : "guarding",
                              options->pattern)
                   : fpCopy(options->final ? "checking the guards"
                                           : "looking for loops");
  runner->progress(++runner->runs, what);
  fpFree(what);
}

static void watchCommand(FpRunner *runner, const FpTrialOptions *options,
                         uint64_t maxSteps, const char *stderrPath,
                         FpWatchResult *result) {
  FpWatchOptions watch = runner->watch;
  watch.limits.maxSteps = maxSteps;
  watch.trial = true;
  watch.keepGoing = watch.tally = !options->final;
  watch.stdoutPath = "/dev/null";
  watch.stderrPath = stderrPath;
  watch.stdinPath = fpStdinOpen(&runner->input, &runner->error);
  if (!watch.stdinPath)
    return;
  watch.guards = (FpGuardSources){0};
  FP_EACH (source, runner->watch.guards)
    FP_PUSH(watch.guards, *source);
  if (options->guards)
    FP_PUSH(watch.guards, (FpGuardSource){"<trial>", (char *)options->guards});
  if (options->blunt)
    fpStringsAdd(&watch.declined, options->pattern);

  announce(runner, options);
  fpWatch(&watch, runner->command, result, &runner->error);
  runner->spawnError = result->spawnError;
  runner->interrupt = result->interrupt;

  fpStdinClose(&runner->input);
  fpStringsRelease(&watch.declined);
  FP_RELEASE(watch.guards);
}

static FpTrial runOnce(FpRunner *runner, const FpTrialOptions *options,
                       uint64_t maxSteps) {
  FpTrial trial = {.verdict = FpVerdictAborted};
  if (!runner->folder && !fpRunnerAborted(runner))
    runner->folder = fpFolderCreateTemporary(&runner->error);
  if (fpRunnerAborted(runner))
    return trial;

  char *stderrPath = fpFormat("%s/stderr", runner->folder);
  FpWatchResult result = {0};
  watchCommand(runner, options, maxSteps, stderrPath, &result);
  if (!fpRunnerAborted(runner)) {
    noteLoops(runner, &result);
    trial.report = result.report;
    result.report = (FpReport){0};
    trial.status = result.status;
    trial.timedOut = result.timedOut;
    trial.errors = result.status ? readEnd(stderrPath) : NULL;
    trial.opsLeft = countOpsLeft(&result);
    size_t onTrial = options->onTrial ? fpGuardsCount(options->onTrial) : 0;
    for (size_t i = result.guardUses.count - onTrial;
         i < result.guardUses.count; ++i) {
      FP_PUSH(trial.uses, result.guardUses.items[i].declined);
      trial.declined += result.guardUses.items[i].declined;
    }
    FP_EACH (tally, result.tallies)
      countRewrites(tally, options, &trial);
    trial.verdict = judge(runner, options, &trial);
  }
  fpWatchResultRelease(&result);
  unlink(stderrPath);
  fpFree(stderrPath);
  return trial;
}

FpTrial fpTrialRun(FpRunner *runner, const FpTrialOptions *options) {
  uint64_t all = runner->watch.limits.maxSteps;
  if (!runner->hasty || !options->onTrial)
    return runOnce(runner, options, all);
  uint64_t few = hastySteps + hastyFactor * options->loop->steps;
  if (all && all <= few)
    return runOnce(runner, options, all);

  FpTrial trial = runOnce(runner, options, few);
  const FpFinding *mishap = fpTrialMishap(&trial);
  if (!mishap || mishap->kind != FpKindOverBudget)
    return trial;
  if (fpStringsContain(&mishap->patterns, options->pattern)) {
    runner->cutShort = true;
    return trial;
  }
  // The command has long work of its own.
  runner->hasty = false;
  fpTrialRelease(&trial);
  return runOnce(runner, options, all);
}
