#include "sweep/batch.h"

#include "support/hash.h"
#include "support/map.h"
#include "sweep/first_inputs.h"
#include "sweep/input_errors.h"
#include "sweep/reached_passes.h"

typedef struct Observer {
  FpCompiler *compiler;
  const FpInputs *inputs;
  FpCompileOptions options;
  FpSubsetResult outcome;
  FpMap noted; ///< Its `tried` and `feeds`.
  size_t processes;
} Observer;

/// What is to become of an input after one process.
typedef enum Next {
  NextAgain,    ///< Another input got in its way.
  NextFallBack, ///< It did not reach what it must in this layout.
  NextAlone,    ///< The command failed on it.
  NextDone,
} Next;

/// What one process did with one of its inputs.
typedef struct Share {
  FpInputResult result;
  char *error;         ///< The first that was placed in it.
  FpTallyList tallies; ///< The driver runs that came to it.
  bool hit, looped, killed;
  Next next;
} Share;

/// One process.
typedef struct Batch {
  const FpIndices *inputs;
  FpLayout layout;
  FpCompilerRun run;
  Share *shares; ///< One for each input.
} Batch;

static void notePatterns(Observer *observer, const FpTally *tally) {
  FpSubsetResult *outcome = &observer->outcome;
  ++outcome->runs;
  FP_EACH (pattern, tally->patterns) {
    char *key = fpPatternKey(observer->compiler, tally->pass, pattern->name);
    uint64_t hash = fpHashString(key);
    if (!(*fpMapAt(&observer->noted, hash))++)
      fpStringsAdd(&outcome->tried, key);
    FP_EACH (name, pattern->feeds)
      if (!(*fpMapAt(&observer->noted, fpHashMix(hash, fpHashString(*name))))++)
        FP_PUSH(outcome->feeds,
                (FpFeed){fpCopy(key),
                         fpPatternKey(observer->compiler, tally->pass, *name)});
    fpFree(key);
  }
}

static void addFired(const Observer *observer, const char *pass,
                     const char *name, FpInputResult *result) {
  char *key = fpPatternKey(observer->compiler, pass, name);
  fpStringsAddOnce(&result->fired, key);
  fpFree(key);
}

/// A driver run over many inputs does not say in which one pattern fed another,
/// so it counts for each in which both fired.
static void addFeeds(const Observer *observer, const FpTally *tally,
                     FpInputResult *result) {
  FP_EACH (pattern, tally->patterns) {
    char *from = pattern->feeds.count ? fpPatternKey(observer->compiler,
                                                     tally->pass, pattern->name)
                                      : NULL;
    if (from && fpStringsContain(&result->fired, from))
      FP_EACH (name, pattern->feeds) {
        char *to = fpPatternKey(observer->compiler, tally->pass, *name);
        if (fpStringsContain(&result->fired, to))
          FP_PUSH(result->feeds, (FpFeed){fpCopy(from), fpCopy(to)});
        fpFree(to);
      }
    fpFree(from);
  }
}

static void recordTally(Observer *observer, Batch *batch,
                        const FpTally *tally) {
  FpIndices reached = fpInputsAt(&batch->run, tally, &tally->visited);
  bool counts = false;
  FP_EACH (number, reached)
    counts |= batch->shares[*number].next == NextDone;
  if (counts)
    notePatterns(observer, tally);
  FP_EACH (pattern, tally->patterns) {
    if (!pattern->fired)
      continue;
    FpIndices inputs = fpInputsAt(&batch->run, tally, &pattern->firedIn);
    FP_EACH (number, inputs)
      if (batch->shares[*number].next == NextDone)
        addFired(observer, tally->pass, pattern->name,
                 &batch->shares[*number].result);
    FP_RELEASE(inputs);
  }
  FP_EACH (number, reached)
    if (observer->options.disposable &&
        batch->shares[*number].result.fired.count)
      addFeeds(observer, tally, &batch->shares[*number].result);
  FP_RELEASE(reached);
}

static void recordHit(Observer *observer, Batch *batch, const FpHit *hit) {
  size_t number = fpInputOfFunction(&batch->run, hit->function);
  if (number == FP_NO_INPUT || batch->shares[number].next != NextDone)
    return;
  FpInputResult *result = &batch->shares[number].result;
  // Several inputs may share the finding, so each relocates a copy.
  FpFinding *copy = fpFindingCopy(hit->finding);
  fpFree(copy->function);
  copy->function = fpCopy(hit->function);
  fpCompileRelocate(&batch->run, number,
                    &observer->inputs->items[result->input], copy);
  FP_PUSH(observer->outcome.hits, (FpInputHit){result->input, copy});
  fpSaveFirstInput(observer->compiler, copy,
                   &observer->inputs->items[result->input],
                   &observer->outcome.subset);
  // A driver run that crashed or got stuck has left no tally.
  FP_EACH (name, copy->patterns) {
    addFired(observer, copy->pass, *name, result);
    if (observer->options.disposable &&
        (copy->kind == FpKindCrash || copy->kind == FpKindStuck))
      fpStringsAddOnce(&observer->outcome.subset.declined, *name);
  }
}

static bool wasTried(const Observer *observer, const FpCompilerRun *run,
                     const char *key) {
  bool tried = false;
  FP_EACH (tally, run->trial.watch.tallies)
    FP_EACH (pattern, tally->patterns)
      if (!tried && fpEqual(pattern->name, fpKeyName(key))) {
        char *own =
            fpPatternKey(observer->compiler, tally->pass, pattern->name);
        tried = fpEqual(own, key);
        fpFree(own);
      }
  return tried;
}

static bool reachedEnough(const Observer *observer, const Batch *batch,
                          const FpInputResult *result) {
  const FpInput *input = &observer->inputs->items[result->input];
  FP_EACH (pass, input->mustReach)
    if (!fpStringsContain(&result->reached, *pass))
      return false;
  FP_EACH (key, input->mustTry)
    if (!wasTried(observer, &batch->run, *key))
      return false;
  return result->reached.count || input->generated;
}

/// What a process's findings mean for the inputs that have none.
typedef struct Trouble {
  bool any;
  bool shared;      ///< A driver run over them all did not go to its end.
  bool unexplained; ///< It may be any input's doing, even a finished one's.
} Trouble;

/// Whether a finding of this kind may have ended the process.
static bool kills(FpKind kind) {
  return kind == FpKindCrash || kind == FpKindTimeout || fpKindIsLimit(kind);
}

static Trouble readRun(Batch *batch, bool disposable) {
  const FpCompilerRun *run = &batch->run;
  Trouble trouble = {0};
  bool killed = false, sharedRuns = false;
  FP_EACH (tally, run->trial.watch.tallies) {
    size_t number = fpInputOfFunction(run, tally->function);
    FpIndices reached = fpInputsAt(run, tally, &tally->visited);
    FP_EACH (input, reached)
      FP_PUSH(batch->shares[*input].tallies, tally);
    FP_RELEASE(reached);
    sharedRuns |= number == FP_NO_INPUT;
    trouble.shared |= number == FP_NO_INPUT && tally->stopped;
  }
  FP_EACH (hit, run->trial.watch.hits) {
    FpKind kind = hit->finding->kind;
    size_t number = fpInputOfFunction(run, hit->function);
    // A warning on the whole file is not worth the processes that it would take
    // to place it.
    if (disposable && kind == FpKindIterationLimit && number == FP_NO_INPUT)
      continue;
    trouble.any = true;
    trouble.unexplained |= number == FP_NO_INPUT;
    // One input may have used up the rewrites that a cap allows to all.
    trouble.shared |= sharedRuns && kind == FpKindIterationLimit;
    killed |= kills(kind);
    if (number != FP_NO_INPUT) {
      batch->shares[number].hit = true;
      batch->shares[number].looped |= fpKindIsLoop(kind) || fpKindIsLimit(kind);
      batch->shares[number].killed |= kills(kind);
      // It left no tally, but a driver did run.
      if (hit->finding->patterns.count)
        batch->shares[number].result.end = FpInputFailed;
    }
  }
  trouble.unexplained |= fpCompileBroke(run) && !killed;
  trouble.shared &= !disposable;
  return trouble;
}

static char *describeEnd(const FpTrial *trial) {
  if (trial->end == FpTrialTimedOut || trial->end == FpTrialCrashed)
    return fpCopy(trial->signal ? "the command crashed"
                                : "the command timed out");
  if (trial->end == FpTrialSucceeded)
    return fpCopy("no greedy driver ran on it");
  char *error = fpFirstError(fpTextGet(&trial->log));
  char *cause = *error ? fpReplaceAll(error, trial->path, FP_INPUT_MARKER)
                       : fpFormat("the command exited with %d", trial->status);
  fpFree(error);
  return cause;
}

static void decide(const Observer *observer, const Batch *batch,
                   Trouble trouble, Share *share) {
  const FpTrial *trial = &batch->run.trial;
  FpInputResult *result = &share->result;
  const FpInput *input = &observer->inputs->items[result->input];
  bool alone = batch->inputs->count == 1;
  bool succeeded = trial->end == FpTrialSucceeded;
  bool parsed = trial->watch.tallies.count || trouble.any;
  bool disposable = observer->options.disposable;
  size_t usual = disposable ? observer->compiler->fewestRuns : input->usualRuns;
  bool finished = succeeded || (!alone && !share->error && !share->killed &&
                                usual && result->runs >= usual);
  bool settled = alone || share->looped || share->killed ||
                 (share->error && (disposable || !parsed));
  if (settled ||
      (finished && !trouble.unexplained && (share->hit || !trouble.shared) &&
       reachedEnough(observer, batch, result)))
    share->next = NextDone;
  else if (share->error)
    share->next = NextAlone;
  else if (succeeded && !trouble.any &&
           !strstr(fpTextGet(&trial->log), "error:"))
    share->next = NextFallBack;

  if (share->looped || (finished && result->reached.count))
    result->end = FpInputThrough;
  else if (result->reached.count)
    result->end = FpInputFailed;
  if (share->next == NextDone && result->end != FpInputThrough)
    result->cause = share->error ? fpCopy(share->error) : describeEnd(trial);
}

static void judge(Observer *observer, Batch *batch) {
  const FpCompilerRun *run = &batch->run;
  size_t count = batch->inputs->count;
  FpInputError *errors = fpAllocate(count, sizeof *errors);
  if (!fpCompileBroke(run))
    fpErrorsByInput(fpTextGet(&run->trial.log), run->trial.path, &run->file,
                    errors);
  Trouble trouble = readRun(batch, observer->options.disposable);
  for (size_t i = 0; i < count; ++i) {
    Share *share = &batch->shares[i];
    share->error = errors[i].message;
    share->result.line = errors[i].line;
    share->result.input = batch->inputs->items[i];
    share->result.layout = batch->layout;
    share->result.runs = share->tallies.count;
    fpListReached(&share->tallies, &share->result.reached);
    FP_RELEASE(share->tallies);
    decide(observer, batch, trouble, share);
  }
  fpFree(errors);
  FP_EACH (tally, run->trial.watch.tallies)
    recordTally(observer, batch, tally);
  FP_EACH (hit, run->trial.watch.hits)
    recordHit(observer, batch, hit);
}

static bool runBatch(Observer *observer, Batch *batch) {
  size_t count = batch->inputs->count, most = observer->options.mostProcesses;
  if (most && observer->processes++ >= most)
    return false;
  const FpInput **list = fpAllocate(count, sizeof *list);
  for (size_t i = 0; i < count; ++i)
    list[i] = &observer->inputs->items[batch->inputs->items[i]];
  bool ran = fpCompileTogether(observer->compiler, list, count,
                               count == 1 ? FpLayoutAlone : batch->layout,
                               observer->options, &batch->run);
  fpFree(list);
  return ran;
}

/// Hands in the results, and queues the other inputs by their next layout.
static void sortOut(Observer *observer, Batch *batch, FpIndices *queues) {
  // A parser stops at its first error. Those it never reached go first next.
  size_t count = batch->inputs->count, resume = 0;
  for (size_t i = 0; i < count; ++i)
    resume = batch->shares[i].error ? i : resume;
  for (size_t step = 0; step < count; ++step) {
    Share *share = &batch->shares[(resume + step) % count];
    size_t number = share->result.input;
    fpFree(share->error);
    if (share->next == NextDone) {
      FP_PUSH(observer->outcome.inputs, share->result);
      continue;
    }
    fpStringsRelease(&share->result.reached);
    FpLayout next = share->next == NextAgain   ? batch->layout
                    : share->next == NextAlone ? FpLayoutAlone
                                               : batch->layout + 1;
    FP_PUSH(queues[fpInputLayout(&observer->inputs->items[number], next)],
            number);
  }
}

/// Runs `group` until each has a result, or is in the queue of a later layout.
/// It is halved whenever a failure names no input.
static void observeGroup(Observer *observer, const FpIndices *group,
                         FpLayout layout, FpIndices *queues) {
  Batch batch = {.inputs = group, .layout = layout};
  if (group->count && runBatch(observer, &batch)) {
    if (observer->options.frozen) {
      FP_EACH (tally, batch.run.trial.watch.tallies)
        notePatterns(observer, tally);
    } else {
      batch.shares = fpAllocate(group->count, sizeof(Share));
      judge(observer, &batch);
      sortOut(observer, &batch, queues);
      fpFree(batch.shares);
    }
  }
  fpCompileRelease(&batch.run);
  FpIndices left = queues[layout];
  queues[layout] = (FpIndices){0};
  size_t half = left.count == group->count ? left.count / 2 : 0;
  if (half)
    observeGroup(observer, &(FpIndices){.items = left.items, .count = half},
                 layout, queues);
  if (left.count)
    observeGroup(
        observer,
        &(FpIndices){.items = left.items + half, .count = left.count - half},
        layout, queues);
  FP_RELEASE(left);
}

/// A script takes either functions or whole inputs, so it is two groups.
static void observeKind(Observer *observer, const FpIndices *which,
                        bool byFunction) {
  FpIndices queues[FpLayoutCount] = {0};
  FP_EACH (number, *which) {
    const FpInput *input = &observer->inputs->items[*number];
    if (byFunction ==
        (observer->compiler->mode == FpDeliverByScript && input->byFunction))
      FP_PUSH(queues[fpInputLayout(input, input->layout)], *number);
  }
  for (FpLayout layout = 0; layout < FpLayoutCount; ++layout) {
    FpIndices group = queues[layout];
    queues[layout] = (FpIndices){0};
    if (layout != FpLayoutAlone)
      observeGroup(observer, &group, layout, queues);
    else
      FP_EACH (number, group)
        observeGroup(observer, &(FpIndices){.items = number, .count = 1},
                     layout, queues);
    FP_RELEASE(group);
  }
}

FpSubsetResult fpRunSubset(FpCompiler *compiler, const FpInputs *inputs,
                           const FpIndices *which, FpCompileOptions options) {
  Observer observer = {
      .compiler = compiler, .inputs = inputs, .options = options};
  if (options.subset)
    observer.outcome.subset = fpSubsetCopy(options.subset);
  observer.options.subset = &observer.outcome.subset;
  observeKind(&observer, which, false);
  observeKind(&observer, which, true);
  fpMapRelease(&observer.noted);
  return observer.outcome;
}
