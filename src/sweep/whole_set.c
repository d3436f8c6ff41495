// The work comes in waves of jobs, and what one wave learns shapes the next:
// the reference and the layout of each form (see reached_passes.h), and which
// inputs are likely to be rejected. Without --time a wave's size does not
// depend on -j, so neither does the result.
#include "sweep/whole_set.h"

#include "support/clock.h"
#include "support/hash.h"
#include "sweep/command_check.h"
#include "sweep/reached_passes.h"
#include "sweep/rejections.h"
#include "sweep/subset_plan.h"
#include "trial/pool.h"

#include <stdlib.h>

enum {
  /// Each input that the compiler rejects costs one more reading of its batch,
  /// so a batch is small.
  BatchInputs = 64,
  BatchBytes = 256 << 10,
  FirstWaveJobs = 4, ///< Each wave may have twice the jobs of the last.
  MostWaveJobs = 1024,
  /// A command that fails on an empty file and on this many inputs is broken.
  Chances = 32,
};

typedef struct Form {
  FpIndices members;
  size_t reference; ///< FP_NO_INPUT until a driver has run on one alone.
  size_t tries;     ///< Members that were run alone.
  bool ready;       ///< Its members have their layout.
} Form;

typedef struct Account {
  size_t form;
  bool done;
  FpInputEnd end;
  /// Before it is done: why a shared file rejected it. That may be the layout's
  /// fault, so it is tried alone.
  char *cause;
} Account;

typedef struct Job {
  FpIndices inputs;
  bool alone;
} Job;

struct FpWholeSet {
  FpSweep *sweep;
  FP_VECTOR(Form) forms;       ///< The commonest first.
  FP_VECTOR(Account) accounts; ///< One for each of the user's inputs.
  FpDoubts doubts;
  FP_VECTOR(Job) wave;
  size_t waveJobs;
  uint64_t sequence;        ///< Observations so far.
  FpSubsetResults withHits; ///< Not yet gone past.
  FpSubsetResults past;     ///< What was behind them.
};

static int compareForms(const void *left, const void *right) {
  const FpIndices *a = &((const Form *)left)->members,
                  *b = &((const Form *)right)->members;
  if (a->count != b->count)
    return a->count > b->count ? -1 : 1;
  return a->items[0] < b->items[0] ? -1 : 1;
}

/// Only a run alone proves what an input reaches. So wherever that is
/// affordable, each input is its own reference.
static bool runsEachAlone(const FpSweepOptions *options, size_t inputs) {
  const double few = 16, perSecond = 2, withoutLimit = 256;
  return options->seconds
             ? (double)inputs <= FP_MAX(few, perSecond * options->seconds)
             : options->strict || (double)inputs <= withoutLimit;
}

FpWholeSet *fpWholeSetCreate(FpSweep *sweep) {
  FpWholeSet *whole = FP_NEW(FpWholeSet);
  *whole = (FpWholeSet){.sweep = sweep, .waveJobs = FirstWaveJobs};
  const FpInputs *inputs = &sweep->compiler.inputs;
  FpMap numbers = {0};
  for (size_t i = 0; i < inputs->count; ++i) {
    uint64_t *number =
        fpMapAt(&numbers, runsEachAlone(sweep->compiler.options, inputs->count)
                              ? i
                              : fpInputForm(&inputs->items[i],
                                            sweep->compiler.options->command));
    if (!*number || !whole->forms.items) {
      FP_PUSH(whole->forms, (Form){.reference = FP_NO_INPUT});
      *number = whole->forms.count;
    }
    FP_PUSH(whole->forms.items[*number - 1].members, i);
    FP_PUSH(whole->accounts, (Account){0});
  }
  fpMapRelease(&numbers);
  if (whole->forms.count)
    qsort(whole->forms.items, whole->forms.count, sizeof(Form), compareForms);
  for (size_t form = 0; form < whole->forms.count; ++form)
    FP_EACH (member, whole->forms.items[form].members)
      whole->accounts.items[*member].form = form;
  return whole;
}

void fpWholeSetDestroy(FpWholeSet *whole) {
  FP_EACH (form, whole->forms)
    FP_RELEASE(form->members);
  FP_EACH (account, whole->accounts)
    fpFree(account->cause);
  FP_RELEASE(whole->forms);
  FP_RELEASE(whole->accounts);
  FP_RELEASE(whole->wave);
  fpDoubtsRelease(&whole->doubts);
  fpRecordRelease(&fpSubsetResultsSchema, &whole->withHits);
  fpFree(whole);
}

static void addAlone(FpWholeSet *whole, size_t input) {
  Job job = {.alone = true};
  FP_PUSH(job.inputs, input);
  if (whole->wave.count < whole->waveJobs)
    FP_PUSH(whole->wave, job);
  else
    FP_RELEASE(job.inputs);
}

/// Each failure doubles the members that a form tries at a time.
static void addCandidates(FpWholeSet *whole, const bool *waits) {
  FP_EACH (form, whole->forms) {
    FpIndices open = {0};
    FP_EACH (member, form->members)
      if (form->reference == FP_NO_INPUT && !waits[*member])
        FP_PUSH(open, *member);
    size_t count = FP_MIN(form->tries + 1, open.count);
    for (size_t i = 0; i < count; ++i)
      addAlone(whole, open.items[(2 * i + 1) * open.count / (2 * count)]);
    FP_RELEASE(open);
  }
}

static void addBatches(FpWholeSet *whole, const bool *waits) {
  Job job = {0};
  size_t bytes = 0;
  for (size_t i = 0;
       i < whole->accounts.count && whole->wave.count < whole->waveJobs; ++i) {
    const FpInput *input = &whole->sweep->compiler.inputs.items[i];
    if (waits[i] || !whole->forms.items[whole->accounts.items[i].form].ready)
      continue;
    if (fpInputLayout(input, input->layout) == FpLayoutAlone) {
      addAlone(whole, i);
      continue;
    }
    FP_PUSH(job.inputs, i);
    bytes += input->size;
    if (job.inputs.count == BatchInputs || bytes >= BatchBytes) {
      FP_PUSH(whole->wave, job);
      job = (Job){0};
      bytes = 0;
    }
  }
  if (job.inputs.count)
    FP_PUSH(whole->wave, job);
}

static void planWave(FpWholeSet *whole, bool all) {
  size_t count = whole->accounts.count;
  bool *usable = fpAllocate(count, sizeof(bool));
  bool *waits = fpAllocate(count, sizeof(bool));
  for (size_t i = 0; i < count; ++i) {
    const Account *account = &whole->accounts.items[i];
    usable[i] = account->end != FpInputRejected;
    waits[i] = account->done || account->cause ||
               whole->sweep->compiler.inputs.items[i].expectsError;
  }
  fpDoubtsApply(&whole->doubts, usable, waits);
  addBatches(whole, waits);
  addCandidates(whole, waits);
  // Last of all come those that already have a cause.
  for (int known = 0; known < 2 && all && !whole->wave.count; ++known)
    for (size_t i = 0; i < count; ++i) {
      const Account *account = &whole->accounts.items[i];
      if (!account->done && !!account->cause == known)
        addAlone(whole, i);
    }
  fpFree(usable);
  fpFree(waits);
}

static bool runJob(size_t number, void *result, void *user) {
  const FpWholeSet *whole = user;
  FpCompiler *compiler = &whole->sweep->compiler;
  *(FpSubsetResult *)result = fpRunSubset(compiler, &compiler->inputs,
                                          &whole->wave.items[number].inputs,
                                          (FpCompileOptions){.allSteps = true});
  return true;
}

static void makeReference(FpWholeSet *whole, Form *form,
                          const FpSubsetResult *alone) {
  FpInput *inputs = whole->sweep->compiler.inputs.items;
  const FpInputResult *result = alone->inputs.items;
  form->reference = result->input;
  fpStringsAddAll(&inputs[result->input].mustTry, &alone->tried);
  FP_EACH (member, form->members) {
    fpStringsRelease(&inputs[*member].mustReach);
    fpStringsAddAll(&inputs[*member].mustReach, &result->reached);
  }
}

static void takeResult(FpWholeSet *whole, const FpSubsetResult *outcome,
                       const FpInputResult *result, bool alone) {
  FpCompiler *compiler = &whole->sweep->compiler;
  FpInput *input = &compiler->inputs.items[result->input];
  Account *account = &whole->accounts.items[result->input];
  Form *form = &whole->forms.items[account->form];
  bool wasRejected = account->cause;
  fpFree(account->cause);
  account->cause = fpCopy(result->cause);
  account->end = result->end;
  account->done = alone || result->end != FpInputRejected ||
                  result->layout == FpLayoutAlone;
  if (result->end == FpInputRejected) {
    fpDoubtsAdd(&whole->doubts, &compiler->inputs, result);
  } else if (form->reference != FP_NO_INPUT) {
    input->layout = wasRejected ? FpLayoutAlone : result->layout;
    fpStringsRelease(&input->mustReach);
    fpStringsAddAll(&input->mustReach, &result->reached);
  } else if (form->members.count == 1 ||
             (result->end == FpInputThrough && !outcome->hits.count)) {
    // One that stopped early would ask too little of the others.
    makeReference(whole, form, outcome);
  } else {
    fpStringsAddAll(&input->mustReach, &result->reached);
  }
  form->tries += alone;
  if (result->end == FpInputThrough) {
    input->usualRuns = result->runs;
    if (!outcome->hits.count &&
        (!compiler->fewestRuns || result->runs < compiler->fewestRuns))
      compiler->fewestRuns = result->runs;
  }
}

static void takeJob(size_t number, void *result, void *user) {
  FpWholeSet *whole = user;
  FpSweep *sweep = whole->sweep;
  FpSubsetResult *outcome = result;
  FP_EACH (entry, outcome->inputs)
    takeResult(whole, outcome, entry, whole->wave.items[number].alone);
  fpSweepRecord(sweep, &sweep->compiler.inputs, outcome, FpStageWhole, 0,
                fpSweepOwns(sweep, whole->sequence++));
  fpFactsLearn(&sweep->facts, &sweep->compiler, outcome, true);
  if (outcome->hits.count) {
    FP_PUSH(whole->withHits.list, *outcome);
    *outcome = (FpSubsetResult){0};
  }
}

/// Puts the new references into one file, and gives each form the first layout
/// in which its reference does all that it did alone.
static void chooseLayouts(FpWholeSet *whole) {
  FpCompiler *compiler = &whole->sweep->compiler;
  bool searches = compiler->options->trials || compiler->options->programs;
  FpIndices references = {0};
  // Twice, because a lone module would become the top-level one.
  for (int copy = 0; copy < 2; ++copy)
    FP_EACH (form, whole->forms)
      if (!form->ready && form->reference != FP_NO_INPUT &&
          (searches || form->members.count > 1) &&
          whole->accounts.items[form->reference].end == FpInputThrough &&
          !whole->sweep->facts.inputs.items[form->reference].cutShort)
        FP_PUSH(references, form->reference);
  FpSubsetResult shared = fpRunSubset(compiler, &compiler->inputs, &references,
                                      (FpCompileOptions){0});
  FP_EACH (form, whole->forms) {
    if (form->ready || form->reference == FP_NO_INPUT ||
        fpCompilerHalted(compiler))
      continue;
    FpLayout layout = fpIndicesContain(&references, form->reference)
                          ? FpLayoutNested
                          : FpLayoutAlone;
    FP_EACH (result, shared.inputs)
      if (result->input == form->reference)
        layout = result->end == FpInputThrough ? FP_MAX(layout, result->layout)
                                               : FpLayoutAlone;
    FP_EACH (member, form->members)
      compiler->inputs.items[*member].layout = layout;
    fpStringsRelease(&compiler->inputs.items[form->reference].mustTry);
    form->ready = true;
  }
  fpRecordRelease(&fpSubsetResultSchema, &shared);
  FP_RELEASE(references);
}

/// Returns false if there was nothing to run, or no time for it.
static bool runWave(FpWholeSet *whole, double deadline, bool all) {
  FpCompiler *compiler = &whole->sweep->compiler;
  planWave(whole, all);
  bool ran = whole->wave.count &&
             fpJobsRun(&compiler->trials,
                       &(FpJobs){.what = "running the whole set",
                                 .count = whole->wave.count,
                                 .deadline = deadline,
                                 .resultType = &fpSubsetResultSchema,
                                 .work = runJob,
                                 .take = takeJob,
                                 .user = whole});
  // Under --time it pays to learn early what will be rejected.
  size_t most = compiler->options->seconds
                    ? FirstWaveJobs * compiler->options->jobs
                    : MostWaveJobs;
  if (whole->wave.count >= whole->waveJobs)
    whole->waveJobs = FP_MIN(2 * whole->waveJobs, most);
  FP_EACH (job, whole->wave)
    FP_RELEASE(job->inputs);
  whole->wave.count = 0;
  fpFactsSettle(&whole->sweep->facts, compiler);
  return ran && !fpCompilerHalted(compiler);
}

const FpInput *fpWholeSetStart(FpWholeSet *whole) {
  FpCompiler *compiler = &whole->sweep->compiler;
  size_t first = FP_NO_INPUT;
  for (bool more = true, works = false; more;) {
    more = runWave(whole, compiler->deadline, true);
    size_t done = 0;
    for (size_t i = 0; i < whole->accounts.count; ++i) {
      if (whole->accounts.items[i].end != FpInputRejected)
        return &compiler->inputs.items[i];
      if (whole->accounts.items[i].done && !done++)
        first = i;
    }
    // More runs will not make a host that cannot be watched any better.
    if (more && done >= Chances && !works)
      more = works =
          compiler->trials.met.hosts.count && fpCommandTakesEmptyFile(compiler);
  }
  if (fpTrialsHalted(&compiler->trials))
    return NULL;
  FpText *error = &compiler->trials.error;
  if (first == FP_NO_INPUT || fpCompilerHalted(compiler)) {
    fpTextAdd(error, "the time was up before a driver had run on any input");
    return NULL;
  }
  const char *cause = whole->accounts.items[first].cause;
  bool ours = fpStartsWith(cause, "the command ") ||
              fpStartsWith(cause, "no greedy driver");
  fpTextFormat(error, "no input is usable: on %s, %s%s",
               compiler->inputs.items[first].label,
               ours ? "" : "the command failed: ", cause);
  return NULL;
}

bool fpWholeSetRun(FpWholeSet *whole, double deadline, bool all) {
  do
    if (!deadline || fpNow() < deadline)
      chooseLayouts(whole);
  while (runWave(whole, deadline, all));
  FP_EACH (account, whole->accounts)
    if (!account->done)
      return false;
  return true;
}

double fpWholeSetLeft(const FpWholeSet *whole) {
  size_t left = 0;
  FP_EACH (account, whole->accounts)
    left += !account->done && !account->cause;
  return (double)left / (double)whole->accounts.count;
}

static bool goPast(size_t job, void *result, void *user) {
  FpWholeSet *whole = user;
  FpSweep *sweep = whole->sweep;
  FpPlan plan = {.random = fpHashMix(sweep->compiler.options->seed, ~job)};
  fpGoPast(&sweep->compiler, &sweep->facts, &whole->withHits.list.items[job],
           &plan, result);
  fpPlanRelease(&plan);
  return true;
}

static void takePast(size_t job, void *result, void *user) {
  FpWholeSet *whole = user;
  (void)job;
  FpSubsetResults *outcomes = result;
  FP_EACH (outcome, outcomes->list)
    FP_PUSH(whole->past.list, *outcome);
  outcomes->list.count = 0;
}

void fpWholeSetGoPast(FpWholeSet *whole) {
  FpSweep *sweep = whole->sweep;
  FpCompiler *compiler = &sweep->compiler;
  fpJobsRun(&compiler->trials, &(FpJobs){.what = "going past its findings",
                                         .count = whole->withHits.list.count,
                                         .deadline = compiler->deadline,
                                         .resultType = &fpSubsetResultsSchema,
                                         .work = goPast,
                                         .take = takePast,
                                         .user = whole});
  // Only now, so that no job depends on which others had ended.
  FP_EACH (outcome, whole->past.list) {
    fpSweepRecord(sweep, &compiler->inputs, outcome, FpStagePastWhole,
                  whole->sequence, fpSweepOwns(sweep, whole->sequence));
    ++whole->sequence;
    fpFactsLearn(&sweep->facts, compiler, outcome, false);
  }
  fpFactsSettle(&sweep->facts, compiler);
  fpRecordRelease(&fpSubsetResultsSchema, &whole->past);
  fpRecordRelease(&fpSubsetResultsSchema, &whole->withHits);
}

/// Lists the files of which every part got through.
static void listChecked(const FpWholeSet *whole) {
  const FpInput *inputs = whole->sweep->compiler.inputs.items;
  FpMap settled = {0};
  for (size_t i = 0; i < whole->accounts.count; ++i)
    if (whole->accounts.items[i].end != FpInputThrough)
      *fpMapAt(&settled, fpHashString(inputs[i].path)) = 1;
  for (size_t i = 0; i < whole->accounts.count; ++i)
    if (!(*fpMapAt(&settled, fpHashString(inputs[i].path)))++)
      FP_PUSH(whole->sweep->report.checked, fpSweepCheckId(whole->sweep, i));
  fpMapRelease(&settled);
}

void fpWholeSetReport(const FpWholeSet *whole) {
  FpReport *report = &whole->sweep->report;
  listChecked(whole);
  size_t left = 0;
  for (size_t i = 0; i < whole->accounts.count; ++i) {
    const Account *account = &whole->accounts.items[i];
    if (account->end == FpInputThrough)
      ++report->searched.inputs;
    else if (account->cause)
      fpReportLostInput(report, whole->sweep->compiler.inputs.items[i].label,
                        account->end, account->cause);
    else
      ++left;
  }
  if (left && !fpTrialsHalted(&whole->sweep->compiler.trials))
    FP_PUSH(report->notSearched,
            fpFormat("%zu of %zu inputs were not run, since the time was up",
                     left, whole->accounts.count));
}
