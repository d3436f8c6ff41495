// Decides what each core of a sweep does next. It runs nothing itself.
//
// Each kind of search on each pattern set is a *task*. Every task that is
// marked so gets one short job first, and early on so do the inputs, which are
// the seeds of the rest. After that the time is shared by weight, with more for
// those which found much in their last job. A finding that would fail the gate
// is checked before any of that.
//
// Without a time limit, each task has a fixed list of jobs, and findings are
// checked at the end. So nothing depends on the clock, or on the order in which
// jobs end.
#ifndef FP_SWEEP_SCHEDULE_H
#define FP_SWEEP_SCHEDULE_H

#include "sweep/store.h"

typedef enum FpJobKind {
  FpJobInputs,   ///< Gives the user's inputs straight to the driver.
  FpJobPrograms, ///< Writes programs.
  FpJobSubsets,
  FpJobCheck,  ///< Confirms, reduces and saves one entry of the store.
  FpJobCorpus, ///< Replays the set's part of --corpus. Its other tasks wait.
} FpJobKind;

typedef struct FpJob {
  FpJobKind kind;
  size_t task, set; ///< For a search.
  uint64_t number;  ///< The same: among the jobs of its task.
  size_t entry;     ///< For a check.
  /// It does at most `amount` inputs, programs or subsets, from number `first`
  /// on.
  uint64_t first, amount;
  double start, deadline; ///< By fpNow. The second may be 0 for none.
} FpJob;

#define FP_ENDLESS UINT64_MAX

/// Set the first six fields, and zero the rest.
typedef struct FpTask {
  FpJobKind kind;
  size_t set;
  uint64_t total;   ///< In all shards together, or FP_ENDLESS.
  uint64_t jobSize; ///< For an endless task, that of its first job.
  double weight;
  bool goesFirst;

  /// Its set holds a change. Such tasks get most of the time. It may be set at
  /// any moment.
  bool isFavoured;

  uint64_t jobs; ///< That were handed out, here or in another shard.
  bool isStarted, isClosed, isWaiting;
  double seconds; ///< Spent, or promised to running jobs.
  double yield;   ///< News for each second, in its last job.
} FpTask;

/// Set the first five fields, and add the tasks in the order of their first
/// jobs.
typedef struct FpSchedule {
  FpStore *store;
  double start, end; ///< By fpNow. `end` is 0 without a time limit.
  uint64_t shard, shardCount;
  FP_VECTOR(FpTask) tasks;

  unsigned searching; ///< Jobs that are running, apart from checks.
  double searchSeconds, warningSeconds;
} FpSchedule;

/// Returns false if there is nothing to start until another job has ended.
bool fpScheduleNext(FpSchedule *schedule, double now, FpJob *job);

/// Whether more jobs would do anything.
typedef enum FpSupply {
  FpSupplyLeft,
  FpSupplyUsedUp,   ///< Not in this task.
  FpSupplyNoServer, ///< Not in any task of its set.
} FpSupply;

/// `news` counts the patterns, feeds and findings that nothing had met before.
void fpScheduleDone(FpSchedule *schedule, const FpJob *job, double now,
                    double news, FpSupply supply);

/// Whether this shard has no work left in the task.
bool fpTaskIsDone(const FpSchedule *schedule, const FpTask *task);

#endif
