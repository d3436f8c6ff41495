#include "reproduce/reduce.h"

#include "program/lexer.h"
#include "reduce/fewest_patterns.h"
#include "reduce/retest.h"
#include "report/console.h"
#include "report/formats.h"
#include "report/printable.h"
#include "report/secrets.h"
#include "report/source_line.h"
#include "support/file.h"
#include "trial/interrupt.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/// Each try writes, parses and prints the input, so more would never finish.
enum { MaxInputBytes = 1 << 30 };

typedef struct Job {
  const FpReduceOptions *options;
  FpTrials trials;
  FpRetest retest;
  FpText input;
  FpShrinkOptions shrink;
  FpShrinkResult result;
  char *headline; ///< Of the loop in the best text.
  FpPatternSet patterns;
  bool metOtherLoops;
} Job;

static void describePatterns(const FpPatternSet *set, FpText *out) {
  fpTextFormat(out, "the smallest set of patterns %s%s: ",
               set->complete ? "that still loops" : "found so far",
               set->shorterLap ? ", with a shorter lap" : "");
  FP_EACH (name, set->names) {
    fpTextAdd(out, name == set->names.items ? "" : ", ");
    fpAddPatternName(*name, out);
  }
}

/// The output: `ir`, under a comment on what it shows. A new string.
static char *makeFile(const Job *job, const char *ir) {
  FpText header = {0}, file = {0};
  char **command = fpCommandSubstitute(job->options->command, FP_INPUT_MARKER,
                                       job->options->output);
  fpTextFormat(&header, "%s\n", job->headline);
  if (job->patterns.names.count) {
    describePatterns(&job->patterns, &header);
    fpTextAdd(&header, "\n");
  }
  fpTextAdd(&header, "reduced by mlir-fixpoint for: ");
  fpCommandQuoteForAnyone(command, &header);
  fpAddComment(header.data, &file);
  fpTextAdd(&file, ir);
  fpCommandDestroy(command);
  fpTextRelease(&header);
  return fpTextTake(&file);
}

static bool writeOutput(Job *job, const char *file) {
  return fpFileWrite(job->options->output, file, strlen(file),
                     &job->trials.error);
}

/// The best so far is on disk at all times, unless the output is a stream.
static void keepBest(Job *job, const char *ir) {
  fpFree(job->headline);
  job->headline = fpHeadline(job->retest.found);
  struct stat status;
  if (lstat(job->options->output, &status) == 0 && !S_ISREG(status.st_mode))
    return;
  char *file = makeFile(job, ir);
  writeOutput(job, file);
  fpFree(file);
}

static void showProgress(const FpShrinkProgress *progress, const char *best,
                         void *job) {
  if (best)
    keepBest(job, best);
  if (progress->tries)
    fpProgress("reducing: %" PRIu64 " of %" PRIu64 " ops left after %" PRIu64
               " tries",
               progress->ops, progress->opsBefore, progress->tries);
}

/// Says why the input gave nothing to reduce, and returns the exit status.
static int explainNoTarget(const Job *job) {
  const FpTrial *first = &job->retest.first;
  const char *input = job->options->input;
  if (first->watch.report.findings.count) {
    fpError("'%s' has no finding with the id '%s'", input,
            job->options->wantedId);
    FP_EACH (finding, first->watch.report.findings) {
      char *headline = fpHeadline(*finding);
      fpNote("it has %s: %s", fpFindingId(*finding).text, headline);
      fpFree(headline);
    }
    return FpExitMisuse;
  }
  if (first->end == FpTrialTimedOut)
    return fpError("the command showed no loop on '%s' within --timeout; if a "
                   "pass hangs, add --max-pass-seconds",
                   input);
  if (first->status) {
    char *said = fpTrialExcerpt(first, input);
    fpError("the command failed on '%s' with status %d, and showed no loop%s%s",
            input, first->status, *said ? "; it said: " : "", said);
    fpFree(said);
    return first->status;
  }
  if (!fpComplainUnwatched(&first->watch.report, false))
    fpError("the command does not loop on '%s', so there is nothing to reduce",
            input);
  return FpExitMisuse;
}

static void movePlace(const Job *job, FpPlace *place) {
  if (!place->file || job->shrink.locations)
    return;
  fpFree(place->file);
  place->file = fpCopy(job->options->output);
}

/// Shows the loop in the output, of which the last try was a copy.
static void showFinding(const Job *job, FpFinding *finding) {
  movePlace(job, &finding->place);
  FP_EACH (place, finding->touched)
    movePlace(job, place);
  fpStringsRelease(&finding->inputs);
  fpFindingSetCommand(finding, &job->options->watch, job->options->command,
                      job->options->output);
  FpText text = {0};
  fpRenderWithSource(
      finding, NULL,
      (FpTextStyle){.colour = fpWantColour(STDERR_FILENO), .reduced = true},
      &text);
  fputs(text.data, stderr);
  fpTextRelease(&text);
  // Left out of the text, where they are said in full afterwards.
  fpStringsAdd(&finding->inputs, job->options->input);
  fpStringsAdd(&finding->files, job->options->output);
  fpStringsAddAll(&finding->smallestSet, &job->patterns.names);
}

static void summarise(const Job *job) {
  const FpShrinkResult *result = &job->result;
  if (job->patterns.names.count) {
    FpText text = {0};
    describePatterns(&job->patterns, &text);
    fpNote("%s", text.data);
    fpTextRelease(&text);
  }
  if (job->metOtherLoops && !job->options->anyLoop)
    fpNote("some smaller inputs had another loop; --any-loop accepts those");
  fpNote("%s '%s' from %" PRIu64 " to %" PRIu64 " ops in %" PRIu64 " runs: %s",
         result->complete ? "reduced" : "stopped early, having reduced",
         job->options->input, result->progress.opsBefore, result->progress.ops,
         job->trials.count, job->options->output);
}

/// Leaves no result if there is none to be had, and says why.
static void shrink(Job *job) {
  FpText cause = {0};
  fpFree(job->result.text);
  job->result = (FpShrinkResult){0};
  fpStringsRelease(&job->patterns.names);
  if (!fpShrinkInput(&job->retest, &job->input, &job->shrink, &job->result,
                     &cause) &&
      !fpTrialsHalted(&job->trials))
    fpError("cannot reduce '%s' %s", job->options->input, fpTextGet(&cause));
  fpTextRelease(&cause);
  job->metOtherLoops = job->retest.otherLoops;
  if (job->result.complete && !job->options->irOnly)
    job->patterns = fpFindFewestPatterns(&job->retest, job->result.text);
}

/// Writes the result, and runs the command on it as `run` would.
static FpShrinkAnswer shrinkAndConfirm(void *user) {
  Job *job = user;
  shrink(job);
  if (!job->result.text)
    return FpShrinkStop;
  char *file = makeFile(job, job->result.text);
  writeOutput(job, file);
  fpProgress("confirming the result");
  FpShrinkAnswer answer = fpRetestConfirm(&job->retest, file);
  fpProgressClear();
  fpFree(file);
  return answer;
}

static int reduce(Job *job) {
  FpShrinkAnswer answer =
      fpRetestUntilConfirmed(&job->retest, shrinkAndConfirm, job);
  if (!job->result.text)
    return FpExitMisuse;
  if (answer == FpShrinkLost)
    return fpError("'%s' had the finding in one run, but not in the next",
                   job->options->output);
  bool saved = true;
  if (answer == FpShrinkKept) {
    showFinding(job, job->retest.found);
    saved =
        fpOutputsWrite(job->options->outputs, &job->retest.last.watch.report);
  }
  summarise(job);
  return saved ? 0 : FpExitMisuse;
}

int fpReduce(const FpReduceOptions *options) {
  Job job = {.options = options,
             .trials.watch = options->watch,
             .retest = {.trials = &job.trials,
                        .command = options->command,
                        .inputName = options->input,
                        .wantedId = options->wantedId,
                        .anyLoop = options->anyLoop},
             .shrink = {.progress = showProgress,
                        .user = &job,
                        .maxTries = options->maxTries,
                        .maxSeconds = options->maxSeconds}};
  FpText *error = &job.trials.error;
  int status = FpExitMisuse;
  if (fpFileRead(options->input, MaxInputBytes, &job.input, error) &&
      fpFileCheckWritable(options->output, error) &&
      fpTrialsStart(&job.trials)) {
    fpProgress("looking for a loop in %s", options->input);
    if (fpRetestStart(&job.retest, &job.input))
      status = reduce(&job);
    else if (!fpTrialsHalted(&job.trials))
      status = explainNoTarget(&job);
  }
  if (fpInterrupt() && !job.result.text)
    fpNote("interrupted before anything was reduced");
  int failure = fpTrialsComplain(&job.trials, options->command[0]);
  fpTextRelease(&job.input);
  fpFree(job.result.text);
  fpFree(job.headline);
  fpStringsRelease(&job.patterns.names);
  fpRetestRelease(&job.retest);
  fpTrialsRelease(&job.trials);
  return failure ? failure : status;
}
