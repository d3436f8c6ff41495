#include "sweep/corpus.h"

#include "report/console.h"
#include "support/hash.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

typedef enum Feature {
  FeatureFires = 1,
  FeatureFeeds,
  FeatureFails,
  FeatureFinding
} Feature;

/// Unlike a set's key, it stays the same in another build.
static uint64_t hashNames(const FpSweptSet *set) {
  uint64_t hash = fpHashString(set->record.pass ? set->record.pass : "");
  FP_EACH (pattern, set->record.patterns)
    hash += fpHashString(pattern->name);
  return hash;
}

FpIndices fpCorpusFilesFor(const FpSweep *sweep, const FpSweptSet *set) {
  FpIndices numbers = {0};
  if (!sweep->corpus.count || set->record.obstacle)
    return numbers;
  FpMap present = {0};
  FP_EACH (other, sweep->sets.list)
    if (fpEqual(other->record.pass, set->record.pass))
      fpMapAt(&present, hashNames(other));

  // One that has no programs may be what another of its pass has become.
  uint64_t own = hashNames(set);
  bool isNew = true;
  FP_EACH (file, sweep->corpus)
    isNew &= file->names != own;

  for (size_t i = 0; i < sweep->corpus.count; ++i) {
    const FpCorpusProgram *program = &sweep->corpus.items[i].program;
    uint64_t names = sweep->corpus.items[i].names;
    if (!program->patterns || names == own ||
        (isNew && fpEqual(program->pass, set->record.pass) &&
         !fpMapFind(&present, names)))
      FP_PUSH(numbers, i);
  }
  fpMapRelease(&present);
  return numbers;
}

static void addFeature(FpCorpusProgram *program, Feature kind,
                       const char *pattern, uint64_t detail) {
  // It must fit the 53 bits that JSON holds.
  FP_PUSH(program->features,
          fpHashMix(fpHashMix(kind, fpHashString(pattern)), detail) >> 12);
}

static void listFeatures(const FpServeReply *reply, FpCorpusProgram *program) {
  FP_EACH (tally, reply->tallies) {
    FP_EACH (pattern, tally->patterns) {
      addFeature(program, FeatureFires, pattern->name, 0);
      FP_EACH (fed, pattern->feeds)
        addFeature(program, FeatureFeeds, pattern->name, fpHashString(*fed));
    }
    FP_EACH (lead, tally->leads)
      if (lead->reason != FpLeadTried)
        addFeature(program, FeatureFails, lead->pattern, lead->reason);
  }
  FP_EACH (finding, reply->findings)
    if (fpKindIsLoop((*finding)->kind))
      addFeature(program, FeatureFinding, "",
                 fpFindingKey(*finding) + program->isContrived);
}

bool fpOfferToCorpus(FpSearch *search, const FpExample *example,
                     const FpServeReply *reply) {
  // No search can start from such a program, so any other is better.
  const uint64_t lastResort = 1 << 30;
  if (!search->sweep->options->corpus)
    return false;
  FpCorpusProgram program = {.isContrived = example->stage == FpStageSelfUse,
                             .isInGraph = example->isInGraph,
                             .cost = strlen(example->text)};
  program.cost += program.isContrived || reply->findings.count ? lastResort : 0;
  listFeatures(reply, &program);
  if (!fpSetNoteFeatures(search->set, &program)) {
    FP_RELEASE(program.features);
    return false;
  }

  program.text = fpCopy(example->text);
  program.pass = fpCopy(search->set->record.pass);
  program.patterns = fpFormat("%016" PRIx64 " %zu", hashNames(search->set),
                              search->set->record.patterns.count);
  program.placement = fpPlacementCopy(&example->placement);
  FP_PUSH(search->setNews->corpus, program);
  return true;
}

static void replayFile(FpSearch *search, size_t number) {
  const FpCorpusFile *file = &search->sweep->corpus.items[number];
  const FpCorpusProgram *program = &file->program;
  bool isUsers = !program->patterns;
  FpExample example = {.stage = program->isContrived ? FpStageSelfUse
                                                     : FpStageGenerated,
                       .text = program->text,
                       .placement = program->placement,
                       .isGenerated = true,
                       .isInGraph = program->isInGraph};
  if (isUsers)
    example = (FpExample){.text = program->text,
                          .placement = fpSetUsualPlacement(search->set),
                          .path = file->path};
  FpServeReply reply =
      fpSearchTry(search, &example, isUsers ? FpEchoAsParsed : FpEchoNone);
  if (reply.isValid)
    FP_PUSH(search->news->corpusTaken, number);

  bool isSeed =
      isUsers ? reply.echo != NULL : fpOfferToCorpus(search, &example, &reply);
  if (isSeed && !program->isContrived && !reply.findings.count) {
    FpSeed seed = {fpCopy(isUsers ? reply.echo : program->text),
                   fpPlacementCopy(&example.placement),
                   .isGenerated = !isUsers};
    fpListFired(&reply, &seed.fired);
    fpSetAddSeed(search->setNews, seed);
  }
  fpRecordRelease(&fpServeReplySchema, &reply);
}

void fpReplayCorpus(FpSearch *search) {
  FpIndices numbers = fpCorpusFilesFor(search->sweep, search->set);
  FP_EACH (number, numbers)
    if (fpSearchGoesOn(search))
      replayFile(search, *number);
  search->setNews->hasReplayed = fpSearchGoesOn(search);
  FP_RELEASE(numbers);
}

static int comparePrograms(const void *left, const void *right) {
  const FpCorpusProgram *a = left, *b = right;
  if (a->cost != b->cost)
    return a->cost < b->cost ? -1 : 1;
  return strcmp(a->text, b->text);
}

/// Adds the hashes of their paths to `kept`.
static void writeBest(FpSweep *sweep, FpSweptSet *set, FpMap *kept,
                      FpText *error) {
  if (set->corpus.count)
    qsort(set->corpus.items, set->corpus.count, sizeof *set->corpus.items,
          comparePrograms);

  FpMap covered = {0};
  FP_EACH (program, set->corpus) {
    bool adds = false;
    FP_EACH (feature, program->features)
      adds |= !(*fpMapAt(&covered, *feature))++;
    char *path = adds && !error->length
                     ? fpCorpusFileWrite(sweep->options->corpus, program, error)
                     : NULL;
    if (path)
      fpMapAt(kept, fpHashString(path));
    fpFree(path);
  }
  fpMapRelease(&covered);
}

/// What became of a file. Of several sets, the last in this order counts.
typedef enum Replay {
  ReplayNone,
  ReplayInSmallerSet, ///< As when only some of the tests have run.
  ReplayDone,
  ReplayUnfinished
} Replay;

static Replay replayOf(const FpSweptSet *set, const FpCorpusFile *file) {
  const double leastShare = 0.9, slack = 2;
  if (!set->hasReplayed)
    return ReplayUnfinished;
  return (double)set->record.patterns.count + slack <
                 leastShare * (double)file->patternCount
             ? ReplayInSmallerSet
             : ReplayDone;
}

/// A new array, by the corpus's files.
static Replay *listReplays(const FpSweep *sweep) {
  Replay *replays = fpAllocate(sweep->corpus.count + 1, sizeof *replays);
  FP_EACH (set, sweep->sets.list) {
    FpIndices numbers = fpCorpusFilesFor(sweep, set);
    FP_EACH (number, numbers) {
      Replay replay = replayOf(set, &sweep->corpus.items[*number]);
      replays[*number] = FP_MAX(replays[*number], replay);
    }
    FP_RELEASE(numbers);
  }
  return replays;
}

void fpSaveCorpus(FpSweep *sweep) {
  FpMap kept = {0};
  FpText error = {0};
  FP_EACH (set, sweep->sets.list)
    writeBest(sweep, set, &kept, &error);

  Replay *replays = listReplays(sweep);
  size_t replayed = 0, refused = 0, unfinished = 0;
  for (size_t i = 0; i < sweep->corpus.count; ++i) {
    const FpCorpusFile *file = &sweep->corpus.items[i];
    bool hasRun = replays[i] == ReplayDone || replays[i] == ReplayInSmallerSet;
    replayed += hasRun && file->isTaken;
    refused += hasRun && !file->isTaken;
    unfinished += replays[i] == ReplayUnfinished;
    if (hasRun && !file->isTaken && !file->program.patterns)
      fpWarning("%s: the compiler's parser or verifier refused it", file->path);

    bool isNeedless = replays[i] == ReplayDone && !error.length &&
                      fpCorpusFileIsOurs(file) &&
                      !fpMapFind(&kept, fpHashString(file->path));
    if (!isNeedless || unlink(file->path) != 0)
      fpMapAt(&kept, fpHashString(file->path));
  }

  fpNote("corpus: %zu of %zu programs replayed, %zu not valid; it now "
         "holds %zu",
         replayed, sweep->corpus.count, refused, kept.count);
  if (unfinished)
    FP_PUSH(sweep->report.notSearched,
            fpFormat("programs of the corpus that were not replayed: %zu",
                     unfinished));
  if (error.length && !sweep->trials.error.length)
    fpTextAdd(&sweep->trials.error, error.data);
  fpFree(replays);
  fpTextRelease(&error);
  fpMapRelease(&kept);
}
