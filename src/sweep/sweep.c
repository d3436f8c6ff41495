#include "sweep/sweep.h"

#include "reduce/reduce.h"
#include "support/clock.h"
#include "support/file.h"
#include "sweep/coverage.h"
#include "sweep/examine.h"
#include "sweep/owners.h"
#include "sweep/probe.h"
#include "sweep/stop.h"

#include <inttypes.h>
#include <stdlib.h>

/// Of a limited time, the rest is left for examining what was found.
static const double searchShare = 0.75;

static FpMode modeOf(const FpSweepOptions *options) {
  if (!options->sets.count)
    return FpModeDecline;
  return fpCommandHas(options->command, FP_PATTERNS_MARKER) ? FpModeArgument
                                                            : FpModeScript;
}

static void noteWhole(const FpHunt *hunt) {
  const FpSweepHost *host = hunt->host;
  char *line = fpFormat(
      "ran the whole set of %zu on %" PRIu64 " of %zu inputs%s; %s",
      host->sets.count, hunt->usable, host->inputs.count,
      host->layout == FpLayoutAlone && hunt->usable > 1 ? ", in a process each"
                                                        : "",
      host->sets.count ? "trying subsets"
                       : "no pattern fired, so there is nothing to vary");
  host->options->note(line);
  fpFree(line);
}

static void noteSubsets(const FpHunt *hunt) {
  size_t count = 0;
  FP_EACH (entry, hunt->ledger.entries)
    count += entry->hits != 0;
  if (!count)
    return;
  char *line =
      fpFormat("examining %zu suspect%s", count, count == 1 ? "" : "s");
  hunt->host->options->note(line);
  fpFree(line);
}

static void searchAndExamine(FpSweepHost *host, double start,
                             FpSweepResult *result) {
  const FpSweepOptions *options = host->options;
  FpReport *report = &result->report;
  FpHunt hunt = fpHuntCreate(host);
  fpHuntWhole(&hunt);
  if (!hunt.usable && !fpHostHalted(host))
    fpTextAdd(&host->error, "no input is usable");
  if (!fpHostHalted(host)) {
    noteWhole(&hunt);
    bool done = fpHuntSubsets(
        &hunt, options->seconds ? start + searchShare * options->seconds : 0);
    result->complete = (done || options->endless) && options->shardCount == 1;
    noteSubsets(&hunt);
  }
  // Patterns that only later trials have met could not be varied there, but
  // they can be left out of a smallest set.
  if (host->mode == FpModeDecline) {
    FP_EACH_KEY (key, hunt.coverage)
      fpAtlasPattern(&hunt.atlas, key);
    fpAdoptPatterns(host, &hunt.atlas);
  }
  fpExamine(&hunt, options->seconds ? start + options->seconds : 0, report);
  fpCoverageReport(host, &hunt.atlas, hunt.coverage, report);
  report->runs = hunt.ledger.runs;
  FP_EACH (line, hunt.rejected)
    fpStringsAdd(&report->rejected, *line);
  result->usable = hunt.usable;
  result->trials = hunt.trials;
  result->complete &= !fpHostHalted(host);
  fpHuntRelease(&hunt);
}

static bool prepare(FpSweepHost *host, FpReport *report) {
  const FpSweepOptions *options = host->options;
  FP_EACH (set, options->sets)
    fpStringsAddOnce(&host->sets, *set);
  if (!fpInputsLoad(&options->paths, options->folder,
                    host->mode == FpModeDecline, &host->inputs,
                    &report->rejected, &host->error))
    return false;
  if (!host->inputs.count) {
    fpTextAdd(&host->error, "no input is usable: found no MLIR text");
    return false;
  }
  host->folder = fpFolderCreateTemporary(&host->error);
  if (host->folder)
    fpProbe(host, &report->neverFired);
  return !fpHostHalted(host);
}

bool fpSweep(const FpSweepOptions *options, FpSweepResult *result,
             FpText *error) {
  double start = fpNow();
  *result = (FpSweepResult){0};
  FpSweepHost host = {.options = options, .mode = modeOf(options)};
  // A crashing LLVM tool would spend a second on a stack that nobody reads.
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", 0);
  fpStopCatch(true);
  if (prepare(&host, &result->report))
    searchAndExamine(&host, start, result);
  fpReportMerge(&result->report, &host.met);
  fpReportSort(&result->report);
  if (host.folder)
    fpFolderRemove(host.folder);
  fpStopCatch(false);

  result->interrupt = fpStopSignal();
  result->spawnError = host.spawnError;
  bool ok = !host.error.length && !host.spawnError;
  fpTextAdd(error, fpTextGet(&host.error));
  fpTextRelease(&host.error);
  fpFree(host.folder);
  fpStringsRelease(&host.sets);
  fpInputsRelease(&host.inputs);
  return ok;
}
