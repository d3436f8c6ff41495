#include "sweep/server.h"

#include "report/json.h"
#include "support/file.h"
#include "sweep/attempt.h"
#include "trial/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
  /// A search gives a program this many steps, and one more for each byte. Real
  /// runs take about one step for each line.
  HastySteps = 4000,
  /// A context keeps every type and attribute, and a finding keeps its IR. So a
  /// server is replaced after so many programs, of which a finding is worth
  /// many.
  MostWear = 10000,
  WearOfFinding = 200,
};

/// Of processor time. No pattern needs this long for a dozen ops.
static const double hastySeconds = 0.15, bytesPerSecond = 50000;

int fpLifelineOpen(FpSweep *sweep) {
  char *path = fpFormat("%s/" FP_LIFELINE, sweep->trials.folder);
  int lifeline = mkfifo(path, 0600) == 0 || errno == EEXIST
                     ? open(path, O_RDWR | O_CLOEXEC)
                     : -1;
  if (lifeline < 0)
    fpTextFormat(&sweep->trials.error, "cannot make '%s': %s", path,
                 strerror(errno));
  fpFree(path);
  return lifeline;
}

char *fpNewSocketPath(const FpSweep *sweep) {
  static unsigned count;
  char *path = NULL;
  do {
    fpFree(path);
    path = fpFormat("%s/%d.%u", sweep->trials.folder, getpid(), count++);
  } while (!fpIsAbsent(path));
  return path;
}

static int connectTo(const char *path) {
  struct sockaddr_un address = fpServerAddress(path);
  int link = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (link >= 0 && TEMP_FAILURE_RETRY(connect(link, (struct sockaddr *)&address,
                                              sizeof address)) != 0) {
    close(link);
    return -1;
  }
  return link;
}

void fpDismiss(char **path) {
  int link = *path ? connectTo(*path) : -1;
  struct ucred peer = {0};
  if (link >= 0 &&
      getsockopt(link, SOL_SOCKET, SO_PEERCRED, &peer,
                 &(socklen_t){sizeof peer}) == 0 &&
      peer.pid > 0) {
    kill(peer.pid, SIGKILL);
    waitpid(peer.pid, NULL, 0);
  }
  if (link >= 0)
    close(link);
  fpFree(*path);
  *path = NULL;
}

typedef struct Start {
  const FpSweptSet *set;
  FpSetRecord *larger;
  char *socket;
  bool isChosen, isParked;
} Start;

static const char *onSet(void *user, FpSetRecord *record, pid_t process) {
  (void)process;
  Start *start = user;
  const FpSetRecord *wanted = &start->set->record;
  if (start->isChosen || !(start->larger ? fpSetIncludes(record, wanted)
                                         : fpEqual(record->key, wanted->key)))
    return NULL;

  start->isChosen = true;
  if (start->larger) {
    fpRecordRelease(&fpSetRecordSchema, start->larger);
    *start->larger = *record;
    *record = (FpSetRecord){0};
  }
  return start->socket;
}

static bool onParked(void *user) { return ((Start *)user)->isParked = true; }

char *fpStartCompiler(FpSweep *sweep, const FpSweptSet *set,
                      FpSetRecord *larger) {
  Start start = {.set = set, .larger = larger};
  FpRecorder recorder = {.onSet = onSet, .onParked = onParked, .user = &start};
  FpAttempts attempts = fpListStarts(sweep, set);
  for (size_t i = 0; i < attempts.count && !start.isParked; ++i) {
    fpFree(start.socket);
    start.socket = fpNewSocketPath(sweep);
    start.isChosen = false;
    FpTrial trial;
    fpAttemptRun(sweep, &attempts.items[i],
                 (FpTrialOptions){.recorder = &recorder}, &trial);
    fpTrialRelease(&trial);
  }
  fpAttemptsRelease(&attempts);

  if (start.isParked)
    return start.socket;
  fpFree(start.socket);
  return NULL;
}

static void disconnect(FpServer *server) {
  if (server->link >= 0)
    close(server->link);
  server->link = -1;
  server->wear = 0;
  server->knowsDeclined = !server->declined.count;
}

FpServeReply fpServerParse(FpServer *server, const char *text, FpEcho echo) {
  return fpServerRun(server, text, &(FpPlacement){"none", NULL}, echo);
}

/// Whether a compiler is there, and can parse.
static bool answers(FpServer *server, const char *socket) {
  server->socket = socket;
  server->isLost = !socket;
  FpServeReply reply = fpServerParse(server, "", FpEchoNone);
  bool isValid = reply.isValid;
  fpRecordRelease(&fpServeReplySchema, &reply);
  return isValid;
}

bool fpServerOpen(FpServer *server, FpSweep *sweep, const FpSweptSet *set,
                  FpSweptSet *news) {
  *server = (FpServer){.sweep = sweep, .set = set, .link = -1};
  if (set->record.obstacle)
    return false;
  if (answers(server, set->socket))
    return true;

  news->socket = fpStartCompiler(sweep, set, NULL);
  if (answers(server, news->socket))
    return true;
  if (!fpSweepHalted(sweep))
    news->cause =
        fpCopy(news->socket
                   ? "its compiler takes no program in the middle of that pass"
                   : "no command reached it a second time");
  return false;
}

void fpServerClose(FpServer *server) {
  disconnect(server);
  fpStringsRelease(&server->declined);
}

void fpServerDecline(FpServer *server, FpStrings declined) {
  server->knowsDeclined &= !declined.count && !server->declined.count;
  fpStringsRelease(&server->declined);
  server->declined = declined;
}

static FpFinding *createDeath(int signal, const FpServeRequest *request) {
  FpKind kind = signal == SIGPROF         ? FpKindStuck
                : signal == FpOutOfMemory ? FpKindOverBudget
                                          : FpKindCrash;
  FpFinding *finding = fpFindingCreate(kind);
  if (kind == FpKindCrash)
    fpFindingSetLimit(finding, fpLimitOfSignal(signal));
  else
    fpFindingSetLimit(finding,
                      kind == FpKindStuck
                          ? (FpLimit){FpEndedByCallSeconds, request->seconds}
                          : (FpLimit){FpEndedByMemory, FpServerMiB});
  return finding;
}

/// `line` is what the server has said, if anything.
static FpServeReply explainDeath(const FpServer *server, const FpText *line,
                                 const FpServeRequest *request) {
  char *step = NULL;
  int signal = line->length && *line->data == FP_DYING
                   ? (int)strtol(line->data + 1, &step, 10)
                   : 0;
  FpServeReply reply = {.isValid = signal};
  if (!signal || !step)
    return reply;

  FpFinding *finding = createDeath(signal, request);
  finding->pass = fpCopy(server->set->record.pass);
  finding->host = fpCopy(server->set->record.host);
  size_t length = strcspn(++step, "\n");
  if (length)
    FP_PUSH(finding->patterns, fpCopyBytes(step, length));
  FP_PUSH(reply.findings, finding);
  FP_PUSH(reply.tallies, (FpTally){0});
  return reply;
}

/// A server that sleeps uses none of its processor time.
static bool reconnect(FpServer *server) {
  server->link = connectTo(server->socket);
  server->isLost = server->link < 0;
  struct timeval longestWait = {.tv_sec = 20};
  if (!server->isLost)
    setsockopt(server->link, SOL_SOCKET, SO_RCVTIMEO, &longestWait,
               sizeof longestWait);
  return !server->isLost;
}

FpServeReply fpServerRun(FpServer *server, const char *text,
                         const FpPlacement *placement, FpEcho echo) {
  FpServeReply reply = {0};
  if (server->isLost || (server->link < 0 && !reconnect(server)))
    return reply;

  size_t size = strlen(text);
  uint64_t usersSteps = server->sweep->trials.watch.limits.maxSteps;
  FpServeRequest request = {
      .driverOp = placement->driverOp,
      .echo = echo,
      .changesDeclined = !server->knowsDeclined,
      .maxSteps =
          FP_MIN(HastySteps + size, usersSteps ? usersSteps : UINT64_MAX),
      .seconds = hastySeconds + (double)size / bytesPerSecond};
  if (request.changesDeclined)
    request.declined = server->declined;
  server->knowsDeclined = true;

  FpText line = {0}, error = {0};
  bool wasHeard =
      fpSendPacket(server->link,
                   fpRecordToJson(&fpServeRequestSchema, &request), text) &&
      fpReceivePacket(server->link, &line);
  json_t *json = wasHeard ? fpPacketRead(&line, NULL) : NULL;
  if (json)
    fpRecordFromJson(&fpServeReplySchema, json, &reply, &error);
  else
    reply = explainDeath(server, &line, &request);

  server->wear += 1 + WearOfFinding * reply.findings.count;
  if (!json || server->wear > MostWear)
    disconnect(server);
  json_decref(json);
  fpTextRelease(&line);
  fpTextRelease(&error);
  return reply;
}
