#include "sweep/sweep.h"

#include "report/console.h"
#include "report/gate.h"
#include "support/clock.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/system.h"
#include "sweep/first_inputs.h"
#include "sweep/input_files.h"
#include "sweep/print.h"
#include "sweep/rejections.h"
#include "sweep/schedule.h"
#include "trial/interrupt.h"

#include <inttypes.h>
#include <unistd.h>

static FpSubsetDelivery modeOf(const FpSweepOptions *options) {
  if (!options->list)
    return FpDeliverByDecline;
  return fpCommandHas(options->command, FP_PATTERNS_MARKER)
             ? FpDeliverByArgument
             : FpDeliverByScript;
}

/// Reads the names and the inputs. Returns false if the compiler is halted.
static bool load(FpSweep *sweep) {
  FpCompiler *compiler = &sweep->compiler;
  const FpSweepOptions *options = compiler->options;
  FpText *error = &compiler->trials.error;
  FpInputs inputs = {0};
  FpUnreadPaths unread = {0};
  if ((!options->list ||
       fpSetNamesLoad(options->list, &compiler->sets, error)) &&
      fpInputsLoad(&options->paths, options->folder,
                   compiler->mode == FpDeliverByDecline, &inputs, &unread,
                   error) &&
      !inputs.count)
    fpTextAdd(error, "no input is usable: found no MLIR text");
  FP_EACH (input, inputs)
    fpSweepAddInput(sweep, *input);
  FP_EACH (path, unread) {
    fpReportLostInput(&sweep->report, path->path, FpInputRejected, path->cause);
    fpFree(path->path);
  }
  FP_RELEASE(inputs);
  FP_RELEASE(unread);
  return !error->length;
}

/// Shards add up to a sweep only if they agree on this. It leaves out paths,
/// which may differ between machines.
static uint64_t hashPlan(const FpCompiler *compiler) {
  const FpSweepOptions *options = compiler->options;
  uint64_t hash =
      fpHashMix(fpHashMix(options->seed, options->trials), options->programs);
  hash = fpHashMix(
      fpHashMix(hash, options->reduceTries),
      fpHashMix(options->watch.limits.maxSteps, fpHashString(options->join)));
  FP_EACH (guards, options->watch.guards)
    hash = fpHashMix(hash,
                     fpHashString(guards->text ? guards->text : guards->name));
  FP_EACH (input, compiler->inputs)
    hash += input->origin;
  FP_EACH (set, compiler->sets)
    hash = fpHashMix(hash, fpHashString(*set));
  FP_EACH (focus, options->focus)
    hash = fpHashMix(hash, fpHashString(*focus));
  for (char *const *word = options->command; *word; ++word)
    if (!strchr(*word, '/'))
      hash = fpHashMix(hash, fpHashString(*word));
  return hash;
}

static void describePlan(FpSweep *sweep) {
  const FpSweepOptions *options = sweep->compiler.options;
  FpReport *report = &sweep->report;
  FP_EACH (focus, options->focus)
    fpStringsAddOnce(&report->focus, *focus);
  if (options->shardCount == 1)
    return;
  char *shard =
      fpFormat("%" PRIu64 "/%" PRIu64, options->shard + 1, options->shardCount);
  FP_PUSH(report->shards, shard);
  FP_PUSH(report->shardsOf,
          fpFormat("%016" PRIx64 " %s", hashPlan(&sweep->compiler), shard));
}

static void noteIncomplete(FpSweep *sweep) {
  const FpTrials *trials = &sweep->compiler.trials;
  FpReport *report = &sweep->report;
  if (fpInterrupt()) {
    char *name = fpSignalName(fpInterrupt());
    fpReportSetIncomplete(report, "it was interrupted by %s", name);
    fpFree(name);
  } else if (trials->spawnError) {
    fpReportSetIncomplete(report, "the command could not be started");
  } else if (trials->error.length) {
    fpReportSetIncomplete(report, "%s", trials->error.data);
  } else if (!report->searched.inputs) {
    fpReportSetIncomplete(report, "no input got through the command");
  }
}

/// Prints, writes the reports, and returns the exit status. A sweep that failed
/// writes them too, or an older report would stand for it.
static int conclude(FpSweep *sweep, bool complete) {
  const FpSweepOptions *options = sweep->compiler.options;
  FpTrials *trials = &sweep->compiler.trials;
  FpReport *report = &sweep->report;
  noteIncomplete(sweep);
  fpReportMerge(report, &trials->met);
  fpReportSort(report);
  fpProgressClear();
  if (!complete)
    fpStringsRelease(&report->checked);
  bool written = fpOutputsWrite(options->outputs, report);
  if (report->searched.inputs || report->rejected.count ||
      report->failed.count || report->findings.count)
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

int fpSweep(const FpSweepOptions *options) {
  double start = fpNow();
  FpSweep sweep = {
      .compiler = {.options = options,
                   .mode = modeOf(options),
                   .trials = {.watch = options->watch, .jobs = options->jobs}}};
  bool complete = false;
  if (load(&sweep) && fpTrialsStart(&sweep.compiler.trials)) {
    describePlan(&sweep);
    bool hadFolder = !fpIsAbsent(options->folder);
    complete = fpSweepSearch(&sweep, start);
    fpRemoveFirstInputs(&sweep.compiler, &sweep.report);
    // That fails, as it should, if anything is left in it.
    if (!hadFolder)
      rmdir(options->folder);
  }
  // Without --time, the report depends on nothing but the seed.
  sweep.report.searched.seconds = options->seconds ? fpNow() - start : 0;
  int status = conclude(&sweep, complete);
  fpSweepRelease(&sweep);
  if (fpInterrupt())
    fpDieOf(fpInterrupt());
  return status;
}
