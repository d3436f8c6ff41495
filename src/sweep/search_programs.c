// The search with generated programs. docs/generate.md describes the method.
#include "sweep/search.h"

#include "generate/function_probes.h"
#include "generate/generator.h"
#include "generate/print.h"
#include "support/clock.h"
#include "sweep/frame.h"
#include "sweep/kept_programs.h"
#include "sweep/read_seeds.h"

enum {
  /// The kept programs are weighed anew after so many, at first and at most.
  FirstRound = 32,
  LongestRound = 512,
  /// Tries in a row without a new program, after which the job ends.
  MostIdleTries = 2000,
  /// What a finding and a program that is too slow cost, in programs that end.
  FindingCost = 4,
  StuckCost = 2000,
  /// Programs with a self-use get one part of the cost in so many.
  SelfUseParts = 7,
  FramesToTry = 3,
};

/// The share of programs that start from the examples, not from a kept one.
static const double freshShare = 0.45;
/// Of those, the share that aim at a pattern which no program has fired. It
/// halves in so many programs, since some patterns need more than a fragment.
static const double untriedShare = 0.6, untriedPrograms = 4000;

typedef struct Writer {
  FpSearch *search;
  FpCorpus corpus;
  FpGenerator generator;
  FpKeptPrograms *keptPrograms;
  FpFrame frame;
  FpPlacement placement; ///< Borrowed.

  FpMap written;     ///< Hashes of the programs so far.
  FpIndices untried; ///< Examples for the patterns that have no program yet.
  uint64_t cost, selfUseCost, selfUses;
} Writer;

typedef struct Candidate {
  FpProgram program;
  size_t parent; ///< As in FpParents.
} Candidate;

/// A new string. Takes `function`.
static char *putInFrame(const Writer *writer, char *function) {
  char *text = fpFormat("%s%s%s", fpTextGet(&writer->frame.before), function,
                        fpTextGet(&writer->frame.after));
  fpFree(function);
  return text;
}

static bool takesPrograms(Writer *writer) {
  FpProbes probes = {0};
  fpProbesWrite(&writer->corpus, &probes);
  FP_EACH (probe, probes) {
    char *text = putInFrame(writer, probe->text);
    FpServeReply reply =
        fpServerRun(&writer->search->server, text, &writer->placement, false);
    *probe->taken = reply.tallies.count;
    fpRecordRelease(&fpServeReplySchema, &reply);
    fpFree(text);
  }
  FP_RELEASE(probes);
  return fpCorpusIsUsable(&writer->corpus);
}

/// Finds parents in which the compiler takes our programs, and runs the driver
/// on them.
static bool findFrame(Writer *writer) {
  FpSearch *search = writer->search;
  for (int i = 0; i <= FramesToTry; ++i) {
    const FpSeed *seed =
        &search->set->seeds.items
             [FP_RANDOM_ITEM(&search->random, writer->corpus.examples).input];
    fpFrameRelease(&writer->frame);
    writer->frame = fpFrameOf(i < FramesToTry ? seed->text : NULL);
    writer->placement = seed->placement;
    if (takesPrograms(writer))
      return true;
  }
  return false;
}

static const FpSeed *seedOf(const Writer *writer,
                            const FpExampleBody *example) {
  return &writer->search->set->seeds.items[example->input];
}

/// For each pattern that fires on the seeds but on no program so far, lists an
/// example of such a seed, most likely of a small one.
static void listUntried(Writer *writer) {
  FpMap places = {0};
  FP_VECTOR(double) totals = {0};
  writer->untried.count = 0;
  for (size_t i = 0; i < writer->corpus.examples.count; ++i) {
    const FpExampleBody *example = &writer->corpus.examples.items[i];
    double size = (double)example->program.statements.count;
    FP_EACH (pattern, seedOf(writer, example)->fired) {
      if (fpKeptProgramsCovers(writer->keptPrograms, *pattern))
        continue;
      uint64_t *place = fpMapAt(&places, fpHashString(*pattern));
      if (!*place || !totals.items) {
        FP_PUSH(totals, 0);
        FP_PUSH(writer->untried, i);
        *place = totals.count;
      }
      if (fpRandomPrefers(&writer->generator.random, 1 / (size * size),
                          &totals.items[*place - 1]))
        writer->untried.items[*place - 1] = i;
    }
  }
  FP_RELEASE(totals);
  fpMapRelease(&places);
}

static FpProgram writeFresh(Writer *writer) {
  FpGenerator *generator = &writer->generator;
  double share = untriedShare /
                 (1 + (double)writer->search->news->programs / untriedPrograms);
  if (generator->favoured || !writer->untried.count ||
      !fpRandomChance(&generator->random, share))
    return fpGenerateFresh(generator, NULL);
  return fpGenerateFresh(
      generator,
      &writer->corpus.examples
           .items[FP_RANDOM_ITEM(&generator->random, writer->untried)]
           .program);
}

static Candidate writeOne(Writer *writer, bool selfUse) {
  FpGenerator *generator = &writer->generator;
  FpParents parents = {.number = FP_NO_PARENT};
  if (!fpRandomChance(&generator->random,
                      selfUse ? 1 - freshShare : freshShare))
    parents = fpKeptProgramsPick(writer->keptPrograms);

  // MLIR often frees an op of a long ring while it is in use. What happens then
  // is up to chance, so such rings are left to a search that promises no fixed
  // result.
  const uint64_t oneIn = 4;
  bool longRing = selfUse && writer->search->job->deadline &&
                  ++writer->selfUses % oneIn == 0;

  Candidate candidate = {.parent = parents.number};
  if (selfUse)
    candidate.program = fpGenerateSelfUse(generator, parents.program, longRing);
  else if (parents.young)
    candidate.program = fpGenerateConverted(generator, parents.program);
  else if (parents.program)
    candidate.program =
        fpGenerateVariant(generator, parents.program, parents.mate);
  else
    candidate.program = writeFresh(writer);
  return candidate;
}

/// A later job starts from it.
static void handIn(const Writer *writer, const char *text,
                   const FpServeReply *reply) {
  FpSearch *search = writer->search;
  if (!search->job->deadline)
    return;
  FpSeed seed = {fpCopy(text), fpPlacementCopy(&writer->placement),
                 .isGenerated = true};
  fpListFired(reply, &seed.fired);
  fpSetAddSeed(search->setNews, seed);
}

static uint64_t hitsOf(const Writer *writer, const FpFinding *finding) {
  return fpStoreFind(&writer->search->news->store, finding)->hits;
}

/// Declines a pattern that has been too slow twice, so that it holds up no more
/// programs. Returns what the findings cost.
static uint64_t getPastFindings(Writer *writer, const FpServeReply *reply,
                                bool selfUse) {
  FpServer *server = &writer->search->server;
  uint64_t cost = 0;
  FP_EACH (finding, reply->findings) {
    bool isSlow = (*finding)->kind == FpKindStuck;
    cost += isSlow ? StuckCost : FindingCost;
    if (!isSlow || selfUse || hitsOf(writer, *finding) < 2)
      continue;
    FpStrings declined = {0};
    fpStringsAddAll(&declined, &server->declined);
    fpStringsAddAll(&declined, &(*finding)->patterns);
    fpServerDecline(server, declined);
  }
  return cost;
}

static void learnValidity(Writer *writer, FpProgram *program,
                          const FpServeReply *reply) {
  FpSearch *search = writer->search;
  ++search->news->programs;
  search->setNews->programs += reply->tallies.count != 0;

  uint32_t before = writer->frame.linesBefore;
  if (reply->isValid)
    fpGeneratorLearnValid(&writer->generator, program);
  else
    fpGeneratorLearnInvalid(
        &writer->generator, program,
        reply->errorLine > before ? reply->errorLine - before : 0);
}

typedef enum Purpose {
  PurposeNew,
  PurposeWithoutSelfUse, ///< So a loop is marked so only if it needs that.
  PurposeRemember,       ///< An earlier job has kept it.
} Purpose;

/// Takes the candidate. Returns false if it is empty, or was written before.
static bool runCandidate(Writer *writer, Candidate candidate, Purpose purpose) {
  FpProgram *program = &candidate.program;
  char *text = program->statements.count
                   ? putInFrame(writer, fpProgramPrint(program))
                   : NULL;
  if (!text || (*fpMapAt(&writer->written, fpHashString(text)))++) {
    fpFree(text);
    fpProgramRelease(program);
    return false;
  }

  bool selfUse = program->selfUse;
  FpExample example = {.stage = selfUse ? FpStageSelfUse : FpStageGenerated,
                       .text = text,
                       .placement = writer->placement,
                       .isGenerated = true};
  FpServeReply reply = fpSearchTry(writer->search, &example, false);
  if (purpose == PurposeNew)
    learnValidity(writer, program, &reply);

  uint64_t cost = 1 + getPastFindings(writer, &reply, selfUse);
  writer->cost += cost;
  writer->selfUseCost += selfUse ? cost : 0;

  const uint64_t fewHits = 3;
  bool isKnown =
      reply.findings.count && hitsOf(writer, reply.findings.items[0]) > fewHits;
  if (selfUse && reply.findings.count && !isKnown)
    runCandidate(writer, (Candidate){fpProgramCopy(program), FP_NO_PARENT},
                 PurposeWithoutSelfUse);
  else if (!selfUse && isKnown)
    fpKeptProgramsBlame(writer->keptPrograms, candidate.parent);
  else if (!selfUse && !reply.findings.count &&
           fpKeptProgramsLearn(writer->keptPrograms, program, &reply,
                               candidate.parent) &&
           purpose != PurposeRemember)
    handIn(writer, text, &reply);

  fpRecordRelease(&fpServeReplySchema, &reply);
  fpProgramRelease(program);
  fpFree(text);
  return true;
}

static void startFromWhatIsKnown(Writer *writer) {
  FpSearch *search = writer->search;
  FP_EACH (feed, search->set->feeds)
    fpKeptProgramsAddLink(writer->keptPrograms, feed->from, feed->to);

  FP_EACH (example, writer->corpus.examples) {
    const FpSeed *seed = seedOf(writer, example);
    if (fpSeedFiresAny(seed, &search->focus))
      fpGeneratorFavour(&writer->generator, &example->program);
    if (seed->isGenerated && example->program.function->takes[FpSelfUseNone] &&
        fpSearchGoesOn(search))
      runCandidate(writer,
                   (Candidate){fpProgramCopy(&example->program), FP_NO_PARENT},
                   PurposeRemember);
  }
  writer->cost = 0;
}

static bool hasMoreToWrite(const FpSearch *search) {
  // Under --time alone, the amount is a least number of programs for each set.
  bool countsValid =
      search->job->deadline && search->sweep->options->programs == FP_AUTO;
  return (countsValid ? search->setNews->programs : search->news->programs) <
             search->job->amount &&
         fpSearchGoesOn(search);
}

static void writePrograms(Writer *writer) {
  FpSearch *search = writer->search;
  uint64_t nextRound = 0;
  for (size_t idle = 0; hasMoreToWrite(search) && !search->news->isExhausted;) {
    uint64_t written = search->news->programs;
    if (written >= nextRound) {
      fpKeptProgramsAim(writer->keptPrograms, &search->focus);
      listUntried(writer);
      nextRound =
          written + FP_MIN(FirstRound + written / 2, (uint64_t)LongestRound);
    }

    bool selfUse =
        writer->selfUseCost * SelfUseParts < writer->cost && idle % 2 == 0;
    idle = runCandidate(writer, writeOne(writer, selfUse), PurposeNew)
               ? 0
               : idle + 1;
    search->news->isExhausted = idle == MostIdleTries;
  }
}

/// Reading seeds should take a small part of the job.
static size_t bytesToRead(const FpJob *job) {
  const double least = 128 << 10, forEachProgram = 200,
               forEachSecond = 300 << 10;
  if (job->amount == FP_ENDLESS)
    return (size_t)(least + forEachSecond * FP_MAX(job->deadline - fpNow(), 0));
  return (size_t)(least + forEachProgram * (double)job->amount);
}

void fpSearchPrograms(FpSearch *search) {
  Writer writer = {.search = search};
  fpReadSeeds(search, bytesToRead(search->job), &writer.corpus);
  if (writer.corpus.examples.count && findFrame(&writer)) {
    writer.generator = fpGeneratorCreate(&writer.corpus);
    writer.generator.random = search->random;
    writer.keptPrograms = fpKeptProgramsCreate(~search->random);
    startFromWhatIsKnown(&writer);
    writePrograms(&writer);
    fpKeptProgramsDestroy(writer.keptPrograms);
    fpGeneratorRelease(&writer.generator);
  } else if (fpSearchGoesOn(search)) {
    search->news->isExhausted = true;
    search->setNews->cause =
        fpCopy(writer.corpus.examples.count
                   ? "its driver runs on no function that we can write"
                   : "its IR has no op that we can move");
  }

  FP_RELEASE(writer.untried);
  fpMapRelease(&writer.written);
  fpFrameRelease(&writer.frame);
  fpCorpusRelease(&writer.corpus);
}
