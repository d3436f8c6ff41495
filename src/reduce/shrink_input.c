// Shrinks a user's input, in whatever form it is, while it has a finding.
#include "reduce/retest.h"

typedef struct Job {
  FpRetest *retest;
  FpShrinkOptions *options;
  FpText *cause; ///< Only the first failure is explained.
} Job;

static bool hasTarget(const Job *job, const char *text) {
  FpRetest *retest = job->retest;
  retest->otherLoops = 0;
  FpShrinkAnswer answer = fpRetestTry(retest, text);
  if (answer == FpShrinkLost && retest->last.watch.report.findings.count) {
    // Something else came first: threads race, and slow is not yet stuck.
    retest->keepGoing |= retest->otherLoops > 0;
    answer = fpRetestConfirm(retest, text);
  }
  if (answer == FpShrinkLost && !job->cause->length) {
    char *said = fpTrialExcerpt(&retest->last, "<generic form>");
    fpTextFormat(job->cause, "in generic form: the command %s on it%s%s",
                 retest->last.status ? "fails" : "does not loop",
                 *said ? "; it said: " : "", said);
    fpFree(said);
  }
  return answer == FpShrinkKept;
}

/// Returns `ir` as fpShrinkIr will print it, if that has the target. It has no
/// locations unless it needs them.
static char *tryGeneric(const Job *job, const char *ir, const char *input) {
  FpText whole = {0}, unread = {0};
  fpTextAdd(&whole, ir);
  if (ir != input)
    fpIrAddExternalResources(input, &whole);
  char *text = NULL;
  for (int locations = 0; locations < 2 && !text && !unread.length;
       ++locations) {
    job->options->locations = locations;
    text = fpIrReprint(fpTextGet(&whole), locations, &unread);
    if (text && !hasTarget(job, text)) {
      fpFree(text);
      text = NULL;
    }
  }
  if (!job->cause->length && unread.length)
    fpTextFormat(job->cause, "in generic form: %s", unread.data);
  fpTextRelease(&unread);
  fpTextRelease(&whole);
  return text;
}

static const char *findCapture(const FpRetest *retest, const FpTrial *trial) {
  const FpHit *hit = fpRetestHit(retest, trial);
  return hit ? hit->ir : NULL;
}

static char *findGeneric(const Job *job, const FpText *input) {
  FpRetest *retest = job->retest;
  const char *own = fpTextGet(input), *ir = findCapture(retest, &retest->first);
  char *text = ir ? tryGeneric(job, ir, own) : NULL;
  // The first pass may have run on something else, like another part of a file
  // that is split.
  if (ir && !text) {
    FpTrialOptions options = fpRetestOptions(retest, input);
    options.capture = FpCaptureLoopingPass;
    FpTrial later;
    fpTrialRun(retest->trials, &options, &later);
    const char *laterIr = findCapture(retest, &later);
    if (laterIr && !fpEqual(laterIr, ir))
      text = tryGeneric(job, laterIr, own);
    fpTrialRelease(&later);
  }
  // With no pass manager there is no capture, but the file may be generic.
  return text ? text : tryGeneric(job, own, own);
}

static FpShrinkAnswer tryText(const char *text, void *job) {
  return fpRetestTry(((Job *)job)->retest, text);
}

static void showProgress(const FpShrinkProgress *progress, const char *best,
                         void *job) {
  const FpShrinkOptions *options = ((Job *)job)->options;
  if (options->progress)
    options->progress(progress, best, options->user);
}

/// Without locations every place is in the text, whatever the host calls it.
static void addPlace(const Job *job, FpPlace place, FpPlaces *places) {
  place.file = fpCopy(job->options->locations ? place.file : "-");
  FP_PUSH(*places, place);
}

/// Takes `generic`, which the last try kept.
static void shrink(Job *job, char *generic, FpShrinkResult *result) {
  FpRetest *retest = job->retest;
  FpPlaces touched = {0};
  FP_EACH (place, retest->found->touched)
    addPlace(job, *place, &touched);
  addPlace(job, retest->found->place, &touched);
  FpShrinkOptions options = *job->options;
  options.touched = &touched;
  options.test = tryText;
  options.progress = showProgress;
  options.user = job;
  showProgress(&(FpShrinkProgress){0}, generic, job);
  fpShrinkIr(generic, "-", &options, result, &retest->trials->error);
  fpRecordRelease(&fpPlacesSchema, &touched);
  if (result->text)
    fpFree(generic);
  else
    result->text = generic;
}

bool fpShrinkInput(FpRetest *retest, const FpText *input,
                   FpShrinkOptions *options, FpShrinkResult *result,
                   FpText *cause) {
  Job job = {retest, options, cause};
  if (fpRetestTry(retest, "module {}\n") == FpShrinkKept) {
    fpTextAdd(cause, "at all: the command loops even on an empty module");
    return false;
  }
  char *generic = findGeneric(&job, input);
  if (generic)
    shrink(&job, generic, result);
  else if (!findCapture(retest, &retest->first))
    fpTextAdd(cause,
              "; no pass ran, so the compiler did not print its input: print "
              "the file with --mlir-print-op-generic, and reduce that");
  else
    fpTextAdd(cause, "; the command must read the whole input from {}, and "
                     "take generic form");
  return generic;
}
