// A sweep records the pattern sets that a command reaches, and then searches
// each in a compiler that stays in that driver call. One scheduler shares the
// time, one store holds the findings, and each finding is confirmed from
// outside.
#include "sweep/sweep.h"

#include "finding/exit_status.h"
#include "report/console.h"
#include "report/gate.h"
#include "report/sentence_parts.h"
#include "reproduce/replay.h"
#include "support/clock.h"
#include "support/command.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/system.h"
#include "sweep/base.h"
#include "sweep/corpus.h"
#include "sweep/coverage.h"
#include "sweep/first_inputs.h"
#include "sweep/input_files.h"
#include "sweep/input_runs.h"
#include "sweep/jobs.h"
#include "sweep/match_names.h"
#include "sweep/names.h"
#include "sweep/on_base.h"
#include "sweep/print.h"
#include "sweep/recording.h"
#include "sweep/save.h"
#include "sweep/server.h"
#include "sweep/widen.h"
#include "trial/interrupt.h"

#include <inttypes.h>
#include <sys/wait.h>
#include <unistd.h>

static FpDelivery deliveryOf(const FpSweepOptions *options) {
  if (!options->list)
    return FpDeliverByDecline;
  return fpCommandHas(options->command, FP_PATTERNS_MARKER)
             ? FpDeliverByArgument
             : FpDeliverByScript;
}

/// Reads the names and the inputs. Returns false if the sweep is halted.
static bool load(FpSweep *sweep) {
  const FpSweepOptions *options = sweep->options;
  FpText *error = &sweep->trials.error;
  FpUnreadPaths unread = {0};
  if (options->list)
    fpSetNamesLoad(options->list, &sweep->list.names, error);
  if (options->paths.count && !error->length &&
      fpInputsLoad(&options->paths, options->folder,
                   sweep->delivery == FpDeliverByDecline, &sweep->inputs,
                   &unread, error) &&
      !sweep->inputs.count)
    fpTextAdd(error, "no input is usable: found no MLIR");

  if (options->corpus && !error->length)
    fpCorpusFilesLoad(options->corpus, &sweep->corpus, error);

  FP_EACH (path, unread) {
    fpReportLostInput(&sweep->report, path->path, FpInputRejected, path->cause);
    fpFree(path->path);
  }
  FP_RELEASE(unread);
  return !error->length;
}

/// Shards add up to a sweep only if they agree on this. It is the same in
/// another checkout.
static uint64_t hashPlan(const FpSweep *sweep) {
  const FpSweepOptions *options = sweep->options;
  FpWatchOptions anywhere = {.given = options->watch.given};
  char *command = fpCheckId(&anywhere, options->command, NULL);
  const uint64_t words[] = {fpHashString(command), fpHashString(options->join),
                            options->seed,         options->trials,
                            options->programs,     options->reduceTries};
  uint64_t hash = XXH3_64bits(words, sizeof words);
  fpFree(command);
  if (options->base)
    hash = fpHashMix(hash, 1);

  FP_EACH (guards, options->watch.guards)
    hash = fpHashMix(hash,
                     fpHashString(guards->text ? guards->text : guards->name));
  FP_EACH (input, sweep->inputs)
    hash += XXH3_64bits(input->text.data, input->text.length);
  FP_EACH (name, sweep->list.names)
    hash = fpHashMix(hash, fpHashString(*name));
  FP_EACH (focus, options->focus)
    hash = fpHashMix(hash, fpHashString(*focus));
  return hash;
}

static void describePlan(FpSweep *sweep) {
  const FpSweepOptions *options = sweep->options;
  FpReport *report = &sweep->report;
  FP_EACH (focus, options->focus)
    fpStringsAddOnce(&report->focus, *focus);
  if (options->shardCount == 1)
    return;
  char *shard =
      fpFormat("%" PRIu64 "/%" PRIu64, options->shard + 1, options->shardCount);
  FP_PUSH(report->shards, shard);
  FP_PUSH(report->shardsOf,
          fpFormat("%016" PRIx64 " %s", hashPlan(sweep), shard));
}

static void matchNames(FpSweep *sweep) {
  const FpSweptSet *largest = sweep->sets.list.items;
  FP_EACH (set, sweep->sets.list)
    if (set->record.patterns.count > largest->record.patterns.count)
      largest = set;
  if (!largest || fpTrialsHalted(&sweep->trials))
    return;

  if (!fpMatchNames(sweep, largest))
    fpStringsAdd(&sweep->report.notSearched,
                 "not every name was matched to its patterns, so some may be "
                 "listed as never fired");
  else if (sweep->delivery == FpDeliverByArgument && !sweep->list.holders.count)
    fpStringsAdd(&sweep->report.notSearched,
                 "the names in {patterns} made no difference to the patterns");
}

/// A test that has an old loop fails in both builds, whatever the change is.
static void excuseSuite(FpSweep *sweep) {
  bool hasOldLoop = false;
  FP_EACH (entry, sweep->store.entries)
    hasOldLoop |= fpEntryIsOld(entry) &&
                  fpKindIsLoop(entry->examples.items[0].finding->kind);
  if (!hasOldLoop || !sweep->suiteStatus ||
      sweep->suiteStatus != sweep->base->suiteStatus)
    return;

  sweep->report.incomplete = false;
  fpStringsRelease(&sweep->report.incompleteBecause);
  fpStringsAdd(&sweep->report.notSearched,
               "the suite has an old loop and fails in both builds, so what "
               "comes after that in its test may not have run");
}

/// That comes on top of --time.
static void runBase(FpSweep *sweep) {
  double start = fpNow();
  sweep->deadline = 0;
  fpBaseRecord(sweep);
  if (sweep->report.hasBase) {
    fpAskBaseAboutRecorded(sweep);
    excuseSuite(sweep);
  }
  sweep->start += fpNow() - start;
}

/// Gets the sets ready to be searched.
static void prepare(FpSweep *sweep) {
  // With less time than this, the search would have nothing to start from.
  const double leastSeconds = 5, share = 0.25;
  const FpSweepOptions *options = sweep->options;
  sweep->deadline =
      options->seconds
          ? fpNow() + FP_MAX(share * options->seconds, leastSeconds)
          : 0;

  fpSetsSort(&sweep->sets);
  fpWidenSets(sweep);
  fpSetsSort(&sweep->sets);
  if (options->focus.count && !fpTrialsHalted(&sweep->trials))
    fpCheckFocus(sweep);
  if (options->list)
    matchNames(sweep);
  if (options->base)
    runBase(sweep);

  if (sweep->sets.list.count && !fpTrialsHalted(&sweep->trials))
    fpNote("searching %zu pattern set%s%s", sweep->sets.list.count,
           sweep->sets.list.count == 1 ? "" : "s",
           options->trials ? ", and trying subsets" : "");
}

static void countAsOld(FpReport *report, const FpFinding *finding) {
  FpStrings names = {0};
  fpStringsAddAll(&names, &finding->patterns);
  fpStringsSort(&names);

  FpText line = {0};
  fpTextFormat(&line, "%s: %s ", fpFindingId(finding).text,
               fpKindName(finding->kind));
  fpWordList(&names, ", ", fpWordName, &line);
  fpEndLine(&line, fpKindIsLoop(finding->kind) ? &report->oldLoops
                                               : &report->oldOthers);
  fpStringsRelease(&names);
}

/// Returns whether all were checked.
static bool reportFindings(FpSweep *sweep) {
  bool allChecked = true;
  size_t leftOut = 0;
  FP_EACH (entry, sweep->store.entries) {
    if (fpEntryIsOld(entry)) {
      countAsOld(&sweep->report, entry->examples.items[0].finding);
      continue;
    }
    // Most are forms of the loop that was confirmed.
    if (fpSweepIsSettled(sweep) && !entry->confirmed) {
      leftOut += entry->verdict != FpVerdictEnds;
      continue;
    }

    FpFinding *finding =
        fpStoreConclude(&sweep->store, entry, fpWhyUnfinished(sweep));
    if (!finding)
      continue;
    allChecked &= !finding->unconfirmed;
    if (!entry->confirmed &&
        !fpFindingIsAccepted(finding, sweep->store.accepted))
      fpSaveUnchecked(sweep, entry->examples.items, finding);
    fpReportAdd(&sweep->report, finding);
  }

  if (fpSweepIsSettled(sweep))
    fpStringsAdd(&sweep->report.notSearched,
                 "the sweep stopped at the first new loop");
  if (leftOut)
    FP_PUSH(sweep->report.notSearched,
            fpFormat("%zu other finding%s went unchecked", leftOut,
                     fpPlural(leftOut)));
  return allChecked;
}

/// Returns whether all the planned work was done.
static bool search(FpSweep *sweep) {
  if (sweep->inputs.count) {
    fpRunInputs(sweep);
  } else {
    fpRecordSuite(sweep, NULL);
    sweep->start = fpNow();
  }

  prepare(sweep);
  bool isDone = fpRunSearches(sweep);
  if (sweep->options->corpus)
    fpSaveCorpus(sweep);
  isDone &= fpReportInputs(sweep);
  isDone &= reportFindings(sweep);
  if (!sweep->trials.error.length)
    fpReportCoverage(sweep);
  return isDone && !sweep->report.notSearched.count &&
         !fpTrialsHalted(&sweep->trials);
}

static bool searchedAnySet(const FpSweep *sweep) {
  FP_EACH (set, sweep->report.patternSets)
    if (!set->cause)
      return true;
  return false;
}

static void noteIncomplete(FpSweep *sweep) {
  const FpTrials *trials = &sweep->trials;
  FpReport *report = &sweep->report;
  if (fpInterrupt()) {
    char *name = fpSignalName(fpInterrupt());
    fpReportSetIncomplete(report, "it was interrupted by %s", name);
    fpFree(name);
  } else if (trials->spawnError) {
    fpReportSetIncomplete(report, "the command could not be started");
  } else if (trials->error.length) {
    fpReportSetIncomplete(report, "%s", trials->error.data);
  } else if (sweep->inputs.count && !report->searched.inputs) {
    fpReportSetIncomplete(report, "no input got through the command");
  } else if (!report->patternSets.count && !report->findings.count) {
    fpReportSetIncomplete(
        report, report->runs
                    ? "the driver ran, but tried no pattern and no fold"
                    : "the command never ran the greedy driver");
  } else if (!sweep->inputs.count && !searchedAnySet(sweep)) {
    fpReportSetIncomplete(report, "no pattern set could be searched");
  }
}

/// Prints, writes the reports, and returns the exit status. A sweep that failed
/// writes them too, or an older report would stand for it.
static int conclude(FpSweep *sweep, bool complete) {
  const FpSweepOptions *options = sweep->options;
  FpTrials *trials = &sweep->trials;
  FpReport *report = &sweep->report;
  noteIncomplete(sweep);
  fpReportMerge(report, &trials->met);
  fpReportSort(report);
  fpProgressClear();
  // A baseline must not lose an entry because the base has that finding too.
  if (!complete || options->base)
    fpStringsRelease(&report->checked);
  bool written = fpOutputsWrite(options->outputs, report);
  if (report->searched.inputs || report->patternSets.count ||
      report->rejected.count || report->failed.count || report->findings.count)
    fpPrintSweep(report, options->outputs->diffs);
  if (fpInterrupt())
    return 0;
  int failure = fpTrialsComplain(trials, options->command[0]);
  int status =
      failure
          ? fpGateStatus(report, options->strict)
          : fpJudgeGate(report, (FpGate){.strict = options->strict,
                                         .allowUnwatched =
                                             options->watch.allowUnwatched});
  return status ? status : failure ? failure : written ? 0 : FpExitMisuse;
}

static void release(FpSweep *sweep) {
  FP_EACH (set, sweep->sets.list)
    fpDismiss(&set->socket);
  fpBaseRelease(sweep);
  while (waitpid(-1, NULL, WNOHANG) > 0)
    continue;

  fpTrialsRelease(&sweep->trials);
  fpFree(sweep->replayScript);
  fpInputsRelease(&sweep->inputs);
  fpCorpusFilesRelease(&sweep->corpus);
  fpNameListRelease(&sweep->list);
  fpSetsRelease(&sweep->sets);
  fpStoreRelease(&sweep->store);
  fpReportRelease(&sweep->report);
}

int fpSweep(const FpSweepOptions *options) {
  FpSweep sweep = {
      .options = options,
      .delivery = deliveryOf(options),
      .start = fpNow(),
      .trials = {.watch = options->trialWatch, .jobs = options->jobs},
      .store = {.strict = options->strict,
                .focus = &options->focus,
                .accepted = &options->outputs->baseline.entries.accepted}};
  bool complete = false;
  int lifeline = load(&sweep) && fpTrialsStart(&sweep.trials)
                     ? fpLifelineOpen(&sweep)
                     : -1;
  if (lifeline >= 0) {
    sweep.replayScript = fpWriteReplayScript(&sweep.trials);
    describePlan(&sweep);
    bool hadFolder = !fpIsAbsent(options->folder);
    complete = search(&sweep);
    fpRemoveFirstInputs(&sweep, &sweep.report);
    // That fails, as it should, if anything is left in it.
    if (!hadFolder)
      rmdir(options->folder);
  }

  // Without --time, the report depends on nothing but the seed.
  sweep.report.searched.seconds = options->seconds ? fpNow() - sweep.start : 0;
  int status = conclude(&sweep, complete);
  release(&sweep);
  if (lifeline >= 0)
    close(lifeline);
  if (fpInterrupt())
    fpDieOf(fpInterrupt());
  return status;
}
