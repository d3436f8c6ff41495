// The fix option: on a loop, go back to the input and find guards that end it.
#include "driver/result.h"

#include "cut/search.h"
#include "driver/bridge.h"
#include "ir/reader.h"
#include "support/hash.h"

typedef struct Fixer {
  const FpRewriteRequest *job;
  const FpRules *rules; ///< The caller's.
  MlirOperation saved;
  uint64_t surroundings;
  FpCutSearch search;
  /// Of the latest run, whose IR the root holds.
  FpRunEnd end;
  unsigned runs;
  bool escaped;
} Fixer;

/// One guard under test, as a predicate that notes where it declines.
typedef struct Noter {
  const FpGuards *guards;
  size_t index;
  FpReader reader;
  FpMap locations;
  FpCutDeclines declines;
} Noter;

/// Hashes which ops stand beside the root and its ancestors. That shows what
/// was added there without the rewriter, as SymbolTable::insert does. It reads
/// nothing inside them, where other threads may be at work.
static uint64_t hashSurroundings(MlirOperation root) {
  uint64_t hash = 0;
  for (MlirBlock block; root.ptr && (block = mlirOperationGetBlock(root)).ptr;
       root = mlirOperationGetParentOperation(root))
    for (MlirOperation op = mlirBlockGetFirstOperation(block); op.ptr;
         op = mlirOperationGetNextInBlock(op))
      hash = fpHashMix(hash, fpKey(op.ptr));
  return hash;
}

static MlirWalkResult countOp(MlirOperation op, void *count) {
  (void)op;
  ++*(uint64_t *)count;
  return MlirWalkResultAdvance;
}

static void restore(const Fixer *fixer) {
  const FpRewriteRequest *job = fixer->job;
  for (intptr_t i = 0; i < mlirOperationGetNumRegions(job->root); ++i)
    if (fpJobRegion(job, i).ptr)
      fpBridgeRestoreRegion(fpJobRegion(job, i),
                            mlirOperationGetRegion(fixer->saved, i),
                            job->config);
  fpBridgeRestoreHead(job->root, fixer->saved);
}

static bool declineAndNote(MlirOperation op, void *user) {
  Noter *noter = user;
  if (!fpGuardDeclines(noter->guards, noter->index, &noter->reader, op))
    return false;
  MlirLocation location = mlirOperationGetLocation(op);
  if (!(*fpMapAt(&noter->locations, fpKey(location.ptr)))++)
    fpReadPlaces(noter->reader.getters, location, 1, &noter->declines.places);
  return true;
}

/// Runs `job` on the input, with the guards of `text` added, and tells `run`
/// what they did.
static void runGuarded(Fixer *fixer, const FpRewriteRequest *job,
                       const char *text, FpCutRun *run) {
  FpGuards *guards = fpGuardsCreate();
  FpText error = {0};
  if (text)
    fpGuardsParse(guards, "", text, strlen(text), &error);
  size_t count = fpGuardsCount(guards);
  Noter *noters = fpAllocate(count, sizeof *noters);
  FpRules rules = {0};
  FP_EACH (rule, *fixer->rules)
    FP_PUSH(rules, *rule);
  for (size_t i = 0; i < count; ++i) {
    noters[i] = (Noter){guards, i, .reader.getters = fpLinkedGetters()};
    FP_PUSH(rules, (FpRule){.name = fpGuardName(guards, i),
                            .pattern = fpGuardPattern(guards, i),
                            .declines = declineAndNote,
                            .user = &noters[i]});
  }

  if (fixer->runs++)
    restore(fixer);
  fpRunEndRelease(&fixer->end);
  fixer->end = fpRunJob(job, &rules);
  fixer->escaped |=
      fixer->end.escaped || hashSurroundings(job->root) != fixer->surroundings;

  for (size_t i = 0; i < count; ++i) {
    uint64_t uses = fixer->end.uses.items[fixer->rules->count + i].declined;
    FP_PUSH(run->uses, uses);
    if (uses) {
      fpStringsAdd(&noters[i].declines.patterns, fpGuardPattern(guards, i));
      FP_PUSH(run->declines, noters[i].declines);
    }
    fpReaderRelease(&noters[i].reader);
    fpMapRelease(&noters[i].locations);
  }
  FP_RELEASE(rules);
  fpFree(noters);
  fpTextRelease(&error);
  fpGuardsDestroy(guards);
}

static void runRequest(Fixer *fixer, const FpCutRequest *request,
                       FpCutRun *run) {
  FpRewriteRequest job = *fixer->job;
  // The cheap mode reaches the same verdicts.
  job.options.cheap = job.listFired = true;
  job.options.patience = request->patient ? job.options.patience : 0;
  if (request->maxSteps &&
      (!job.options.maxSteps || request->maxSteps < job.options.maxSteps))
    job.options.maxSteps = request->maxSteps;
  runGuarded(fixer, &job, request->guards, run);

  FpRunEnd *end = &fixer->end;
  run->fired = end->fired;
  end->fired = (FpCounts){0};
  run->status = !end->converged;
  if (end->converged) {
    mlirOperationWalk(job.root, countOp, &run->opsLeft, MlirWalkPreOrder);
  } else if (end->finding) {
    fpReportAdd(&run->report, end->finding);
    end->finding = NULL;
  }
}

static bool runRequests(const FpCutRequest *requests, FpCutRun *results,
                        size_t count, void *user) {
  Fixer *fixer = user;
  for (size_t i = 0; i < count && !fixer->escaped; ++i)
    runRequest(fixer, &requests[i], &results[i]);
  return !fixer->escaped;
}

/// Adds a loop's guards to the result, as a built-in's name or a guard file.
static void addFix(const FpChoice *choice, FpResult *result) {
  FpText fix = {0}, note = {0};
  fpTextFormat(&note, "fix declined %s on %s, with ", choice->point->pattern,
               choice->point->root);
  if (fpChoiceIsBuiltin(choice)) {
    fpTextAdd(&fix, fpGuardName(choice->guards, 0));
    fpTextFormat(&note, "the built-in guard '%s'", fix.data);
  } else {
    fpGuardPrintVersion(&fix);
    fpGuardsPrint(choice->guards, &fix);
    fpTextFormat(&note, "this derived guard:\n%.*s", (int)fix.length - 1,
                 fix.data);
  }
  FP_PUSH(result->fixes, fpTextTake(&fix));
  FP_PUSH(result->notes, fpTextTake(&note));
}

/// Returns whether the root holds a fixed point, reached with the guards found.
static bool searchAndRun(Fixer *fixer, FpFinding *loop) {
  FpCutSearch *search = &fixer->search;
  FpCutRun first = {0};
  fpReportAdd(&first.report, loop);
  fpCutRunsTell(&search->runs, (FpCutRequest){.patient = true}, first);
  fpCutSearchStart(search);
  if (fixer->escaped || !fpCutSearchCut(search))
    return false;
  char *guards = fpCutSearchPrint(search, SIZE_MAX);
  FpCutRun last = {0};
  runRequest(fixer, &(FpCutRequest){.guards = guards, .patient = true}, &last);
  fpCutRunRelease(&last);
  fpFree(guards);
  return fixer->end.converged && !fixer->escaped;
}

static void fixLoop(Fixer *fixer, FpResult *result) {
  const FpRunEnd *end = &fixer->end;
  if (searchAndRun(fixer, result->finding)) {
    result->converged = true;
    result->changed = end->changed;
    fpResultSetGuards(result, fixer->rules, &end->uses);
    FP_EACH (cuts, fixer->search.loops)
      addFix(fpLoopCutsChosen(cuts), result);
    FP_PUSH(result->notes,
            fpFormat("fixed: run again on the input, the patterns reached a "
                     "fixed point in %llu step%s",
                     (unsigned long long)end->steps,
                     end->steps == 1 ? "" : "s"));
  } else if (fixer->escaped) {
    FP_PUSH(result->notes,
            fpFormat("fix refused: the patterns create or change IR outside "
                     "the root '%s', which cannot be undone; apply them to an "
                     "op that holds that IR too, such as the module",
                     fpOpName(fixer->job->root)));
  } else {
    restore(fixer);
    result->changed = false;
    FP_PUSH(result->notes,
            fpFormat("fix found no guards that end the loop in %u trials, and "
                     "put the input back",
                     fixer->runs - 1));
  }
  // The first run's finding was only lent to the search.
  fixer->search.runs.results.items[0]->report.findings.count = 0;
  fpCutSearchRelease(&fixer->search);
}

void fpRunAndFix(const FpRewriteRequest *job, const FpRules *rules,
                 FpResult *result) {
  Fixer fixer = {
      .job = job,
      .rules = rules,
      .saved = fpBridgeSave(job->root),
      .surroundings = hashSurroundings(job->root),
      .search = {
          .runs = {.runner = runRequests, .user = &fixer, .strict = true},
          .builtins = true,
          .maxCuts = FpCutDefaultMaxCuts}};
  runGuarded(&fixer, job, NULL, &(FpCutRun){0});
  fpResultTakeRun(result, &fixer.end);
  fpResultSetGuards(result, rules, &fixer.end.uses);

  const FpFinding *finding = result->converged ? NULL : result->finding;
  result->fixTried = finding && fpCutRunsIsLoop(&fixer.search.runs, finding) &&
                     (fpKindIsLoop(finding->kind) || finding->cutPoints.count);
  if (result->fixTried)
    fixLoop(&fixer, result);
  else if (finding)
    fpStringsAdd(&result->notes,
                 "fix did nothing, because there is no lap to cut");
  fpRunEndRelease(&fixer.end);
  mlirOperationDestroy(fixer.saved);
}
