#include "sweep/input_runs.h"

#include "support/clock.h"
#include "support/hash.h"
#include "sweep/command_check.h"
#include "sweep/recording.h"
#include "trial/pool.h"

#include <ctype.h>

enum {
  /// A command that fails on an empty file and on this many inputs is broken.
  Chances = 32,
  /// Each job sends back every set that it has met.
  MostInputsInJob = 8,
};

typedef struct Wave {
  FpSweep *sweep;
  FpIndices inputs;
  size_t jobSize;
  double lastStart; ///< By fpNow, or 0.
} Wave;

static bool runJob(size_t job, void *news, void *user) {
  const Wave *wave = user;
  const FpSweepOptions *options = wave->sweep->options;
  size_t end = FP_MIN((job + 1) * wave->jobSize, wave->inputs.count);
  for (size_t i = job * wave->jobSize;
       i < end && (!wave->lastStart || fpNow() < wave->lastStart); ++i) {
    size_t input = wave->inputs.items[i];
    // Under --time shards drift apart, so none can count on another.
    fpRecordInput(wave->sweep, input,
                  options->seconds ||
                      input % options->shardCount == options->shard,
                  news);
  }
  return true;
}

static void takeJob(size_t job, void *result, void *user) {
  (void)job;
  FpSweep *sweep = ((Wave *)user)->sweep;
  FpJobNews *news = result;
  fpSweepTake(sweep, news);
  fpSetsMerge(&sweep->sets, &news->sets);
}

/// Takes `inputs`.
static void runWave(FpSweep *sweep, FpIndices inputs, double lastStart) {
  size_t jobSize = FP_MIN(inputs.count / (8 * sweep->options->jobs) + 1,
                          (size_t)MostInputsInJob);
  Wave wave = {sweep, inputs, jobSize, lastStart};
  fpJobsRun(&sweep->trials,
            &(FpJobs){.what = "running the inputs",
                      .count = (inputs.count + jobSize - 1) / jobSize,
                      .deadline = lastStart,
                      .resultType = &fpJobNewsSchema,
                      .work = runJob,
                      .take = takeJob,
                      .user = &wave});
  FP_RELEASE(inputs);
}

/// At most `most` of those that have not run, from all over the list. Bytecode
/// comes first, since it cannot be given straight to a driver.
static FpIndices listWaiting(const FpSweep *sweep, size_t most) {
  FpIndices waiting = {0};
  size_t count = sweep->inputs.count, stride = count / most + 1;
  for (int bytecode = 1; bytecode >= 0; --bytecode)
    for (size_t i = 0; i < count; i += stride) {
      const FpInput *input = &sweep->inputs.items[i];
      if (!input->isSpare && input->end == FpInputNotRun &&
          input->isBytecode == bytecode)
        FP_PUSH(waiting, i);
    }
  return waiting;
}

/// The paths of the inputs that ended so, apart from the spare ones.
static FpMap pathsThatEnded(const FpSweep *sweep, FpInputEnd end) {
  FpMap paths = {0};
  FP_EACH (input, sweep->inputs)
    if (input->end == end && !input->isSpare)
      fpMapAt(&paths, fpHashString(input->path));
  return paths;
}

static FpIndices listNeededSpares(const FpSweep *sweep) {
  FpIndices spares = {0};
  FpMap broken = pathsThatEnded(sweep, FpInputRejected);
  for (size_t i = 0; i < sweep->inputs.count; ++i)
    if (sweep->inputs.items[i].isSpare &&
        fpMapFind(&broken, fpHashString(sweep->inputs.items[i].path)))
      FP_PUSH(spares, i);
  fpMapRelease(&broken);
  return spares;
}

/// A whole file that got through takes the place of its rejected parts.
static void promoteSpares(FpSweep *sweep) {
  FP_EACH (whole, sweep->inputs) {
    if (!whole->isSpare || whole->end != FpInputThrough)
      continue;
    FP_EACH (part, sweep->inputs)
      part->isSpare |=
          part->end == FpInputRejected && fpEqual(part->path, whole->path);
    whole->isSpare = false;
  }
}

static const FpInput *findFirst(const FpSweep *sweep, FpInputEnd least) {
  FP_EACH (input, sweep->inputs)
    if (input->end >= least)
      return input;
  return NULL;
}

static void checkCommand(FpSweep *sweep) {
  FpText *error = &sweep->trials.error;
  const FpInput *used = findFirst(sweep, FpInputFailed),
                *rejected = findFirst(sweep, FpInputRejected);
  if (fpTrialsHalted(&sweep->trials))
    return;

  if (!rejected)
    fpTextAdd(error, "the time was up before a driver had run on any input");
  else if (!used && !sweep->store.entries.count)
    fpTextFormat(error,
                 "no input is usable; the command failed or ran no driver on "
                 "each, as on %s: %s",
                 rejected->label, rejected->cause);
  else if (used && fpCommandIgnoresScript(sweep, used))
    fpTextAdd(error,
              "the command does not run the transform script; add "
              "--transform-interpreter, or {patterns} where the names go");
  else if (fpCommandIgnoresInput(sweep))
    fpReportSetIncomplete(&sweep->report,
                          "the command does not read the file that {} names");
}

void fpRunInputs(FpSweep *sweep) {
  // A shorter --time is too short for a verdict.
  const double leastSeconds = 5, share = 1.0 / 3, hopelessShare = 0.1,
               lastShare = 0.05;
  double seconds = sweep->options->seconds
                       ? FP_MAX(sweep->options->seconds, leastSeconds)
                       : 0;
  double end = seconds ? sweep->start + seconds : 0,
         lastStart = seconds ? sweep->start + share * seconds : 0;
  sweep->deadline = end;
  fpDropRefusedNames(sweep);

  sweep->deadline = lastStart;
  double start = fpNow();
  FpIndices sample = listWaiting(sweep, Chances);
  double samples = (double)sweep->inputs.count / (double)(sample.count + 1);
  runWave(sweep, sample, lastStart);
  // If many will go straight to the driver anyway, the search needs the time
  // more.
  if (seconds && start + (fpNow() - start) * samples > end)
    lastStart = sweep->start + hopelessShare * seconds;

  // More runs will not make a host that cannot be watched any better.
  if (findFirst(sweep, FpInputFailed) || !findFirst(sweep, FpInputRejected) ||
      (sweep->trials.met.hosts.count && fpCommandTakesEmptyFile(sweep))) {
    runWave(sweep, listWaiting(sweep, SIZE_MAX), lastStart);
    runWave(sweep, listNeededSpares(sweep), lastStart);
  }

  // There is nothing to search until one has reached a driver.
  sweep->deadline = end;
  for (size_t i = 0; seconds && i < sweep->inputs.count &&
                     !findFirst(sweep, FpInputFailed) && !fpSweepHalted(sweep);
       ++i) {
    FpIndices one = {0};
    if (sweep->inputs.items[i].end == FpInputNotRun)
      FP_PUSH(one, i);
    runWave(sweep, one, 0);
  }

  promoteSpares(sweep);
  FP_EACH (input, sweep->inputs)
    input->hasRunAlone = input->end != FpInputNotRun;
  sweep->deadline = seconds ? end + lastShare * seconds : 0;
  checkCommand(sweep);
}

/// MLIR quotes as 'this', `this' and `this`.
static const char quotes[] = "'`\"";

/// A new string: `cause` without its quoted parts and numbers, so that errors
/// of one kind are counted together.
static char *shortCause(const char *cause) {
  const size_t longest = 80, shortQuote = 3; // As in: expected ':'
  FpText text = {0};
  for (const char *at = cause; *at && text.length < longest; ++at) {
    bool opens =
        strchr(quotes, *at) && (at == cause || !isalnum((unsigned char)at[-1]));
    const char *end = opens ? strpbrk(at + 1, quotes) : NULL;
    if (end && (size_t)(end - at) > shortQuote) {
      fpTextAdd(&text, "'...'");
      at = end;
    } else if (isdigit((unsigned char)*at) && at != cause &&
               strchr(" #", at[-1]) && !fpStartsWith(cause, "the command ")) {
      fpTextAdd(&text, "N");
      at += strspn(at, "0123456789") - 1;
    } else {
      fpTextAddBytes(&text, at, end ? (size_t)(end - at) + 1 : 1);
      at = end ? end : at;
    }
  }
  return fpTextTake(&text);
}

void fpReportLostInput(FpReport *report, const char *label, FpInputEnd end,
                       const char *cause) {
  bool failed = end == FpInputFailed;
  FpStrings *list = failed ? &report->failed : &report->rejected;
  FP_PUSH(*list, fpFormat("%s: %s", label, cause));
  char *kind = shortCause(cause);
  fpCountsAdd(failed ? &report->failedByCause : &report->rejectedByCause, kind,
              1);
  fpFree(kind);
}

/// Lists the files of which every part got through.
static void listChecked(FpSweep *sweep) {
  FpMap settled = {0};
  FP_EACH (input, sweep->inputs)
    if (input->end != FpInputThrough && !input->isSpare)
      *fpMapAt(&settled, fpHashString(input->path)) = 1;
  FP_EACH (input, sweep->inputs)
    if (!(*fpMapAt(&settled, fpHashString(input->path)))++)
      FP_PUSH(sweep->report.checked, fpSweepCheckId(sweep, input));
  fpMapRelease(&settled);
}

bool fpReportInputs(FpSweep *sweep) {
  FpReport *report = &sweep->report;
  listChecked(sweep);

  size_t count = 0, left = 0;
  FP_EACH (input, sweep->inputs) {
    if (input->isSpare)
      continue;
    ++count;
    left += input->end == FpInputNotRun;
    report->searched.inputs +=
        input->end == FpInputThrough || input->end == FpInputStraight;
    report->searched.onlyStraight += input->end == FpInputStraight;
    if (input->cause)
      fpReportLostInput(report, input->label, input->end, input->cause);
  }

  if (left && !fpTrialsHalted(&sweep->trials))
    FP_PUSH(report->notSearched,
            fpFormat("%zu of %zu inputs were not run, since %s", left, count,
                     fpWhyUnfinished(sweep)));
  return !left;
}
