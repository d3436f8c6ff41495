#include "sweep/case_queue.h"

#include "support/clock.h"
#include "sweep/case_confirm.h"
#include "sweep/case_finish.h"
#include "sweep/save.h"
#include "sweep/smallest_set.h"
#include "trial/pool.h"

#include <stdlib.h>

/// One step for some of the cases.
typedef struct Step {
  FpSweep *sweep;
  FpCases *all;
  FpCaseState to;
  FP_VECTOR(FpCase *) cases; ///< One for each job, the most urgent first.
} Step;

/// Whether it is a loop that fails the gate, or does so but for its cuts.
static bool isUrgent(const FpSweep *sweep, const FpCase *known) {
  return fpKindIsLoop(known->finding->kind) &&
         (known->rank < fpOccurrenceRank(FpStageSelfUse, 0, 0) ||
          fpFindingHoldsAny(known->finding, &sweep->compiler.options->focus));
}

static int compareCases(const void *left, const void *right) {
  const FpCase *a = *(FpCase *const *)left, *b = *(FpCase *const *)right;
  if (fpIsSlow(a->finding) != fpIsSlow(b->finding))
    return fpIsSlow(a->finding) ? 1 : -1;
  if (fpKindIsLoop(a->finding->kind) != fpKindIsLoop(b->finding->kind))
    return fpKindIsLoop(a->finding->kind) ? -1 : 1;
  if (a->finding->latent != b->finding->latent)
    return a->finding->latent ? 1 : -1;
  if (a->rank != b->rank)
    return a->rank < b->rank ? -1 : 1;
  return a->entry < b->entry ? -1 : a->entry > b->entry;
}

/// Whether a better case has the same id, by `idOf`.
static bool isOutdone(const FpCases *cases, const FpCase *known,
                      FpId (*idOf)(const FpFinding *)) {
  FpId id = idOf(known->finding);
  FP_EACH (other, *cases)
    if (other->finding && other->state != FpCaseMet &&
        other->state <= FpCaseSaved && compareCases(&other, &known) < 0 &&
        fpEqual(idOf(other->finding).text, id.text))
      return true;
  return false;
}

/// A job's share of the time that is left, for reducing; 0 for no limit.
static double secondsFor(const Step *step, size_t job) {
  const FpCompiler *compiler = &step->sweep->compiler;
  const double none = 1e-9, most = 0.7; // The rest is for the final checks.
  if (!compiler->deadline)
    return 0;
  if (isOutdone(step->all, step->cases.items[job], fpFindingGroupId))
    return none;
  double share =
      (double)compiler->options->jobs / (double)(step->cases.count - job);
  return FP_MAX((compiler->deadline - fpNow()) * most * FP_MIN(share, 1), none);
}

static bool work(size_t job, void *result, void *user) {
  const Step *step = user;
  FpCase *known = step->cases.items[job];
  if (step->to == FpCaseConfirmed) {
    fpCaseConfirm(step->sweep, known);
  } else if (step->to == FpCaseNarrowed) {
    if (!fpIsSlow(known->finding))
      fpCaseNarrow(step->sweep, known);
    fpCaseClassify(step->sweep, known);
    if (!fpCompilerHalted(&step->sweep->compiler))
      known->state = FpCaseNarrowed;
  } else {
    fpCaseFinish(step->sweep, known, secondsFor(step, job));
  }
  *(FpCase *)result = *known;
  return true;
}

static void take(size_t job, void *result, void *user) {
  const Step *step = user;
  FpCase old = *step->cases.items[job];
  *step->cases.items[job] = *(FpCase *)result;
  *(FpCase *)result = old;
}

static bool isDue(const Step *step, const FpCase *known) {
  if (step->to != FpCaseSaved)
    return known->state + 1 == step->to;
  // Out of time, it is saved as far as it has come.
  return known->state < FpCaseSaved && !known->finding->files.count &&
         !isOutdone(step->all, known, fpFindingId);
}

static void runStep(FpCases *cases, FpSweep *sweep, FpCaseState to,
                    bool onlyUrgent) {
  Step step = {.sweep = sweep, .all = cases, .to = to};
  FP_EACH (known, *cases)
    if (known->finding && (!onlyUrgent || isUrgent(sweep, known)) &&
        isDue(&step, known))
      FP_PUSH(step.cases, known);
  if (step.cases.count)
    qsort(step.cases.items, step.cases.count, sizeof(FpCase *), compareCases);
  fpJobsRun(
      &sweep->compiler.trials,
      &(FpJobs){.what = to == FpCaseConfirmed  ? "confirming findings"
                        : to == FpCaseNarrowed ? "finding smallest sets"
                                               : "reducing and saving",
                .count = step.cases.count,
                .deadline = to == FpCaseSaved ? 0 : sweep->compiler.deadline,
                .resultType = &fpCaseSchema,
                .work = work,
                .take = take,
                .user = &step});
  FP_RELEASE(step.cases);
}

/// Starts a case for each entry that has none, or has come by an occurrence
/// that may do better.
static void refresh(FpCases *cases, const FpSweep *sweep) {
  for (size_t i = 0; i < sweep->hitList.entries.count; ++i) {
    FpHitListEntry *entry = &sweep->hitList.entries.items[i];
    if (i == cases->count)
      FP_PUSH(*cases, (FpCase){0});
    FpCase *known = &cases->items[i];
    const FpOccurrence *best = entry->occurrences.items;
    bool better =
        !known->finding ||
        (best->rank < entry->rankTried &&
         (known->state == FpCaseMet || known->state > FpCaseSaved ||
          (best->stage != FpStageTrial && known->finding->latent) ||
          (best->stage < FpStageSelfUse && known->finding->selfUse) ||
          (best->stage == FpStageWhole && known->finding->generated)));
    if ((entry->hits || best->stage == FpStageGenerated) && better) {
      fpRecordRelease(&fpCaseSchema, known);
      *known = fpCaseFromOccurrence(sweep, i, 0);
      entry->rankTried = best->rank;
    }
  }
}

void fpCasesAdvance(FpCases *cases, FpSweep *sweep, double lastMoment) {
  FpCompiler *compiler = &sweep->compiler;
  double deadline = compiler->deadline;
  refresh(cases, sweep);
  compiler->deadline = lastMoment;
  runStep(cases, sweep, FpCaseConfirmed, true);
  if (deadline) {
    const double urgentShare = 0.7;
    compiler->deadline = fpNow() + (deadline - fpNow()) * urgentShare;
    runStep(cases, sweep, FpCaseNarrowed, true);
    compiler->deadline = deadline;
    runStep(cases, sweep, FpCaseSaved, true);
  }
  compiler->deadline = FP_MAX(deadline, lastMoment);
  runStep(cases, sweep, FpCaseConfirmed, false);
  compiler->deadline = deadline;
  runStep(cases, sweep, FpCaseNarrowed, false);
  runStep(cases, sweep, FpCaseSaved, false);
}

/// A loop that there was no time to narrow joins the group of the least one
/// whose core it holds.
static void guessCore(const FpCases *cases, FpFinding *finding) {
  const FpStrings *least = &finding->patterns;
  FP_EACH (other, *cases) {
    if (!other->finding || other->state > FpCaseSaved ||
        !fpKindIsLoop(other->finding->kind))
      continue;
    const FpStrings *core = other->finding->core.count
                                ? &other->finding->core
                                : &other->finding->patterns;
    bool holds = core->count && core->count < least->count;
    FP_EACH (name, *core)
      holds &= fpStringsContain(&finding->patterns, *name);
    least = holds ? core : least;
  }
  finding->coreGuessed = least != &finding->patterns;
  if (finding->coreGuessed)
    fpStringsAddAll(&finding->core, least);
}

/// It was seen, so it is told, after any confirmed duplicate. Returns false if
/// it is not worth telling.
static bool noteUnconfirmed(const FpSweep *sweep, FpCase *known) {
  FpFinding *finding = known->finding;
  finding->rank |= FP_RANK_UNCONFIRMED;
  finding->latent |= known->state == FpCaseOnlyShared;
  fpStringsAdd(&finding->notes,
               known->state == FpCaseOnlyShared
                   ? "not confirmed: it was met in a file of several inputs, "
                     "but not with its input alone"
               : fpTrialsHalted(&sweep->compiler.trials)
                   ? "not confirmed: the sweep was cut short"
                   : "not confirmed: the time was up before it was run alone");
  // Other searches have limits of their own, which are none of the user's.
  return known->stage == FpStageWhole ||
         (finding->kind != FpKindOverBudget && finding->kind != FpKindTimeout);
}

/// A sweep that was cut short runs nothing more, but still saves what it met.
static void saveAsItIs(FpSweep *sweep, const FpCases *cases, FpCase *known) {
  FpCompiler *compiler = &sweep->compiler;
  if (fpTrialsHalted(&compiler->trials) && !known->finding->files.count &&
      !isOutdone(cases, known, fpFindingId) &&
      !fpFindingIsAccepted(
          known->finding,
          &compiler->options->outputs->baseline.entries.accepted))
    fpSaveFinding(compiler, known, &compiler->inputs.items[known->input],
                  &known->subset);
}

void fpCasesReport(FpCases *cases, FpSweep *sweep) {
  refresh(cases, sweep);
  FP_EACH (known, *cases)
    if (known->finding && fpKindIsLoop(known->finding->kind) &&
        sweep->compiler.options->seconds && !known->finding->core.count &&
        !known->finding->smallestSet.count)
      guessCore(cases, known->finding);
  FP_EACH (known, *cases) {
    FpFinding *finding = known->finding;
    if (finding && known->state != FpCaseDropped &&
        ((known->state != FpCaseMet && known->state != FpCaseOnlyShared) ||
         noteUnconfirmed(sweep, known))) {
      const FpHitListEntry *entry = &sweep->hitList.entries.items[known->entry];
      saveAsItIs(sweep, cases, known);
      finding->hits = entry->hits;
      finding->focused =
          fpFindingHoldsAny(finding, &sweep->compiler.options->focus);
      if (!finding->generated)
        finding->check = fpSweepCheckId(sweep, known->input);
      fpStringsRelease(&finding->inputs);
      fpStringsAddAll(&finding->inputs, &entry->inputs);
      fpReportAdd(&sweep->report, finding);
      known->finding = NULL;
    }
    fpRecordRelease(&fpCaseSchema, known);
  }
  FP_RELEASE(*cases);
}
