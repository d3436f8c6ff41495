#include "fix/fix.h"

#include "fix/check_guards.h"
#include "fix/print_ranking.h"
#include "fix/stand_in.h"
#include "report/console.h"
#include "report/source_line.h"
#include "reproduce/bug_report.h"
#include "support/file.h"
#include "support/own_file.h"
#include "watch/op_classes.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Fix {
  const FpFixOptions *options;
  FpFixRunner runner;
  FpCutSearch search;
  FP_VECTOR(FpGuardCheck) checks; ///< One for each loop.
  FpCompilerFiles files;
  FpStandIn standIn;
  /// The text of the output file, if --guards names it too. It is added to.
  const char *kept;
  bool printFailed; ///< The files are written all the same.
} Fix;

/// Prints the search's result, where it does not mix with the guard file.
static void show(Fix *fix, const FpText *text) {
  struct stat out, named;
  bool taken = !fstat(STDOUT_FILENO, &out) && !S_ISCHR(out.st_mode) &&
               !stat(fix->options->output, &named) &&
               named.st_dev == out.st_dev && named.st_ino == out.st_ino;
  fpProgressClear();
  if (fix->printFailed ||
      fpPrintAll(taken ? STDERR_FILENO : STDOUT_FILENO, text))
    return;
  fpError("cannot print the ranking: %s", strerror(errno));
  fix->printFailed = true;
}

static void showFindings(const Fix *fix, const FpCutRun *run) {
  FpText text = {0};
  FP_EACH (finding, run->report.findings)
    fpFindingSetCommand(*finding, &fix->options->watch, fix->options->command,
                        NULL);
  FP_EACH (finding, run->report.findings)
    fpRenderWithSource(*finding, NULL,
                       (FpTextStyle){.colour = fpWantColour(STDERR_FILENO)},
                       &text);
  fputs(fpTextGet(&text), stderr);
  fpTextRelease(&text);
}

static void showError(const FpCutEffect *effect, const char *when) {
  const FpCutRun *run = effect->run;
  // After a crash it is a line of a stack trace.
  if (effect->verdict == FpCutFails && run->error && *run->error &&
      !fpCutRunCrashOrLimit(run))
    fpNote("%sthe command said: %s", when, run->error);
}

/// Says what is wrong with a run that should have been clean, and returns the
/// exit status for it: 0 if nothing is.
static int judge(const Fix *fix, const FpCutEffect *effect, const char *when) {
  bool allowed = fix->options->watch.allowUnwatched;
  if (effect->verdict == FpCutEnds)
    return fpComplainUnwatched(&effect->run->report, allowed) && !allowed
               ? FpExitMisuse
               : 0;
  FpText verdict = {0};
  fpRenderVerdict(effect, &verdict);
  fpError("%s the command %s", when, fpTextGet(&verdict));
  fpTextRelease(&verdict);
  showFindings(fix, effect->run);
  showError(effect, "");
  if (effect->verdict == FpCutFails)
    return (int)effect->run->status;
  return effect->loops ? FpExitLoop : FpExitLimit;
}

static int writeGuards(const Fix *fix, const FpText *file) {
  FpText error = {0};
  const char *path = fix->options->output;
  bool isOurs =
      fix->options->choseOutput && (!fix->kept || fpOwnFileMayWrite(path));
  bool written = isOurs ? fpOwnFileWrite(path, file->data, &error)
                        : fpFileWrite(path, file->data, file->length, &error);
  int status = written ? 0 : fpError("%s", fpTextGet(&error));
  fpTextRelease(&error);
  return status;
}

static void startFile(const Fix *fix, FpText *file) {
  if (fix->kept) {
    fpTextFormat(file, "%s%s", fix->kept,
                 fpEndsWith(fix->kept, "\n") ? "" : "\n");
    return;
  }
  fpTextAdd(file, "# Apply with: mlir-fixpoint run --guards THIS-FILE -- "
                  "COMMAND...\n");
  fpGuardPrintVersion(file);
}

static int reportNoLoop(const Fix *fix) {
  const FpCutEffect *first = &fix->search.first;
  FP_EACH (finding, first->run->report.findings)
    if ((*finding)->kind == FpKindPassCycle && (*finding)->stopped) {
      fpError("the loop is one of whole passes, which no guard can cut");
      showFindings(fix, first->run);
      return FpExitLoop;
    }
  int status = judge(fix, first, "there is no proven loop to cut, but");
  const FpReport *report = &first->run->report;
  if (!status && report->hosts.count && !report->runs)
    fpWarnNoDriverRan();
  else if (!status && report->runs)
    fpNote("the command ends, so there is nothing to fix");
  if (first->warnings)
    fpNote("a driver gave up at its iteration limit; --strict cuts that too");
  if (status)
    return status;
  // A script may go on to pass the file to `run`.
  struct stat existing;
  if (!stat(fix->options->output, &existing) && existing.st_size)
    return 0;
  FpText file = {0};
  startFile(fix, &file);
  status = writeGuards(fix, &file);
  fpTextRelease(&file);
  return status;
}

static int reportFailure(const Fix *fix) {
  const FpCutSearch *search = &fix->search;
  if (search->tooManyLoops) {
    fpError("the command still loops after %d loops were cut", FpCutLoopLimit);
    return FpExitLoop;
  }
  fpError("no guard for loop %zu lets the command end with status 0",
          search->loops.count);
  FP_EACH (choice, search->loops.items[search->loops.count - 1].ranking)
    if (choice->effect.verdict == FpCutFails) {
      showError(&choice->effect, "with the loop cut, ");
      break;
    }
  return FpExitLoop;
}

/// Runs the command with the very text that is to be written, then writes it.
static int proveAndWrite(Fix *fix) {
  FpText file = {0}, snippets = {0};
  startFile(fix, &file);
  fpRenderGuards(&fix->search, &file);
  FpCutRun proof = {0};
  int status = FpExitMisuse;
  if (fpFixRunPlainly(&fix->runner, file.data, &proof)) {
    FpCutEffect effect =
        fpCutJudge(&fix->search.runs, &proof, (FpCutSubject){0});
    status = judge(fix, &effect, "in a last run with the chosen guards");
  }
  FP_EACH (check, fix->checks)
    fpGuardCheckRenderPatch(check, &fix->files, false, &snippets);
  if (!status) {
    show(fix, &snippets);
    status = writeGuards(fix, &file);
  }
  if (!status)
    fpNote("the %s ends with these guards; wrote %s after %" PRIu64 " runs",
           fix->standIn.command ? "replay" : "command", fix->options->output,
           fix->runner.trials.count);
  if (!status && fix->standIn.command)
    fpNote("the command itself was not run with them, and may have later "
           "loops; try it behind 'mlir-fixpoint run --guards %s'",
           fix->options->output);
  if (!status && fix->options->watch.guards.count > (fix->kept != NULL))
    fpNote("it needs the other guards that --guards named as well");
  fpCutRunRelease(&proof);
  fpTextRelease(&snippets);
  fpTextRelease(&file);
  return status;
}

static void renderEvidence(const FpGuardCheck *check, FpText *out) {
  fpRenderRanking(&check->search->loops.items[check->index], check->index, out);
  fpTextAdd(out, fpTextGet(&check->neighbours));
}

static bool saveLoop(Fix *fix, FpGuardCheck *check, bool isCut) {
  const char *top = fix->options->saveFolder;
  char *folder = isCut && fix->checks.count > 1
                     ? fpLoopFolder(top, check->index)
                     : fpCopy(top);
  FpText evidence = {0}, patch = {0};
  renderEvidence(check, &evidence);
  if (isCut)
    fpGuardCheckRenderPatch(check, &fix->files, true, &patch);
  char *guards = isCut ? fpCutSearchPrint(&fix->search, SIZE_MAX) : NULL;
  FpLoopFiles files = {
      fix->runner.command, fix->search.loops.items[check->index].loop,
      &check->loopInput,   evidence.data,
      fpTextGet(&patch),   guards};
  bool saved = fpSaveLoop(&fix->runner.trials, folder, &files);
  fpTextRelease(&evidence);
  fpTextRelease(&patch);
  fpFree(guards);
  fpFree(folder);
  return saved;
}

/// Without guards that work, the first loop is still worth a report.
static int save(Fix *fix, int status) {
  FpGuardCheck *first = fix->checks.items;
  if (status && !first->loopInput.script)
    fpLoopInputFind(&first->loopInput, &fix->runner.trials, fix->runner.command,
                    fix->search.loops.items->loop, NULL, true);
  if (status) {
    saveLoop(fix, first, false);
    return status;
  }
  FP_EACH (check, fix->checks)
    if (!saveLoop(fix, check, true))
      status = FpExitMisuse;
  return status;
}

/// Decides what the search runs. Returns false, having said why, if nothing
/// will do.
static bool chooseCommand(Fix *fix) {
  const FpFixOptions *options = fix->options;
  FpTrials *trials = &fix->runner.trials;
  if (options->savedReport)
    fix->standIn =
        fpStandInLoad(&fix->runner, options->savedReport, options->savedIr);
  else if (!options->wholeCommand && !fpIsPlainCompile(options->command))
    fix->standIn = fpStandInFind(&fix->runner, &fix->search.runs);
  if (options->saveFolder && fix->standIn.reproducer)
    fpSaveUnreducedInput(options->saveFolder, fix->standIn.reproducer,
                         &trials->error);
  if (fpTrialsHalted(trials))
    return false;

  if (fix->standIn.isMissing && options->savedReport) {
    fpError("no replay of the loop's pass loops; its IR is in %s",
            options->saveFolder);
    return false;
  }
  if (fix->standIn.isMissing) {
    fpError("the command loops, but no replay of its pass does; to have the "
            "command itself run many times, to its end, add --whole-command");
    return false;
  }
  if (fix->standIn.command) {
    fix->runner.command = fix->standIn.command;
    fpNote("the command was stopped at its first loop, and a replay of that "
           "stands in for it; --whole-command would run the command itself");
  } else if (!fix->search.runs.results.count) {
    fpNote("this runs the command many times, and discards what it prints");
  }
  return true;
}

static int searchAndWrite(Fix *fix) {
  FpCutSearch *search = &fix->search;
  if (!chooseCommand(fix))
    return FpExitMisuse;
  fpCutSearchStart(search);
  if (search->runs.halted)
    return FpExitMisuse;
  if (!search->first.loops)
    return reportNoLoop(fix);
  bool ends = fpCutSearchCut(search);
  for (size_t i = 0; i < search->loops.count; ++i)
    FP_PUSH(fix->checks,
            (FpGuardCheck){fix->options, &fix->runner, search, .index = i});
  if (ends) {
    FP_EACH (check, fix->checks)
      fpGuardCheckRun(check);
    fpCutSearchMeasure(search);
    fpCutSearchLeaveOut(search);
    fpListOpClasses(fix->files.paths, &fix->files.opClasses);
  }
  if (fpTrialsHalted(&fix->runner.trials))
    return FpExitMisuse;
  FpText evidence = {0};
  FP_EACH (check, fix->checks) {
    renderEvidence(check, &evidence);
    fpTextAdd(&evidence, "\n");
  }
  show(fix, &evidence);
  fpTextRelease(&evidence);
  return ends ? proveAndWrite(fix) : reportFailure(fix);
}

/// Refuses an output that cannot be written, or that is an input of the
/// command.
static bool prepareOutput(Fix *fix) {
  FpText error = {0};
  const char *folder = fix->options->saveFolder;
  if ((!folder || fpFolderCreate(folder, &error)) &&
      fpFileCheckWritable(fix->options->output, &error)) {
    FP_EACH (source, fix->options->watch.guards)
      if (source->text && fpIsSameFile(source->name, fix->options->output))
        fix->kept = source->text;
    for (char *const *word = fix->options->command; *word; ++word)
      if (!error.length && fpIsSameFile(*word, fix->options->output))
        fpTextFormat(&error, "-o would overwrite %s, which the command names",
                     *word);
  }
  const char *output = fix->options->output;
  bool isIr = fpEndsWith(output, ".mlir") && !fpIsAbsent(output);
  if (!error.length && (isIr || fpIsSameFile(output, "/dev/stdin")))
    fpTextFormat(&error, "-o would overwrite %s, which is IR", output);
  if (!error.length && fix->options->choseOutput && !fix->kept)
    fpOwnFileCheck(fix->options->output, &error);
  if (!error.length && folder)
    fpSaveCheckFolder(folder, fix->options->command, &error);
  bool ready = !error.length;
  if (!ready)
    fpError("%s", error.data);
  fpTextRelease(&error);
  return ready;
}

int fpFix(const FpFixOptions *options) {
  Fix fix = {.options = options,
             .runner = {.trials = {.watch = options->watch,
                                   .passStdin = true,
                                   .jobs = options->jobs},
                        .command = options->command},
             .search = {.runs = {.runner = fpFixRun,
                                 .user = &fix.runner,
                                 .strict = options->strict},
                        .builtins = !options->noBuiltins,
                        .maxCuts = options->maxCuts}};
  fix.files.paths = &fix.runner.files;
  if (!prepareOutput(&fix))
    return FpExitMisuse;
  FpTrials *trials = &fix.runner.trials;
  int status = fpTrialsStart(trials) ? searchAndWrite(&fix) : FpExitMisuse;
  fpProgressClear();
  if (status && !trials->spawnError)
    fpNote("%s was not written", options->output);
  if (options->saveFolder && fix.checks.count && !fpTrialsHalted(trials))
    status = save(&fix, status);
  if (fix.printFailed)
    status = FpExitMisuse;
  int failure = fpTrialsComplain(trials, options->command[0]);
  FP_EACH (check, fix.checks)
    fpGuardCheckRelease(check);
  FP_RELEASE(fix.checks);
  fpStringsRelease(&fix.files.opClasses);
  fpCutSearchRelease(&fix.search);
  fpStandInRelease(&fix.standIn);
  fpStringsRelease(&fix.runner.files);
  fpTrialsRelease(trials);
  return failure ? failure : status;
}
