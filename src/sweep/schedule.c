#include "sweep/schedule.h"

/// A job gets twice the time that its task has had, within these bounds. A
/// short one spends its time on starting, and a long one cannot be steered.
static const double shortestJob = 2, longestJob = 20;

/// Shares of the time. Findings that only warn are checked within the first as
/// the search goes, and the second is left for checks at the end.
static const double warningShare = 0.1, reserveShare = 0.06,
                    overrunShare = 0.05;

/// The other sets need some time, since a change shows only on a program.
static const double favouredShare = 0.75;

/// The number of this shard's next job in the task.
static uint64_t nextJob(const FpSchedule *schedule, const FpTask *task) {
  // Each shard needs the seeds that the inputs and the corpus give.
  uint64_t number = task->jobs;
  while (task->kind != FpJobInputs && task->kind != FpJobCorpus &&
         (number + task->set) % schedule->shardCount != schedule->shard)
    ++number;
  return number;
}

bool fpTaskIsDone(const FpSchedule *schedule, const FpTask *task) {
  return task->isClosed ||
         (task->total != FP_ENDLESS &&
          nextJob(schedule, task) * task->jobSize >= task->total);
}

/// A set that yields gets a few times its share, and no more: a small one has
/// soon fired all its patterns, and may still need a rare program to loop.
static double promiseOf(const FpTask *task) {
  const double mostBonus = 3;
  return task->weight * (1 + FP_MIN(task->yield, mostBonus)) /
         (task->seconds + shortestJob / 4);
}

static bool goesNow(const FpSchedule *schedule, const FpTask *task,
                    double now) {
  const double inputsShare = 0.4;
  if (task->kind != FpJobInputs)
    return task->goesFirst && !task->isStarted;
  return task->goesFirst ||
         now <
             schedule->start + inputsShare * (schedule->end - schedule->start);
}

static FpTask *pickAmong(const FpSchedule *schedule, double now,
                         bool onlyFavoured) {
  FpTask *best = NULL;
  FP_EACH (task, schedule->tasks) {
    if (fpTaskIsDone(schedule, task) || task->isWaiting ||
        (onlyFavoured && !task->isFavoured))
      continue;
    if (!schedule->end || goesNow(schedule, task, now))
      return task;
    if (!best || promiseOf(task) > promiseOf(best))
      best = task;
  }
  return best;
}

static FpTask *pickTask(const FpSchedule *schedule, double now) {
  double all = 0, favoured = 0;
  FP_EACH (task, schedule->tasks) {
    all += task->seconds;
    favoured += task->isFavoured ? task->seconds : 0;
  }

  FpTask *task = schedule->end && favoured <= favouredShare * all
                     ? pickAmong(schedule, now, true)
                     : NULL;
  return task ? task : pickAmong(schedule, now, false);
}

static void holdSet(FpSchedule *schedule, size_t set, bool waits) {
  FP_EACH (task, schedule->tasks)
    if (task->set == set)
      task->isWaiting = waits;
}

static void startSearch(FpSchedule *schedule, FpTask *task, double now,
                        double searchEnd, FpJob *job) {
  uint64_t number = nextJob(schedule, task);
  *job = (FpJob){.kind = task->kind,
                 .task = (size_t)(task - schedule->tasks.items),
                 .set = task->set,
                 .number = number,
                 .first = number * task->jobSize,
                 .amount = task->jobSize,
                 .start = now,
                 .deadline = searchEnd};
  if (task->total != FP_ENDLESS) {
    job->amount = FP_MIN(task->jobSize, task->total - job->first);
  } else {
    double seconds = FP_MIN(FP_MAX(2 * task->seconds, shortestJob), longestJob);
    job->amount = task->isStarted ? FP_ENDLESS : task->jobSize;
    // What would be left after it is too short for another.
    if (now + seconds + shortestJob < searchEnd)
      job->deadline = now + seconds;
    task->seconds += job->deadline - now;
  }

  task->jobs = number + 1;
  task->isStarted = true;
  ++schedule->searching;
  if (task->kind == FpJobCorpus)
    holdSet(schedule, task->set, true);
}

static bool startCheck(FpSchedule *schedule, size_t entry, double now,
                       double deadline, FpJob *job) {
  fpEntryBeginCheck(&schedule->store->entries.items[entry]);
  *job = (FpJob){
      .kind = FpJobCheck, .entry = entry, .start = now, .deadline = deadline};
  return true;
}

static bool nextWithTimeLimit(FpSchedule *schedule, double now, FpJob *job) {
  double seconds = schedule->end - schedule->start;
  double lastMoment = schedule->end + overrunShare * seconds;
  size_t entry = 0;
  FpUrgency urgency = fpStoreNext(schedule->store, &entry);
  if (urgency == FpUrgencyVerdict)
    return startCheck(schedule, entry, now, 0, job);
  if (urgency == FpUrgencyFailure && now < lastMoment)
    return startCheck(schedule, entry, now, lastMoment, job);

  double searchEnd = schedule->end - reserveShare * seconds;
  FpTask *task = now < searchEnd ? pickTask(schedule, now) : NULL;
  bool hasShare =
      urgency == FpUrgencyWarning &&
      schedule->warningSeconds < warningShare * schedule->searchSeconds;
  double lastStart = urgency == FpUrgencySlow ? searchEnd : schedule->end;
  if (urgency && now < lastStart && (!task || hasShare)) {
    startCheck(schedule, entry, now, lastMoment, job);
    return true;
  }

  if (task)
    startSearch(schedule, task, now, searchEnd, job);
  return task;
}

bool fpScheduleNext(FpSchedule *schedule, double now, FpJob *job) {
  if (schedule->end)
    return nextWithTimeLimit(schedule, now, job);

  FpTask *task = pickTask(schedule, now);
  if (task) {
    startSearch(schedule, task, now, 0, job);
    return true;
  }
  size_t entry = 0;
  return !schedule->searching && fpStoreNext(schedule->store, &entry) &&
         startCheck(schedule, entry, now, 0, job);
}

void fpScheduleDone(FpSchedule *schedule, const FpJob *job, double now,
                    double news, FpSupply supply) {
  double seconds = now - job->start;
  if (job->kind == FpJobCheck) {
    schedule->warningSeconds += job->deadline ? seconds : 0;
    return;
  }

  FpTask *task = &schedule->tasks.items[job->task];
  task->seconds += task->total == FP_ENDLESS ? now - job->deadline : seconds;
  task->yield = news / FP_MAX(seconds, shortestJob);
  task->isClosed |= supply == FpSupplyUsedUp && schedule->end;
  FP_EACH (other, schedule->tasks)
    other->isClosed |= supply == FpSupplyNoServer && other->set == task->set;
  if (task->kind == FpJobCorpus)
    holdSet(schedule, task->set, false);
  --schedule->searching;
  schedule->searchSeconds += seconds;
}
