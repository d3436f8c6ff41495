#include "fix/neighbours.h"

#include "fix/print_ranking.h"
#include "guard/shape.h"

/// A loop input is small, so a neighbour that needs more steps will not end.
static const uint64_t stepLimit = 200000;
/// Neighbours that are named, of each fate.
static const size_t namedLimit = 3;

bool fpNeighbourhoodStart(FpNeighbourhood *neighbourhood, size_t limit,
                          FpText *error) {
  bool written = fpNeighboursWrite(neighbourhood->loopInput->text, limit,
                                   &neighbourhood->programs, error);
  size_t count = neighbourhood->programs.count;
  neighbourhood->plain = fpAllocate(count, sizeof(FpCutRun));
  neighbourhood->hasPlain = fpAllocate(count, sizeof(bool));
  return written;
}

void fpNeighbourhoodRelease(FpNeighbourhood *neighbourhood) {
  for (size_t i = 0; i < neighbourhood->programs.count; ++i)
    fpCutRunRelease(&neighbourhood->plain[i]);
  fpFree(neighbourhood->plain);
  fpFree(neighbourhood->hasPlain);
  fpNeighboursRelease(&neighbourhood->programs);
}

/// Fills in each result's run. Its guards may be null.
static void runAll(FpNeighbourhood *neighbourhood,
                   FpNeighbourResults *results) {
  const FpLoopInput *loopInput = neighbourhood->loopInput;
  size_t count = results->count;
  FpCutRequest *requests = fpAllocate(count, sizeof *requests);
  const char **texts = (const char **)fpAllocate(count, sizeof *texts);
  FpCutRun *runs = fpAllocate(count, sizeof *runs);
  FpStrings files = {0};
  for (size_t i = 0; i < count; ++i) {
    const FpNeighbourResult *result = &results->items[i];
    FpText file = {0};
    fpGuardPrintVersion(&file);
    if (result->guards)
      fpGuardsPrint(result->guards, &file);
    fpTextAdd(&file, loopInput->guards ? loopInput->guards : "");
    FP_PUSH(files, file.data);
    requests[i] = (FpCutRequest){.guards = file.data, .maxSteps = stepLimit};
    texts[i] = neighbourhood->programs.items[result->program].text;
  }
  FpFixInputs inputs = {loopInput->replay->command, loopInput->retest.inputName,
                        texts, loopInput->retest.timeout};
  fpFixRunOn(neighbourhood->runner, &inputs, requests, runs, count);
  for (size_t i = 0; i < count; ++i)
    results->items[i].run = runs[i];
  fpStringsRelease(&files);
  fpFree(runs);
  fpFree((void *)texts);
  fpFree(requests);
}

static bool declined(const FpNeighbourhood *neighbourhood,
                     const FpNeighbourResult *result) {
  return fpCutJudge(neighbourhood->judge, &result->run,
                    (FpCutSubject){.guards = result->guards})
      .declined;
}

static FpNeighbourFate judge(const FpNeighbourhood *neighbourhood,
                             const FpCutRun *plain, const FpCutRun *guarded) {
  FpCutEffect before =
      fpCutJudge(neighbourhood->judge, plain, (FpCutSubject){0});
  FpCutEffect after =
      fpCutJudge(neighbourhood->judge, guarded, (FpCutSubject){0});
  // A later pass may well refuse what the loop had hidden from it.
  bool ends = after.verdict == FpCutEnds ||
              (after.verdict == FpCutFails && !guarded->signal);
  if (before.loops)
    return ends ? FpNeighbourCured : FpNeighbourLooping;
  if (before.verdict != FpCutEnds || !plain->report.runs)
    return FpNeighbourRejected;
  if (after.verdict != FpCutEnds)
    return FpNeighbourBroken;
  return plain->outputHash == guarded->outputHash ? FpNeighbourUnchanged
                                                  : FpNeighbourChanged;
}

void fpNeighbourhoodTest(FpNeighbourhood *neighbourhood,
                         FpNeighbourResults *results) {
  runAll(neighbourhood, results);
  // Where the guards declined nothing, a run without them would be the same.
  FpNeighbourResults plain = {0};
  FP_EACH (result, *results)
    if (declined(neighbourhood, result) &&
        !neighbourhood->hasPlain[result->program]) {
      neighbourhood->hasPlain[result->program] = true;
      FP_PUSH(plain, (FpNeighbourResult){.program = result->program});
    }
  runAll(neighbourhood, &plain);
  FP_EACH (result, plain)
    neighbourhood->plain[result->program] = result->run;
  FP_RELEASE(plain);
  FP_EACH (result, *results)
    result->fate = judge(neighbourhood,
                         declined(neighbourhood, result)
                             ? &neighbourhood->plain[result->program]
                             : &result->run,
                         &result->run);
}

FpNeighbourResults fpNeighbourhoodTestAll(FpNeighbourhood *neighbourhood,
                                          const FpGuards *guards) {
  FpNeighbourResults results = {0};
  for (size_t i = 0; i < neighbourhood->programs.count; ++i)
    FP_PUSH(results, (FpNeighbourResult){.guards = guards, .program = i});
  fpNeighbourhoodTest(neighbourhood, &results);
  return results;
}

void fpNeighbourResultsRelease(FpNeighbourResults *results) {
  FP_EACH (result, *results)
    fpCutRunRelease(&result->run);
  FP_RELEASE(*results);
}

size_t fpCountFate(const FpNeighbourResults *results, FpNeighbourFate fate) {
  size_t count = 0;
  FP_EACH (result, *results)
    count += result->fate == fate;
  return count;
}

static void renderFate(const FpNeighbourhood *neighbourhood,
                       const FpNeighbourResults *results, FpNeighbourFate fate,
                       const char *label, FpText *out) {
  size_t count = 0,
         named = namedLimit + (fpCountFate(results, fate) == namedLimit + 1);
  FP_EACH (result, *results)
    if (result->fate == fate && count++ < named) {
      fpTextFormat(out, "    %s: ", label);
      fpAddPrintable(out, neighbourhood->programs.items[result->program].change,
                     FP_WHOLE);
      fpTextAdd(out, "\n");
    }
  if (count > named)
    fpTextFormat(out, "    %s: %zu more\n", label, count - named);
}

void fpRenderNeighbours(const FpNeighbourhood *neighbourhood,
                        const FpNeighbourResults *results, FpText *out) {
  size_t cured = fpCountFate(results, FpNeighbourCured);
  size_t looping = cured + fpCountFate(results, FpNeighbourLooping);
  size_t rejected = fpCountFate(results, FpNeighbourRejected);
  fpTextFormat(out, "  %zu of %zu that loop end with the guard\n", cured,
               looping);
  renderFate(neighbourhood, results, FpNeighbourLooping, "still loops", out);
  fpTextFormat(out, "  %zu of %zu that end give the same output with it\n",
               fpCountFate(results, FpNeighbourUnchanged),
               results->count - looping - rejected);
  renderFate(neighbourhood, results, FpNeighbourBroken, "NO LONGER COMPILES",
             out);
  renderFate(neighbourhood, results, FpNeighbourChanged, "other output", out);
  if (rejected)
    fpTextFormat(out,
                 "  %zu more did not compile, or ran no driver, in any case\n",
                 rejected);
}
