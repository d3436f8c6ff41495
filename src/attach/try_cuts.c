#include "attach/try_cuts.h"

#include "attach/agent.h"
#include "attach/copy.h"
#include "attach/copy_death.h"
#include "attach/driver_run.h"
#include "attach/shared_entries.h"
#include "host/backup.h"
#include "ir/scope.h"
#include "protocol/serving.h"
#include "report/json.h"
#include "support/clock.h"
#include "support/file.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/// A trial is given up if one step, or a wait, takes this long.
enum { SmallJobSeconds = 3, LargeJobSeconds = 120 };
/// A guard may turn a loop into one that has no proof.
static const uint64_t leastSteps = 5000000, stepsForOp = 1000;
/// Where the search will try again if this is too few.
static const uint64_t hastySteps = 2000, hastyStepsForOp = 20;

/// What a copy that dies leaves, in memory that it shares with us.
typedef struct LastWords {
  FpKind kind;
  char pattern[1024], root[256];
} LastWords;

/// A copy has one thread, and its signal handlers need these.
static struct {
  FpCutRun run;
  LastWords *lastWords;
  uint64_t callsAtTick;
  double secondsAtTick;
} trial;

static json_t *answer(json_t *request) {
  const char *ask = json_string_value(json_object_get(request, "ask"));
  if (fpEqual(ask, "symbol"))
    return fpAskAt(fpAgent.folder, request);

  FpText error = {0};
  FpTally tally = {0};
  if (fpEqual(ask, "tally") &&
      fpRecordFromJson(&fpTallySchema, json_object_get(request, "tally"),
                       &tally, &error))
    fpTallyAddToRun(&tally, &trial.run);
  fpRecordRelease(&fpTallySchema, &tally);

  if (fpEqual(ask, "finding")) {
    FpFinding *finding = FP_NEW(FpFinding);
    fpRecordFromJson(&fpFindingSchema, json_object_get(request, "finding"),
                     finding, &error);
    fpReportAdd(&trial.run.report, finding);
  }
  json_decref(request);
  return json_object();
}

static void copyName(char *to, size_t size, const char *name) {
  fpCopyField(to, size, name, name ? strlen(name) : 0);
}

static void sayDying(FpDeath death) {
  LastWords *words = trial.lastWords;
  words->kind = death.signal == SIGALRM         ? FpKindStuck
                : death.signal == FpOutOfMemory ? FpKindOverBudget
                                                : FpKindCrash;
  copyName(words->pattern, sizeof words->pattern, death.pattern);
  copyName(words->root, sizeof words->root, death.root);
}

/// A copy may also be held up for good by a lock of a thread that it lacks.
static void checkProgress(int signal) {
  const double leastSeconds = 0.001;
  const FpDriverRun *run = fpCurrentRun;
  uint64_t calls = run ? fpKey(run->detector) + run->writer.activity->calls : 0;
  double seconds = fpThreadTime();
  if ((run && calls == trial.callsAtTick) ||
      seconds < trial.secondsAtTick + leastSeconds)
    fpCopyDie(signal);
  trial.callsAtTick = calls;
  trial.secondsAtTick = seconds;
}

static uint64_t countOps(const FpAttempt *attempt) {
  return fpCountOpsIn(&attempt->host->getters, attempt->root, UINT64_MAX);
}

static void setLimits(const FpCutTrials *trials, const FpCutRequest *request) {
  FpWatchOptions *options = &fpAgent.options;
  uint64_t ops = countOps(trials->attempt);
  options->limits.maxSteps = trials->isSmall && request->maxSteps
                                 ? hastySteps + hastyStepsForOp * ops
                                 : leastSteps + stepsForOp * ops;

  struct timeval tick = {trials->isSmall ? SmallJobSeconds : LargeJobSeconds,
                         0};
  fpCopyCatchDeaths(sayDying);
  fpCopyOnSignal(SIGALRM, checkProgress);
  setitimer(ITIMER_REAL, &(struct itimerval){tick, tick}, NULL);
  if (trials->isSmall)
    fpCopyLimitMemory();
}

static _Noreturn void runInCopy(const FpCutTrials *trials,
                                const FpCutRequest *request, int result) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  fpCopyBegin(result);
  FpWatchOptions *options = &fpAgent.options;
  fpAgent.answer = answer;
  options->trial = options->keepGoing = true;
  options->records = options->profile = false;
  options->capture = FpCaptureNone;
  fpAgent.needsPatternTable = options->tally = trials->isSmall;
  fpAgent.needsPatternTable |= fpAgent.guards || options->declined.count;
  setLimits(trials, request);

  FpAttempt *attempt = trials->attempt;
  FpGuards *cuts = fpGuardsCreate();
  if (request->guards)
    fpGuardsParse(cuts, "", request->guards, strlen(request->guards),
                  &(FpText){0});
  fpAttemptRestart(attempt, FpAttemptTrial, cuts);
  attempt->isHasty = !request->patient;

  FpCutRun *run = &trial.run;
  bool succeeded = trials->body(trials->job) && !attempt->isSpoilt;
  run->status = !succeeded || (trials->mustVerify &&
                               !fpHostVerify(attempt->host, attempt->root));
  run->error = attempt->failedPass;
  run->opsLeft = run->status ? 0 : countOps(attempt);
  run->alsoLoopsIn = attempt->added;
  for (size_t i = fpAgent.rules.count; i < attempt->rules.count; ++i)
    FP_PUSH(run->uses, attempt->counts[i].declined);

  json_t *json =
      json_pack("{so sI}", "run", fpRecordToJson(&fpCutRunSchema, run),
                "passes", (json_int_t)attempt->passes);
  _exit(json_dumpfd(json, result, JSON_COMPACT));
}

static void describeDeath(const LastWords *words, FpCutRun *run) {
  FpFinding *finding = fpFindingCreate(words->kind);
  if (*words->pattern)
    fpStringsAdd(&finding->patterns, words->pattern);
  finding->root = fpCopy(words->root);
  fpReportAdd(&run->report, finding);
  run->status = 1;
}

static void readResult(FpCutTrials *trials, int result, const LastWords *words,
                       FpCutRun *run) {
  FpText text = {0}, error = {0};
  char *path = fpFormat("/proc/self/fd/%d", result);
  fpFileRead(path, FP_LARGEST_FILE, &text, &error);
  json_t *json = json_loads(fpTextGet(&text), 0, NULL);
  if (!json || !fpRecordFromJson(&fpCutRunSchema, json_object_get(json, "run"),
                                 run, &error))
    describeDeath(words, run);
  trials->passes =
      (uint64_t)json_integer_value(json_object_get(json, "passes"));

  json_decref(json);
  fpFree(path);
  fpTextRelease(&error);
  fpTextRelease(&text);
}

static bool tryOnce(FpCutTrials *trials, const FpCutRequest *request,
                    FpCutRun *run) {
  LastWords *words = mmap(NULL, sizeof *words, PROT_READ | PROT_WRITE,
                          MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  int result = memfd_create("mlir-fixpoint", MFD_CLOEXEC);
  pid_t copy = words != MAP_FAILED && result >= 0 ? fork() : -1;
  if (copy == 0) {
    words->kind = FpKindCrash;
    trial.lastWords = words;
    runInCopy(trials, request, result);
  }

  if (copy > 0) {
    TEMP_FAILURE_RETRY(waitpid(copy, NULL, 0));
    readResult(trials, result, words, run);
  }
  if (result >= 0)
    close(result);
  if (words != MAP_FAILED)
    munmap(words, sizeof *words);
  return copy > 0;
}

bool fpTryCuts(FpCutTrials *trials, const FpCutRequest *request,
               FpCutRun *run) {
  while (tryOnce(trials, request, run)) {
    bool hasNews = false;
    FP_EACH (function, run->alsoLoopsIn)
      hasNews |= fpAttemptAddFunction(trials->attempt, *function);
    // Those functions were cut in the middle of their laps, which is good
    // enough only to tell that a large job ends.
    if (!hasNews || (!trials->isSmall && !run->status))
      return true;
    fpCutRunRelease(run);
  }
  return false;
}
