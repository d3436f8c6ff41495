// Every shard runs the whole set and the first few trials, and so has the same
// atlas. The other trials come in episodes, each of which starts from that
// atlas and learns only for itself. So an episode does the same wherever and
// whenever it runs, which is what lets shards and jobs split the work freely.
#include "sweep/hunt.h"

#include "support/hash.h"
#include "sweep/coverage.h"
#include "sweep/owners.h"
#include "sweep/plan.h"
#include "sweep/pool.h"

enum {
  /// A file of the first round. Each input that the host rejects costs one more
  /// reading of it, so it is small.
  BatchInputs = 64,
  BatchBytes = 256 << 10,
  EpisodeTrials = 4,
  /// An eighth of the episodes are shared, but no more than this.
  MostSharedEpisodes = 6,
  /// How often to go on past the findings of one trial.
  MostPastRuns = 3,
  /// A trial takes only some inputs, so by default more input gets more trials.
  /// At this rate each input is in some dozens of them.
  BytesPerTrial = 7 << 10,
  FewestTrials = 128,
  MostTrials = 1024,
};

typedef struct Round {
  FpHunt *hunt;
  FpStage stage;
  FP_VECTOR(FpIndices) batches; ///< For the whole set.
  json_t *wholeResults;         ///< One for each of those.
  json_t *toLearn; ///< If not null, observations wait here for the round's end.
  uint64_t trials; ///< In all shards together.
  bool exhaustive;
  uint64_t firstEpisode, stride;
} Round;

FpHunt fpHuntCreate(FpSweepHost *host) {
  return (FpHunt){
      .host = host, .atlas = fpAtlasCreate(host), .coverage = json_object()};
}

void fpHuntRelease(FpHunt *hunt) {
  fpAtlasRelease(&hunt->atlas);
  fpLedgerRelease(&hunt->ledger);
  json_decref(hunt->coverage);
  fpStringsRelease(&hunt->rejected);
}

/// Work that all shards do is counted by one.
static bool isOurs(const FpHunt *hunt, uint64_t number) {
  const FpSweepOptions *options = hunt->host->options;
  return number % options->shardCount == options->shard;
}

static json_t *observePlan(FpHunt *hunt, const FpPlan *plan) {
  return fpBatchObserve(hunt->host, &plan->inputs, &plan->choice,
                        hunt->atlas.usualRuns);
}

static void goPast(FpHunt *hunt, const json_t *observation, FpPlan *plan,
                   json_t *results) {
  for (int i = 0; i < MostPastRuns &&
                  fpPlanPast(hunt->host, &hunt->atlas, observation, plan);
       ++i) {
    json_t *next = observePlan(hunt, plan);
    json_array_append_new(results, next);
    fpAtlasLearn(&hunt->atlas, hunt->host, next, false);
    observation = next;
  }
}

static void takeObservations(Round *round, uint64_t number, json_t *results) {
  FpHunt *hunt = round->hunt;
  uint64_t sequence = number * EpisodeTrials * (MostPastRuns + 1);
  FP_EACH_ITEM (observation, results) {
    fpLedgerAdd(&hunt->ledger, hunt->host, observation, round->stage,
                sequence++, isOurs(hunt, number));
    fpCoverageAdd(hunt->coverage, observation);
    if (round->toLearn)
      json_array_append(round->toLearn, observation);
    else if (hunt->host->options->endless)
      fpAtlasLearn(&hunt->atlas, hunt->host, observation, false);
  }
}

/// Runs jobs whose results change the atlas only once all have ended.
static bool runAndLearn(Round *round, const FpJobs *jobs) {
  FpHunt *hunt = round->hunt;
  round->toLearn = json_array();
  bool done = fpJobsRun(hunt->host, jobs);
  FP_EACH_ITEM (observation, round->toLearn)
    fpAtlasLearn(&hunt->atlas, hunt->host, observation,
                 round->stage == FpStageWhole);
  json_decref(round->toLearn);
  round->toLearn = NULL;
  if (hunt->host->mode == FpModeDecline)
    fpAdoptPatterns(hunt->host, &hunt->atlas);
  return done;
}

static void makeBatches(Round *round) {
  const FpSweepHost *host = round->hunt->host;
  FpIndices batch = {0};
  size_t bytes = 0;
  for (size_t i = 0; i < host->inputs.count; ++i) {
    FP_PUSH(batch, i);
    bytes += host->inputs.items[i].size;
    if (batch.count == BatchInputs || bytes >= BatchBytes ||
        host->layout == FpLayoutAlone || i + 1 == host->inputs.count) {
      FP_PUSH(round->batches, batch);
      batch = (FpIndices){0};
      bytes = 0;
    }
  }
}

static json_t *runWhole(size_t job, void *user) {
  Round *round = user;
  FpPlan plan = {.inputs = round->batches.items[job]};
  return json_pack("[o]", observePlan(round->hunt, &plan));
}

static void takeWhole(size_t job, json_t *results, void *user) {
  Round *round = user;
  FpHunt *hunt = round->hunt;
  json_t *observation = json_array_get(results, 0);
  json_array_append(round->wholeResults, observation);
  FP_EACH_ITEM (entry, json_object_get(observation, "inputs")) {
    const char *why = json_string_value(json_object_get(entry, "rejected"));
    const FpInput *input =
        &hunt->host->inputs.items[fpMemberIndex(entry, "input")];
    if (why)
      FP_PUSH(hunt->rejected, fpFormat("%s: %s", input->label, why));
    hunt->usable += !why;
  }
  takeObservations(round, job, results);
}

static json_t *runPastWhole(size_t job, void *user) {
  Round *round = user;
  FpPlan plan = {.random = fpHashMix(round->hunt->host->options->seed, ~job)};
  json_t *results = json_array();
  goPast(round->hunt, json_array_get(round->wholeResults, job), &plan, results);
  fpPlanRelease(&plan);
  return results;
}

static void takePastWhole(size_t job, json_t *results, void *user) {
  takeObservations(user, job, results);
}

void fpHuntWhole(FpHunt *hunt) {
  Round round = {
      .hunt = hunt, .stage = FpStageWhole, .wholeResults = json_array()};
  makeBatches(&round);
  FpJobs jobs = {.what = "running the whole set",
                 .count = round.batches.count,
                 .work = runWhole,
                 .take = takeWhole,
                 .user = &round};
  if (runAndLearn(&round, &jobs)) {
    if (hunt->host->mode != FpModeDecline)
      fpFindOwners(hunt->host, &hunt->atlas);
    round.stage = FpStagePastWhole;
    jobs.what = "going past its loops";
    jobs.work = runPastWhole;
    jobs.take = takePastWhole;
    runAndLearn(&round, &jobs);
  }
  FP_EACH (batch, round.batches)
    FP_RELEASE(*batch);
  FP_RELEASE(round.batches);
  json_decref(round.wholeResults);
}

static uint64_t episodeOf(const Round *round, size_t job) {
  return round->firstEpisode + job * round->stride;
}

static uint64_t trialsIn(const Round *round, uint64_t episode) {
  return FP_MIN(round->trials - episode * EpisodeTrials,
                (uint64_t)EpisodeTrials);
}

static json_t *runEpisode(size_t job, void *user) {
  Round *round = user;
  FpHunt *hunt = round->hunt;
  uint64_t episode = episodeOf(round, job);
  json_t *results = json_array();
  for (uint64_t i = 0; i < trialsIn(round, episode); ++i) {
    FpPlan plan = fpPlanTrial(hunt->host, &hunt->atlas,
                              episode * EpisodeTrials + i, round->exhaustive);
    json_t *observation = observePlan(hunt, &plan);
    json_array_append_new(results, observation);
    if (fpAtlasLearn(&hunt->atlas, hunt->host, observation, false) &&
        !round->exhaustive)
      goPast(hunt, observation, &plan, results);
    fpPlanRelease(&plan);
  }
  return results;
}

static void takeEpisode(size_t job, json_t *results, void *user) {
  Round *round = user;
  uint64_t episode = episodeOf(round, job);
  if (isOurs(round->hunt, episode))
    round->hunt->trials += trialsIn(round, episode);
  takeObservations(round, episode, results);
}

static uint64_t countTrials(const FpSweepHost *host) {
  if (host->options->endless)
    return UINT64_MAX;
  if (host->options->trials != FP_AUTO_TRIALS)
    return host->options->trials;
  uint64_t bytes = 0;
  FP_EACH (input, host->inputs)
    bytes += input->size;
  return FP_MIN(FP_MAX(bytes / BytesPerTrial, (uint64_t)FewestTrials),
                (uint64_t)MostTrials);
}

bool fpHuntSubsets(FpHunt *hunt, double deadline) {
  const FpSweepOptions *options = hunt->host->options;
  Round round = {.hunt = hunt,
                 .stage = FpStageTrial,
                 .trials = countTrials(hunt->host),
                 .stride = 1};
  uint64_t subsets = fpCountSubsets(hunt->host, round.trials);
  if (subsets) {
    round.exhaustive = true;
    round.trials = subsets;
  }
  uint64_t episodes =
      round.trials / EpisodeTrials + (round.trials % EpisodeTrials != 0);
  uint64_t shared =
      round.exhaustive ? 0 : FP_MIN(episodes / 8, (uint64_t)MostSharedEpisodes);
  FpJobs jobs = {.what = "exploring",
                 .count = shared,
                 .deadline = deadline,
                 .work = runEpisode,
                 .take = takeEpisode,
                 .user = &round};
  if (!runAndLearn(&round, &jobs))
    return false;

  round.stride = options->shardCount;
  round.firstEpisode =
      shared +
      (options->shard + round.stride - shared % round.stride) % round.stride;
  jobs.what = "trying subsets";
  if (round.trials == UINT64_MAX)
    jobs.count = SIZE_MAX;
  else if (round.firstEpisode < episodes)
    jobs.count = (episodes - round.firstEpisode - 1) / round.stride + 1;
  else
    jobs.count = 0;
  return fpJobsRun(hunt->host, &jobs);
}
