#include "watch/server.h"

#include "attach/protocol.h"
#include "report/json.h"
#include "support/hash.h"
#include "watch/cache.h"
#include "watch/symbols.h"

#include <inttypes.h>
#include <sys/socket.h>
#include <unistd.h>

/// One process may meet the same loop in each of a thousand functions.
enum { MostPrintsOfALoop = 32 };
/// Between two looks at the board, and for one client that has stalled.
enum { RequestsAtOnce = 64, PatienceSeconds = 10 };

typedef struct Request {
  FpSession *session;
  const json_t *json;
  pid_t process;
} Request;

static char *getBytes(const Request *request, const char *field) {
  return fpBytesFromJson(json_object_get(request->json, field));
}

static uint64_t numberAt(const json_t *array, size_t index) {
  return (uint64_t)json_integer_value(json_array_get(array, index));
}

static json_t *listToJson(const FpStrings *strings) {
  json_t *list = json_array();
  FP_EACH (string, *strings)
    json_array_append_new(list, fpBytesToJson(*string));
  return list;
}

static json_t *settingsToJson(const FpWatchOptions *options) {
  json_t *guards = json_array();
  FP_EACH (source, options->guards)
    json_array_append_new(guards, json_pack("{so so}", "name",
                                            fpBytesToJson(source->name), "text",
                                            fpBytesToJson(source->text)));
  char *time = fpDescribeLimit(&options->limits, FpRequestTime);
  char *memory = fpDescribeLimit(&options->limits, FpRequestMemory);
  json_t *settings = json_pack(
      "{sb sb sb sb sb sb sI ss ss so so so}", "keepGoing", options->keepGoing,
      "everyStep", options->everyStep, "diffs", options->diffs, "tally",
      options->tally, "captures", options->capture != FpCaptureNone,
      "capturesFirstOnly", options->capture == FpCaptureFirstPass, "maxSteps",
      (json_int_t)options->limits.maxSteps, "timeLimit", time, "memoryLimit",
      memory, "guards", guards, "declined", listToJson(&options->declined),
      "accepted", listToJson(&options->accepted));
  fpFree(time);
  fpFree(memory);
  return settings;
}

/// Borrowed from the session.
static json_t *inspectOnce(FpSession *session, const char *path) {
  struct stat status;
  if (!path || stat(path, &status) != 0)
    return json_null();
  uint64_t identity = fpFileIdentity(&status);
  char *key = fpFormat("%" PRIx64, identity);
  json_t *object = json_object_get(session->inspected, key);
  if (!object) {
    object = fpInspectCached(path, &status);
    json_object_set_new(session->inspected, key, object);
  }
  fpFree(key);
  _Atomic uint64_t *entry = fpBoardPlainFile(session->board, identity);
  if (entry && json_is_null(object))
    *entry = identity;
  return object;
}

static json_t *onInspect(const Request *request) {
  const json_t *paths = json_object_get(request->json, "paths");
  json_t *objects = json_array(),
         *reply = json_pack("{so}", "objects", objects);
  bool anyMlir = false;
  for (size_t i = 0; i < json_array_size(paths); ++i) {
    char *path = fpBytesFromJson(json_array_get(paths, i));
    json_t *object = inspectOnce(request->session, path);
    json_array_append(objects, object);
    anyMlir |= json_is_object(object);
    fpFree(path);
  }
  if (anyMlir)
    json_object_set_new(reply, "settings",
                        settingsToJson(request->session->options));
  return reply;
}

static json_t *onAttached(const Request *request) {
  FpStrings *hosts = &request->session->result->report.hosts;
  char *path = getBytes(request, "path");
  size_t number = 0;
  while (number < hosts->count && !fpEqual(hosts->items[number], path))
    ++number;
  if (path && number == hosts->count)
    fpStringsAdd(hosts, path);
  fpFree(path);
  return json_pack("{sI}", "number", (json_int_t)number);
}

static json_t *onRefused(const Request *request) {
  char *path = getBytes(request, "path"), *cause = getBytes(request, "cause");
  char *entry = fpFormat("%s: %s", path ? path : "?", cause ? cause : "?");
  fpStringsAddOnce(&request->session->result->report.unwatched, entry);
  fpFree(entry);
  fpFree(cause);
  fpFree(path);
  return json_object();
}

static json_t *onSymbol(const Request *request) {
  char *path = getBytes(request, "path");
  json_int_t address =
      json_integer_value(json_object_get(request->json, "address"));
  char *name = fpSymbolAt(path, (uint64_t)address);
  json_t *reply = json_pack("{so}", "name", fpBytesToJson(name));
  fpFree(name);
  fpFree(path);
  return reply;
}

static json_t *onFinding(const Request *request) {
  FpSession *session = request->session;
  FpText error = {0};
  FpFinding *finding =
      fpFindingFromJson(json_object_get(request->json, "finding"), &error);
  fpTextRelease(&error);
  if (!finding)
    return json_object();
  bool stops = fpKindStatus(finding->kind) != 0, accepted = finding->accepted;
  if (stops && !accepted && !session->options->keepGoing)
    *fpMapAt(&session->doomed, (uint64_t)request->process) = true;
  uint64_t id = fpHashString(fpFindingId(finding).text);
  fpSessionAdd(session, finding, request->process);
  uint64_t *prints =
      fpMapAt(&session->printed, fpHashMix(id, (uint64_t)request->process));
  bool show = !session->options->trial &&
              ++*prints <= (stops && !accepted ? MostPrintsOfALoop : 1);
  if ((uint64_t)json_integer_value(json_object_get(request->json, "stream")) ==
      fpStreamIdentity(STDERR_FILENO))
    fpMapAt(&session->seenHere, id);
  return json_pack("{sb}", "show", show);
}

static json_t *onTally(const Request *request) {
  const json_t *json = request->json;
  const json_t *patterns = json_object_get(json, "patterns");
  const json_t *places = json_object_get(json, "declinedAt");
  FpTally tally = {
      .pass = getBytes(request, "pass"),
      .function = getBytes(request, "function"),
      .process = request->process,
      .opsLeft = (uint64_t)json_integer_value(json_object_get(json, "opsLeft")),
      .stopped = json_is_true(json_object_get(json, "stopped"))};
  for (size_t i = 0; i < json_array_size(patterns); ++i) {
    const json_t *row = json_array_get(patterns, i),
                 *feeds = json_array_get(row, 3);
    FpPatternTally pattern = {.name = fpBytesFromJson(json_array_get(row, 0)),
                              .fired = numberAt(row, 1),
                              .declined = numberAt(row, 2)};
    for (size_t j = 0; j < json_array_size(feeds); ++j)
      FP_PUSH(pattern.feeds, fpBytesFromJson(json_array_get(feeds, j)));
    FP_PUSH(tally.patterns, pattern);
  }
  for (size_t i = 0; i < json_array_size(places); ++i) {
    const json_t *row = json_array_get(places, i);
    FP_PUSH(tally.declinedAt,
            (FpPlace){fpBytesFromJson(json_array_get(row, 0)),
                      (uint32_t)numberAt(row, 1), (uint32_t)numberAt(row, 2)});
  }
  FP_PUSH(request->session->result->tallies, tally);
  return json_object();
}

/// From a `run` inside our command.
static json_t *onReport(const Request *request) {
  FpSession *session = request->session;
  session->result->nested = true;
  FpReport inner = {0};
  FpText error = {0};
  bool sameStream =
      (uint64_t)json_integer_value(json_object_get(request->json, "stream")) ==
      fpStreamIdentity(STDERR_FILENO);
  if (fpReportFromJson(json_object_get(request->json, "report"), &inner,
                       &error)) {
    FP_EACH (finding, inner.findings)
      if (sameStream)
        fpMapAt(&session->seenHere, fpHashString(fpFindingId(*finding).text));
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
  } handlers[] = {{"inspect", onInspect}, {"attached", onAttached},
                  {"refused", onRefused}, {"symbol", onSymbol},
                  {"finding", onFinding}, {"tally", onTally},
                  {"report", onReport}};
  struct timeval patience = {.tv_sec = PatienceSeconds};
  setsockopt(link, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  setsockopt(link, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  struct ucred peer = {0};
  getsockopt(link, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
  json_t *json = fpReceiveMessage(link);
  for (size_t i = 0; i < FP_LENGTH(handlers); ++i)
    if (fpEqual(json_string_value(json_object_get(json, "ask")),
                handlers[i].ask)) {
      json_t *reply = handlers[i].handle(&(Request){session, json, peer.pid});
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
