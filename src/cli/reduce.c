// mlir-fixpoint reduce: shrinks an input while the same loop remains.
#include "cli/cli.h"
#include "cli/options.h"
#include "reduce/judge.h"
#include "reduce/replay.h"
#include "report/formats.h"
#include "report/printable.h"
#include "report/source.h"
#include "support/file.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/// Each try writes, parses and prints the input, so more would never finish.
enum { MaxInputBytes = 1 << 30 };
/// How much of the command's own complaint is shown.
enum { MaxLogBytes = 4096 };

typedef struct Job {
  const char *input, *output, *json;
  char **command;
  FpShrinkOptions shrink;
  bool irOnly;
  FpJudge judge;
  FpShrinkResult result;
  FpPatternSet patterns;
} Job;

static volatile sig_atomic_t *interrupt;

static void onSignal(int signal) { *interrupt = signal; }

/// A signal between two tries must end the job as one during a try does.
static void catchSignals(FpJudge *judge) {
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  interrupt = &judge->interrupt;
  for (size_t i = 0; i < FP_LENGTH(signals); ++i)
    if (signal(signals[i], onSignal) == SIG_IGN)
      signal(signals[i], SIG_IGN);
}

/// The output: `ir`, under a comment on what it shows. A new string.
static char *makeFile(const Job *job, const FpFinding *finding,
                      const char *ir) {
  FpText header = {0}, file = {0};
  char *headline = fpHeadline(finding);
  char **command = fpCommandSubstitute(job->command, "{}", job->output);
  fpTextFormat(&header, "%s\nReduced by mlir-fixpoint for: ", headline);
  fpCommandQuote(command, &header);
  fpAddComment(header.data, &file);
  fpTextAdd(&file, ir);
  fpCommandDestroy(command);
  fpFree(headline);
  fpTextRelease(&header);
  return fpTextTake(&file);
}

static bool writeOutput(Job *job, const char *file) {
  return fpFileWrite(job->output, file, strlen(file), &job->judge.error);
}

/// The best so far is on disk at all times, unless the output is a stream.
static void keepBest(Job *job, const char *ir) {
  struct stat status;
  if (lstat(job->output, &status) == 0 && !S_ISREG(status.st_mode))
    return;
  char *file = makeFile(job, job->judge.found, ir);
  writeOutput(job, file);
  fpFree(file);
}

static FpTrial tryText(const char *text, void *job) {
  return fpJudgeTry(text, &((Job *)job)->judge);
}

static void showProgress(const FpShrinkProgress *progress, const char *best,
                         void *job) {
  if (best)
    keepBest(job, best);
  fpProgress("reducing: %" PRIu64 " of %" PRIu64 " ops left after %" PRIu64
             " tries",
             progress->ops, progress->opsBefore, progress->tries);
}

static void showPatternProgress(const FpStrings *subset) {
  fpProgress("looking for the fewest patterns: trying %zu", subset->count);
}

static void showLog(const FpJudge *judge) {
  FpText log = {0}, shown = {0}, ignored = {0};
  if (fpFileRead(judge->logPath, MaxInputBytes, &log, &ignored) && log.length) {
    fpNote("the command said:");
    fpTextTruncate(&log, FP_MIN(log.length, MaxLogBytes));
    fpAddPrintableLines(&shown, log.data);
    fputs(fpTextGet(&shown), stderr);
  }
  fpTextRelease(&ignored);
  fpTextRelease(&shown);
  fpTextRelease(&log);
}

/// Says why the input gave nothing to reduce, and returns the exit status.
static int explainNoTarget(const Job *job) {
  const FpJudge *judge = &job->judge;
  const FpWatchResult *first = &judge->first;
  if (first->spawnError)
    return fpSpawnFailure(job->command[0], first->spawnError);
  if (first->report.findings.count) {
    fpError("'%s' has no finding with the id '%s'", job->input,
            judge->wantedId);
    FP_EACH (finding, first->report.findings) {
      char *headline = fpHeadline(*finding);
      fpNote("it has %s: %s", fpFindingId(*finding).text, headline);
      fpFree(headline);
    }
    return FpExitMisuse;
  }
  if (first->timedOut)
    return fpError("the command showed no loop on '%s' within --timeout",
                   job->input);
  if (first->status) {
    int status = WIFEXITED(first->status) ? WEXITSTATUS(first->status)
                                          : 128 + WTERMSIG(first->status);
    fpError("the command failed on '%s' with status %d, and showed no loop",
            job->input, status);
    showLog(judge);
    return status;
  }
  if (!fpComplainUnwatched(&first->report, false))
    fpError("the command does not loop on '%s', so there is nothing to reduce",
            job->input);
  return FpExitMisuse;
}

/// Returns false if there is nothing to report.
static bool shrink(Job *job, const FpText *input) {
  FpJudge *judge = &job->judge;
  FpText cause = {0};
  char *generic = fpJudgeFindGeneric(judge, input, &cause);
  if (!generic && !fpJudgeIsStopped(judge)) {
    fpError("found no generic form of '%s' that has the loop", job->input);
    fpNote("%s", cause.data);
    fpNote("the command must take MLIR in generic form; if it does, reduce a "
           "file that was printed with --mlir-print-op-generic");
  }
  fpTextRelease(&cause);
  if (!generic)
    return false;
  keepBest(job, generic);

  // The text has no locations, so every place is in it, whatever its name.
  FpPlaces touched = {0};
  const FpFinding *found = judge->found;
  FP_EACH (place, found->touched)
    FP_PUSH(touched, (FpPlace){NULL, place->line, place->column});
  FP_PUSH(touched, (FpPlace){NULL, found->place.line, found->place.column});
  job->shrink.touched = &touched;
  job->shrink.test = tryText;
  job->shrink.progress = showProgress;
  job->shrink.user = job;
  fpShrinkIr(generic, "-", &job->shrink, &job->result, &judge->error);
  job->shrink.touched = NULL;
  FP_RELEASE(touched);
  if (job->result.text)
    fpFree(generic);
  else
    job->result.text = generic;
  return true;
}

/// Makes the finding speak of the output, not of the copy that was tried.
static void adoptFinding(const Job *job, FpFinding *finding) {
  if (finding->place.file) {
    fpFree(finding->place.file);
    finding->place.file = fpCopy(job->output);
  }
  FP_EACH (place, finding->touched) {
    fpFree(place->file);
    place->file = fpCopy(job->output);
  }
  fpStringsRelease(&finding->inputs);
  fpStringsAdd(&finding->inputs, job->input);
  FP_EACH (name, job->patterns.names)
    fpStringsAdd(&finding->smallestSet, *name);
  fpStringsAdd(&finding->files, job->output);
}

/// Runs the command on what was written, and shows the loop in it.
static void showFinding(Job *job, const char *file) {
  FpJudge *judge = &job->judge;
  fpProgress("confirming the result");
  FpTrial trial = fpJudgeConfirm(judge, file);
  fpProgressClear();
  if (trial == FpTrialLost)
    fpWarning("'%s' had the loop in a try, but not when it was run again under "
              "the full limits",
              job->output);
  if (trial == FpTrialKept) {
    FpText text = {0};
    adoptFinding(job, judge->found);
    fpRenderWithSource(judge->found, NULL, fpWantColour(STDERR_FILENO), false,
                       &text);
    fputs(text.data, stderr);
    fpTextRelease(&text);
  }
  if (job->json && trial != FpTrialStop) {
    FpText json = {0};
    fpFormatJson(&judge->last.report, &(FpFormatOptions){0}, &json);
    fpFileWrite(job->json, json.data, json.length, &judge->error);
    fpTextRelease(&json);
  }
}

static void finish(Job *job) {
  FpJudge *judge = &job->judge;
  uint64_t otherLoops = judge->otherLoops;
  char *file = makeFile(job, judge->target, job->result.text);
  if (writeOutput(job, file)) {
    if (job->result.complete && !job->irOnly)
      fpJudgeFindPatterns(judge, file, showPatternProgress, &job->patterns);
    showFinding(job, file);
    fpNote("%s '%s' from %" PRIu64 " to %" PRIu64 " ops in %" PRIu64
           " tries: %s",
           job->result.complete ? "reduced" : "stopped early, having reduced",
           job->input, job->result.progress.opsBefore, job->result.progress.ops,
           judge->tries, job->output);
    if (job->patterns.shorterLap)
      fpNote("the smallest set of patterns makes a shorter lap by itself");
    if (otherLoops && !judge->anyLoop)
      fpNote("some smaller inputs had another loop; --any-loop accepts those");
  }
  fpFree(file);
}

static int reduce(Job *job) {
  FpJudge *judge = &job->judge;
  FpText input = {0};
  int status = FpExitMisuse;
  catchSignals(judge);
  if (fpFileRead(job->input, MaxInputBytes, &input, &judge->error) &&
      fpFileCheckWritable(job->output, &judge->error) &&
      (!job->json || fpFileCheckWritable(job->json, &judge->error)) &&
      fpJudgeStart(judge, job->command, job->input)) {
    fpProgress("looking for a loop in %s", job->input);
    if (fpJudgeMeet(judge, &input) && shrink(job, &input)) {
      finish(job);
      status = 0;
    } else if (!judge->target && !fpJudgeIsStopped(judge)) {
      status = explainNoTarget(job);
    } else if (judge->interrupt) {
      fpNote("interrupted before anything was reduced");
    }
  }
  fpTextRelease(&input);
  return judge->error.length ? fpError("%s", judge->error.data) : status;
}

static bool checkWords(const FpCommandLine *line, const Job *job) {
  const char *missing = line->operands.count != 1 ? "one input file"
                        : !job->output            ? "-o OUT"
                        : !line->command          ? "a command after '--'"
                        : !fpCommandHas(line->command, "{}")
                            ? "'{}' in the command, where the input file goes"
                            : NULL;
  if (missing)
    fpError("reduce needs %s; see 'mlir-fixpoint reduce --help'", missing);
  return !missing;
}

int fpCommandReduce(int argc, char **argv) {
  Job job = {0};
  const FpOption options[] = {
      {.name = "output",
       .letter = 'o',
       .value = "OUT",
       .string = &job.output,
       .help = "Write the reduced input here."},
      {.name = "json",
       .value = "FILE",
       .string = &job.json,
       .help = "Write the finding in the reduced input as JSON."},
      {.name = "id",
       .value = "ID",
       .string = &job.judge.wantedId,
       .help = "Keep the finding with this id, not the first loop."},
      {.name = "any-loop",
       .flag = &job.judge.anyLoop,
       .help = "Accept any confirmed loop, not only the same one."},
      {.name = "ir-only",
       .flag = &job.irOnly,
       .help = "Do not look for the smallest set of patterns."},
      {.name = "max-tries",
       .value = "N",
       .count = &job.shrink.maxTries,
       .help = "Stop shrinking after this many tries."},
      {.name = "budget",
       .value = "SECONDS",
       .seconds = &job.shrink.maxSeconds,
       .help = "Stop shrinking after this long."},
      {.name = "timeout",
       .value = "SECONDS",
       .seconds = &job.judge.watch.timeout,
       .help = "Give up one run of the command after this long. By default it "
               "follows from the time of the first."},
  };
  FpCommandLine line = {
      .usage = "reduce [OPTIONS] FILE -o OUT -- COMMAND... {}",
      .about = "Shrinks FILE while COMMAND still meets the same loop in it, "
               "and finds the\nsmallest set of patterns that loops. {} stands "
               "for the file being tried.\nOUT is in generic form, and always "
               "holds the best so far: Ctrl-C loses nothing.",
      .example = "  mlir-fixpoint reduce model.mlir -o small.mlir -- mlir-opt "
                 "--canonicalize {}"};
  FpStrings guards = {0};
  fpCommandLineAdd(&line, options, FP_LENGTH(options));
  fpAddWatchOptions(&line, &job.judge.watch, &guards);

  int status = FpExitMisuse;
  if (fpCommandLineParse(&line, argc, argv, &status)) {
    status = FpExitMisuse;
    if (checkWords(&line, &job) &&
        fpLoadGuards(&guards, &job.judge.watch.guards)) {
      job.input = line.operands.items[0];
      job.command = line.command;
      status = reduce(&job);
    }
  }
  fpFree(job.result.text);
  fpStringsRelease(&job.patterns.names);
  fpGuardSourcesRelease(&job.judge.watch.guards);
  fpJudgeRelease(&job.judge);
  fpStringsRelease(&guards);
  fpCommandLineRelease(&line);
  if (job.judge.interrupt)
    fpDieOf(job.judge.interrupt);
  return status;
}
