#include "sweep/check.h"

#include "reduce/retest.h"
#include "report/json.h"
#include "sweep/case.h"
#include "sweep/names.h"
#include "sweep/on_base.h"
#include "sweep/save.h"
#include "watch/pattern_source.h"

typedef struct Check {
  FpSweep *sweep;
  FpCase inside;
  bool isInside; ///< A server shows it.

  FpFinding *shown; ///< By a command. Null until one has.
  FpAttempt best;   ///< The one to save. It may have no command.
  bool ends;        ///< A command got further than the server had, and ended.
} Check;

/// The server stops at the first suspicion, so a later loop counts too.
static FpHit *findHit(const FpTrial *trial, const FpFinding *wanted,
                      bool mustBeSame) {
  bool isSuspicion = fpKindIsLoop(wanted->kind) || fpKindIsLimit(wanted->kind);
  FpLikeness least =
      isSuspicion && !mustBeSame ? FpLikenessOtherLoop : FpLikenessSimpler;
  FpHit *found = fpFindHit(&trial->watch, wanted, least);

  // Such an id depends on where a limit falls, or on what the watcher saw of a
  // crash.
  FP_EACH (hit, trial->watch.hits) {
    FpKind kind = hit->finding->kind;
    bool isAlike = kind == FpKindCrash
                       ? wanted->kind == kind && !wanted->patterns.count
                       : fpKindIsLimit(kind) && isSuspicion;
    if (!found && !mustBeSame && isAlike)
      found = hit;
  }
  return found;
}

/// A saved guard file need not name what the input never meets.
static void dropIdleDeclines(const FpTrial *trial, FpAttempt *attempt) {
  FpStrings met = {0};
  FP_EACH (tally, trial->watch.tallies)
    FP_EACH (pattern, tally->patterns)
      if (pattern->declined &&
          fpStringsContain(&attempt->declined, pattern->name))
        fpStringsAddOnce(&met, pattern->name);
  fpStringsSort(&met);
  fpStringsRelease(&attempt->declined);
  attempt->declined = met;
}

/// The steps of a patient run vary by machine, so a server's account of the
/// same loop is kept, with the command's places.
static FpFinding *describe(const Check *check, const FpFinding *outside) {
  const FpFinding *inside = check->inside.example.finding;
  FpFinding *finding = fpFindingCopy(outside);
  fpForgetCut(finding);
  if (!check->isInside || !fpKindIsLoop(finding->kind) ||
      !fpSameId(finding, inside)) {
    fpCopyNarrowing(finding, inside);
    return finding;
  }

  FpFinding *steady = fpFindingCopy(inside), served = *steady;
  steady->place = finding->place;
  steady->touched = finding->touched;
  steady->function = finding->function;
  finding->place = served.place;
  finding->touched = served.touched;
  finding->function = served.function;
  fpFindingDestroy(finding);
  return steady;
}

/// A guess may put the input where the command never looks.
static bool ignoresInput(Check *check, const FpAttempt *attempt,
                         const FpFinding *shown) {
  if (!attempt->mayIgnoreInput)
    return false;
  FpAttempt junk = *attempt;
  junk.input = fpTextView(FP_NOT_MLIR);
  FpTrial trial;
  bool ignores =
      !fpAttemptRun(check->sweep, &junk, (FpTrialOptions){0}, &trial) ||
      findHit(&trial, shown, true);
  fpTrialRelease(&trial);
  return ignores;
}

/// Runs the attempt, and takes it if it shows the finding. `input` is the
/// user's input that it was made of, or null.
static bool shows(Check *check, FpAttempt *attempt, const FpInput *input,
                  bool patient) {
  const FpFinding *wanted =
      check->shown ? check->shown : check->inside.example.finding;
  FpTrial trial;
  bool ran =
      fpAttemptRun(check->sweep, attempt,
                   (FpTrialOptions){.patient = patient, .tally = true}, &trial);
  const FpHit *hit =
      ran ? findHit(&trial, wanted, check->shown || !patient) : NULL;
  check->ends |= ran && patient && !hit && !attempt->mayIgnoreInput &&
                 fpWentFurther(&trial, wanted);
  if (hit && ignoresInput(check, attempt, hit->finding))
    hit = NULL;

  if (hit && !check->shown) {
    fpAttemptRelocate(attempt, trial.path, input ? input->path : FP_SERVED_NAME,
                      input ? input->line : 1, hit->finding);
    check->shown = describe(check, hit->finding);
  }
  if (hit) {
    // A run that never returned has no tally.
    if (fpKindIsLoop(hit->finding->kind))
      dropIdleDeclines(&trial, attempt);
    fpAttemptRelease(&check->best);
    check->best = *attempt;
    *attempt = (FpAttempt){0};
  }
  fpTrialRelease(&trial);
  return hit;
}

static bool showsText(Check *check, const char *text,
                      const FpStrings *leftOut) {
  const FpCase *inside = &check->inside;
  if (!inside->set || !text)
    return false;
  FpAttempts attempts = fpListAttempts(check->sweep, inside->set, text,
                                       &inside->example.placement, leftOut);
  bool isShown = false;
  FP_EACH (attempt, attempts)
    isShown = isShown || shows(check, attempt, NULL, true);
  fpAttemptsRelease(&attempts);
  return isShown;
}

/// What the command has met with patience need only come again. A limit is too
/// slow for that, and a suite's finding stands as it would under `run`.
static void showAsItCame(Check *check, const FpExample *original) {
  const FpExample *example = &check->inside.example;
  const FpInput *input =
      example->input ? &check->sweep->inputs.items[example->input - 1] : NULL;
  FpAttempt attempt =
      input ? fpAttemptOnInput(check->sweep, input, &example->leftOut)
            : (FpAttempt){0};

  if (example->wasRun && (!input || fpIsSlow(original->finding))) {
    check->shown = fpFindingCopy(original->finding);
    fpCopyNarrowing(check->shown, example->finding);
    check->best = attempt;
    return;
  }
  if (input && !shows(check, &attempt, input, !example->wasRun) &&
      example->wasRun)
    shows(check, &attempt, input, true);
  fpAttemptRelease(&attempt);
}

static bool isAccepted(const Check *check) {
  FpFinding finding =
      *(check->shown ? check->shown : check->inside.example.finding);
  fpStoreClassify(&check->sweep->store, &check->inside.example, &finding);
  return fpFindingIsAccepted(&finding, check->sweep->store.accepted);
}

/// The whole set may have a latent loop after all, on the reduced text.
static void retryWholeSet(Check *check) {
  FpExample *example = &check->inside.example;
  if (!fpCaseTryWholeSet(&check->inside, false))
    return;
  if (!check->sweep->options->programs) {
    fpStringsAdd(check->shown ? &check->shown->notes : &example->finding->notes,
                 "the whole set does have it on the reduced input: add that to "
                 "the inputs, and it will fail the sweep");
    return;
  }

  FpFinding *latent = check->shown;
  check->shown = NULL;
  if (!showsText(check, example->text, NULL)) {
    check->shown = latent;
    return;
  }
  fpFindingDestroy(latent);
  fpStringsRelease(&check->shown->hiddenBy);
  fpStringsRelease(&check->shown->notes);
  fpStringsRelease(&example->leftOut);
  example->stage = FpStageGenerated;
  example->isGenerated = true;
  example->input = 0;
}

/// For what no server shows, such as a loop of passes.
static void reduceOutside(Check *check) {
  FpSweep *sweep = check->sweep;
  FpRetest retest = {.trials = &sweep->trials,
                     .command = check->best.command,
                     .inputName = "input.mlir"};
  FpId id = fpFindingId(check->shown);
  retest.wantedId = id.text;
  const double mostSeconds = 5;
  FpShrinkOptions options = {.maxTries = sweep->options->reduceTries,
                             .maxSeconds =
                                 sweep->options->seconds ? mostSeconds : 0};
  FpShrinkResult result = {0};
  FpText cause = {0};

  if (fpRetestStart(&retest, &check->best.input) &&
      fpShrinkInput(&retest, &check->best.input, &options, &result, &cause) &&
      result.text && result.progress.ops < result.progress.opsBefore &&
      fpRetestConfirm(&retest, result.text) == FpShrinkKept) {
    fpTextTruncate(&check->best.input, 0);
    fpTextAdd(&check->best.input, result.text);
    check->best.isBytecode = false;
  }
  fpFree(result.text);
  fpTextRelease(&cause);
  fpRetestRelease(&retest);
}

/// The saved test of the whole set takes the fewest names, if they will do.
static void preferSmallestSet(Check *check, const char *reduced) {
  const FpSweep *sweep = check->sweep;
  const FpExample *example = &check->inside.example;
  if (sweep->delivery == FpDeliverByDecline ||
      example->stage == FpStageSubset || !check->shown->smallestSet.count)
    return;
  FpStrings leftOut =
      fpNamesWithout(&sweep->list.names, &check->shown->smallestSet);
  FpAttempt attempt =
      !reduced && example->input
          ? fpAttemptOnInput(sweep, &sweep->inputs.items[example->input - 1],
                             &leftOut)
          : fpAttemptOnText(sweep, reduced ? reduced : example->text, &leftOut);
  shows(check, &attempt, NULL, false);
  fpAttemptRelease(&attempt);
  fpStringsRelease(&leftOut);
}

static void showSmallest(Check *check) {
  FpExample *example = &check->inside.example;
  bool wasShownOnInput = check->shown;
  char *unreduced = fpCopy(example->text);
  bool isReduced =
      check->isInside && !isAccepted(check) && fpCaseReduce(&check->inside);
  if (check->isInside && example->stage == FpStageSubset)
    retryWholeSet(check);

  bool isPromoted =
      example->stage != FpStageSubset && check->shown && !wasShownOnInput;
  if (isReduced && !isPromoted &&
      !showsText(check, example->text, &example->leftOut)) {
    isReduced = false;
    fpFree(example->text);
    example->text = fpCopy(unreduced);
  }
  if (!check->best.command || (check->best.isBytecode && !isReduced))
    showsText(check, unreduced, &example->leftOut);
  if (check->shown && check->isInside && !isAccepted(check))
    preferSmallestSet(check, isReduced ? example->text : NULL);

  // The user's input did not show it, so what did is a program of ours.
  example->isGenerated |= example->input && !wasShownOnInput;
  fpFree(unreduced);
}

/// Tells a contributor which of the patterns are theirs, and where they are.
static void describeChange(Check *check) {
  FpFinding *finding = check->shown;
  const FpSweptSet *set = check->inside.set;
  if (set)
    FP_EACH (name, finding->patterns)
      if (fpStringsContain(&set->added, *name) ||
          fpStringsContain(&set->changed, *name))
        fpStringsAdd(&finding->changed, *name);
  fpFindingAddSources(finding, &check->sweep->sets.codeFiles);
}

/// Sets the `base` of what was shown, and with it the program that was asked
/// about.
static void compareWithBase(Check *check, const FpExample *original) {
  FpFinding *finding = check->shown;
  FpExample example = check->inside.example;
  example.finding = finding;
  // The user's input is new if the base ends on that, whatever its parts do.
  if (original->wasRun)
    finding->base = original->onBase;
  else
    finding->base = fpAskBaseCommands(&check->inside.base, &example);

  FpStrings declined = {0};
  if (check->isInside)
    declined = fpPatternsLostWithout(check->sweep, check->inside.set,
                                     &example.leftOut);
  bool wasAskedAboutText =
      !original->wasRun && (!example.input || example.isGenerated);
  if (check->isInside &&
      (wasAskedAboutText || fpAskBaseServer(&check->inside.base, &example,
                                            &declined) == finding->base))
    finding->program = fpCasePrint(&check->inside);
  fpStringsRelease(&declined);
}

static FpVerdict checkExample(Check *check, const FpExample *original,
                              FpJobNews *news) {
  FpSweep *sweep = check->sweep;
  const FpExample *example = &check->inside.example;
  check->isInside = fpCaseOpen(&check->inside, sweep, original, news);
  if (example->onBase == FpOnBaseSame &&
      (example->wasRun ||
       fpAskBaseCommands(&check->inside.base, example) == FpOnBaseSame))
    return FpVerdictOld;
  if (check->isInside && example->stage == FpStageSubset)
    fpCaseTryWholeSet(&check->inside, true);
  if (check->isInside)
    fpCaseNarrow(&check->inside);

  showAsItCame(check, original);
  // A replay of an input that the command ends on would be a program of ours.
  bool mayReplay = sweep->options->programs || !example->input ||
                   example->stage == FpStageSubset;
  if (check->shown || (!example->wasRun && mayReplay))
    showSmallest(check);
  if (fpSweepHalted(sweep) && !check->shown)
    return FpVerdictNone;
  if (!check->shown)
    return check->ends && !example->wasRun ? FpVerdictEnds
                                           : FpVerdictNotReproduced;

  if (sweep->base) {
    compareWithBase(check, original);
    FpOnBase onBase = check->shown->base;
    if (!onBase && !fpSweepHalted(sweep) &&
        fpStoreWouldFail(&sweep->store, example))
      fpTextAdd(
          &sweep->trials.error,
          "the base cannot be run on a program that loops, so that may be new");
    if (!onBase || onBase == FpOnBaseSame)
      return onBase ? FpVerdictOld : FpVerdictNone;
    describeChange(check);
  }

  bool isSlow = fpIsSlow(check->shown);
  if (!check->isInside && example->wasRun && example->input && !isSlow &&
      sweep->options->reduceTries && !isAccepted(check))
    reduceOutside(check);

  FpFinding *finding = check->shown;
  fpStoreClassify(&sweep->store, example, finding);
  finding->rank = fpExampleRank(original);
  if (example->input && !finding->generated && !finding->check)
    finding->check =
        fpSweepCheckId(sweep, &sweep->inputs.items[example->input - 1]);
  if (check->best.command && !isAccepted(check))
    fpSaveFinding(sweep, &check->best, finding);
  return FpVerdictConfirmed;
}

void fpCheckEntry(FpSweep *sweep, const FpEntry *entry, FpJobNews *news) {
  for (size_t i = 0;
       i < FP_MIN(entry->examples.count, (size_t)FpMostExamples) &&
       !news->confirmed && !fpSweepHalted(sweep);
       ++i) {
    // Each further one would cost the whole wait again.
    const FpExample *example = &entry->examples.items[i];
    if (i && (!fpKindIsLoop(example->finding->kind) ||
              example->onBase == FpOnBaseSame))
      break;
    Check check = {.sweep = sweep};
    FpVerdict verdict = checkExample(&check, example, news);
    news->verdict = FP_MAX(news->verdict, verdict);
    if (verdict == FpVerdictConfirmed)
      news->confirmed = check.shown;
    else
      fpFindingDestroy(check.shown);
    fpAttemptRelease(&check.best);
    fpCaseClose(&check.inside);

    // The next example takes the compiler that this one has started.
    FP_EACH (started, news->sets.list)
      if (started->socket)
        fpSetsFind(&sweep->sets, started->record.key)->socket = started->socket;
  }
}
