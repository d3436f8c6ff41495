#include "sweep/search.h"

#include "report/json.h"
#include "sweep/corpus.h"
#include "sweep/names.h"
#include "sweep/on_base.h"

bool fpSearchGoesOn(const FpSearch *search) {
  return !search->server.isLost && !search->hasSuspect &&
         !fpSweepHalted(search->sweep);
}

/// Whether it is the first example by which its loop could fail the gate.
static bool isFirstSuspect(const FpSweep *sweep, const FpExample *example) {
  const FpStore *store = &sweep->store;
  if (example->onBase == FpOnBaseSame ||
      !fpKindIsLoop(example->finding->kind) ||
      !fpStoreWouldFail(store, example))
    return false;

  const FpEntry *entry = fpStoreFind(store, example->finding);
  return !entry || entry->examples.items[0].onBase == FpOnBaseSame ||
         !fpStoreWouldFail(store, entry->examples.items);
}

FpServeReply fpSearchTry(FpSearch *search, const FpExample *example,
                         FpEcho echo) {
  FpServeReply reply =
      fpServerRun(&search->server, example->text, &example->placement, echo);
  search->news->runs += reply.tallies.count;
  FP_EACH (tally, reply.tallies)
    fpSetLearn(search->set, tally, search->setNews);

  FP_EACH (finding, reply.findings) {
    FpExample copy = *example;
    copy.finding = fpFindingCopy(*finding);
    copy.set = fpCopy(search->set->record.key);
    copy.text = fpCopy(reply.echo ? reply.echo : example->text);
    copy.placement = fpPlacementCopy(&example->placement);
    copy.leftOut = (FpStrings){0};
    fpStringsAddAll(&copy.leftOut, &example->leftOut);
    fpForgetCut(copy.finding);
    copy.onBase =
        fpAskBaseServer(&search->base, &copy, &search->server.declined);
    search->hasSuspect |= search->sweep->isSettled &&
                          search->job->kind == FpJobPrograms &&
                          isFirstSuspect(search->sweep, &copy);
    fpSweepAddExample(search->sweep, &search->news->store, copy, true);
  }
  return reply;
}

/// What no command had time for comes first.
static FpIndices orderInputs(const FpInputs *inputs) {
  FpIndices order = {0};
  for (int hasRun = 0; hasRun < 2; ++hasRun)
    for (size_t i = 0; i < inputs->count; ++i)
      if (inputs->items[i].hasRunAlone == hasRun)
        FP_PUSH(order, i);
  return order;
}

static void giveInput(FpSearch *search, size_t number) {
  const FpInput *input = &search->sweep->inputs.items[number];
  if (input->isBytecode || input->isSpare ||
      (input->hasRunAlone &&
       (input->end == FpInputRejected || !search->sweep->options->programs)))
    return;

  FpExample example = {.input = number + 1,
                       .text = input->text.data,
                       .placement = fpSetUsualPlacement(search->set)};
  FpServeReply reply = fpSearchTry(search, &example, FpEchoAsParsed);
  if (!input->hasRunAlone && !search->server.isLost) {
    FpInputResult result = {number, FpInputStraight, NULL};
    if (!reply.tallies.count) {
      result.end = FpInputRejected;
      result.cause = fpCopy(
          reply.isValid ? "no greedy driver ran on it"
                        : "the compiler's parser or verifier refused it");
    }
    FP_PUSH(search->news->inputs, result);
  }

  if (!input->hasRunAlone && reply.echo && reply.tallies.count) {
    FpSeed seed = {fpCopy(reply.echo), fpPlacementCopy(&example.placement),
                   .input = number + 1};
    fpListFired(&reply, &seed.fired);
    fpSetAddSeed(search->setNews, seed);
  }
  fpRecordRelease(&fpServeReplySchema, &reply);
}

static void giveInputs(FpSearch *search) {
  FpIndices order = orderInputs(&search->sweep->inputs);
  const FpJob *job = search->job;
  for (size_t i = job->first; i < job->first + job->amount && i < order.count &&
                              fpSearchGoesOn(search);
       ++i)
    giveInput(search, order.items[i]);
  FP_RELEASE(order);
}

void fpSearchRun(FpSweep *sweep, const FpJob *job, FpJobNews *news) {
  FpSweptSet *set = &sweep->sets.list.items[job->set];
  uint64_t random =
      fpHashMix(sweep->options->seed, fpHashString(set->record.key));
  FpSearch search = {.sweep = sweep,
                     .job = job,
                     .set = set,
                     .random =
                         fpHashMix(fpHashMix(random, job->kind), job->first),
                     .focus = fpFocusedPatterns(sweep, set),
                     .news = news,
                     .setNews = fpSetsAt(&news->sets, set->record.key),
                     .base = {sweep, set, .news = news}};

  if (!fpServerOpen(&search.server, sweep, set, search.setNews))
    news->supply = search.setNews->cause ? FpSupplyNoServer : FpSupplyLeft;
  else if (job->kind == FpJobInputs)
    giveInputs(&search);
  else if (job->kind == FpJobCorpus)
    fpReplayCorpus(&search);
  else if (job->kind == FpJobPrograms)
    fpSearchPrograms(&search);
  else
    fpSearchSubsets(&search);

  fpBaseServerClose(&search.base);
  fpServerClose(&search.server);
  fpStringsRelease(&search.focus);
}
