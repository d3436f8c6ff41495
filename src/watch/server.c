// Answers the agents' requests; see protocol/messages.h.
#include "watch/mapped_files.h"
#include "watch/pattern_source.h"
#include "watch/session.h"

#include "protocol/messages.h"
#include "protocol/recording.h"
#include "report/console.h"
#include "report/json.h"
#include "report/source_line.h"
#include "report/wording.h"
#include "support/file.h"
#include "support/hash.h"
#include "watch/crash.h"
#include "watch/culprit.h"
#include "watch/elf.h"
#include "watch/monitor.h"
#include "watch/notices.h"
#include "watch/origin.h"

#include <sys/socket.h>
#include <unistd.h>

/// One process may meet the same loop in each of a thousand functions.
enum { MostPrintsOfALoop = 32 };
/// How many are answered between two looks at the shared memory.
enum { RequestsAtOnce = 64 };
/// How long a client that has stalled is waited for.
enum { TimeoutSeconds = 10 };

typedef struct Request {
  FpSession *session;
  const json_t *json;
  pid_t process;
} Request;

static char *getBytes(const Request *request, const char *field) {
  return fpBytesFromJson(json_object_get(request->json, field));
}

static json_int_t getInteger(const Request *request, const char *field) {
  return json_integer_value(json_object_get(request->json, field));
}

static bool getFlag(const Request *request, const char *field) {
  return json_is_true(json_object_get(request->json, field));
}

/// A new one, or null.
static FpFinding *getFinding(const Request *request) {
  FpText error = {0};
  FpFinding *finding =
      fpFindingFromJson(json_object_get(request->json, "finding"), &error);
  fpTextRelease(&error);
  return finding;
}

static bool sharesOurStderr(const Request *request) {
  return (uint64_t)getInteger(request, "stream") ==
         fpStreamIdentity(STDERR_FILENO);
}

static json_t *onInspect(const Request *request) {
  const json_t *paths = json_object_get(request->json, "paths");
  json_t *objects = json_array();
  for (size_t i = 0; i < json_array_size(paths); ++i) {
    char *path = fpBytesFromJson(json_array_get(paths, i));
    json_array_append(objects, fpSessionInspect(request->session, path));
    fpFree(path);
  }
  return json_pack("{so}", "objects", objects);
}

static json_t *onOptions(const Request *request) {
  FpSession *session = request->session;
  // Those that come later are its workers.
  if (getFlag(request, "isBlock") && !session->interpreter) {
    fpNoteDescendants(request->process, &session->inherited);
    session->interpreter = request->process;
  }
  return json_pack("{so si}", "options",
                   fpRecordToJson(&fpWatchOptionsSchema, session->options),
                   "tracer", session->interpreter ? getpid() : 0);
}

static json_t *onHost(const Request *request) {
  FpSession *session = request->session;
  char *path = getBytes(request, "path"), *cause = getBytes(request, "cause");
  fpMapAt(&session->announced, (uint64_t)getInteger(request, "code"));
  if (path && cause)
    fpSessionAddUnwatched(session, path, cause, request->process);
  else if (path)
    fpStringsAddOnce(&session->result->report.hosts, path);
  bool kept = path && !cause &&
              fpHostFilesKeep(&session->hostFiles, path,
                              (uint64_t)getInteger(request, "inode"));
  fpFree(cause);
  fpFree(path);
  return json_pack("{sb}", "kept", kept);
}

static json_t *onSymbol(const Request *request) {
  char *path = getBytes(request, "path");
  char *name = fpSymbolAt(path, (uint64_t)getInteger(request, "address"));
  json_t *reply = json_pack("{so}", "name", fpBytesToJson(name));
  fpFree(name);
  fpFree(path);
  return reply;
}

/// Whether a process that goes on has brought something worth printing again.
/// If it has another stderr, as each test of a suite does, once is enough.
static bool isNews(const Request *request, const FpFinding *finding) {
  FpSession *session = request->session;
  uint64_t id = fpFindingKey(finding);
  if (!sharesOurStderr(request))
    return !fpMapFind(&session->seenHere, id);
  bool fails = fpFindingStatus(finding) && !finding->accepted;
  return ++*fpMapAt(&session->printed,
                    fpHashMix(id, (uint64_t)request->process)) <=
         (fails ? MostPrintsOfALoop : 1);
}

/// A cut changes the output, so none goes unsaid.
static void noteAnotherCut(const FpFinding *finding) {
  FpText where = {0};
  fpWordCutFunctions(&finding->cut, &where);
  fpNote("the loop %s was cut again%s%s", fpFindingId(finding).text,
         where.length ? " in " : "", fpTextGet(&where));
  fpTextRelease(&where);
}

static const FpFinding *findKnown(const FpSession *session,
                                  const FpFinding *finding) {
  FP_EACH (known, session->result->report.findings)
    if (fpSameId(*known, finding))
      return *known;
  return NULL;
}

/// Once for each loop, since it reads the compiler's symbols.
static void addSources(const Request *request, FpFinding *finding) {
  const FpSession *session = request->session;
  bool isFirst = fpKindIsLoop(finding->kind) && !session->options->trial &&
                 !findKnown(session, finding);

  FpStrings files = {0};
  if (isFirst)
    fpListCodeFiles(request->process, &files);
  else
    fpRecordRelease(&fpPatternSourcesSchema, &finding->sources);
  fpFindingAddSources(finding, &files);
  fpStringsRelease(&files);
}

static json_t *onFinding(const Request *request) {
  FpSession *session = request->session;
  FpText text = {0};
  FpFinding *finding = getFinding(request);
  if (!finding)
    return NULL;
  fpMonitorReview(session->monitor, &finding, request->process,
                  (pid_t)getInteger(request, "thread"));
  addSources(request, finding);
  // A warning may come thousands of times.
  if (fpFindingStatus(finding) || !findKnown(session, finding))
    fpAddOrigin(session, finding, request->process,
                (pid_t)getInteger(request, "thread"));
  fpSessionJudge(session, finding);
  int status = fpStopStatus(session->options, finding);
  // What a baseline accepts may pass, but not with half-rewritten IR.
  bool failsPass = finding->accepted && fpFindingStatus(finding);
  bool ends = status && !getFlag(request, "isBlock");
  // Python and libfixpoint tell their own callers.
  bool toldElsewhere = finding->caught || session->interpreter ||
                       session->options->printsNoFinding;
  bool printsHere = !ends && !toldElsewhere && isNews(request, finding);
  if ((ends || printsHere) && !session->options->trial)
    fpSessionRender(
        session, finding, request->process,
        ends ? getFlag(request, "colour") : fpWantColour(STDERR_FILENO), &text);
  if (printsHere)
    fpWriteAll(STDERR_FILENO, text.data, text.length);
  else if (finding->cut.pattern && !toldElsewhere && !session->options->trial)
    noteAnotherCut(finding);
  if (ends)
    *fpMapAt(&session->explained, (uint64_t)request->process) = true;
  if (!ends || toldElsewhere || sharesOurStderr(request))
    fpMapAt(&session->seenHere, fpFindingKey(finding));
  fpSessionAdd(session, finding, request->process);
  // Before the reply, after which the command would go on.
  if (session->hasEnough)
    fpMonitorKillTrial(session->monitor);
  json_t *reply =
      json_pack("{si sb so}", "status", status, "failsPass", failsPass, "text",
                fpBytesToJson(ends ? text.data : NULL));
  fpTextRelease(&text);
  return reply;
}

static json_t *onAccount(const Request *request) {
  FpMonitor *monitor = request->session->monitor;
  FpFinding *account = getFinding(request);
  int32_t activity = fpFindActivity(monitor, request->process,
                                    (pid_t)getInteger(request, "thread"));
  if (account && activity != FpNoActivity)
    fpNoticeAccount(monitor, activity, account);
  fpFindingDestroy(account);
  return json_object();
}

static json_t *onSuspicion(const Request *request) {
  FpFinding *suspect = getFinding(request);
  if (suspect)
    fpNoticeSuspicion(request->session, suspect, request->process,
                      (pid_t)getInteger(request, "thread"));
  fpFindingDestroy(suspect);
  return json_object();
}

static json_t *onAllClear(const Request *request) {
  FpFinding *suspect = getFinding(request);
  if (suspect)
    fpNoticeAllClear(request->session, suspect);
  fpFindingDestroy(suspect);
  return json_object();
}

static json_t *onAbandoned(const Request *request) {
  FpFinding *crash =
      fpReadCaughtCrash(request->session->monitor, request->process,
                        (pid_t)getInteger(request, "thread"));
  if (crash)
    fpSessionAnnounce(request->session, crash, request->process, false);
  return json_object();
}

static json_t *onReserve(const Request *request) {
  // Another process may have asked for the same.
  if (getInteger(request, "beyond") ==
      request->session->shared->activitiesReserved)
    fpSessionReserveActivities(request->session, request->process);
  return json_object();
}

/// Fills `record` from the field of that name.
static void getRecord(const Request *request, const char *field,
                      const FpSchema *type, void *record) {
  FpText error = {0};
  fpRecordFromJson(type, json_object_get(request->json, field), record, &error);
  fpTextRelease(&error);
}

static json_t *onTally(const Request *request) {
  const FpRecorder *recorder = request->session->options->recorder;
  FpTally tally = {.process = request->process};
  getRecord(request, "tally", &fpTallySchema, &tally);
  if (recorder && recorder->onTally) {
    recorder->onTally(recorder->user, &tally);
    fpRecordRelease(&fpTallySchema, &tally);
  } else {
    FP_PUSH(request->session->result->tallies, tally);
  }
  return json_object();
}

static json_t *onSet(const Request *request) {
  const FpRecorder *recorder = request->session->options->recorder;
  FpSetRecord set = {0};
  getRecord(request, "set", &fpSetRecordSchema, &set);
  fpProcessArguments(request->process, &set.arguments);
  const char *socket = recorder->onSet(recorder->user, &set, request->process);
  fpRecordRelease(&fpSetRecordSchema, &set);
  return json_pack("{so sb}", "socket", fpBytesToJson(socket), "wantsSeeds",
                   recorder->onSeed != NULL);
}

static json_t *onParked(const Request *request) {
  FpSession *session = request->session;
  const FpRecorder *recorder = session->options->recorder;
  // It is no part of the command any more.
  fpMapAt(&session->inherited, (uint64_t)request->process);
  if (recorder->onParked && recorder->onParked(recorder->user))
    fpMonitorKillTrial(session->monitor);
  return json_object();
}

static json_t *onSeed(const Request *request) {
  const FpRecorder *recorder = request->session->options->recorder;
  FpSeedRecord seed = {0};
  getRecord(request, "seed", &fpSeedRecordSchema, &seed);
  recorder->onSeed(recorder->user, &seed, request->process);
  fpRecordRelease(&fpSeedRecordSchema, &seed);
  return json_object();
}

static json_t *onLoopToCut(const Request *request) {
  const FpRecorder *recorder = request->session->options->recorder;
  FpFinding *loop = getFinding(request);
  if (loop && recorder->onLoopToCut)
    recorder->onLoopToCut(recorder->user, loop, request->process);
  fpFindingDestroy(loop);
  return json_object();
}

/// From a `run` inside our command.
static json_t *onReport(const Request *request) {
  FpSession *session = request->session;
  session->result->nested = true;
  FpReport inner = {0};
  FpText error = {0};
  bool sameStream = sharesOurStderr(request);
  if (fpReportFromJson(json_object_get(request->json, "report"), &inner,
                       &error)) {
    FP_EACH (finding, inner.findings)
      if (sameStream)
        fpMapAt(&session->seenHere, fpFindingKey(*finding));
    fpReportMerge(&session->result->report, &inner);
  }
  fpReportRelease(&inner);
  fpTextRelease(&error);
  return json_object();
}

static void answer(FpSession *session, int link) {
  static const struct {
    const char *ask;
    json_t *(*handle)(const Request *);
  } handlers[] = {{"inspect", onInspect},   {"options", onOptions},
                  {"host", onHost},         {"symbol", onSymbol},
                  {"finding", onFinding},   {"tally", onTally},
                  {"account", onAccount},   {"suspicion", onSuspicion},
                  {"allClear", onAllClear}, {"reserve", onReserve},
                  {"report", onReport},     {"abandoned", onAbandoned},
                  {"set", onSet},           {"parked", onParked},
                  {"seed", onSeed},         {"loopToCut", onLoopToCut}};
  struct timeval timeout = {.tv_sec = TimeoutSeconds};
  setsockopt(link, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
  setsockopt(link, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
  struct ucred peer = {0};
  getsockopt(link, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
  json_t *json = fpReceiveMessage(link);
  for (size_t i = 0; i < FP_LENGTH(handlers); ++i)
    if (fpEqual(json_string_value(json_object_get(json, "ask")),
                handlers[i].ask)) {
      json_t *reply = handlers[i].handle(&(Request){session, json, peer.pid});
      if (reply)
        fpSendMessage(link, reply);
      json_decref(reply);
    }
  json_decref(json);
}

void fpServe(FpSession *session) {
  for (int i = 0; i < RequestsAtOnce; ++i) {
    int link = accept4(session->socket, NULL, NULL, SOCK_CLOEXEC);
    if (link < 0)
      return;
    answer(session, link);
    close(link);
  }
}
