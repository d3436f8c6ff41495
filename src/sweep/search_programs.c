// The search with generated programs.
#include "sweep/search.h"

#include "generate/generator.h"
#include "support/clock.h"
#include "support/hash.h"
#include "sweep/changes.h"
#include "sweep/choose_seeds.h"
#include "sweep/corpus.h"
#include "sweep/upstream.h"

/// Tries in a row without a new program, after which the job ends.
enum { MostIdleTries = 2000 };

/// With --base, one program in so many is given to both builds, and one job in
/// so many pays no heed to the known changes, in order to find others.
enum { ProgramsForComparison = 4, JobsForWideOne = 4 };

static void followChange(FpSearch *search) {
  if (search->followsChange)
    fpListChanges(search->sweep, search->set, &search->focus);
}

/// Declines a pattern that keeps being too slow or crashing, so that it holds
/// up no more programs. Each time costs a new server.
static void getPast(FpSearch *search, const FpFinding *finding) {
  const uint64_t mostWaits = 2, mostCrashes = 200;
  if (finding->kind != FpKindStuck && finding->kind != FpKindCrash)
    return;
  uint64_t most = finding->kind == FpKindStuck ? mostWaits : mostCrashes;
  if (fpStoreFind(&search->news->store, finding)->hits < most)
    return;

  FpStrings declined = {0};
  fpStringsAddAll(&declined, &search->server.declined);
  fpStringsAddAll(&declined, &finding->patterns);
  fpServerDecline(&search->server, declined);
}

static FpServeReply runProgram(void *user, const FpCandidate *candidate) {
  FpSearch *search = user;
  if (!fpSearchGoesOn(search))
    return (FpServeReply){0};
  if (candidate->isOnlyParsed)
    return fpServerParse(&search->server, candidate->text, FpEchoNone);
  bool isContrived = candidate->selfUse == FpSelfUseContrived;
  FpExample example = {.stage = isContrived ? FpStageSelfUse : FpStageGenerated,
                       .text = (char *)candidate->text,
                       .placement =
                           search->set->seeds.items[candidate->seed].placement,
                       .isGenerated = true,
                       .isInGraph = candidate->selfUse == FpSelfUseOrdinary};
  FpServeReply reply = fpSearchTry(search, &example, candidate->echo);
  fpOfferToCorpus(search, &example, &reply);
  if (search->sweep->base && candidate->isNew && !candidate->selfUse &&
      search->news->programs % ProgramsForComparison == 0)
    fpCompareSteps(search, &example, &reply);
  search->news->programs += candidate->isNew;
  search->setNews->programs += candidate->isNew && reply.tallies.count;
  FP_EACH (finding, reply.findings)
    if (!candidate->selfUse)
      getPast(search, *finding);
  return reply;
}

/// A later job starts from it.
static void handIn(void *user, const FpCandidate *candidate,
                   const FpServeReply *reply) {
  FpSearch *search = user;
  const FpPlacement *placement =
      &search->set->seeds.items[candidate->seed].placement;
  if (search->sweep->base && !candidate->selfUse)
    fpCompareResults(search, &(FpExample){.text = (char *)candidate->text,
                                          .placement = *placement});
  if (!search->job->deadline)
    return;

  FpSeed seed = {fpCopy(candidate->text), fpPlacementCopy(placement),
                 .isGenerated = true};
  fpListFired(reply, &seed.fired);
  fpSetAddSeed(search->setNews, seed);
}

/// Reading seeds should take a small part of the job.
static size_t bytesToRead(const FpJob *job) {
  const double least = 128 << 10, forEachProgram = 200,
               forEachSecond = 160 << 10;
  if (job->amount == FP_ENDLESS)
    return (size_t)(least + forEachSecond * FP_MAX(job->deadline - fpNow(), 0));
  return (size_t)(least + forEachProgram * (double)job->amount);
}

/// Each seed is compared once, for which it takes a turn.
static void compareSeeds(FpSearch *search) {
  FpIndices seeds = fpChooseSeeds(search, bytesToRead(search->job));
  FP_EACH (number, seeds) {
    const FpSeed *seed = &search->set->seeds.items[*number];
    // It must fit the 53 bits that JSON holds.
    uint64_t turn = fpHashString(seed->text) >> 12;
    if (seed->isGenerated || !fpSearchGoesOn(search) ||
        fpMapFind(&search->set->known, turn))
      continue;
    fpCompareResults(
        search, &(FpExample){.text = seed->text, .placement = seed->placement});
    fpSetLearnTurn(search->set, turn, search->setNews);
  }
  FP_RELEASE(seeds);
}

static void startFromWhatIsKnown(FpSearch *search, FpGenerator *generator) {
  const FpSweptSet *set = search->set;
  FP_EACH (feed, set->feeds)
    fpGeneratorAddFeed(generator, feed->from, feed->to);
  FP_EACH (turn, set->turns)
    *fpMapAt(fpGeneratorTurns(generator), *turn) = 1;

  // The tests come first, since they show what is ordinary.
  FpIndices seeds = fpChooseSeeds(search, bytesToRead(search->job));
  for (int generated = 0; generated < 2; ++generated)
    FP_EACH (number, seeds) {
      const FpSeed *seed = &set->seeds.items[*number];
      if (seed->isGenerated == generated && fpSearchGoesOn(search))
        fpGeneratorRead(generator, seed->text, &seed->fired,
                        (FpOrigin){*number, !generated,
                                   fpSeedFiresAny(seed, &search->focus)});
    }
  FP_RELEASE(seeds);
}

static void handInTurns(FpSearch *search, const FpMap *turns) {
  for (size_t i = 0; i < turns->capacity && search->job->deadline; ++i)
    if (turns->entries[i].value)
      fpSetLearnTurn(search->set, turns->entries[i].key, search->setNews);
}

static bool hasMoreToWrite(const FpSearch *search) {
  // Under --time alone, the amount is a least number of programs for each set.
  bool countsValid =
      search->job->deadline && search->sweep->options->programs == FP_AUTO;
  return (countsValid ? search->setNews->programs : search->news->programs) <
             search->job->amount &&
         fpSearchGoesOn(search);
}

void fpSearchPrograms(FpSearch *search) {
  if (search->sweep->base) {
    compareSeeds(search);
    search->followsChange =
        !search->focus.count &&
        search->job->number % JobsForWideOne != JobsForWideOne - 1;
    followChange(search);
  }

  FpGenerator *generator = fpGeneratorCreate((FpGeneratorOptions){
      search->random, &search->set->record, &search->focus,
      .allowsLongRings = search->job->deadline > 0, .isOwn = fpIsOwn,
      .run = runProgram, .keep = handIn, .user = search,
      .now = search->job->deadline ? fpNow : NULL});
  startFromWhatIsKnown(search, generator);

  size_t idle = fpGeneratorHasOps(generator) ? 0 : MostIdleTries;
  while (idle < MostIdleTries && hasMoreToWrite(search)) {
    size_t known = search->set->changed.count;
    idle = fpGeneratorStep(generator) ? 0 : idle + 1;
    if (search->set->changed.count != known)
      followChange(search);
  }
  if (idle == MostIdleTries && fpSearchGoesOn(search))
    search->news->supply = FpSupplyUsedUp;
  if (search->news->supply && !search->news->programs)
    search->setNews->cause = fpCopy("its IR has no op that we can edit");

  handInTurns(search, fpGeneratorTurns(generator));
  fpGeneratorDestroy(generator);
}
