#include "watch/time_split.h"

#include "support/clock.h"
#include "watch/notices.h"
#include "watch/stack_summary.h"
#include "watch/system_call.h"

#include <string.h>
#include <sys/syscall.h>

/// A notice rests on the samples of its last second.
static const double sampledSeconds = 1, sampleGap = 0.05;
enum { KeptSurveys = 20, MostFrames = 8192, MostPrograms = 8 };

static FpProfileTable *tableOf(const FpTimeSplitter *splitter) {
  return &splitter->session->shared->profile;
}

static bool hasRunPasses(const FpTimeSplitter *splitter, pid_t process) {
  return fpProfileProcess(tableOf(splitter), process)->passesBegun;
}

static FpWorker *workerFor(FpTimeSplitter *splitter, pid_t process) {
  uint64_t *position = fpMapAt(&splitter->positions, (uint64_t)process);
  if (!*position || !splitter->workers.items) {
    FP_PUSH(splitter->workers, (FpWorker){.process = process});
    *position = splitter->workers.count;
  }
  return &splitter->workers.items[*position - 1];
}

/// It changes with an exec.
static void readProgram(FpWorker *worker) {
  FpText name = fpReadKernelFile(fpFormat("/proc/%d/comm", worker->process));
  if (name.length) {
    fpFree(worker->program);
    worker->program = fpCopyBytes(name.data, strcspn(name.data, "\n"));
  }
  fpTextRelease(&name);
}

static pid_t findBusyThread(pid_t process) {
  FpProcesses threads = fpListThreads(process);
  pid_t busy = 0;
  FP_EACH (thread, threads)
    if (!busy && !fpThreadState(process, *thread).blocked)
      busy = *thread;
  FP_RELEASE(threads);
  return busy;
}

static void sample(FpWorker *worker) {
  if (!worker->thread || fpThreadState(worker->process, worker->thread).blocked)
    worker->thread = findBusyThread(worker->process);
  worker->sampledAt = fpNow();
  worker->sampler.process = worker->process;
  worker->sampler.keptSurveys = KeptSurveys;
  worker->sampler.mostFrames = MostFrames;
  fpSamplerNextSurvey(&worker->sampler);
  if (worker->thread)
    fpSamplerTake(&worker->sampler, worker->thread);
}

static void giveNotice(const FpSession *session, FpWorker *worker) {
  FpFinding *finding = fpFindingCreate(FpKindOverBudget);
  FpStackSamples samples = {0};
  fpSamplerCollect(&worker->sampler, worker->thread, fpNow() - sampledSeconds,
                   &samples);
  fpSummarizeStacks(&samples, finding);
  finding->account.seconds = worker->busySeconds;
  fpNoticeOutsideMlir(session, finding, worker->process, worker->thread);
  fpStackSamplesRelease(&samples);
  fpFindingDestroy(finding);
}

/// For a process that has run passes, and was busy for `seconds`.
static void keepNotices(FpTimeSplitter *splitter, pid_t process,
                        double seconds) {
  const FpProcessEntry *entry = fpProfileProcess(tableOf(splitter), process);
  FpWorker *worker = workerFor(splitter, process);
  if (entry->passesBegun != worker->passesEnded) {
    worker->passesEnded = entry->passesEnded;
    worker->busySeconds = 0;
    worker->nextNotice = splitter->session->options->noticeAfter;
    return;
  }

  worker->busySeconds += seconds;
  double left = worker->nextNotice - worker->busySeconds;
  if (!worker->nextNotice || left > sampledSeconds)
    return;
  if (fpNow() - worker->sampledAt >= sampleGap)
    sample(worker);
  if (left <= 0) {
    giveNotice(splitter->session, worker);
    worker->nextNotice *= 2;
  }
}

static bool waitsForChild(pid_t process) {
  const FpSystemCall *call = fpThreadSystemCall(process, process);
  return call && (call->number == SYS_wait4 || call->number == SYS_waitid);
}

static bool isRewriting(const FpSharedMemory *shared, pid_t process) {
  for (uint32_t i = 0; i < fpActivitiesUsed(shared); ++i)
    if (shared->activities[i].claim.pid == process)
      return true;
  return false;
}

void fpTimeSplitterLook(FpTimeSplitter *splitter) {
  FpSession *session = splitter->session;
  double now = fpNow(), seconds = now - splitter->lookedAt;
  if (session->interpreter || !splitter->command)
    splitter->command =
        session->interpreter ? session->interpreter : session->child;
  if (now - splitter->lookedAt < FpProfileTickMilliseconds * 1e-3)
    return;
  splitter->lookedAt = now;

  // Parents come first, so the last that is busy is the innermost.
  FpProcesses processes = {0};
  if (session->interpreter)
    FP_PUSH(processes, session->interpreter);
  fpSessionProcesses(session, &processes);
  pid_t compiler = 0, other = 0;
  FP_EACH (process, processes) {
    if (!fpProcessIsBusy(*process))
      continue;
    bool isCompiler = hasRunPasses(splitter, *process);
    *(isCompiler ? &compiler : &other) = *process;
    if (isCompiler && !isRewriting(session->shared, *process))
      keepNotices(splitter, *process, seconds);
  }

  pid_t atWork = compiler ? compiler : other;
  if (!atWork && processes.count && waitsForChild(splitter->command))
    atWork = processes.items[processes.count - 1];
  if (!tableOf(splitter)->runningPasses) {
    FpWorker *worker = workerFor(splitter, atWork ? atWork : splitter->command);
    worker->seconds += seconds;
    readProgram(worker);
  }
  FP_RELEASE(processes);
}

/// Threads add up in the profile, but the split is of elapsed time.
static void splitPasses(double inPasses, FpReport *profile) {
  double ownSeconds = 0, patternsInside = 0, patternsOutside = 0;
  FP_EACH (cost, profile->passProfile)
    ownSeconds += cost->ownSeconds;
  FP_EACH (row, profile->profile)
    *(row->pass ? &patternsInside : &patternsOutside) += row->seconds;
  if (ownSeconds > inPasses)
    patternsInside *= inPasses / ownSeconds;
  patternsInside = FP_MIN(patternsInside, inPasses);

  FpTimeSplit *split = &profile->timeSplit;
  split->restOfPasses = inPasses - patternsInside;
  split->patterns =
      patternsInside + FP_MIN(patternsOutside, split->total - inPasses);
}

static void splitRest(const FpTimeSplitter *splitter, FpTimeSplit *split) {
  double rest = FP_MAX(split->total - split->patterns - split->restOfPasses, 0);
  FP_EACH (worker, splitter->workers) {
    if (worker->process == splitter->command ||
        hasRunPasses(splitter, worker->process))
      continue;
    double seconds = FP_MIN(worker->seconds, rest);
    rest -= seconds;
    split->childProcesses += seconds;
    fpCountsAdd(&split->childMilliseconds,
                worker->program ? worker->program : "<unknown>",
                (int64_t)(seconds * 1e3));
  }
  fpCountsKeepTop(&split->childMilliseconds, MostPrograms);
  split->outsideMlir = rest;
}

void fpTimeSplitterConclude(FpTimeSplitter *splitter) {
  FpSharedMemory *shared = splitter->session->shared;
  FpProfileTable *table = tableOf(splitter);
  for (uint32_t i = 0; i < fpPassRecordsUsed(shared); ++i)
    fpProfileEndPass(table, shared->passRecords[i].claim.pid,
                     &shared->passRecords[i].timing);

  double now = fpNow();
  // A process that was killed just then may have left a pass unended.
  uint64_t inPasses = table->nanosecondsInPasses +
                      (table->runningPasses ? (uint64_t)(now * 1e9) : 0);
  FpReport profile = {.timeSplit.total = now - splitter->beganAt};
  fpProfileTableRead(table, &profile);
  splitPasses(FP_MIN((double)inPasses * 1e-9, profile.timeSplit.total),
              &profile);
  splitRest(splitter, &profile.timeSplit);
  fpReportMerge(&splitter->session->result->report, &profile);
  fpReportSortProfile(&splitter->session->result->report);

  FP_EACH (worker, splitter->workers) {
    fpFree(worker->program);
    fpSamplerRelease(&worker->sampler);
  }
  FP_RELEASE(splitter->workers);
  fpMapRelease(&splitter->positions);
}
