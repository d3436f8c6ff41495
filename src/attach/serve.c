#include "attach/serve.h"

#include "attach/agent.h"
#include "attach/attempt.h"
#include "attach/copy.h"
#include "attach/copy_death.h"
#include "attach/seed.h"
#include "host/diagnostic.h"
#include "host/parse.h"
#include "host/pattern_set.h"
#include "host/print.h"
#include "ir/walk.h"
#include "protocol/serving.h"
#include "report/json.h"
#include "support/file.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

typedef FP_VECTOR(MlirOperation) Ops;

/// A server has one thread, and its signal handler needs all this.
static struct {
  FpDriverCall call;
  FpDriverConfig config;
  void *context;
  FpStrings listedOps; ///< The names to list, if the call has a list.
  int link;

  // Of the program at hand.
  bool isRewriting;
  unsigned extensions;
  uint64_t stepsAtExtension;
  FpText firstError;
  json_t *tallies, *findings;
} server = {.link = -1};

bool fpServeTakesDiagnostic(const void *diagnostic) {
  if (server.link < 0)
    return false;
  if (!server.firstError.length && fpDiagnosticIsError(diagnostic))
    fpDiagnosticMessage(diagnostic, &server.firstError);
  return true;
}

static json_t *answer(json_t *request) {
  const char *ask = json_string_value(json_object_get(request, "ask"));
  // A pattern may run a driver of its own.
  if (fpEqual(ask, "tally") && !fpCurrentRun->outer)
    json_array_append(server.tallies, json_object_get(request, "tally"));
  if (fpEqual(ask, "finding"))
    json_array_append(server.findings, json_object_get(request, "finding"));
  json_decref(request);
  return json_object();
}

static void sayDying(FpDeath death) {
  int shown = server.isRewriting ? death.signal : 0;
  const char head[] = {FP_DYING, (char)('0' + shown / 10),
                       (char)('0' + shown % 10), ' '};
  fpWriteAll(server.link, head, sizeof head);
  if (death.pattern)
    fpWriteAll(server.link, death.pattern, strlen(death.pattern));
  fpWriteAll(server.link, "\n", 1);
}

/// A loop with heavy steps needs longer to show itself. So a driver that still
/// takes steps gets its time again, up to a point.
static void endTime(int signal) {
  const unsigned mostExtensions = 10, fewestSteps = 10;
  const FpDriverRun *run = fpCurrentRun;
  uint64_t steps = run ? run->writer.activity->steps : 0;
  if (steps < server.stepsAtExtension + fewestSteps ||
      ++server.extensions > mostExtensions)
    fpCopyDie(signal);
  server.stepsAtExtension = steps;
}

static void limitTime(double seconds) {
  time_t whole = (time_t)seconds;
  struct timeval time = {whole, (suseconds_t)((seconds - (double)whole) * 1e6)};
  server.extensions = server.stepsAtExtension = 0;
  setitimer(ITIMER_PROF, &(struct itimerval){time, time}, NULL);
}

/// Adds the outermost ops inside `around` that have one of the names.
static void findOps(MlirOperation around, const FpStrings *names, Ops *ops) {
  const FpIrGetters *getters = &server.call.host->getters;
  for (intptr_t i = 0; i < mlirOperationGetNumRegions(around); ++i)
    for (MlirBlock block =
             getters->firstBlock(getters, getters->region(getters, around, i));
         block.ptr; block = getters->nextBlock(getters, block))
      for (MlirOperation op = getters->firstOp(getters, block); op.ptr;
           op = getters->nextOp(getters, op)) {
        if (fpStringsContain(names, fpOpName(op)))
          FP_PUSH(*ops, op);
        else
          findOps(op, names, ops);
      }
}

static void runDriver(MlirOperation target) {
  FpDriverCall call = server.call;
  const FpIrGetters *getters = &call.host->getters;
  Ops listed = {0};
  if (server.listedOps.count) {
    findOps(target, &server.listedOps, &listed);
    call.ops = listed.items;
    call.count = listed.count;
  } else if (mlirOperationGetNumRegions(target)) {
    call.region = getters->region(getters, target, 0);
  }

  FpDriverSettings settings;
  if ((call.count ||
       (call.region.ptr && getters->firstBlock(getters, call.region).ptr)) &&
      fpReadDriverConfig(call.host, call.config, &settings)) {
    FpDriverRun run;
    fpDriverRunBegin(&run, &call, &settings);
    fpDriverRunEnd(&run, fpCallDriver(&call));
    fpDriverRunRelease(&run);
  }
  FP_RELEASE(listed);
}

static void rewrite(MlirOperation root, char *driverOp) {
  Ops targets = {0};
  if (driverOp)
    findOps(root, &(FpStrings){&driverOp, 1, 1}, &targets);
  else
    FP_PUSH(targets, root);
  FP_EACH (target, targets)
    runDriver(*target);
  FP_RELEASE(targets);
}

static json_t *serve(const FpServeRequest *request, const char *text) {
  FpWatchOptions *options = &fpAgent.options;
  options->limits.maxSteps = request->maxSteps;
  if (request->changesDeclined) {
    fpStringsRelease(&options->declined);
    fpStringsAddAll(&options->declined, &request->declined);
    fpPatternTableRereadDeclined(server.call.keptTable);
  }

  fpTextTruncate(&server.firstError, 0);
  server.tallies = json_array();
  server.findings = json_array();
  // The parser may have dialects to load.
  const double secondsToLoad = 5;
  limitTime(request->seconds + secondsToLoad);
  MlirOperation root =
      fpHostParse(server.call.host, server.context, text, FP_SERVED_NAME);
  FpServeReply reply = {.isValid = root.ptr,
                        .error = root.ptr ? NULL : server.firstError.data};
  if (root.ptr && request->echo == FpEchoAsParsed)
    reply.echo = fpPrintSeed(server.call.host, root, false);
  FpText custom = {0};
  if (root.ptr && request->echo == FpEchoForPeople &&
      fpHostPrintOp(server.call.host, root, FpPrintCustom, &custom))
    reply.echo = fpTextTake(&custom);
  limitTime(request->seconds);
  errno = 0;
  server.isRewriting = true;
  if (root.ptr)
    rewrite(root, request->driverOp);
  server.isRewriting = false;
  limitTime(request->seconds + secondsToLoad);

  // A loop may have left IR that is not safe to read or to take apart.
  if (root.ptr && !json_array_size(server.findings)) {
    if (request->echo == FpEchoRewritten)
      reply.echo = fpPrintSeed(server.call.host, root, false);
    fpHostErase(server.call.host, root);
  }

  json_t *json = fpRecordToJson(&fpServeReplySchema, &reply);
  json_object_set_new(json, "tallies", server.tallies);
  json_object_set_new(json, "findings", server.findings);
  fpFree(reply.echo);
  return json;
}

/// A caller's list mostly holds the ops that its patterns are for.
static void listRoots(const FpDriverCall *call) {
  FpPatterns patterns = fpListPatterns(call->host, call->patterns);
  FP_EACH (pattern, patterns)
    if (fpPatternRoot(*pattern))
      fpStringsAddOnce(&server.listedOps, fpPatternRoot(*pattern));
  FP_RELEASE(patterns);
}

static void start(const FpDriverCall *call, MlirOperation op, int link) {
  fpCurrentRun = NULL;
  fpCurrentAttempt = NULL;
  fpAgent.answer = answer;
  fpAgent.options.trial = fpAgent.options.keepGoing = true;
  fpAgent.options.limits.patience = 0;
  fpAgent.options.accepted.all = false;

  server.link = link;
  server.context = fpHostTakeContext(call->host, op);
  server.config = fpConfigForOtherIr(call->host, call->config);
  server.call = (FpDriverCall){.host = call->host,
                               .patterns = call->patterns,
                               .config = &server.config,
                               .keptTable = fpPatternTableCreate(call->host)};
  for (size_t i = 0; i < call->count; ++i)
    fpStringsAddOnce(&server.listedOps, fpOpName(call->ops[i]));
  if (call->count)
    listRoots(call);
  fpCopyCatchDeaths(sayDying);
  fpCopyOnSignal(SIGPROF, endTime);
  fpCopyLimitMemory();
}

_Noreturn void fpServePrograms(const FpDriverCall *call, MlirOperation op,
                               int link) {
  start(call, op, link);
  FpText packet = {0}, error = {0};
  while (fpReceivePacket(link, &packet)) {
    const char *text = NULL;
    json_t *json = fpPacketRead(&packet, &text);
    FpServeRequest request = {0};
    if (!json ||
        !fpRecordFromJson(&fpServeRequestSchema, json, &request, &error) ||
        !fpSendPacket(link, serve(&request, text), ""))
      break;
    fpRecordRelease(&fpServeRequestSchema, &request);
    json_decref(json);
  }
  _exit(0);
}
