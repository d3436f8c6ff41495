#include "attach/go_back.h"

#include "attach/agent.h"
#include "attach/send_finding.h"
#include "cut/search.h"
#include "finding/name.h"
#include "host/backup.h"
#include "host/parse.h"
#include "host/unwind.h"
#include "ir/scope.h"

/// For a job with at most so many ops and passes, all ways to cut a loop are
/// compared. A larger one takes the first that works. These are counts, so that
/// the output does not depend on the clock.
enum { SmallOps = 2000, SmallPasses = 40 };
enum { MostSmallTrials = 400, MostLargeTrials = 16 };

/// The guards for one loop.
typedef struct Cut {
  FpFinding *loop;
  size_t guards; ///< How many of the job's are its own.
  bool isForm;   ///< `loop` is that of an earlier cut, which it has come of.
} Cut;

typedef struct Job {
  FpAttempt attempt;
  FpCutTrials trials;
  MlirOperation backup;

  FpCutSearch search;
  size_t trialsLeft;
  /// The first guards with which only a later pass failed, or null.
  char *fallback;

  FP_VECTOR(Cut) cuts;
  FpGuards *guards;
} Job;

bool fpMayGoBack(const FpHost *host) {
  const FpWatchOptions *options = &fpAgent.options;
  bool cutsAny = options->fix || options->accepted.all ||
                 options->accepted.upTo[FpReachOwnInput].count;
  return cutsAny && !fpAgent.answer && !fpFindMissingForGoingBack(host->code);
}

static void noteFallback(Job *job, const FpCutRequest *request,
                         const FpCutRun *run) {
  FP_EACH (finding, run->report.findings)
    if ((*finding)->kind != FpKindIterationLimit || (*finding)->failsPass)
      return;
  if (!job->fallback && run->error &&
      !fpEqual(run->error, job->attempt.loop->pass))
    job->fallback = fpCopy(request->guards);
}

static bool runTrials(const FpCutRequest *requests, FpCutRun *results,
                      size_t count, void *user) {
  Job *job = user;
  for (size_t i = 0; i < count; ++i) {
    if (!job->trialsLeft || !fpTryCuts(&job->trials, &requests[i], &results[i]))
      return false;
    --job->trialsLeft;
    noteFallback(job, &requests[i], &results[i]);
  }
  return true;
}

static bool sharesRoot(const FpFinding *a, const FpFinding *b) {
  FP_EACH (step, a->lap)
    FP_EACH (other, b->lap)
      if (fpEqual(step->root, other->root))
        return true;
  return false;
}

/// A guard may leave a part of a loop, or hand its op to another pattern that
/// loops on it.
static bool comesOfCut(const FpFinding *later, const FpFinding *loop) {
  bool isPart = true;
  FP_EACH (pattern, later->patterns)
    isPart &= fpStringsContain(&loop->patterns, *pattern);
  bool isSameOp = later->place.line && later->place.line == loop->place.line &&
                  later->place.column == loop->place.column;
  return fpEqual(later->function, loop->function) && sharesRoot(later, loop) &&
         (isPart || isSameOp);
}

/// One that the baseline does not accept is left for the last run to meet.
static bool isWanted(const Job *job, const FpFinding *loop) {
  bool wanted = fpIsToBeCut(loop) || comesOfCut(loop, job->attempt.loop);
  FP_EACH (cut, job->cuts)
    wanted |= comesOfCut(loop, cut->loop);
  return wanted;
}

/// Without `point`, it is looked for among the loop's.
static void addCut(Job *job, const FpFinding *loop, const FpCutPoint *point,
                   const char *guards) {
  size_t first = fpGuardsCount(job->guards);
  FpText error = {0};
  fpGuardsParse(job->guards, "", guards, strlen(guards), &error);
  fpTextRelease(&error);
  if (fpGuardsCount(job->guards) == first)
    return;

  const FpGuard *guard = &job->guards->list.items[first];
  size_t count = fpGuardsCount(job->guards) - first;
  FP_EACH (cut, job->cuts)
    if (comesOfCut(loop, cut->loop)) {
      Cut form = {cut->loop, count, true};
      FP_PUSH(form.loop->notes,
              fpFormat("It came back in another form, so %s was declined too.",
                       guard->pattern));
      FP_PUSH(job->cuts, form);
      return;
    }

  // The guard for a later form may have made that for the first one needless.
  const FpFinding *met = job->attempt.loop;
  FpFinding *copy = fpFindingCopy(comesOfCut(loop, met) ? met : loop);
  FP_EACH (other, loop->cutPoints)
    if (!point && fpNameMatches(guard->pattern, other->pattern))
      point = other;
  copy->cut.pattern = fpCopy(point ? point->pattern : guard->pattern);
  copy->cut.root = fpCopy(point ? point->root : NULL);
  if (guard->builtin)
    copy->cut.builtin = fpCopy(guard->name);
  else
    copy->cut.guard = fpCopy(guards);
  FP_PUSH(job->cuts, (Cut){copy, count, false});
}

static void takeChoices(Job *job) {
  FP_EACH (cuts, job->search.loops) {
    FpText file = {0};
    fpGuardPrintVersion(&file);
    fpGuardsPrint(fpLoopCutsChosen(cuts)->guards, &file);
    if (isWanted(job, cuts->loop))
      addCut(job, cuts->loop, fpLoopCutsChosen(cuts)->point, file.data);
    fpTextRelease(&file);
  }
}

static bool isWorthRanking(void *user) {
  const Job *job = user;
  return job->trials.isSmall && job->trials.passes <= SmallPasses;
}

static void chooseCuts(Job *job) {
  FpAttempt *attempt = &job->attempt;
  FpCutTrials *trials = &job->trials;
  fpAttemptAddFunction(attempt, attempt->loop->function);
  trials->isSmall = fpCountOpsIn(&attempt->host->getters, attempt->root,
                                 SmallOps) <= SmallOps;
  trials->mustVerify = fpHostVerify(attempt->host, attempt->root);
  job->trialsLeft = trials->isSmall ? MostSmallTrials : MostLargeTrials;

  FpCutSearch *search = &job->search;
  *search = (FpCutSearch){.runs = {runTrials, job, .strict = false},
                          .builtins = true,
                          .maxCuts = FpCutDefaultMaxCuts,
                          .isWorthRanking = isWorthRanking};
  FpCutRun first = {.status = 1};
  fpReportAdd(&first.report, fpFindingCopy(attempt->loop));
  fpCutRunsTell(&search->runs, (FpCutRequest){.patient = true}, first);
  fpCutSearchStart(search);

  if (fpCutSearchCut(search))
    takeChoices(job);
  else if (job->fallback)
    addCut(job, attempt->loop, NULL, job->fallback);
}

static void reportCuts(Job *job) {
  const FpAttempt *attempt = &job->attempt;
  size_t number = 0;
  FP_EACH (cut, job->cuts) {
    FpAppliedCut *applied = &cut->loop->cut;
    for (size_t end = number + cut->guards; number < end; ++number) {
      const FpCutUse *use = &attempt->uses.items[number];
      applied->declined +=
          attempt->counts[fpAgent.rules.count + number].declined;
      FP_EACH (function, use->functions)
        fpStringsAddOnce(&applied->functions, *function);
      if (use->rejected.file && attempt->failedPass &&
          !applied->rejected.file) {
        applied->rejected = use->rejected;
        applied->rejected.file = fpCopy(use->rejected.file);
      }
    }
  }
  FP_EACH (cut, job->cuts) {
    if (cut->isForm)
      continue;
    FpAppliedCut *applied = &cut->loop->cut;
    fpStringsSort(&applied->functions);
    applied->failedPass = fpCopy(attempt->failedPass);
    fpSendAsItIs(cut->loop);
  }
  FP_RELEASE(job->cuts);

  for (size_t i = 0; attempt->counts && i < fpAgent.rules.count; ++i) {
    fpAgent.shared->guards[i].seen |= attempt->counts[i].seen;
    fpAgent.shared->guards[i].declined += attempt->counts[i].declined;
  }
}

static bool goBack(Job *job) {
  FpAttempt *attempt = &job->attempt;
  fpBackupRestore(attempt->host, attempt->root, job->backup);
  job->guards = fpGuardsCreate();
  if (attempt->loop)
    chooseCuts(job);

  // What the driver's own cap ends can run again, and fail as it did.
  if (!job->cuts.count && attempt->loop && !attempt->loop->failsPass) {
    fpAttemptClose(attempt);
    fpNoteCutFailed(attempt->loop, "no guard that was tried ends it and leaves "
                                   "valid IR");
    fpSendAsItIs(attempt->loop);
    attempt->loop = NULL;
    return false;
  }

  // They are all made again, and a baseline knows a check by their number.
  fpAgent.shared->runs -= attempt->driverRuns;
  fpAttemptRestart(attempt, FpAttemptLast, job->guards);
  bool succeeded = job->trials.body(job->trials.job);
  fpAttemptClose(attempt);
  reportCuts(job);
  return succeeded;
}

static bool run(void *data) {
  Job *job = data;
  bool succeeded = job->trials.body(job->trials.job);
  if (job->attempt.isSpoilt)
    return goBack(job);
  fpHostErase(job->attempt.host, job->backup);
  return succeeded;
}

static void leave(void *data) {
  Job *job = data;
  fpAttemptClose(&job->attempt);
  if (fpMayComeBack())
    return;
  fpAttemptRelease(&job->attempt);
  fpCutSearchRelease(&job->search);
  fpFree(job->fallback);
  fpGuardsDestroy(job->guards);
}

bool fpRunGoingBack(FpHost *host, MlirOperation root, FpJobBody *body,
                    void *work) {
  Job job = {.attempt = {host, root, .kind = FpAttemptFirst},
             .trials = {.attempt = &job.attempt, .body = body, .job = work},
             .backup = fpBackupCreate(host, root)};
  fpAttemptOpen(&job.attempt);
  return fpCallWithCleanup(run, leave, &job);
}
