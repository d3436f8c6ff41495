#include "sweep/jobs.h"

#include "report/console.h"
#include "support/clock.h"
#include "sweep/changes.h"
#include "sweep/check.h"
#include "sweep/corpus.h"
#include "sweep/names.h"
#include "sweep/search.h"
#include "sweep/upstream.h"
#include "trial/pool.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/prctl.h>

enum {
  /// Without --time, the work for a set grows with its seeds.
  BytesForProgram = 12,
  FewestPrograms = 1000,
  MostPrograms = 24000,
  BytesForSubset = 7 << 10,
  FewestSubsets = 128,
  MostSubsets = 1024,

  /// A longer job learns more, and more jobs keep more cores and shards busy.
  WantedJobs = 8,
  ShortestJob = 2000,
  LongestJob = 100000,
  SubsetsInJob = 16,
  InputsInJob = 128,

  /// Compilers that stay parked for a set's next job.
  MostStarted = 16,
  /// A new finding is worth so many new patterns or feeds.
  NewsOfFinding = 5,
};

/// Subsets give only warnings, with --focus the other sets matter little, and a
/// project's maintainers cannot mend MLIR's patterns.
static const double subsetsWorth = 0.15, unfocusedWorth = 0.05,
                    upstreamWorth = 0.03;

typedef struct Runner {
  FpSweep *sweep;
  FpSchedule schedule;
  FP_VECTOR(FpJob) jobs;
  FP_VECTOR(double) worths; ///< Of each task's news.
  /// Without --time, what jobs learn waits here, or it would steer the next.
  FpSets learnt;
  size_t started;
  double nextProgress;
} Runner;

typedef struct RankedSet {
  size_t set;
  double size; ///< How much there is to search.
  bool isFocused;
  size_t samePass; ///< Larger sets of its pass.
} RankedSet;

static int compareRanked(const void *left, const void *right) {
  const RankedSet *a = left, *b = right;
  if (a->isFocused != b->isFocused)
    return a->isFocused ? -1 : 1;
  if (a->samePass != b->samePass)
    return a->samePass < b->samePass ? -1 : 1;
  if (a->size != b->size)
    return a->size > b->size ? -1 : 1;
  return a->set < b->set ? -1 : 1;
}

/// A new array. Each pass has a turn before any has two, the largest first.
static RankedSet *rankSets(const FpSweep *sweep) {
  const FpSweptSet *sets = sweep->sets.list.items;
  size_t count = sweep->sets.list.count;
  RankedSet *ranked = fpAllocate(count + 1, sizeof *ranked);
  for (size_t i = 0; i < count; ++i) {
    double own = 0;
    FP_EACH (pattern, sets[i].record.patterns)
      own += !fpIsUpstream(pattern->name, pattern->root);
    FpStrings focus = fpFocusedPatterns(sweep, &sets[i]);
    ranked[i] = (RankedSet){i, sqrt(1 + own + (double)sets[i].fired.count),
                            focus.count, 0};
    fpStringsRelease(&focus);
  }

  qsort(ranked, count, sizeof *ranked, compareRanked);
  for (size_t i = 0; i < count; ++i)
    for (size_t j = 0; j < i; ++j)
      ranked[i].samePass += fpEqual(sets[ranked[i].set].record.pass,
                                    sets[ranked[j].set].record.pass);
  qsort(ranked, count, sizeof *ranked, compareRanked);
  return ranked;
}

/// `given` is the option's value.
static uint64_t totalOf(const FpSweepOptions *options, uint64_t given,
                        uint64_t bySeeds, uint64_t fewest, uint64_t most) {
  if (given != FP_AUTO)
    return given;
  return options->seconds ? FP_ENDLESS : FP_MIN(FP_MAX(bySeeds, fewest), most);
}

static void addTask(Runner *runner, FpTask task, double worth) {
  task.weight *= worth;
  if (!task.total)
    return;
  FP_PUSH(runner->schedule.tasks, task);
  FP_PUSH(runner->worths, worth);
}

static void addReplay(Runner *runner, const RankedSet *ranked) {
  FpIndices files = fpCorpusFilesFor(
      runner->sweep, &runner->sweep->sets.list.items[ranked->set]);
  addTask(runner,
          (FpTask){FpJobCorpus, ranked->set, files.count, files.count,
                   ranked->size, .goesFirst = true},
          1);
  FP_RELEASE(files);
}

static void addTasks(Runner *runner, const RankedSet *ranked, bool isLargest) {
  const FpSweep *sweep = runner->sweep;
  const FpSweepOptions *options = sweep->options;
  const FpSweptSet *set = &sweep->sets.list.items[ranked->set];
  if (set->record.obstacle)
    return;
  double worth =
      options->focus.count && !ranked->isFocused ? unfocusedWorth : 1;

  FpTask task = {
      FpJobInputs, ranked->set,  options->seconds ? sweep->inputs.count : 0,
      InputsInJob, ranked->size, .goesFirst = isLargest};
  addTask(runner, task, worth);

  task.kind = FpJobPrograms;
  task.total =
      totalOf(options, options->programs, set->recordedBytes / BytesForProgram,
              FewestPrograms, MostPrograms);
  task.jobSize =
      task.total == FP_ENDLESS
          ? FewestPrograms
          : FP_MIN(FP_MAX(task.total / WantedJobs, ShortestJob), LongestJob);
  task.goesFirst = true;
  addTask(runner, task, worth);

  FpStrings names = fpNamesOfSet(sweep, set);
  task.kind = FpJobSubsets;
  task.total = names.count ? totalOf(options, options->trials,
                                     set->recordedBytes / BytesForSubset,
                                     FewestSubsets, MostSubsets)
                           : 0;
  task.jobSize = SubsetsInJob;
  task.goesFirst = isLargest || ranked->isFocused || !options->programs;
  addTask(runner, task,
          ranked->isFocused || options->strict ? worth : worth * subsetsWorth);
  fpStringsRelease(&names);
}

static void joinLearnt(Runner *runner) {
  fpSetsMerge(&runner->sweep->sets, &runner->learnt);
  fpSetsRelease(&runner->learnt);
}

static bool planJob(size_t number, void *user) {
  (void)number;
  Runner *runner = user;
  const FpSweep *sweep = runner->sweep;
  FP_EACH (task, runner->schedule.tasks)
    task->isFavoured = fpSetHasChanged(&sweep->sets.list.items[task->set]);

  FpJob job;
  if (fpSweepIsSettled(sweep) ||
      !fpScheduleNext(&runner->schedule, fpNow(), &job))
    return false;
  FP_PUSH(runner->jobs, job);
  return true;
}

static bool runJob(size_t number, void *news, void *user) {
  const Runner *runner = user;
  FpSweep *sweep = runner->sweep;
  const FpJob *job = &runner->jobs.items[number];
  sweep->deadline = job->deadline;
  if (job->kind == FpJobCheck)
    fpCheckEntry(sweep, &sweep->store.entries.items[job->entry], news);
  else
    fpSearchRun(sweep, job, news);
  return true;
}

static void keepOrDismiss(Runner *runner, const FpSets *sets,
                          FpSweptSet *news) {
  FpSweptSet *set = fpSetsFind(sets, news->record.key);
  if (!news->socket || set->socket || runner->started == MostStarted) {
    fpDismiss(&news->socket);
    return;
  }
  ++runner->started;
  set->socket = news->socket;
  news->socket = NULL;
}

/// In a log too, but ever more rarely.
static void showProgress(Runner *runner) {
  const FpSweep *sweep = runner->sweep;
  const double first = 4, longestPause = 60;
  size_t searched = 0, fired = 0;
  FP_EACH (set, sweep->sets.list) {
    searched += set->programs || fpSetsFind(&runner->learnt, set->record.key);
    fired += set->fired.count;
  }

  double seconds = fpNow() - sweep->start;
  uint64_t programs = sweep->report.generated.programs;
  char *line = fpFormat(
      "after %.0f s: %" PRIu64
      " programs, %.0f a second; %zu of %zu sets; %zu fired; %zu findings",
      seconds, programs, (double)programs / seconds, searched,
      sweep->sets.list.count, fired, sweep->store.entries.count);
  if (seconds >= FP_MAX(runner->nextProgress, first)) {
    fpNote("%s", line);
    runner->nextProgress = seconds + FP_MIN(seconds, longestPause);
  }
  fpProgress("%s", line);
  fpFree(line);
}

static double worthOf(const char *pattern) {
  return fpIsUpstream(pattern, NULL) ? upstreamWorth : 1;
}

/// Of the patterns and feeds that its set did not have when the job began.
static double countNews(const FpJobNews *news) {
  double count = 0;
  FP_EACH (set, news->sets.list) {
    FP_EACH (name, set->fired)
      count += worthOf(*name);
    FP_EACH (feed, set->feeds)
      count += FP_MIN(worthOf(feed->from), worthOf(feed->to));
  }
  return count;
}

static void takeJob(size_t number, void *result, void *user) {
  Runner *runner = user;
  FpSweep *sweep = runner->sweep;
  const FpJob *job = &runner->jobs.items[number];
  FpJobNews *news = result;
  FP_EACH (set, news->sets.list)
    keepOrDismiss(runner, &sweep->sets, set);
  FP_EACH (set, news->baseSets.list)
    keepOrDismiss(runner, &sweep->base->sets, set);
  if (sweep->base)
    fpSetsMerge(&sweep->base->sets, &news->baseSets);

  double worth = 0;
  double found =
      NewsOfFinding * (double)fpSweepTake(sweep, news) + countNews(news);
  if (job->kind == FpJobCheck) {
    fpEntryEndCheck(&sweep->store.entries.items[job->entry], news->verdict,
                    news->confirmed);
    news->confirmed = NULL;
    if (sweep->isSettled && fpStoreHasFailed(&sweep->store))
      *sweep->isSettled = true;
  } else {
    bool maySteer = sweep->options->seconds || job->kind == FpJobCorpus;
    fpSetsMerge(maySteer ? &sweep->sets : &runner->learnt, &news->sets);
    worth = runner->worths.items[job->task];
  }
  fpScheduleDone(&runner->schedule, job, fpNow(), worth * found, news->supply);
  showProgress(runner);
}

/// Says which searches never started. Returns whether all that have an end came
/// to it.
static bool account(const Runner *runner) {
  FpSweep *sweep = runner->sweep;
  bool isDone = true, lacksSubsets = false;
  FP_EACH (task, runner->schedule.tasks) {
    FpSweptSet *set = &sweep->sets.list.items[task->set];
    bool isTaskDone = fpTaskIsDone(&runner->schedule, task);
    isDone &=
        isTaskDone || task->total == FP_ENDLESS || task->kind == FpJobInputs;
    lacksSubsets |= task->kind == FpJobSubsets && !isTaskDone &&
                    !task->isStarted && !sweep->report.searched.subsets;
    bool isOnlySearch = task->kind == FpJobSubsets &&
                        !sweep->options->programs && !task->isStarted;
    if ((task->kind != FpJobPrograms && !isOnlySearch) || set->programs ||
        set->cause)
      continue;
    if (!isTaskDone && task->jobs <= sweep->options->shardCount)
      set->cause = fpCopy(fpWhyUnfinished(sweep));
    else if (task->isStarted)
      set->cause = fpCopy("none of our programs was valid");
  }

  if (lacksSubsets && !fpTrialsHalted(&sweep->trials) &&
      !fpSweepIsSettled(sweep))
    fpStringsAdd(&sweep->report.notSearched,
                 "no subset was tried, since the time was up");
  return isDone;
}

bool fpRunSearches(FpSweep *sweep) {
  const FpSweepOptions *options = sweep->options;
  Runner runner = {
      .sweep = sweep,
      .schedule = {&sweep->store, sweep->start,
                   options->seconds ? sweep->start + options->seconds : 0,
                   options->shard, options->shardCount}};
  RankedSet *ranked = rankSets(sweep);
  for (size_t i = 0; i < sweep->sets.list.count; ++i)
    addReplay(&runner, &ranked[i]);
  for (size_t i = 0; i < sweep->sets.list.count; ++i)
    addTasks(&runner, &ranked[i], !i);
  fpFree(ranked);

  // The compilers that jobs have parked become ours to end.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  fpJobsRun(&sweep->trials, &(FpJobs){.resultType = &fpJobNewsSchema,
                                      .plan = planJob,
                                      .work = runJob,
                                      .take = takeJob,
                                      .user = &runner});
  joinLearnt(&runner);
  bool isDone = account(&runner);

  FP_RELEASE(runner.schedule.tasks);
  FP_RELEASE(runner.jobs);
  FP_RELEASE(runner.worths);
  return isDone;
}
