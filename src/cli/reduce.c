// mlir-fixpoint reduce: shrinks an input while the same loop remains.
#include "cli/cli.h"
#include "cli/options.h"
#include "finding/name.h"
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

typedef struct Job {
  const char *input, *output, *json;
  char **command;
  FpShrinkOptions shrink;
  bool irOnly;
  FpJudge judge;
  FpShrinkResult result;
  char *headline; ///< Of the loop in the best text.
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

static void describePatterns(const FpPatternSet *set, FpText *out) {
  fpTextFormat(out, "the smallest set of patterns %s%s: ",
               set->complete ? "that still loops" : "found so far",
               set->shorterLap ? ", with a shorter lap" : "");
  FP_EACH (name, set->names) {
    char *shown = fpNameShort(*name);
    fpTextAdd(out, name == set->names.items ? "" : ", ");
    fpAddPrintable(out, shown, FP_WHOLE);
    fpFree(shown);
  }
}

/// The output: `ir`, under a comment on what it shows. A new string.
static char *makeFile(const Job *job, const char *ir) {
  FpText header = {0}, file = {0};
  char **command = fpCommandSubstitute(job->command, "{}", job->output);
  fpTextFormat(&header, "%s\n", job->headline);
  if (job->patterns.names.count) {
    describePatterns(&job->patterns, &header);
    fpTextAdd(&header, "\n");
  }
  fpTextAdd(&header, "reduced by mlir-fixpoint for: ");
  fpCommandQuote(command, &header);
  fpAddComment(header.data, &file);
  fpTextAdd(&file, ir);
  fpCommandDestroy(command);
  fpTextRelease(&header);
  return fpTextTake(&file);
}

static bool writeOutput(Job *job, const char *file) {
  return fpFileWrite(job->output, file, strlen(file), &job->judge.error);
}

/// The best so far is on disk at all times, unless the output is a stream.
static void keepBest(Job *job, const char *ir) {
  fpFree(job->headline);
  job->headline = fpHeadline(job->judge.found);
  struct stat status;
  if (lstat(job->output, &status) == 0 && !S_ISREG(status.st_mode))
    return;
  char *file = makeFile(job, ir);
  writeOutput(job, file);
  fpFree(file);
}

static FpTrial tryText(const char *text, void *job) {
  return fpJudgeTry(&((Job *)job)->judge, text);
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
    FpText log = {0};
    fpJudgeAddLog(judge, job->input, &log);
    fpError("the command failed on '%s' with status %d, and showed no loop%s",
            job->input, status, fpTextGet(&log));
    fpTextRelease(&log);
    return status;
  }
  if (!fpComplainUnwatched(&first->report, false))
    fpError("the command does not loop on '%s', so there is nothing to reduce",
            job->input);
  return FpExitMisuse;
}

/// Without locations every place is in the text, whatever the host calls it.
static void addPlace(const FpJudge *judge, FpPlace place, FpPlaces *places) {
  place.file = fpCopy(judge->locations ? place.file : "-");
  FP_PUSH(*places, place);
}

/// Returns false if there is nothing to report.
static bool shrink(Job *job, const FpText *input) {
  FpJudge *judge = &job->judge;
  if (fpJudgeTry(judge, "module {}\n") == FpTrialKept) {
    fpError("the command loops even on an empty module, so not because of '%s'",
            job->input);
    return false;
  }
  FpText cause = {0};
  char *generic = fpJudgeFindGeneric(judge, input, &cause);
  if (!generic && !fpJudgeIsStopped(judge)) {
    fpError("cannot reduce '%s' in generic form: %s", job->input,
            fpTextGet(&cause));
    fpNote("%s",
           judge->first.hits.count && judge->first.hits.items[0].ir
               ? "the command must read the whole input from {}, and take "
                 "generic form"
               : "no pass ran, so the compiler did not print its input; print "
                 "the file with --mlir-print-op-generic, and reduce that");
  }
  fpTextRelease(&cause);
  if (!generic)
    return false;
  keepBest(job, generic);

  FpPlaces touched = {0};
  FP_EACH (place, judge->found->touched)
    addPlace(judge, *place, &touched);
  addPlace(judge, judge->found->place, &touched);
  job->shrink.locations = judge->locations;
  job->shrink.touched = &touched;
  job->shrink.test = tryText;
  job->shrink.progress = showProgress;
  job->shrink.user = job;
  fpShrinkIr(generic, "-", &job->shrink, &job->result, &judge->error);
  job->shrink.touched = NULL;
  FP_EACH (place, touched)
    fpFree(place->file);
  FP_RELEASE(touched);
  if (job->result.text)
    fpFree(generic);
  else
    job->result.text = generic;
  return true;
}

static void movePlace(const Job *job, FpPlace *place) {
  if (!place->file || job->judge.locations)
    return;
  fpFree(place->file);
  place->file = fpCopy(job->output);
}

/// Shows the loop in the output, of which the last try was a copy.
static void showFinding(const Job *job, FpFinding *finding) {
  movePlace(job, &finding->place);
  FP_EACH (place, finding->touched)
    movePlace(job, place);
  fpStringsRelease(&finding->inputs);
  FpText text = {0};
  fpRenderWithSource(finding, NULL, fpWantColour(STDERR_FILENO), false, &text);
  fputs(text.data, stderr);
  fpTextRelease(&text);
  // Left out of the text, where they are said in full afterwards.
  fpStringsAdd(&finding->inputs, job->input);
  fpStringsAdd(&finding->files, job->output);
  FP_EACH (name, job->patterns.names)
    fpStringsAdd(&finding->smallestSet, *name);
}

static void confirm(Job *job, const char *file) {
  FpJudge *judge = &job->judge;
  fpProgress("confirming the result");
  FpTrial trial = fpJudgeConfirm(judge, file);
  fpProgressClear();
  if (trial == FpTrialKept)
    showFinding(job, judge->found);
  else if (trial == FpTrialLost)
    fpWarning("'%s' had the loop in a try, but not when it was run again under "
              "the full limits",
              job->output);
  if (job->json && trial != FpTrialStop) {
    FpText json = {0};
    fpFormatJson(&judge->last.report, &(FpFormatOptions){0}, &json);
    fpFileWrite(job->json, json.data, json.length, &judge->error);
    fpTextRelease(&json);
  }
}

static void summarise(const Job *job, bool metOtherLoops) {
  const FpShrinkResult *result = &job->result;
  if (job->patterns.names.count) {
    FpText text = {0};
    describePatterns(&job->patterns, &text);
    fpNote("%s", text.data);
    fpTextRelease(&text);
  }
  if (metOtherLoops && !job->judge.anyLoop)
    fpNote("some smaller inputs had another loop; --any-loop accepts those");
  fpNote("%s '%s' from %" PRIu64 " to %" PRIu64 " ops in %" PRIu64 " runs: %s",
         result->complete ? "reduced" : "stopped early, having reduced",
         job->input, result->progress.opsBefore, result->progress.ops,
         job->judge.runs, job->output);
}

static void finish(Job *job) {
  FpJudge *judge = &job->judge;
  bool metOtherLoops = judge->otherLoops;
  if (job->result.complete && !job->irOnly)
    fpJudgeFindPatterns(judge, job->result.text, showPatternProgress,
                        &job->patterns);
  char *file = makeFile(job, job->result.text);
  if (writeOutput(job, file)) {
    confirm(job, file);
    summarise(job, metOtherLoops);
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
  bool inPlace = !missing && fpIsSameFile(line->operands.items[0], job->output);
  if (inPlace)
    fpError("-o would overwrite the input, '%s'", job->output);
  return !missing && !inPlace;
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
  fpFree(job.headline);
  fpStringsRelease(&job.patterns.names);
  fpGuardSourcesRelease(&job.judge.watch.guards);
  fpJudgeRelease(&job.judge);
  fpStringsRelease(&guards);
  fpCommandLineRelease(&line);
  if (job.judge.interrupt)
    fpDieOf(job.judge.interrupt);
  return status;
}
