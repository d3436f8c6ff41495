#include "fix/runner.h"

#include "report/console.h"
#include "trial/pool.h"

#include <inttypes.h>
#include <limits.h>
#include <sys/inotify.h>
#include <unistd.h>

typedef struct Batch {
  FpFixRunner *runner;
  const FpFixInputs *inputs; ///< Or null.
  const FpCutRequest *requests;
  FpCutRun *results;
} Batch;

static bool runOne(size_t index, void *result, void *user) {
  const Batch *batch = user;
  const FpCutRequest *request = &batch->requests[index];
  const FpFixInputs *inputs = batch->inputs;
  char *leftOut = (char *)request->leftOut;
  FpText input = fpTextView(inputs ? inputs->texts[index] : "");
  FpTrialOptions options = {.command = inputs ? inputs->command
                                              : batch->runner->command,
                            .input = inputs ? &input : NULL,
                            .inputName = inputs ? inputs->name : NULL,
                            .guards = request->guards,
                            .declined = {&leftOut, leftOut != NULL, 1},
                            .maxSteps = request->maxSteps,
                            .timeout = inputs ? inputs->timeout : 0,
                            .patient = request->patient,
                            .keepGoing = true,
                            .tally = true,
                            .keepOutput = true};
  FpTrial trial;
  bool ran = fpTrialRun(&batch->runner->trials, &options, &trial);
  if (ran)
    fpMeasureRun(batch->runner, &trial, result);
  fpTrialRelease(&trial);
  return ran;
}

static void takeResult(size_t index, void *result, void *batch) {
  ((Batch *)batch)->results[index] = *(FpCutRun *)result;
  *(FpCutRun *)result = (FpCutRun){0};
}

static void runAlone(Batch *batch, size_t index) {
  fpProgress("run %" PRIu64, batch->runner->trials.count + 1);
  fpCutRunRelease(&batch->results[index]);
  runOne(index, &batch->results[index], batch);
}

/// Returns false if the runs may have disturbed each other: they wrote files in
/// the current folder, or the first that failed does better alone. If that
/// cannot be seen, it runs none.
static bool runTogether(Batch *batch, size_t count) {
  int folder = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  if (inotify_add_watch(folder, ".", IN_CREATE | IN_CLOSE_WRITE | IN_MOVED_TO) <
      0) {
    if (folder >= 0)
      close(folder);
    return false;
  }
  char *what = fpFormat("run %" PRIu64 " and %zu more",
                        batch->runner->trials.count + 1, count - 1);
  fpJobsRun(&batch->runner->trials, &(FpJobs){.what = what,
                                              .count = count,
                                              .resultType = &fpCutRunSchema,
                                              .work = runOne,
                                              .take = takeResult,
                                              .user = batch});
  fpFree(what);
  char event[sizeof(struct inotify_event) + NAME_MAX + 1];
  bool wrote = read(folder, event, sizeof event) > 0;
  close(folder);
  for (size_t i = 0; i < count && !wrote; ++i)
    if (batch->results[i].status && !batch->results[i].report.findings.count) {
      runAlone(batch, i);
      return batch->results[i].status;
    }
  return !wrote;
}

bool fpFixRunOn(FpFixRunner *runner, const FpFixInputs *inputs,
                const FpCutRequest *requests, FpCutRun *results, size_t count) {
  Batch batch = {runner, inputs, requests, results};
  FpTrials *trials = &runner->trials;
  // Workers cannot share what is still to come on our standard input.
  bool together = count > 1 && trials->jobs > 1 &&
                  (trials->input.ended || !trials->input.seen.length);
  if (together && !runTogether(&batch, count)) {
    trials->jobs = 1;
    together = false;
  }
  for (size_t i = 0; i < count && !together; ++i)
    runAlone(&batch, i);
  return !fpTrialsHalted(trials);
}

bool fpFixRun(const FpCutRequest *requests, FpCutRun *results, size_t count,
              void *user) {
  return fpFixRunOn(user, NULL, requests, results, count);
}

bool fpFixRunPlainly(FpFixRunner *runner, const char *guards,
                     FpCutRun *result) {
  fpProgress("checking the guards");
  FpTrialOptions options = {.command = runner->command,
                            .guards = guards,
                            .patient = true,
                            .writesOutput = true};
  FpTrial trial;
  bool ran = fpTrialRun(&runner->trials, &options, &trial);
  if (ran)
    fpMeasureRun(runner, &trial, result);
  fpTrialRelease(&trial);
  return ran;
}
