#include "trial/pool.h"

#include "report/console.h"
#include "support/clock.h"
#include "support/system.h"
#include "trial/interrupt.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Worker {
  pid_t process;
  size_t job;
} Worker;

typedef struct Pool {
  FpTrials *trials;
  const FpJobs *jobs;
  FP_VECTOR(Worker) workers;
  FP_VECTOR(bool) ended; ///< For each job that was started.
  size_t taken;
} Pool;

/// What became of a worker's copy of the FpTrials.
typedef struct Summary {
  uint64_t count;
  FpReport met;
  char *error;
  uint32_t spawnError, signal;
} Summary;

static const FpField summaryFields[] = {
    FP_FIELD(Summary, count, fpUint64Schema),
    FP_FIELD(Summary, met, fpReportSchema),
    FP_FIELD(Summary, error, fpStringSchema),
    FP_FIELD(Summary, spawnError, fpUint32Schema),
    FP_FIELD(Summary, signal, fpUint32Schema),
    {0},
};
static const FpSchema summaryType = FP_RECORD(Summary, summaryFields);

uint64_t fpCountCores(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0
             ? (uint64_t)CPU_COUNT(&cores)
             : 1;
}

static char *resultPath(const Pool *pool, pid_t parent, size_t job) {
  return fpFormat("%s/%d-%zu.json", pool->trials->folder, parent, job);
}

static _Noreturn void work(const Pool *pool, size_t job, pid_t parent) {
  FpTrials *trials = pool->trials;
  const FpJobs *jobs = pool->jobs;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != parent)
    _exit(1);
  trials->count = 0;
  trials->jobs = 1;
  void *result = fpAllocate(1, jobs->resultType->size);
  bool has = jobs->work(job, result, jobs->user);
  Summary summary = {trials->count, trials->met, trials->error.data,
                     (uint32_t)trials->spawnError, (uint32_t)fpInterrupt()};
  json_t *message = json_pack(
      "{so so*}", "summary", fpRecordToJson(&summaryType, &summary), "result",
      has ? fpRecordToJson(jobs->resultType, result) : NULL);
  _exit(json_dump_file(message, resultPath(pool, parent, job), JSON_COMPACT));
}

static void start(Pool *pool) {
  size_t job = pool->ended.count;
  pid_t parent = getpid();
  fflush(NULL);
  pid_t child = fork();
  if (child == 0)
    work(pool, job, parent);
  if (child < 0) {
    fpTextFormat(&pool->trials->error, "cannot fork: %s", strerror(errno));
    return;
  }
  FP_PUSH(pool->workers, (Worker){child, job});
  FP_PUSH(pool->ended, false);
}

static void takeSummary(FpTrials *trials, const json_t *json) {
  Summary summary = {0};
  if (json)
    fpRecordFromJson(&summaryType, json, &summary, &trials->error);
  else
    summary.error = fpCopy("a worker ended without a result; is memory or the "
                           "temporary folder full?");
  if (summary.signal && !fpTrialsHalted(trials))
    fpInterruptNote((int)summary.signal);
  if (!fpTrialsHalted(trials)) {
    fpTextAdd(&trials->error, summary.error ? summary.error : "");
    trials->spawnError = (int)summary.spawnError;
  }
  trials->count += summary.count;
  fpReportMerge(&trials->met, &summary.met);
  fpRecordRelease(&summaryType, &summary);
}

static void take(Pool *pool, size_t job) {
  const FpJobs *jobs = pool->jobs;
  char *path = resultPath(pool, getpid(), job);
  json_t *message = json_load_file(path, 0, NULL);
  takeSummary(pool->trials, json_object_get(message, "summary"));
  const json_t *json = json_object_get(message, "result");
  void *result = fpAllocate(1, jobs->resultType->size);
  if (json &&
      fpRecordFromJson(jobs->resultType, json, result, &pool->trials->error))
    jobs->take(job, result, jobs->user);
  fpRecordRelease(jobs->resultType, result);
  fpFree(result);
  json_decref(message);
  unlink(path);
  fpFree(path);
}

/// Any other child is an orphan that we have adopted.
static bool isWorker(const Pool *pool, pid_t child) {
  FP_EACH (worker, pool->workers)
    if (worker->process == child)
      return true;
  return false;
}

static void awaitOne(Pool *pool) {
  if (fpTrialsHalted(pool->trials))
    FP_EACH (worker, pool->workers)
      kill(worker->process, fpInterrupt() ? fpInterrupt() : SIGTERM);
  int status = 0;
  pid_t child = wait(&status);
  if (isWorker(pool, child) && WIFSIGNALED(status) &&
      !fpTrialsHalted(pool->trials)) {
    char *name = fpSignalName(WTERMSIG(status));
    fpTextFormat(&pool->trials->error, "one of our workers died of %s", name);
    fpFree(name);
  }
  // With SIGCHLD ignored, wait fails once all children are gone.
  bool gone = child < 0 && errno != EINTR;
  for (size_t i = pool->workers.count; i--;)
    if (gone || pool->workers.items[i].process == child) {
      size_t job = pool->workers.items[i].job;
      pool->ended.items[job] = true;
      pool->workers.items[i] = pool->workers.items[--pool->workers.count];
      if (pool->jobs->plan)
        take(pool, job);
    }

  while (!pool->jobs->plan && pool->taken < pool->ended.count &&
         pool->ended.items[pool->taken])
    take(pool, pool->taken++);
}

static bool mayStart(const Pool *pool) {
  const FpJobs *jobs = pool->jobs;
  if (pool->workers.count >= FP_MAX(pool->trials->jobs, 1) ||
      fpTrialsHalted(pool->trials))
    return false;
  if (jobs->plan)
    return jobs->plan(pool->ended.count, jobs->user);
  return pool->ended.count < jobs->count &&
         (!jobs->deadline || fpNow() < jobs->deadline);
}

bool fpJobsRun(FpTrials *trials, const FpJobs *jobs) {
  Pool pool = {.trials = trials, .jobs = jobs};
  for (;;) {
    while (mayStart(&pool))
      start(&pool);
    if (!pool.workers.count)
      break;
    if (!jobs->plan)
      fpProgress("%s: %zu%%", jobs->what,
                 100 * (pool.ended.count - pool.workers.count) / jobs->count);
    awaitOne(&pool);
  }
  FP_RELEASE(pool.workers);
  FP_RELEASE(pool.ended);
  return pool.taken == jobs->count && !fpTrialsHalted(trials);
}
