#include "sweep/probe.h"

#include "support/hash.h"
#include "support/map.h"
#include "sweep/blame.h"

enum {
  /// A command that fails on an empty file and on this many inputs is broken.
  Patience = 32,
  /// Sets and inputs to try in search of a pair that works.
  Samples = 4,
  /// Inputs on which a layout must behave before all are trusted to it.
  Witnesses = 2,
};

static const FpSweepRunOptions still = {.hasty = true, .frozen = true};

/// Whether the host takes the sets from `first` up to `end`. A pipeline may
/// well fail later on, with every pattern declined.
static bool takesSets(FpSweepHost *host, const FpInput *input, size_t first,
                      size_t end, char **reason) {
  FpSubset choice = fpSubsetOfNone(host->sets.count);
  for (size_t set = first; set < end; ++set)
    fpSubsetSet(&choice, set, true);
  FpSweepRun run;
  bool taken = fpHostRunAlone(host, input, &choice, still, &run) &&
               (run.succeeded || run.watch.tallies.count);
  if (!taken && reason)
    *reason = fpFirstError(fpTextGet(&run.log));
  fpSweepRunRelease(&run);
  fpSubsetRelease(&choice);
  return taken;
}

static void findRefused(FpSweepHost *host, const FpInput *input, size_t first,
                        size_t end, FpSubset *taken) {
  char *reason = NULL;
  if (takesSets(host, input, first, end, &reason) || fpHostHalted(host)) {
    fpFree(reason);
    return;
  }
  if (end - first == 1) {
    char *line = fpFormat("the host refuses '%s', so it is left out%s%s",
                          host->sets.items[first], *reason ? ": " : "", reason);
    host->options->warn(line);
    fpFree(line);
    fpSubsetSet(taken, first, false);
  } else {
    findRefused(host, input, first, (first + end) / 2, taken);
    findRefused(host, input, (first + end) / 2, end, taken);
  }
  fpFree(reason);
}

/// The `step`th of an order that visits every input and leaves no size, and so
/// no kind of input, for last.
static const FpInput *sample(const FpSweepHost *host, size_t step) {
  size_t count = host->inputs.count, stride = count / Patience + 1;
  size_t rows = count / stride, full = rows * stride;
  return &host->inputs
              .items[step < full ? step % rows * stride + step / rows : step];
}

/// A failure may be the input's fault or a set's, so it takes an input that is
/// known to work. Returns whether there is one.
static bool dropRefusedSets(FpSweepHost *host, const FpInput *empty,
                            FpStrings *refused) {
  size_t count = host->sets.count;
  const FpInput *input = NULL;
  for (size_t i = 0; !input && i <= FP_MIN(Samples, host->inputs.count); ++i) {
    const FpInput *candidate = i ? sample(host, i - 1) : empty;
    size_t tries = FP_MIN(count, (size_t)Samples);
    for (size_t j = 0; !input && j < tries; ++j)
      if (takesSets(host, candidate, j * count / tries, j * count / tries + 1,
                    NULL))
        input = candidate;
  }
  if (!input)
    return false;
  FpSubset taken = {0};
  findRefused(host, input, 0, count, &taken);
  FpStrings sets = {0};
  fpSubsetNames(&taken, &host->sets, true, &sets);
  fpSubsetNames(&taken, &host->sets, false, refused);
  fpStringsRelease(&host->sets);
  host->sets = sets;
  fpSubsetRelease(&taken);
  return true;
}

/// Whether `batch` had as many driver runs as `alone`, and tried all it tried.
static bool didAsMuch(const FpSweepRun *batch, const FpSweepRun *alone) {
  FpMap tried = {0};
  FP_EACH (tally, batch->watch.tallies)
    FP_EACH (pattern, tally->patterns)
      *fpMapAt(&tried, fpHashString(pattern->name)) = 1;
  bool same = batch->watch.tallies.count >= alone->watch.tallies.count &&
              batch->succeeded >= alone->succeeded;
  FP_EACH (tally, alone->watch.tallies)
    FP_EACH (pattern, tally->patterns)
      same &= fpMapFind(&tried, fpHashString(pattern->name)) != NULL;
  fpMapRelease(&tried);
  return same;
}

static bool behaves(FpSweepHost *host, const FpInput *input, FpLayout layout,
                    const FpSweepRun *alone) {
  FpSweepRun run;
  bool same = fpHostRun(host, &input, 1, layout, &(FpSubset){0}, still, &run) &&
              didAsMuch(&run, alone);
  fpSweepRunRelease(&run);
  return same;
}

/// A command may run drivers of its own and ignore the script, which would make
/// every subset pass.
static void checkScriptRuns(FpSweepHost *host, const FpInput *input,
                            const FpSweepRun *scripted) {
  FpSweepRun bare;
  host->mode = FpModeDecline;
  if (fpHostRunAlone(host, input, &(FpSubset){0}, still, &bare) &&
      bare.succeeded &&
      bare.watch.tallies.count >= scripted->watch.tallies.count)
    fpTextAdd(&host->error,
              "the command does not run the transform script; add "
              "--transform-interpreter, or {patterns} where the names go");
  host->mode = FpModeScript;
  fpSweepRunRelease(&bare);
}

static void explainFailure(FpSweepHost *host, const char *label,
                           const FpSweepRun *run) {
  char *reason = fpFirstError(fpTextGet(&run->log));
  fpTextFormat(&host->error, "no input is usable: on %s, ", label);
  if (run->succeeded)
    fpTextAdd(&host->error, "no greedy driver ran");
  else if (fpSweepRunBroke(run))
    fpTextFormat(&host->error, "the command %s",
                 run->watch.timedOut ? "timed out" : "crashed");
  else
    fpTextFormat(&host->error, "the command failed%s%s", *reason ? ": " : "",
                 reason);
  fpFree(reason);
}

static void chooseLayout(FpSweepHost *host, bool alive) {
  bool nests = true, flattens = true, ran = false;
  size_t witnesses = 0, flatWitnesses = 0;
  FpSweepRun failure = {0};
  for (size_t step = 0;
       step < host->inputs.count && (step < Patience || (alive && !ran)) &&
       (nests ? witnesses : flatWitnesses) < Witnesses && (nests || flattens);
       ++step) {
    const FpInput *input = sample(host, step);
    FpSweepRun alone;
    if (!fpHostRunAlone(host, input, &(FpSubset){0}, still, &alone))
      step = host->inputs.count;
    if (!ran && alone.watch.tallies.count && host->mode == FpModeScript)
      checkScriptRuns(host, input, &alone);
    ran |= alone.watch.tallies.count;
    if (alone.watch.tallies.count && input->nests) {
      nests = nests && behaves(host, input, FpLayoutNested, &alone);
      ++witnesses;
      if (!nests && input->flattens) {
        flattens = behaves(host, input, FpLayoutFlat, &alone);
        ++flatWitnesses;
      }
    }
    if (step)
      fpSweepRunRelease(&alone);
    else
      failure = alone;
  }
  if (!ran && !fpHostHalted(host))
    explainFailure(host, sample(host, 0)->label, &failure);
  fpSweepRunRelease(&failure);
  host->layout = nests && witnesses          ? FpLayoutNested
                 : flattens && flatWitnesses ? FpLayoutFlat
                                             : FpLayoutAlone;
}

void fpProbe(FpSweepHost *host, FpStrings *refused) {
  host->options->progress("trying the command");
  FpInput empty = fpInputFromText(fpCopy("\n"));
  bool alive = host->mode == FpModeDecline
                   ? takesSets(host, &empty, 0, 0, NULL)
                   : dropRefusedSets(host, &empty, refused);
  fpInputRelease(&empty);
  // More runs will not make a host that cannot be watched any better.
  chooseLayout(host, alive && host->met.hosts.count);
}
