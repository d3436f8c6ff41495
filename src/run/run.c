#include "run/run.h"

#include "protocol/options.h"
#include "report/console.h"
#include "report/wording.h"
#include "reproduce/reproducers.h"
#include "support/file.h"
#include "support/system.h"
#include "watch/process.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

bool fpRunPrepare(FpRunOptions *options) {
  if (!fpOutputsPrepare(&options->outputs))
    return false;
  const char *folder = options->reproducerFolder;
  FpText error = {0};
  bool ready = !folder || fpFolderCreate(folder, &error);
  if (!ready)
    fpError("%s", fpTextGet(&error));
  fpTextRelease(&error);
  FpWatchOptions *watch = &options->watch;
  watch->capture = folder ? FpCaptureLoopingPass : FpCaptureNone;
  watch->onHit = folder ? fpSaveReproducerAtOnce : NULL;
  watch->user = (void *)folder;
  watch->diffs = options->outputs.diffs;
  watch->baselinePath = options->outputs.baseline.path;
  watch->accepted = options->outputs.baseline.entries.accepted;
  watch->knownToEnd = options->outputs.baseline.entries.ending;
  watch->accepted.all = options->outputs.baseline.update;
  return ready;
}

static void warnOfIdleGuards(const FpRunOptions *options,
                             const FpWatchResult *result) {
  const FpWatchOptions *watch = &options->watch;
  if (result->nested &&
      (watch->guards.count || options->outputs.baseline.path)) {
    fpWarning("the command has a 'mlir-fixpoint run' of its own, which does "
              "not get these guards or this baseline; give them to that one");
    return;
  }
  if (!result->report.runs || result->interrupt)
    return;
  FpGuards *guards = fpGuardsFromSources(&watch->guards);
  for (size_t i = 0; i < result->guardUses.count; ++i) {
    const FpGuardUse *use = &result->guardUses.items[i];
    if (!use->seen)
      fpWarning("guard '%s' names the pattern '%s', which was never seen",
                fpGuardName(guards, i), fpGuardPattern(guards, i));
    else if (!use->declined)
      fpWarning("guard '%s' never fired: '%s' met no op of its shape",
                fpGuardName(guards, i), fpGuardPattern(guards, i));
  }
  fpGuardsDestroy(guards);
}

static void markIncomplete(FpWatchResult *result) {
  if (!result->interrupt && !result->status)
    return;
  if (result->killed && !result->interrupt) {
    fpReportSetIncomplete(&result->report, "a process was stopped at a limit");
    return;
  }
  bool isOurStatus =
      !result->interrupt && WIFEXITED(result->status) &&
      WEXITSTATUS(result->status) == fpReportStatus(&result->report, false);
  if (isOurStatus) {
    fpReportSetIncomplete(&result->report,
                          "the compile was stopped at its finding");
    return;
  }
  char *cause = result->interrupt
                    ? fpSignalName(result->interrupt)
                    : fpLimitPhrase(fpLimitOfStatus(result->status));
  fpReportSetIncomplete(&result->report, "%s %s",
                        result->interrupt ? "it was interrupted by"
                                          : "the command ended with",
                        cause);
  fpFree(cause);
}

/// Whether the compiler did not get to the work that came after it.
static bool leftWorkUndone(const FpFinding *finding) {
  return fpFindingStatus(finding) || finding->kind == FpKindCrash ||
         finding->caught;
}

static void noteCheck(const FpWatchOptions *watch, char *const *command,
                      FpReport *report) {
  struct stat input = {0};
  fstat(STDIN_FILENO, &input);
  char *path = S_ISREG(input.st_mode) ? realpath("/dev/stdin", NULL) : NULL;
  char *id = fpCheckId(watch, command, path);
  char *check = fpFormat("%s/%" PRIu64, id, report->runs);
  free(path);

  bool ranWhole = report->runs && !report->incomplete;
  FP_EACH (finding, report->findings) {
    // The same command may get other IR through the pipe next time.
    bool mayBePiped =
        S_ISFIFO(input.st_mode) && fpEqual((*finding)->place.file, "<stdin>");
    // Once passes no longer go round, they make fewer driver runs.
    if (!(*finding)->check && !mayBePiped)
      (*finding)->check =
          fpCopy((*finding)->kind == FpKindPassCycle ? id : check);
    ranWhole &= !leftWorkUndone(*finding);
  }
  if (ranWhole)
    fpStringsAdd(&report->checked, check);
  fpFree(check);
  fpFree(id);
}

/// The rule of docs/reference.md, in its order. `failedUs` says that something
/// went unwatched or unsaved.
static int exitStatus(const FpWatchResult *result, bool strict, bool failedUs) {
  // The account of an interrupted pass is a warning, but the signal says more.
  int verdict = fpReportStatus(
      &result->report, strict && !(result->interrupt && result->status));
  if (verdict)
    return verdict;
  // A baseline may accept it, but our own kill is not the command's signal.
  if (result->killed && result->status)
    return FpExitLimit;
  if (WIFSIGNALED(result->status))
    return -WTERMSIG(result->status);
  if (result->status)
    return WEXITSTATUS(result->status);
  return failedUs ? FpExitMisuse : 0;
}

void fpRunDescribeEnd(const FpWatchOptions *watch, char *const *command,
                      FpWatchResult *result) {
  markIncomplete(result);
  noteCheck(watch, command, &result->report);
}

/// The compiler's own error does not say that a cut may be its cause.
static void linkFailureToCut(const FpReport *report) {
  const FpFinding *likeliest = NULL;
  FP_EACH (finding, report->findings) {
    if (fpFindingStatus(*finding) && !(*finding)->accepted)
      return;
    if ((*finding)->cut.pattern &&
        (!likeliest || (*finding)->cut.rejected.file))
      likeliest = *finding;
  }
  if (!likeliest)
    return;

  const FpAppliedCut *cut = &likeliest->cut;
  const FpPlace *place =
      cut->rejected.file ? &cut->rejected : &likeliest->place;
  FpText line = {0};
  fpWordCutFailure(cut, &line);
  if (fpPlaceIsFile(place)) {
    fpTextAdd(&line, " at ");
    fpWordPlace(place, &line);
  }
  fpNote("%s", line.data);
  fpTextRelease(&line);
}

static int conclude(FpRunOptions *options, char *const *command,
                    FpWatchResult *result) {
  FpReport *report = &result->report;
  warnOfIdleGuards(options, result);
  bool saved = !options->reproducerFolder ||
               fpSaveReproducers(options->reproducerFolder, &options->watch,
                                 command, result);
  fpRunDescribeEnd(&options->watch, command, result);
  saved &= fpOutputsWrite(&options->outputs, report);

  // A command that failed early has said why, and had no need of MLIR.
  bool unwatched = (report->unwatched.count || !result->status) &&
                   fpComplainUnwatched(report, options->watch.allowUnwatched);
  if (!unwatched && !result->status && !report->runs && !report->findings.count)
    fpWarnNoDriverRan();
  if (result->status && !result->interrupt)
    linkFailureToCut(report);
  return exitStatus(result, options->strict,
                    !saved || (unwatched && !options->watch.allowUnwatched));
}

int fpRun(FpRunOptions *options, char *const *command) {
  FpWatchResult result;
  FpText error = {0};
  int status;
  options->watch.command = command;
  if (!fpWatch(&options->watch, command, &result, &error))
    status = fpError("%s", fpTextGet(&error));
  else if (result.spawnError)
    status = fpSpawnFailure(command[0], result.spawnError);
  else
    status = conclude(options, command, &result);
  fpTextRelease(&error);
  fpWatchResultRelease(&result);
  return status;
}
