#include "sweep/on_base.h"

#include "finding/exit_status.h"
#include "reproduce/replay.h"
#include "support/file.h"
#include "sweep/attempt.h"
#include "sweep/names.h"
#include "sweep/process_command.h"
#include "trial/pool.h"

/// A loop may depend on addresses, and so miss a run of either build.
enum { RunsThatMustEnd = 3 };

/// Whether the base's finding is no better than the example's.
static bool isAsBad(const FpFinding *old, const FpExample *example) {
  // A pattern that frees an op which is in use may crash or loop, by chance.
  bool isUpToChance =
      old->kind == FpKindCrash && example->stage >= FpStageSelfUse;
  return fpFindingStatus(old) || old->kind == FpKindTimeout || isUpToChance ||
         (old->kind == example->finding->kind &&
          !fpFindingStatus(example->finding));
}

static FpOnBase judgeReply(const FpServeReply *reply,
                           const FpExample *example) {
  FpOnBase answer = reply->isValid ? FpOnBaseEnds : FpOnBaseRejects;
  FP_EACH (finding, reply->findings) {
    if (isAsBad(*finding, example))
      return FpOnBaseSame;
    answer = (*finding)->kind == FpKindCrash ? FpOnBaseCrashes : answer;
  }
  return answer;
}

FpOnBase fpAskBaseServer(FpBaseServer *base, const FpExample *example,
                         const FpStrings *declined) {
  FpServeReply reply;
  FpOnBase answer = fpBaseServerRun(base, example, declined, FpEchoNone, &reply)
                        ? judgeReply(&reply, example)
                        : FpOnBaseUnknown;
  fpRecordRelease(&fpServeReplySchema, &reply);
  return answer;
}

typedef struct Question {
  FpSweep *base;
  const FpExample *example;
  bool hasOtherParts; ///< The input has more than the example's function.
  /// What the base's server has suspected, until a command gets further.
  const FpFinding *suspicion;
} Question;

static bool isSamePlace(const FpFinding *a, const FpFinding *b) {
  return fpEqual(a->function, b->function) && fpEqual(a->pass, b->pass);
}

static FpOnBase runOnce(Question *question, const FpAttempt *attempt) {
  const FpExample *example = question->example;
  FpTrial trial;
  FpOnBase answer = FpOnBaseUnknown;
  if (fpAttemptRun(question->base, attempt,
                   (FpTrialOptions){.patient = true, .tally = true}, &trial))
    answer = trial.end == FpTrialCrashed     ? FpOnBaseCrashes
             : trial.end == FpTrialSucceeded ? FpOnBaseEnds
                                             : FpOnBaseRejects;

  FP_EACH (hit, trial.watch.hits)
    if (answer && isAsBad(hit->finding, example) &&
        (!question->hasOtherParts ||
         fpEqual(hit->function, example->finding->function)))
      answer = FpOnBaseSame;
  if (question->suspicion && fpWentFurther(&trial, question->suspicion))
    question->suspicion = NULL;
  fpTrialRelease(&trial);
  return answer;
}

/// Any that shows the finding settles it. Releases `attempts`.
static FpOnBase runAll(Question *question, FpAttempts attempts) {
  bool mayFail = fpFindingStatus(question->example->finding);
  FpOnBase answer = FpOnBaseUnknown;
  FP_EACH (attempt, attempts) {
    int runs = mayFail && attempt == attempts.items ? RunsThatMustEnd : 1;
    for (int i = 0; i < runs && answer != FpOnBaseSame; ++i) {
      FpOnBase next = runOnce(question, attempt);
      if (!answer || next == FpOnBaseSame || next == FpOnBaseEnds)
        answer = next;
    }
  }
  fpAttemptsRelease(&attempts);
  return answer;
}

static bool runsSameOptTool(const FpSetRecord *a, const FpSetRecord *b) {
  return a->arguments.count && b->arguments.count &&
         fpIsOptTool(a->arguments.items[0]) &&
         fpEqual(fpBaseName(a->arguments.items[0]),
                 fpBaseName(b->arguments.items[0]));
}

/// A view of the base's process, in which only the arguments are new.
static FpSetRecord withArgumentsOf(const FpSetRecord *old,
                                   const FpStrings *arguments) {
  FpSetRecord record = *old;
  record.arguments = (FpStrings){0};
  for (size_t i = 0; i < arguments->count; ++i)
    fpStringsAdd(&record.arguments,
                 i ? arguments->items[i] : old->arguments.items[0]);
  return record;
}

/// The command line of the test that met it, with the base's opt tool. A plugin
/// would be the new build's.
static FpAttempts listSameTest(const FpSweptSet *old,
                               const FpExample *example) {
  FpAttempts attempts = {0};
  if (!old || !old->record.arguments.count || !example->arguments.count ||
      !fpIsOptTool(example->arguments.items[0]) ||
      !fpIsOptTool(old->record.arguments.items[0]))
    return attempts;

  FpSetRecord record = withArgumentsOf(&old->record, &example->arguments);
  char **command = fpProcessCommand(&record);
  size_t input = fpCommandParse(command, NULL).input;
  if (input && *command[input] == '/' && !fpCommandHas(command, "-plugin"))
    FP_PUSH(attempts, (FpAttempt){.command = command, .isGuess = true});
  else
    fpCommandDestroy(command);
  fpStringsRelease(&record.arguments);
  return attempts;
}

/// The base may have a pass that its own suite never ran. So its opt tool gets
/// the new build's command line.
static FpOnBase askWithoutSet(FpBaseServer *server, const FpExample *example,
                              const FpStrings *declined) {
  FpSweep *base = fpBaseOf(server->sweep);
  const FpSweptSet *twin = NULL;
  FP_EACH (old, base->sets.list)
    if (server->set && runsSameOptTool(&old->record, &server->set->record))
      twin = old;
  if (!twin || base->inputs.count)
    return FpOnBaseLacksPass;

  FpSweptSet set = {
      .record = withArgumentsOf(&twin->record, &server->set->record.arguments)};
  set.record.pipeline = server->set->record.pipeline;
  set.record.scripts = server->set->record.scripts;
  set.record.readsStdin = server->set->record.readsStdin;
  FpAttempts attempts =
      fpListAttempts(base, &set, example->text, &example->placement, declined);
  FpOnBase answer =
      runAll(&(Question){base, example, .hasOtherParts = false}, attempts);
  fpStringsRelease(&set.record.arguments);
  return answer == FpOnBaseSame || answer == FpOnBaseEnds ? answer
                                                          : FpOnBaseLacksPass;
}

static FpOnBase askAboutText(FpBaseServer *server, const FpExample *example,
                             const FpStrings *declined) {
  const FpSweptSet *old = fpBaseSetOf(server->sweep, server->set);
  if (!old)
    return askWithoutSet(server, example, declined);

  FpServeReply reply;
  FpOnBase served =
      fpBaseServerRun(server, example, declined, FpEchoNone, &reply)
          ? judgeReply(&reply, example)
          : FpOnBaseUnknown;
  Question question = {
      fpBaseOf(server->sweep), example,
      .suspicion = served == FpOnBaseSame ? reply.findings.items[0] : NULL};
  FpAttempts attempts = fpListAttempts(question.base, old, example->text,
                                       &example->placement, NULL);
  FP_EACH (attempt, attempts)
    attempt->declined = fpDeclinedInBase(server->set, declined);

  FpOnBase answer = runAll(&question, attempts);
  if (question.suspicion)
    answer = FpOnBaseSame;
  else if (served == FpOnBaseEnds && answer != FpOnBaseSame)
    answer = FpOnBaseEnds;
  fpRecordRelease(&fpServeReplySchema, &reply);
  return answer ? answer : served;
}

static bool baseSuiteMet(const FpSweep *base, const FpExample *example) {
  FP_EACH (entry, base->store.entries)
    FP_EACH (old, entry->examples)
      if (isAsBad(old->finding, example) &&
          (isSamePlace(old->finding, example->finding) ||
           (fpSameId(old->finding, example->finding) &&
            !fpKindIsLoop(old->finding->kind))))
        return true;
  return false;
}

static FpOnBase askAboutTest(FpBaseServer *server, const FpExample *example) {
  Question question = {fpBaseOf(server->sweep), example, .hasOtherParts = true};
  bool isLoop = fpKindIsLoop(example->finding->kind);
  // A function's name does not tell which test a loop was in.
  if (!isLoop && baseSuiteMet(question.base, example))
    return FpOnBaseSame;

  FpOnBase answer =
      runAll(&question,
             listSameTest(fpBaseSetOf(server->sweep, server->set), example));
  // A failure may be the test's own, or that of a file which is gone. And parts
  // of one file may name their functions alike.
  if (answer == FpOnBaseEnds || (answer == FpOnBaseSame && !isLoop))
    return answer;
  if (example->text && !example->finding->passAtFault &&
      example->finding->kind != FpKindPassCycle)
    return askAboutText(server, example, &(FpStrings){0});
  return baseSuiteMet(question.base, example) ? FpOnBaseSame : FpOnBaseEnds;
}

static FpOnBase askAboutInput(FpBaseServer *server, const FpExample *example,
                              const FpStrings *declined) {
  FpSweep *base = fpBaseOf(server->sweep);
  FpAttempts attempts = {0};
  FP_PUSH(attempts, fpAttemptOnInput(
                        base, &base->inputs.items[example->input - 1], NULL));
  if (server->set)
    attempts.items[0].declined = fpDeclinedInBase(server->set, declined);
  return runAll(&(Question){base, example, .hasOtherParts = false}, attempts);
}

FpOnBase fpAskBaseCommands(FpBaseServer *base, const FpExample *example) {
  FpStrings declined = {0};
  if (base->set)
    declined = fpPatternsLostWithout(base->sweep, base->set, &example->leftOut);

  FpOnBase answer;
  if (example->input && !example->isGenerated)
    answer = askAboutInput(base, example, &declined);
  else if (example->wasRun)
    answer = askAboutTest(base, example);
  else
    answer = askAboutText(base, example, &declined);
  fpStringsRelease(&declined);

  return answer != FpOnBaseSame && fpSweepHalted(base->sweep) ? FpOnBaseUnknown
                                                              : answer;
}

typedef struct Answers {
  FP_VECTOR(FpOnBase) byExample;
} Answers;

static const FpSchema byExampleType = FP_LIST(fpOnBaseSchema);
static const FpField answersFields[] = {
    FP_FIELD(Answers, byExample, byExampleType),
    {0},
};
static const FpSchema answersType = FP_RECORD(Answers, answersFields);

static bool askAboutEntry(size_t job, void *result, void *user) {
  FpSweep *sweep = user;
  FpJobNews news = {0};
  Answers *answers = result;
  FP_EACH (example, sweep->store.entries.items[job].examples) {
    FpBaseServer server = {sweep, fpSetsFind(&sweep->sets, example->set),
                           .news = &news};
    // One that is new settles it, and for a warning the first stands for all.
    size_t known = answers->byExample.count;
    FpOnBase last = known ? answers->byExample.items[known - 1] : FpOnBaseSame;
    bool asks =
        last == FpOnBaseSame && (!known || fpFindingStatus(example->finding));
    FP_PUSH(answers->byExample,
            asks ? fpAskBaseCommands(&server, example) : last);
    fpBaseServerClose(&server);
  }

  FP_EACH (started, news.baseSets.list)
    fpDismiss(&started->socket);
  fpRecordRelease(&fpJobNewsSchema, &news);
  return true;
}

static void takeAnswers(size_t job, void *result, void *user) {
  FpEntry *entry = &((FpSweep *)user)->store.entries.items[job];
  const Answers *answers = result;
  for (size_t i = 0; i < answers->byExample.count; ++i)
    entry->examples.items[i].onBase = answers->byExample.items[i];
  fpEntrySort(entry);
}

void fpAskBaseAboutRecorded(FpSweep *sweep) {
  fpJobsRun(&sweep->trials, &(FpJobs){.what = "trying findings on the base",
                                      .count = sweep->store.entries.count,
                                      .resultType = &answersType,
                                      .work = askAboutEntry,
                                      .take = takeAnswers,
                                      .user = sweep});
}
