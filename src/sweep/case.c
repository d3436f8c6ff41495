#include "sweep/case.h"

#include "finding/name.h"
#include "reduce/shrink.h"
#include "report/json.h"
#include "sweep/names.h"
#include "sweep/on_base.h"

enum {
  /// Seeds to try in search of a more direct example.
  DirectSeeds = 200,
  /// A try inside the compiler is far quicker than the run that --reduce-tries
  /// counts.
  TriesForOneRun = 20,
};

static void replaceStrings(FpStrings *strings, const FpStrings *others) {
  fpStringsRelease(strings);
  fpStringsAddAll(strings, others);
}

void fpCopyNarrowing(FpFinding *finding, const FpFinding *other) {
  replaceStrings(&finding->smallestSet, &other->smallestSet);
  replaceStrings(&finding->hiddenBy, &other->hiddenBy);
  if (fpSameId(finding, other))
    replaceStrings(&finding->core, &other->core);
  FP_EACH (note, other->notes)
    fpStringsAddOnce(&finding->notes, *note);
}

/// What one try may change. All is borrowed, and null stands for the case's
/// own.
typedef struct Variation {
  const char *text;
  const FpPlacement *placement;
  const FpStrings *leftOut;
  const FpStrings *alsoDeclined;
  FpStrings *fired; ///< Gets what fired, if it is set.
} Variation;

/// A new finding that is `least` like `wanted`, or null.
static FpFinding *tryWith(FpCase *known, Variation variation,
                          const FpFinding *wanted, FpLikeness least) {
  const FpExample *example = &known->example;
  FpStrings declined = fpPatternsLostWithout(
      known->sweep, known->set,
      variation.leftOut ? variation.leftOut : &example->leftOut);
  if (variation.alsoDeclined)
    fpStringsAddAll(&declined, variation.alsoDeclined);
  fpServerDecline(&known->server, declined);

  FpServeReply reply = fpServerRun(
      &known->server, variation.text ? variation.text : example->text,
      variation.placement ? variation.placement : &example->placement,
      FpEchoNone);
  if (variation.fired)
    fpListFired(&reply, variation.fired);

  FpFinding *found = NULL;
  FP_EACH (finding, reply.findings)
    if (fpLikeness(*finding, wanted) >= least &&
        (!found || fpSameId(*finding, wanted))) {
      fpFindingDestroy(found);
      found = fpFindingCopy(*finding);
      fpForgetCut(found);
    }
  fpRecordRelease(&fpServeReplySchema, &reply);
  return found;
}

/// If the try shows `*finding`, or a form of it with fewer patterns, that takes
/// its place.
static bool adopt(FpCase *known, Variation variation, FpFinding **finding,
                  FpLikeness least) {
  FpFinding *found = tryWith(known, variation, *finding, least);
  if (!found)
    return false;
  fpCopyNarrowing(found, *finding);
  fpFindingDestroy(*finding);
  *finding = found;
  return true;
}

static FpShrinkAnswer answer(const FpCase *known, bool isKept) {
  if (isKept)
    return FpShrinkKept;
  return fpSweepHalted(known->sweep) || known->server.isLost ? FpShrinkStop
                                                             : FpShrinkLost;
}

bool fpCaseOpen(FpCase *known, FpSweep *sweep, const FpExample *example,
                FpJobNews *news) {
  *known = (FpCase){.sweep = sweep,
                    .set = fpSetsFind(&sweep->sets, example->set),
                    .server.link = -1};
  known->base = (FpBaseServer){sweep, known->set, .news = news};
  json_t *json = fpRecordToJson(&fpExampleSchema, example);
  fpRecordFromJson(&fpExampleSchema, json, &known->example,
                   &sweep->trials.error);
  json_decref(json);

  FpKind kind = example->finding->kind;
  bool isQuick =
      fpKindIsLoop(kind) || kind == FpKindCrash || kind == FpKindIterationLimit;
  return isQuick && known->set && example->text &&
         fpServerOpen(&known->server, sweep, known->set,
                      fpSetsAt(&news->sets, example->set)) &&
         adopt(known, (Variation){0}, &known->example.finding, FpLikenessSame);
}

void fpCaseClose(FpCase *known) {
  fpBaseServerClose(&known->base);
  fpServerClose(&known->server);
  fpRecordRelease(&fpExampleSchema, &known->example);
}

bool fpCaseTryWholeSet(FpCase *known, bool adopts) {
  FpExample *example = &known->example;
  FpFinding *found = tryWith(known, (Variation){.leftOut = &(FpStrings){0}},
                             example->finding, FpLikenessSame);
  if (!found || !adopts) {
    fpFindingDestroy(found);
    return found;
  }

  replaceStrings(&found->smallestSet, &example->finding->smallestSet);
  replaceStrings(&found->core, &example->finding->core);
  fpFindingDestroy(example->finding);
  example->finding = found;
  example->stage = example->isGenerated ? FpStageGenerated : FpStageOwn;
  fpStringsRelease(&example->leftOut);
  return true;
}

typedef struct Narrowing {
  FpCase *known;
  FpStrings names;    ///< All that the set has.
  FpFinding *finding; ///< The simplest form so far.
} Narrowing;

static bool recursWithOnly(Narrowing *narrowing, const FpStrings *kept,
                           Variation variation) {
  FpStrings leftOut = fpNamesWithout(&narrowing->names, kept);
  variation.leftOut = &leftOut;
  bool recurs = adopt(narrowing->known, variation, &narrowing->finding,
                      FpLikenessSimpler);
  fpStringsRelease(&leftOut);
  return recurs;
}

static FpShrinkAnswer keepsFinding(const FpStrings *kept, void *user) {
  Narrowing *narrowing = user;
  return answer(narrowing->known,
                recursWithOnly(narrowing, kept, (Variation){0}));
}

/// The first example may need other names just to lead up to the loop. Moves to
/// the smallest seed that has it with only `own`, if there is one.
static bool moveToDirectSeed(Narrowing *narrowing, const FpStrings *own) {
  FpExample *example = &narrowing->known->example;
  size_t tries = 0;
  FP_EACH (seed, narrowing->known->set->seeds) {
    if (++tries > DirectSeeds ||
        !recursWithOnly(
            narrowing, own,
            (Variation){.text = seed->text, .placement = &seed->placement}))
      continue;
    fpFree(example->text);
    fpRecordRelease(&fpPlacementSchema, &example->placement);
    example->text = fpCopy(seed->text);
    example->placement = fpPlacementCopy(&seed->placement);
    example->input = seed->input;
    example->isGenerated = seed->isGenerated;
    return true;
  }
  return false;
}

/// Starts from the first of these that has the finding: the names of the lap,
/// the same on another seed, all that fired, and all that were in.
static FpStrings findFewestNames(Narrowing *narrowing) {
  FpCase *known = narrowing->known;
  const FpExample *example = &known->example;
  FpStrings own =
      fpNamesThatBring(known->sweep, known->set, &example->finding->patterns);
  FpStrings names = fpNamesWithout(&own, &example->leftOut);
  fpStringsRelease(&own);

  bool mayMove = example->stage == FpStageSubset &&
                 fpKindIsLoop(example->finding->kind) && names.count;
  if (!recursWithOnly(narrowing, &names, (Variation){0}) &&
      !(mayMove && moveToDirectSeed(narrowing, &names))) {
    FpStrings fired = {0};
    fpFindingDestroy(tryWith(known, (Variation){.fired = &fired},
                             example->finding, FpLikenessSame));
    FpStrings active = fpNamesThatBring(known->sweep, known->set, &fired);
    fpStringsRelease(&names);
    names = fpNamesWithout(&active, &example->leftOut);
    if (!recursWithOnly(narrowing, &names, (Variation){0})) {
      fpStringsRelease(&names);
      names = fpNamesWithout(&narrowing->names, &example->leftOut);
    }
    fpStringsRelease(&active);
    fpStringsRelease(&fired);
  }

  fpShrinkNames(&names, NULL, keepsFinding, narrowing);
  fpStringsSort(&names);
  return names;
}

/// Declines each member of the lap in turn. If the loop goes on without it, it
/// only tidied up.
static FpStrings findCore(Narrowing *narrowing, const FpStrings *smallest) {
  Narrowing trying = *narrowing;
  trying.finding = fpFindingCopy(narrowing->finding);
  FpStrings declined = {0}, core = {0};
  FP_EACH (name, narrowing->finding->patterns) {
    if (trying.finding->patterns.count < 2 ||
        !fpStringsContain(&trying.finding->patterns, *name))
      continue;
    fpStringsAdd(&declined, *name);
    if (!recursWithOnly(&trying, smallest,
                        (Variation){.alsoDeclined = &declined}))
      fpFree(declined.items[--declined.count]);
  }

  fpStringsAddAll(&core, &trying.finding->patterns);
  fpStringsRelease(&declined);
  fpFindingDestroy(trying.finding);
  return core;
}

/// Whether adding `names` to the smallest set ends the loop.
static FpShrinkAnswer hides(const FpStrings *names, void *user) {
  FpCase *known = user;
  FpStrings leftOut = fpNamesWithout(&known->example.leftOut, names);
  FpFinding *found = tryWith(known, (Variation){.leftOut = &leftOut},
                             known->example.finding, FpLikenessSimpler);
  bool isHidden = !found && !known->server.isLost;
  fpFindingDestroy(found);
  fpStringsRelease(&leftOut);
  return answer(known, isHidden);
}

/// A name may bring many patterns: this says which of them fire.
static void noteHidingPatterns(FpCase *known) {
  FpFinding *finding = known->example.finding;
  FpStrings leftOut =
                fpNamesWithout(&known->example.leftOut, &finding->hiddenBy),
            fired = {0}, names = {0};
  fpFindingDestroy(tryWith(known,
                           (Variation){.leftOut = &leftOut, .fired = &fired},
                           finding, FpLikenessSame));
  FpStrings absent =
      fpPatternsLostWithout(known->sweep, known->set, &known->example.leftOut);
  FP_EACH (pattern, fired)
    if (fpStringsContain(&absent, *pattern))
      FP_PUSH(names, fpNameShort(*pattern));

  if (names.count) {
    FpText note = {0};
    fpTextAdd(&note, "what hides it does so by firing: ");
    fpStringsSort(&names);
    fpStringsJoin(&names, ", ", &note);
    FP_PUSH(finding->notes, fpTextTake(&note));
  }
  fpStringsRelease(&absent);
  fpStringsRelease(&names);
  fpStringsRelease(&fired);
  fpStringsRelease(&leftOut);
}

static void findHiders(FpCase *known) {
  FpExample *example = &known->example;
  FpStrings fired = {0}, names = {0};
  fpFindingDestroy(tryWith(known,
                           (Variation){.leftOut = &names, .fired = &fired},
                           example->finding, FpLikenessSame));
  FpStrings likely = fpNamesThatBring(known->sweep, known->set, &fired);

  fpStringsAddAll(&names, &example->leftOut);
  if (hides(&names, known) == FpShrinkKept &&
      fpShrinkNames(&names, &likely, hides, known)) {
    replaceStrings(&example->finding->hiddenBy, &names);
    if (known->sweep->delivery != FpDeliverByDecline)
      noteHidingPatterns(known);
  }
  fpStringsRelease(&likely);
  fpStringsRelease(&names);
  fpStringsRelease(&fired);
}

void fpCaseNarrow(FpCase *known) {
  FpExample *example = &known->example;
  Narrowing narrowing = {known, fpNamesOfSet(known->sweep, known->set),
                         fpFindingCopy(example->finding)};
  FpStrings smallest = findFewestNames(&narrowing), core = {0};
  if (fpKindIsLoop(narrowing.finding->kind))
    core = findCore(&narrowing, &smallest);

  // The whole set's id stays, since `run` would meet that and shares the
  // baseline.
  if (example->stage == FpStageSubset) {
    FpFinding *old = example->finding;
    example->finding = narrowing.finding;
    narrowing.finding = old;
    fpStringsRelease(&example->leftOut);
    example->leftOut = fpNamesWithout(&narrowing.names, &smallest);
    findHiders(known);
  }

  replaceStrings(&example->finding->smallestSet, &smallest);
  if (core.count < example->finding->patterns.count)
    replaceStrings(&example->finding->core, &core);
  fpStringsRelease(&core);
  fpStringsRelease(&smallest);
  fpStringsRelease(&narrowing.names);
  fpFindingDestroy(narrowing.finding);
}

static FpOnBase askBase(FpCase *known, const char *text) {
  FpExample example = known->example;
  example.text = (char *)text;
  FpStrings declined =
      fpPatternsLostWithout(known->sweep, known->set, &example.leftOut);
  FpOnBase onBase = fpAskBaseServer(&known->base, &example, &declined);
  fpStringsRelease(&declined);
  return onBase;
}

static FpShrinkAnswer stillHappens(const char *text, void *user) {
  FpCase *known = user;
  FpFinding *found = tryWith(known, (Variation){.text = text},
                             known->example.finding, FpLikenessSame);
  fpFindingDestroy(found);
  // What the base cannot take may have nothing to do with the loop.
  return answer(known, found && (known->example.onBase != FpOnBaseEnds ||
                                 askBase(known, text) == FpOnBaseEnds));
}

char *fpCasePrint(FpCase *known) {
  const char *text = known->example.text;
  if (!known->server.socket || !text)
    return fpCopy(text);
  FpServeReply reply = fpServerParse(&known->server, text, FpEchoForPeople);
  char *printed = fpCopy(reply.echo ? reply.echo : text);
  fpRecordRelease(&fpServeReplySchema, &reply);
  return printed;
}

bool fpCaseReduce(FpCase *known) {
  const FpSweepOptions *options = known->sweep->options;
  FpExample *example = &known->example;
  const double mostSeconds = 2;
  FpShrinkOptions shrink = {
      .touched = &example->finding->touched,
      .test = stillHappens,
      .user = known,
      .maxTries = FP_MIN(options->reduceTries, UINT32_MAX) * TriesForOneRun,
      .maxSeconds = options->seconds ? mostSeconds : 0};
  FpShrinkResult result = {0};
  FpText error = {0};
  example->onBase = askBase(known, example->text);
  if (options->reduceTries)
    fpShrinkIr(example->text, FP_SERVED_NAME, &shrink, &result, &error);
  fpTextRelease(&error);

  if (!result.text || result.progress.ops >= result.progress.opsBefore ||
      !adopt(known, (Variation){.text = result.text}, &example->finding,
             FpLikenessSame)) {
    fpFree(result.text);
    return false;
  }
  fpFree(example->text);
  example->text = result.text;
  return true;
}
