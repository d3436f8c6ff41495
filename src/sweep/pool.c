#include "sweep/pool.h"

#include "report/json.h"
#include "support/clock.h"
#include "sweep/stop.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Worker {
  pid_t process;
  size_t job;
} Worker;

typedef struct Pool {
  FpSweepHost *host;
  const FpJobs *jobs;
  FP_VECTOR(Worker) workers;
  FP_VECTOR(bool) ended; ///< For each job that was started.
  size_t taken;
} Pool;

static char *resultPath(const FpSweepHost *host, size_t job) {
  return fpFormat("%s/%zu.json", host->folder, job);
}

static _Noreturn void work(FpSweepHost *host, const FpJobs *jobs, size_t job,
                           pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != parent)
    _exit(1);
  json_t *result = jobs->work(job, jobs->user);
  json_t *message = json_pack("{s:o*, s:o, s:o, s:i, s:i}", "result", result,
                              "met", fpReportToJson(&host->met), "error",
                              fpJsonString(fpTextGet(&host->error)), "spawn",
                              host->spawnError, "signal", fpStopSignal());
  _exit(json_dump_file(message, resultPath(host, job), JSON_COMPACT) != 0);
}

static void start(Pool *pool) {
  size_t job = pool->ended.count;
  pid_t parent = getpid();
  fflush(NULL);
  pid_t child = fork();
  if (child == 0)
    work(pool->host, pool->jobs, job, parent);
  if (child < 0) {
    fpTextFormat(&pool->host->error, "cannot fork: %s", strerror(errno));
    return;
  }
  FP_PUSH(pool->workers, (Worker){child, job});
  FP_PUSH(pool->ended, false);
}

static void take(Pool *pool, size_t job) {
  FpSweepHost *host = pool->host;
  char *path = resultPath(host, job);
  json_t *message = json_load_file(path, 0, NULL);
  json_t *result = NULL, *met = NULL;
  const char *error = "";
  int spawnError = 0, signal = 0;
  if (json_unpack(message, "{s?o, s:o, s:s, s:i, s:i}", "result", &result,
                  "met", &met, "error", &error, "spawn", &spawnError, "signal",
                  &signal) != 0)
    error = "a worker ended without a result; is memory or the temporary "
            "folder full?";
  if (signal)
    fpStopRaise(signal);
  if (!fpHostHalted(host)) {
    fpTextAdd(&host->error, error);
    host->spawnError = spawnError;
  }
  FpReport report = {0};
  if (met && fpReportFromJson(met, &report, &host->error))
    fpReportMerge(&host->met, &report);
  if (result)
    pool->jobs->take(job, result, pool->jobs->user);
  json_decref(message);
  unlink(path);
  fpFree(path);
}

static void awaitOne(Pool *pool) {
  if (fpHostHalted(pool->host))
    FP_EACH (worker, pool->workers)
      kill(worker->process, fpStopSignal() ? fpStopSignal() : SIGTERM);
  pid_t child = wait(NULL);
  // With SIGCHLD ignored, wait fails once all children are gone.
  bool gone = child < 0 && errno != EINTR;
  for (size_t i = pool->workers.count; i--;)
    if (gone || pool->workers.items[i].process == child) {
      pool->ended.items[pool->workers.items[i].job] = true;
      pool->workers.items[i] = pool->workers.items[--pool->workers.count];
    }
}

static void showProgress(const Pool *pool) {
  const FpJobs *jobs = pool->jobs;
  char *line = jobs->count == SIZE_MAX
                   ? fpFormat("%s: %.0f s left", jobs->what,
                              FP_MAX(jobs->deadline - fpNow(), 0))
                   : fpFormat("%s: %zu%%", jobs->what,
                              100 * (pool->ended.count - pool->workers.count) /
                                  jobs->count);
  pool->host->options->progress(line);
  fpFree(line);
}

bool fpJobsRun(FpSweepHost *host, const FpJobs *jobs) {
  Pool pool = {.host = host, .jobs = jobs};
  for (;;) {
    while (pool.workers.count < host->options->jobs &&
           pool.ended.count < jobs->count && !fpHostHalted(host) &&
           (!jobs->deadline || fpNow() < jobs->deadline))
      start(&pool);
    if (!pool.workers.count)
      break;
    showProgress(&pool);
    awaitOne(&pool);
    while (pool.taken < pool.ended.count && pool.ended.items[pool.taken])
      take(&pool, pool.taken++);
  }
  FP_RELEASE(pool.workers);
  FP_RELEASE(pool.ended);
  return pool.taken == jobs->count && !fpHostHalted(host);
}
