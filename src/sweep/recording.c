#include "sweep/recording.h"

#include "report/console.h"
#include "report/json.h"
#include "reproduce/replay.h"
#include "run/run.h"
#include "support/command.h"
#include "support/process_status.h"
#include "sweep/attempt.h"
#include "sweep/command_check.h"
#include "sweep/server.h"
#include "trial/interrupt.h"
#include "watch/mapped_files.h"
#include "watch/memory.h"
#include "watch/process.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/// Memory for parked processes. An opt tool is quick to start again, so it gets
/// less than, say, a Python script that is deep in its tests.
enum { OptToolsMiB = 256, AllMiB = 4096 };

/// The latest driver call of a process.
typedef struct Call {
  pid_t process;
  char *set, *text;
  FpPlacement placement;
  uint64_t loop; ///< The key of the finding that it is held for.
} Call;

typedef struct Recording {
  FpSweep *sweep;
  FpSets *sets;
  FpStore *store;
  uint64_t input; ///< As in FpSeed.
  bool ours;
  /// Of the last few processes. A finding or a tally mostly comes soon.
  Call calls[256];
  FP_VECTOR(Call) held; ///< Until their loops have been cut.
  /// Examples wait here until the trial has said where its input was.
  FP_VECTOR(FpExample) examples;

  uint64_t parkedMiB, mostMiB;
  pid_t lastParked;
} Recording;

static Call *callOf(Recording *recording, pid_t process) {
  Call *call = &recording->calls[(size_t)process % FP_LENGTH(recording->calls)];
  return call->process == process ? call : NULL;
}

static void releaseCall(Call *call) {
  fpFree(call->set);
  fpFree(call->text);
  fpRecordRelease(&fpPlacementSchema, &call->placement);
  *call = (Call){0};
}

/// What a copy of the process would keep alive.
static uint64_t ownMiB(pid_t process) {
  return (fpProcessStatus(process, "RssAnon:", 10) >> 10) + 1;
}

static bool mayPark(Recording *recording, const FpSetRecord *record,
                    pid_t process) {
  // Copies of one process share most of their pages.
  const uint64_t sharing = 4;
  uint64_t cost =
      ownMiB(process) / (process == recording->lastParked ? sharing : 1);
  bool isOptTool =
      record->arguments.count && fpIsOptTool(record->arguments.items[0]);
  uint64_t most =
      isOptTool ? FP_MIN(recording->mostMiB, OptToolsMiB) : recording->mostMiB;
  if (record->obstacle || recording->parkedMiB + cost > most)
    return false;

  recording->parkedMiB += cost;
  recording->lastParked = process;
  return true;
}

static const char *onSet(void *user, FpSetRecord *record, pid_t process) {
  Recording *recording = user;
  FpSweptSet *set = fpSetsAt(recording->sets, record->key);
  bool isNew = !set->record.family;
  if (isNew)
    fpListCodeFiles(process, &recording->sets->codeFiles);
  if (isNew && recording->mostMiB && mayPark(recording, record, process))
    set->socket = fpNewSocketPath(recording->sweep);

  fpSetOffer(set, record, recording->input);
  return isNew ? set->socket : NULL;
}

static void onSeed(void *user, FpSeedRecord *seed, pid_t process) {
  Recording *recording = user;
  fpSetAddSeed(fpSetsAt(recording->sets, seed->set),
               (FpSeed){fpCopy(seed->text), fpPlacementCopy(&seed->placement),
                        .input = recording->input});

  Call *call = &recording->calls[(size_t)process % FP_LENGTH(recording->calls)];
  releaseCall(call);
  *call = (Call){process, seed->set, seed->text, seed->placement, 0};
  *seed = (FpSeedRecord){0};
}

static void noteFired(Recording *recording, const Call *call,
                      const char *pattern) {
  FpSeed *seed =
      fpSetFindSeed(fpSetsAt(recording->sets, call->set), call->text);
  if (seed)
    fpStringsAddOnce(&seed->fired, pattern);
}

static void onTally(void *user, const FpTally *tally) {
  Recording *recording = user;
  if (!tally->set)
    return;
  fpSetLearn(fpSetsAt(recording->sets, tally->set), tally, NULL);

  Call *call = callOf(recording, tally->process);
  if (!call || !fpEqual(call->set, tally->set))
    return;
  FP_EACH (pattern, tally->patterns)
    noteFired(recording, call, pattern->name);
  releaseCall(call);
}

static void onLoopToCut(void *user, const FpFinding *loop, pid_t process) {
  Recording *recording = user;
  Call *call = callOf(recording, process);
  if (!call)
    return;
  call->loop = fpFindingKey(loop);
  FP_PUSH(recording->held, *call);
  *call = (Call){0};
}

/// The driver call that met it, or null.
static Call *callOfHit(Recording *recording, const FpHit *hit) {
  FP_EACH (call, recording->held)
    if (call->process == hit->process &&
        call->loop == fpFindingKey(hit->finding))
      return call;
  return callOf(recording, hit->process);
}

static bool onHit(const FpHit *hit, void *user) {
  Recording *recording = user;
  FpExample example = {.finding = fpFindingCopy(hit->finding),
                       .wasRun = true,
                       .input = recording->input};
  fpFree(example.finding->function);
  example.finding->function = fpCopy(hit->function);
  fpStringsAddAll(&example.arguments, &hit->arguments);
  Call *call = callOfHit(recording, hit);
  if (call) {
    example.set = fpCopy(call->set);
    example.text = fpCopy(call->text);
    example.placement = fpPlacementCopy(&call->placement);
    // A process that is stopped sends no tally.
    FP_EACH (name, hit->finding->patterns) {
      noteFired(recording, call, *name);
      fpSetLearn(
          fpSetsAt(recording->sets, call->set),
          &(FpTally){.patterns = {&(FpPatternTally){.name = *name}, 1, 1}},
          NULL);
    }
    if (call->loop)
      releaseCall(call);
  }
  FP_PUSH(recording->examples, example);
  return false;
}

static FpRecorder recorderOf(Recording *recording) {
  return (FpRecorder){onSet, NULL, onSeed, onTally, recording, onLoopToCut};
}

/// Hands in the examples, and one for each finding of `report` that came by no
/// hit.
static void finish(Recording *recording, const FpReport *report) {
  FP_EACH (finding, report->findings) {
    bool wasHit = false;
    FP_EACH (example, recording->examples)
      if (fpSameId(example->finding, *finding)) {
        // The report has learnt more of it since.
        FpFinding *first = example->finding;
        example->finding = fpFindingCopy(*finding);
        fpFree(example->finding->function);
        example->finding->function = fpCopy(first->function);
        fpFindingDestroy(first);
        wasHit = true;
      }
    if (!wasHit)
      FP_PUSH(recording->examples,
              (FpExample){.finding = fpFindingCopy(*finding),
                          .wasRun = true,
                          .input = recording->input});
  }

  FP_EACH (example, recording->examples)
    fpSweepAddExample(recording->sweep, recording->store, *example,
                      recording->ours);
  FP_RELEASE(recording->examples);
  for (size_t i = 0; i < FP_LENGTH(recording->calls); ++i)
    releaseCall(&recording->calls[i]);
  FP_EACH (call, recording->held)
    releaseCall(call);
  FP_RELEASE(recording->held);
}

void fpRecordSuite(FpSweep *sweep, FpKeptStream *log) {
  const FpSweepOptions *options = sweep->options;
  Recording recording = {
      .sweep = sweep,
      .sets = &sweep->sets,
      .store = &sweep->store,
      .ours = !options->shard || options->seconds,
      .mostMiB = FP_MIN((fpReadMemory(getpid()).left >> 20) / 4, AllMiB)};
  FpRecorder recorder = recorderOf(&recording);
  FpWatchOptions watch = options->watch;
  watch.command = options->command;
  watch.records = true;
  watch.recorder = &recorder;
  watch.onHit = onHit;
  watch.user = &recording;
  // An old loop must not end the suite, and is not yet known to be old.
  watch.printsNoFinding = options->base;
  watch.accepted.all |= watch.printsNoFinding;
  FpKeptStream output = {0};
  if (log) {
    watch.log = log;
    watch.output = &output;
    watch.stdinPath = "/dev/null";
  }

  FpWatchResult result;
  if (fpWatch(&watch, options->command, &result, &sweep->trials.error)) {
    sweep->trials.spawnError = result.spawnError;
    sweep->suiteStatus =
        WIFEXITED(result.status) ? WEXITSTATUS(result.status) : 0;
    if (result.interrupt)
      fpInterruptNote(result.interrupt);
    fpRunDescribeEnd(&watch, options->command, &result);
  }
  finish(&recording, &result.report);
  if (result.nested)
    fpStringsAdd(&sweep->report.notSearched,
                 "the pattern sets behind an inner mlir-fixpoint were not "
                 "searched; take that out of the suite for a sweep");
  if (result.report.incomplete && !log && !fpTrialsHalted(&sweep->trials))
    fpNote("the command ran with MLIR's threads off, which a test may notice");
  result.report.runs = recording.ours ? result.report.runs : 0;

  FP_EACH (finding, result.report.findings)
    fpFindingDestroy(*finding);
  result.report.findings.count = 0;
  fpReportMerge(&sweep->report, &result.report);
  fpWatchResultRelease(&result);
  fpTextRelease(&output.text);
}

static char *describeEnd(const FpTrial *trial) {
  if (trial->end == FpTrialTimedOut || trial->end == FpTrialCrashed)
    return fpCopy(trial->signal ? "the command crashed"
                                : "the command timed out");
  if (trial->end == FpTrialSucceeded &&
      !strstr(fpTextGet(&trial->log), "error:"))
    return fpCopy("no greedy driver ran on it");

  char *error = fpFirstError(fpTextGet(&trial->log));
  char *cause = *error ? fpReplaceAll(error, trial->path, FP_INPUT_MARKER)
                       : fpFormat("the command exited with %d", trial->status);
  fpFree(error);
  return cause;
}

static FpInputResult judge(size_t input, const FpTrial *trial) {
  const FpReport *report = &trial->watch.report;
  bool wasStopped = false;
  FP_EACH (finding, report->findings)
    wasStopped |=
        fpKindIsLoop((*finding)->kind) || fpKindIsLimit((*finding)->kind);

  if (wasStopped || (report->runs && trial->end == FpTrialSucceeded))
    return (FpInputResult){input, FpInputThrough, NULL};
  return (FpInputResult){input, report->runs ? FpInputFailed : FpInputRejected,
                         describeEnd(trial)};
}

void fpRecordInput(FpSweep *sweep, size_t number, bool ours, FpJobNews *news) {
  const FpInput *input = &sweep->inputs.items[number];
  if (input->isBytecode && sweep->delivery == FpDeliverByScript) {
    FP_PUSH(news->inputs,
            (FpInputResult){
                number, FpInputRejected,
                fpCopy("no transform script can be added to bytecode")});
    return;
  }

  Recording recording = {.sweep = sweep,
                         .sets = &news->sets,
                         .store = &news->store,
                         .input = number + 1,
                         .ours = ours};
  FpRecorder recorder = recorderOf(&recording);
  FpTrialOptions options = {.patient = true,
                            .recorder = &recorder,
                            .endsAt = onHit,
                            .user = &recording};
  FpAttempt attempt = fpAttemptOnInput(sweep, input, NULL);
  FpTrial trial;
  if (fpAttemptRun(sweep, &attempt, options, &trial)) {
    FP_PUSH(news->inputs, judge(number, &trial));
    news->runs += ours ? trial.watch.report.runs : 0;
  }

  FP_EACH (finding, trial.watch.report.findings) {
    fpAttemptRelocate(&attempt, trial.path, input->path, input->line, *finding);
    (*finding)->check = fpSweepCheckId(sweep, input);
  }
  finish(&recording, &trial.watch.report);
  fpTrialRelease(&trial);
  fpAttemptRelease(&attempt);
}
