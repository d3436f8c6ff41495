#include "sweep/probe.h"

#include "finding/name.h"
#include "generate/generator.h"
#include "program/lexer.h"
#include "report/console.h"
#include "reproduce/replay.h"
#include "sweep/recording.h"
#include "sweep/server.h"
#include "sweep/upstream.h"

#include <unistd.h>

/// The search ends at whichever comes first.
enum {
  MostTries = 3000,
  EnoughUseful = 200,
  MostSeeds = 50,
  MostFindings = 300
};

/// The compiler, with or without the guards on trial.
typedef struct Side {
  FpSweep sweep;
  FpSweptSet started;
  FpServer server;
} Side;

typedef struct Prober {
  const FpProbeRequest *request;
  FpSweepOptions options;
  Side plain, guarded;
  const FpSweptSet *set;
  size_t findings;
  FpProbe probe;
} Prober;

static void prepareSide(Prober *prober, Side *side, const FpTrials *trials,
                        const char *guards) {
  side->server.link = -1;
  side->sweep = (FpSweep){
      .options = &prober->options,
      .delivery = FpDeliverByDecline,
      .trials = {.watch = trials->watch, .folder = trials->folder},
      .replayScript = fpFormat("%s/" FP_REPLAY_SCRIPT, trials->folder),
      .savesNothing = true};
  FpWatchOptions *watch = &side->sweep.trials.watch;
  watch->limits.patience = 0;
  watch->guards = (FpGuardSources){0};
  FP_EACH (source, trials->watch.guards)
    FP_PUSH(watch->guards, *source);
  const char *texts[] = {prober->request->otherGuards, guards};
  for (size_t i = 0; i < FP_LENGTH(texts); ++i)
    if (texts[i])
      FP_PUSH(watch->guards, (FpGuardSource){"<probe>", (char *)texts[i]});

  FpInput input = {
      .path = fpCopy("input.mlir"), .label = fpCopy(""), .line = 1};
  fpTextAdd(&input.text, prober->request->input);
  FP_PUSH(side->sweep.inputs, input);
}

static void releaseSide(Side *side) {
  FpSweep *sweep = &side->sweep;
  fpServerClose(&side->server);
  fpDismiss(&side->started.socket);
  fpSetRelease(&side->started);
  FP_RELEASE(sweep->trials.watch.guards);
  fpReportRelease(&sweep->trials.met);
  fpTextRelease(&sweep->trials.error);
  fpFree(sweep->replayScript);
  fpInputsRelease(&sweep->inputs);
}

static bool fires(const FpServeReply *reply, const char *pattern) {
  FpStrings fired = {0};
  fpListFired(reply, &fired);
  bool has = fpStringsContain(&fired, pattern);
  fpStringsRelease(&fired);
  return has;
}

static FpServeReply compare(Prober *prober, const char *text,
                            const FpPlacement *placement, FpEcho echo) {
  const char *pattern = prober->request->pattern;
  FpServeReply reply =
      fpServerRun(&prober->plain.server, text, placement, echo);
  prober->findings += reply.findings.count;
  if (reply.findings.count || !fires(&reply, pattern))
    return reply;

  FpServeReply guarded =
      fpServerRun(&prober->guarded.server, text, placement, FpEchoNone);
  prober->probe.useful += guarded.isValid;
  prober->probe.lost += guarded.isValid && !fires(&guarded, pattern);
  fpRecordRelease(&fpServeReplySchema, &guarded);
  return reply;
}

static FpServeReply runProgram(void *user, const FpCandidate *candidate) {
  Prober *prober = user;
  FpServer *server = &prober->plain.server;
  const FpPlacement *placement =
      &prober->set->seeds.items[candidate->seed].placement;
  if (candidate->isOnlyParsed)
    return fpServerParse(server, candidate->text, FpEchoNone);
  return candidate->isNew && !candidate->selfUse
             ? compare(prober, candidate->text, placement, candidate->echo)
             : fpServerRun(server, candidate->text, placement, candidate->echo);
}

static void keepNothing(void *user, const FpCandidate *candidate,
                        const FpServeReply *reply) {
  (void)user, (void)candidate, (void)reply;
}

static void tryPrograms(Prober *prober) {
  const FpSweptSet *set = prober->set;
  FpStrings focus = {0};
  fpStringsAdd(&focus, prober->request->pattern);
  FpGenerator *generator =
      fpGeneratorCreate((FpGeneratorOptions){.set = &set->record,
                                             .focus = &focus,
                                             .isOwn = fpIsOwn,
                                             .run = runProgram,
                                             .keep = keepNothing,
                                             .user = prober});

  for (size_t i = 0; i < FP_MIN(set->seeds.count, (size_t)MostSeeds); ++i) {
    const FpSeed *seed = &set->seeds.items[i];
    FpServeReply reply =
        compare(prober, seed->text, &seed->placement, FpEchoNone);
    fpRecordRelease(&fpServeReplySchema, &reply);
    fpGeneratorRead(generator, seed->text, &seed->fired,
                    (FpOrigin){i, true, true});
  }
  for (size_t i = 0;
       i < MostTries && fpGeneratorHasOps(generator) &&
       prober->probe.useful < EnoughUseful && prober->findings < MostFindings &&
       !prober->plain.server.isLost && !fpSweepHalted(&prober->plain.sweep);
       ++i)
    fpGeneratorStep(generator);
  fpGeneratorDestroy(generator);
  fpStringsRelease(&focus);
}

/// A new string: what the driver makes of `text` without that pattern, or null.
static char *rewriteWithout(Prober *prober, const char *text,
                            const FpPlacement *placement, const char *pattern) {
  FpStrings declined = {0};
  fpStringsAdd(&declined, pattern);
  fpServerDecline(&prober->plain.server, declined);
  FpServeReply reply =
      fpServerRun(&prober->plain.server, text, placement, FpEchoRewritten);
  char *result = fpCopy(reply.echo);
  fpRecordRelease(&fpServeReplySchema, &reply);
  return result;
}

/// A fold runs in every stage.
static void tryStages(Prober *prober, const FpExample *example) {
  const FpStrings *patterns = &prober->request->loop->patterns;
  FP_EACH (name, *patterns)
    if (patterns->count != 2 || fpStartsWith(*name, FP_FOLD_PREFIX))
      return;

  FpStages *best = &prober->probe.stages;
  for (size_t i = 0; i < patterns->count; ++i) {
    FpStages stages = {patterns->items[i], patterns->items[1 - i], 0};
    char *half = rewriteWithout(prober, example->text, &example->placement,
                                stages.second);
    char *whole =
        half ? rewriteWithout(prober, half, &example->placement, stages.first)
             : NULL;
    stages.opsLeft = whole ? fpCountPrintedOps(whole) : 0;
    if (whole && (!best->first || stages.opsLeft < best->opsLeft))
      *best = stages;
    fpFree(whole);
    fpFree(half);
  }
}

static bool openSide(Side *side, const FpSweptSet *set) {
  return fpServerOpen(&side->server, &side->sweep, set, &side->started);
}

FpProbe fpProbeCure(FpTrials *trials, const FpProbeRequest *request) {
  fpProgress("trying the guard on other programs");
  Prober prober = {.request = request,
                   .options = {.command = request->command,
                               .join = ",",
                               .watch = trials->watch}};
  prepareSide(&prober, &prober.plain, trials, NULL);
  prepareSide(&prober, &prober.guarded, trials, request->guards);
  int lifeline = fpLifelineOpen(&prober.plain.sweep);

  FpJobNews news = {0};
  fpRecordInput(&prober.plain.sweep, 0, true, &news);
  fpSetsSort(&news.sets);
  const FpEntry *entry = fpStoreFind(&news.store, request->loop);
  const FpExample *example = entry ? entry->examples.items : NULL;
  prober.set = example ? fpSetsFind(&news.sets, example->set) : NULL;
  if (prober.set && openSide(&prober.plain, prober.set) &&
      openSide(&prober.guarded, prober.set)) {
    tryPrograms(&prober);
    tryStages(&prober, example);
  }

  releaseSide(&prober.plain);
  releaseSide(&prober.guarded);
  fpSetsRelease(&news.sets);
  fpRecordRelease(&fpJobNewsSchema, &news);
  if (lifeline >= 0)
    close(lifeline);
  return prober.probe;
}
