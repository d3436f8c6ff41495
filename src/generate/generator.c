#include "generate/generator.h"

#include "finding/name.h"
#include "generate/invent.h"
#include "generate/kept_programs.h"
#include "generate/variants.h"

#include <stdlib.h>

enum {
  /// The kept programs are weighed anew after so many, at first and at most.
  FirstRound = 32,
  LongestRound = 512,
  /// What a finding and a program that is too slow cost, in programs that end.
  FindingCost = 4,
  StuckCost = 200,
  /// Self-use and invention each get at most one part of the cost in so many.
  SelfUseParts = 7,
  InventionParts = 6,
  InventionsOfOp = 2,
  LargestProgram =
      250, ///< In ops. A cut at a branch has all its function's blocks.
  MostSelfUsers = 4, ///< Of an op's operands, that get a turn at self-use.
  MostZeroes = 12,
  /// After so many hits, a finding is known.
  FewHits = 3,
};

/// The shares of the other programs that take a turn, that swap a producer, and
/// that start from an example. The rest vary a kept program.
static const double turnShare = 0.15, swapShare = 0.15, freshShare = 0.35;

struct FpGenerator {
  FpGeneratorOptions options;
  FpCorpus corpus;
  FpVarier varier;
  FpKeptPrograms *kept;
  FpTurns turns;

  FpMap rootOf;     ///< From a pattern to the op that it is for.
  FpGroup roots;    ///< Those ops; with a focus, only its own.
  FpMap preferred;  ///< The same as a set. It is empty if any op may matter.
  FpGroup fired;    ///< Patterns that fire on a test.
  FpGroups seedsOf; ///< By such a pattern, each plus 1.
  FpGroups fits;    ///< For fpInvent.
  size_t inventions;
  FP_VECTOR(FpTurn) selfUsers; ///< Those that are yet to have their turn.
  size_t selfUsersListed;

  FpMap written, hits; ///< Of each text, and of each finding.
  uint64_t programs, nextRound, cost, selfUseCost, inventionCost;
};

static bool chance(FpGenerator *generator, double share) {
  return fpRandomChance(&generator->corpus.random, share);
}

static int compareNames(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void listRoots(FpGenerator *generator) {
  const FpStrings *focus = generator->options.focus;
  bool anyMayMatter = false;
  FP_EACH (pattern, generator->options.set->patterns) {
    const char *root =
        pattern->root ? fpCorpusName(&generator->corpus, pattern->root) : NULL;
    *fpMapAt(&generator->rootOf, fpHashString(pattern->name)) = fpKey(root);
    if (focus->count && !fpStringsContain(focus, pattern->name))
      continue;
    anyMayMatter |= !root;
    if (root && !(*fpMapAt(&generator->preferred, fpKey(root)))++)
      FP_PUSH(generator->roots, root);
  }
  // The set's own order depends on addresses.
  if (generator->roots.count)
    qsort((void *)generator->roots.items, generator->roots.count,
          sizeof(void *), compareNames);
  if (anyMayMatter)
    fpMapClear(&generator->preferred);
}

/// Every set has the folds, and every project has MLIR's patterns.
static FpPatternFacts factsOf(void *user, const char *pattern) {
  const double ownPattern = 16, ownFold = 4, otherPattern = 4, otherFold = 0.3;
  FpGenerator *generator = user;
  bool isFold = fpStartsWith(pattern, FP_FOLD_PREFIX);
  const char *root =
      isFold
          ? fpCorpusName(&generator->corpus, pattern + strlen(FP_FOLD_PREFIX))
          : fpFindPointer(&generator->rootOf, fpHashString(pattern));
  if (generator->options.isOwn(pattern, root))
    return (FpPatternFacts){root, isFold ? ownFold : ownPattern};
  return (FpPatternFacts){root, isFold ? otherFold : otherPattern};
}

FpGenerator *fpGeneratorCreate(FpGeneratorOptions options) {
  FpGenerator *generator = FP_NEW(FpGenerator);
  generator->options = options;
  fpCorpusStart(&generator->corpus, options.seed);
  generator->varier = fpVarierCreate(&generator->corpus);
  generator->kept =
      fpKeptProgramsCreate(&generator->corpus, factsOf, generator);
  listRoots(generator);
  return generator;
}

void fpGeneratorDestroy(FpGenerator *generator) {
  fpKeptProgramsDestroy(generator->kept);
  fpTurnsRelease(&generator->turns);
  fpMapRelease(&generator->rootOf);
  FP_RELEASE(generator->roots);
  fpMapRelease(&generator->preferred);
  FP_RELEASE(generator->fired);
  fpGroupsRelease(&generator->seedsOf);
  fpGroupsRelease(&generator->fits);
  FP_RELEASE(generator->selfUsers);
  fpMapRelease(&generator->written);
  fpMapRelease(&generator->hits);
  fpCorpusRelease(&generator->corpus);
  fpFree(generator);
}

bool fpGeneratorHasOps(FpGenerator *generator) {
  return generator->corpus.names.count;
}

void fpGeneratorAddFeed(FpGenerator *generator, const char *from,
                        const char *to) {
  fpKeptProgramsAddLink(generator->kept, from, to);
}

FpMap *fpGeneratorTurns(FpGenerator *generator) {
  return &generator->turns.given;
}

/// Returns the module, or null.
static MlirOperation addExample(FpGenerator *generator, const char *text,
                                FpOrigin origin) {
  FpText error = {0};
  MlirOperation root =
      fpDocumentParse(&generator->corpus.pool.document, text, &error);
  fpTextRelease(&error);
  if (root.ptr)
    fpCorpusAdd(&generator->corpus, root, origin);
  return root;
}

/// A copy of one of our programs that was printed. Its unit is the last
/// function, since the symbols that it names come first.
static FpProgram *programOf(FpGenerator *generator, MlirOperation example,
                            size_t seed) {
  FpOps ops = {0};
  fpOpsCollect(mlirOperationClone(example), &ops);
  MlirOperation unit = ops.items[0];
  FP_EACH (op, ops)
    unit = fpOpIsUnit(*op) && fpOpEntry(*op).ptr ? *op : unit;
  FpDraft draft = fpDraftStart(&generator->corpus, ops.items[0], unit, seed);
  FP_RELEASE(ops);
  return fpDraftFinish(&draft);
}

/// What patterns make becomes an example too, with its ops and numbers.
static void readRewritten(FpGenerator *generator, FpCandidate candidate) {
  candidate.isNew = false;
  candidate.echo = FpEchoRewritten;
  FpServeReply reply =
      generator->options.run(generator->options.user, &candidate);
  MlirOperation root = {NULL};
  if (reply.echo)
    root =
        addExample(generator, fpPoolKeep(&generator->corpus.pool, reply.echo),
                   (FpOrigin){.seed = candidate.seed});
  if (root.ptr) {
    FpProgram *result = programOf(generator, root, candidate.seed);
    fpKeptProgramsAddResult(generator->kept, result, &reply);
    fpProgramRelease(result);
  }
  reply.echo = NULL;
  fpRecordRelease(&fpServeReplySchema, &reply);
}

typedef enum Purpose {
  PurposeNew,
  PurposeAside,    ///< It follows from another, and does not count.
  PurposeRemember, ///< An earlier search has kept it.
} Purpose;

static void runWithoutSelfUse(FpGenerator *generator, const FpProgram *program);
static void runWithZeroes(FpGenerator *generator, const FpProgram *program);

/// One that ends only at the driver's cap is nearly a loop.
static bool hasEnded(const FpServeReply *reply) {
  FP_EACH (finding, reply->findings)
    if ((*finding)->kind != FpKindIterationLimit)
      return false;
  return true;
}

static double readClock(const FpGenerator *generator) {
  return generator->options.now ? generator->options.now() : 0;
}

/// In programs that end at once.
static double costOf(const FpServeReply *reply, double seconds) {
  const double ordinarySeconds = 0.002;
  double cost = 1;
  FP_EACH (finding, reply->findings)
    cost += (*finding)->kind == FpKindStuck ? StuckCost : FindingCost;
  return FP_MAX(cost, seconds / ordinarySeconds);
}

static bool isKnown(FpGenerator *generator, const FpFinding *finding) {
  return ++*fpMapAt(&generator->hits, fpFindingKey(finding)) > FewHits;
}

/// Returns false if it was written before.
static bool run(FpGenerator *generator, FpProgram *program, size_t parent,
                Purpose purpose) {
  char *text = fpDocumentPrint(&generator->corpus.pool.document, program->root);
  if ((*fpMapAt(&generator->written, fpHashString(text)))++) {
    fpFree(text);
    return false;
  }

  FpCandidate candidate = {text, program->seed,
                           fpFindSelfUse(&generator->corpus, program),
                           .isNew = purpose == PurposeNew};
  double start = readClock(generator);
  FpServeReply reply =
      generator->options.run(generator->options.user, &candidate);
  double cost = costOf(&reply, readClock(generator) - start);
  generator->cost += (uint64_t)cost;
  fpKeptProgramsCharge(generator->kept, &reply, parent, cost);
  generator->programs += candidate.isNew;
  if (candidate.isNew)
    fpVarierLearn(&generator->varier, program,
                  reply.tallies.count ? NULL
                  : reply.error       ? reply.error
                                      : "");

  bool mayKeep =
      !candidate.selfUse || (candidate.selfUse == FpSelfUseOrdinary &&
                             generator->options.allowsLongRings);
  FpNovelty novelty = FpNoveltyNone;
  if (reply.findings.count && candidate.selfUse == FpSelfUseContrived &&
      candidate.isNew && !isKnown(generator, reply.findings.items[0]))
    runWithoutSelfUse(generator, program);
  if (mayKeep && hasEnded(&reply))
    novelty = fpKeptProgramsLearn(generator->kept, program, &reply, parent);

  if (novelty && purpose != PurposeRemember)
    generator->options.keep(generator->options.user, &candidate, &reply);
  if (novelty == FpNoveltyPattern && !reply.findings.count)
    readRewritten(generator, candidate);
  if (novelty == FpNoveltyLead && purpose == PurposeNew)
    runWithZeroes(generator, program);
  fpRecordRelease(&fpServeReplySchema, &reply);
  fpFree(text);
  return true;
}

/// Takes `program`, which may be null.
static bool runOnce(FpGenerator *generator, FpProgram *program, size_t parent,
                    Purpose purpose) {
  bool hasRun = program && program->size <= LargestProgram &&
                run(generator, program, parent, purpose);
  fpProgramRelease(program);
  return hasRun;
}

/// So a loop counts as one of self-use only if it needs that.
static void runWithoutSelfUse(FpGenerator *generator,
                              const FpProgram *program) {
  FpDraft draft = fpDraftCopy(&generator->corpus, program);
  fpRemoveSelfUse(&draft);
  runOnce(generator, fpDraftFinish(&draft), FP_NO_PARENT, PurposeAside);
}

/// A match that has got further meets new tests, and most compare with 0.
static void runWithZeroes(FpGenerator *generator, const FpProgram *program) {
  for (size_t i = 0; i < FP_MIN(program->sources, MostZeroes); ++i)
    for (int allOthers = 0; allOthers < 2; ++allOthers)
      runOnce(generator,
              fpVaryByZeroes(&generator->varier, program, i, allOthers),
              FP_NO_PARENT, PurposeAside);
}

void fpGeneratorRead(FpGenerator *generator, const char *text,
                     const FpStrings *fired, FpOrigin origin) {
  MlirOperation root = addExample(generator, text, origin);
  if (root.ptr && !origin.isTest) {
    runOnce(generator, programOf(generator, root, origin.seed), FP_NO_PARENT,
            PurposeRemember);
    generator->cost = 0;
    return;
  }
  const FpStrings *focus = generator->options.focus;
  FP_EACH (pattern, *fired) {
    if (focus->count && !fpStringsContain(focus, *pattern))
      continue;
    if (!fpGroupsFind(&generator->seedsOf, fpHashString(*pattern)).count)
      FP_PUSH(generator->fired, *pattern);
    fpGroupsAdd(&generator->seedsOf, fpHashString(*pattern),
                (const void *)(uintptr_t)(origin.seed + 1));
  }
}

/// An op at which a test may fire the pattern, or null.
static const FpPort *pickFor(FpGenerator *generator, const char *pattern) {
  FpCorpus *corpus = &generator->corpus;
  size_t seed = (uintptr_t)fpGroupsPick(&generator->seedsOf, &corpus->random,
                                        fpHashString(pattern)) -
                1;
  const FpPort *example =
      fpPickOpOfSeed(corpus, seed, factsOf(generator, pattern).root);
  return example ? example : fpPickOpOfSeed(corpus, seed, NULL);
}

/// Mostly an op at which a pattern fires, or else one that a pattern is for. It
/// may be null. `isUntried` tells whether no program has fired that pattern.
static const FpPort *pickExample(FpGenerator *generator, bool *isUntried) {
  const double firedChance = 0.7, rootChance = 0.5;
  FpCorpus *corpus = &generator->corpus;
  const FpPort *example = NULL;
  if (generator->fired.count && chance(generator, firedChance)) {
    const char *pattern =
        fpKeptProgramsPickPattern(generator->kept, generator->fired);
    *isUntried = !fpKeptProgramsFind(generator->kept, pattern).program;
    example = pickFor(generator, pattern);
  } else if (generator->roots.count && chance(generator, rootChance)) {
    example =
        fpPickOp(corpus, FP_RANDOM_ITEM(&corpus->random, generator->roots));
  }
  return example ? example : fpPickOp(corpus, NULL);
}

static bool tryFresh(FpGenerator *generator) {
  bool isUntried = false;
  const FpPort *example = pickExample(generator, &isUntried);
  return example &&
         runOnce(generator,
                 fpVaryExample(&generator->varier, *example, isUntried),
                 FP_NO_PARENT, PurposeNew);
}

static bool tryTurn(FpGenerator *generator) {
  bool isFirst = false;
  FpTurn turn = fpNextTurn(&generator->turns, &generator->corpus,
                           &generator->preferred, &isFirst);
  return turn.op &&
         runOnce(generator, fpTakeTurn(&generator->varier, turn, isFirst),
                 FP_NO_PARENT, PurposeNew);
}

/// One of its ops, most likely one called `focus`. It has none if the program
/// is empty.
static FpPort pickOpOf(FpGenerator *generator, const FpProgram *program,
                       const char *focus) {
  const double focusWeight = 20;
  FpPort chosen = {.seed = program->seed};
  FpOps ops = fpListProgram(program);
  double total = 0;
  FP_EACH (op, ops)
    if (mlirOperationGetNumOperands(*op) &&
        !fpIsTerminator(&generator->corpus, *op) &&
        fpRandomPrefers(&generator->corpus.random,
                        fpOpName(*op) == focus ? focusWeight : 1, &total))
      chosen.op = *op;
  FP_RELEASE(ops);
  return chosen;
}

static bool tryVariant(FpGenerator *generator) {
  FpParents parents = fpKeptProgramsPick(generator->kept);
  if (!parents.program)
    return tryFresh(generator);

  // The larger it is, the more of it is likely to be in the way.
  const double smallSize = 8;
  FpPort part = {0};
  if ((parents.hasFailed && chance(generator, 0.5)) ||
      !chance(generator, smallSize / (double)parents.program->size))
    part = pickOpOf(generator, parents.program, parents.focus);
  if (part.op.ptr)
    return runOnce(generator, fpVaryExample(&generator->varier, part, 0),
                   parents.number, PurposeNew);

  FpProgram *program =
      parents.young ? fpVaryByConversion(&generator->varier, parents.program)
                    : fpVaryProgram(&generator->varier, parents.program,
                                    parents.mate, parents.focus);
  return runOnce(generator, program, parents.number, PurposeNew);
}

/// A pattern that looks through an interface takes many ops, of which its tests
/// have one or two.
static bool trySwap(FpGenerator *generator) {
  if (!generator->fired.count)
    return false;
  FpParents parents = fpKeptProgramsFind(
      generator->kept,
      fpKeptProgramsPickPattern(generator->kept, generator->fired));
  return parents.program &&
         runOnce(generator,
                 fpVaryByProducer(&generator->varier, parents.program,
                                  parents.focus),
                 parents.number, PurposeNew);
}

static bool mayUseOwnResult(FpCorpus *corpus, FpTurn turn) {
  const int examples = 4;
  for (int i = 0; i < examples; ++i) {
    FpPorts ports = fpPortsOf(&corpus->pool, fpPickOp(corpus, turn.op)->op);
    if ((size_t)turn.at < ports.operands && ports.count > ports.operands &&
        ports.types[turn.at] == ports.types[ports.operands])
      return true;
  }
  return false;
}

/// Each operand that may take a result of its own op has a turn, in a random
/// order.
static FpTurn nextSelfUser(FpGenerator *generator) {
  FpCorpus *corpus = &generator->corpus;
  for (; generator->selfUsersListed < corpus->names.count;
       ++generator->selfUsersListed) {
    FpTurn turn = {.op = corpus->names.items[generator->selfUsersListed]};
    for (; turn.at < MostSelfUsers; ++turn.at)
      if (mayUseOwnResult(corpus, turn))
        FP_PUSH(generator->selfUsers, turn);
  }
  if (!generator->selfUsers.count)
    return (FpTurn){0};

  FpTurn *item = &FP_RANDOM_ITEM(&corpus->random, generator->selfUsers),
         turn = *item;
  *item = generator->selfUsers.items[--generator->selfUsers.count];
  return turn;
}

/// An op of the examples or of a kept program, with one of its operands.
static FpPort pickSelfUser(FpGenerator *generator) {
  const FpPort *example = pickExample(generator, &(bool){false});
  FpPort use = example ? *example : (FpPort){0};
  const FpProgram *parent = chance(generator, 0.5)
                                ? fpKeptProgramsPick(generator->kept).program
                                : NULL;
  if (parent)
    use = pickOpOf(generator, parent, NULL);
  if (use.op.ptr)
    use.position = (intptr_t)fpRandomBelow(
        &generator->corpus.random, (size_t)mlirOperationGetNumOperands(use.op));
  return use;
}

static bool trySelfUse(FpGenerator *generator) {
  const double inTurnChance = 0.7, longChance = 0.3;
  const int tries = 6;
  FpTurn turn =
      !generator->options.focus->count && chance(generator, inTurnChance)
          ? nextSelfUser(generator)
          : (FpTurn){0};
  bool isLong = !turn.op && generator->options.allowsLongRings &&
                chance(generator, longChance);
  FpProgram *program = NULL;
  for (int i = 0; i < tries && !program; ++i) {
    FpPort use = turn.op ? *fpPickOp(&generator->corpus, turn.op)
                         : pickSelfUser(generator);
    use.position = turn.op ? turn.at : use.position;
    if (use.op.ptr && use.position < mlirOperationGetNumOperands(use.op) &&
        !fpIsTerminator(&generator->corpus, use.op))
      program = fpVaryBySelfUse(&generator->varier, use, isLong);
  }
  return runOnce(generator, program, FP_NO_PARENT, PurposeNew);
}

static const char *judge(void *user, FpProgram *program) {
  FpGenerator *generator = user;
  char *text = fpDocumentPrint(&generator->corpus.pool.document, program->root);
  FpServeReply reply = generator->options.run(
      generator->options.user,
      &(FpCandidate){text, program->seed, .isOnlyParsed = true});
  ++generator->cost;

  const char *error = reply.error ? reply.error : "";
  error = reply.isValid
              ? NULL
              : fpPoolString(&generator->corpus.pool, error, strlen(error));
  fpRecordRelease(&fpServeReplySchema, &reply);
  fpFree(text);
  return error;
}

/// Returns false if no root is left to try.
static bool inventNext(FpGenerator *generator) {
  FpCorpus *corpus = &generator->corpus;
  FpGroup *roots = &generator->roots;
  while (generator->inventions < InventionsOfOp * roots->count) {
    // Each search starts elsewhere in the list, which may be too long for one.
    const char *name = roots->items[(generator->options.seed % roots->count +
                                     generator->inventions++) %
                                    roots->count];
    if (fpPickOp(corpus, name))
      continue;
    FpProgram *program =
        fpInvent(corpus, name, &generator->fits, judge, generator);
    if (program)
      fpCorpusAdd(corpus, mlirOperationClone(program->root),
                  (FpOrigin){program->seed,
                             .isFavourite = generator->options.focus->count});
    runOnce(generator, program, FP_NO_PARENT, PurposeAside);
    return true;
  }
  return false;
}

bool fpGeneratorStep(FpGenerator *generator) {
  if (generator->programs >= generator->nextRound) {
    fpKeptProgramsAim(generator->kept, generator->options.focus);
    generator->nextRound =
        generator->programs +
        FP_MIN(FirstRound + generator->programs / 2, (uint64_t)LongestRound);
  }

  uint64_t before = generator->cost;
  if (generator->inventionCost * InventionParts < before &&
      inventNext(generator)) {
    generator->inventionCost += generator->cost - before + 1;
    return false;
  }
  if (generator->selfUseCost * SelfUseParts < before &&
      chance(generator, 0.5)) {
    bool hasRun = trySelfUse(generator);
    generator->selfUseCost += generator->cost - before;
    return hasRun;
  }

  double way = fpRandomFraction(&generator->corpus.random);
  if (way < turnShare)
    return tryTurn(generator);
  if (way < turnShare + swapShare)
    return trySwap(generator);
  return way < turnShare + swapShare + freshShare ? tryFresh(generator)
                                                  : tryVariant(generator);
}
