#include "watch/session.h"

#include "protocol/messages.h"
#include "report/console.h"
#include "report/json.h"
#include "report/secrets.h"
#include "report/source_line.h"
#include "support/file.h"
#include "support/hash.h"
#include "watch/host_symbols.h"
#include "watch/mapped_files.h"
#include "watch/origin.h"
#include "watch/process.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

static bool fail(const FpSession *session, const char *what, FpText *error) {
  fpTextFormat(error, "cannot make %s in '%s': %s", what, session->folder,
               strerror(errno));
  return false;
}

static bool linkAgent(const FpSession *session, FpText *error) {
  char *program = realpath("/proc/self/exe", NULL);
  char *agent = fpFormat("%s/lib/mlir-fixpoint/agent.so",
                         program ? dirname(dirname(program)) : "");
  bool found = access(agent, R_OK) == 0;
  if (!found)
    fpTextFormat(error, "cannot read the agent '%s': %s", agent,
                 strerror(errno));
  bool linked = found && (symlink(agent, session->link) == 0 ||
                          fail(session, "a link", error));
  free(program);
  fpFree(agent);
  return linked;
}

/// Few commands have more at once, and all would take 80 MB.
enum { ActivitiesAtOnce = 32 };

/// Gives the bytes from `start` to `end` of the shared memory their room on
/// disk. On failure errno has the cause.
static bool reserve(const FpSession *session, size_t start, size_t end) {
  errno = start < end ? posix_fallocate(session->sharedFile, (off_t)start,
                                        (off_t)(end - start))
                      : 0;
  return !errno;
}

static size_t offsetOfActivity(size_t index) {
  return offsetof(FpSharedMemory, activities) + index * sizeof(FpActivity);
}

static bool reserveAtStart(const FpSession *session) {
  size_t tail = session->options->profile ? offsetof(FpSharedMemory, profile)
                                          : offsetof(FpSharedMemory, guards);
  return ftruncate(session->sharedFile, (off_t)session->sharedSize) == 0 &&
         reserve(session, 0, offsetOfActivity(ActivitiesAtOnce)) &&
         reserve(session, tail, session->sharedSize);
}

void fpSessionReserveActivities(FpSession *session, pid_t process) {
  FpSharedMemory *shared = session->shared;
  uint32_t reserved = shared->activitiesReserved;
  uint32_t wanted = FP_MIN(reserved + ActivitiesAtOnce, FpActivityCount);
  if (wanted > reserved &&
      reserve(session, offsetOfActivity(reserved), offsetOfActivity(wanted))) {
    shared->activitiesReserved = wanted;
    return;
  }

  shared->outOfRoom = true;
  char *cause = fpFormat("%s, so no more than %" PRIu32
                         " at once were timed and kept to limits",
                         wanted > reserved ? "the temporary folder is full"
                                           : "there were too many",
                         reserved);
  fpSessionAddUnwatched(session, "some driver runs", cause, process);
  fpFree(cause);
}

static bool makeSharedMemory(FpSession *session, FpText *error) {
  FpGuards *guards = fpGuardsFromSources(&session->options->guards);
  session->guardCount = fpGuardsCount(guards);
  fpGuardsDestroy(guards);
  session->sharedSize =
      sizeof(FpSharedMemory) + session->guardCount * sizeof(FpRuleCounts);
  char *path = fpFormat("%s/%s", session->folder, FP_SHARED_FILE);
  int file = session->sharedFile =
      open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  fpFree(path);
  void *shared = MAP_FAILED;
  if (file >= 0 && reserveAtStart(session))
    shared = mmap(NULL, session->sharedSize, PROT_READ | PROT_WRITE, MAP_SHARED,
                  file, 0);
  if (shared == MAP_FAILED)
    return fail(session, "a file", error);
  session->shared = shared;
  session->shared->activitiesReserved = ActivitiesAtOnce;
  // For the passes before the first look. A trial has no use for counts.
  const int64_t firstCountingNanoseconds = 100000;
  session->shared->countingNanoseconds =
      session->options->trial ? INT64_MIN / 2 : firstCountingNanoseconds;
  session->shared->discardsWrites = session->options->discardsWrites;
  struct stat space;
  if (stat("/proc/self/ns/pid", &space) == 0)
    session->shared->pidNamespace = space.st_ino;
  return true;
}

static bool listenAt(int *link, struct sockaddr_un address) {
  *link = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  return *link >= 0 &&
         bind(*link, (struct sockaddr *)&address, sizeof address) == 0 &&
         listen(*link, SOMAXCONN) == 0;
}

/// Our socket must not take the number of a closed stream, and get our reports.
/// The command still finds the stream closed.
static void fillClosedStreams(void) {
  for (int stream = 0; stream <= STDERR_FILENO; ++stream)
    if (fcntl(stream, F_GETFD) < 0)
      open("/dev/null", O_RDONLY | O_CLOEXEC);
}

/// Anyone may follow the link, or the loader would complain in each process
/// that runs as another user.
static bool makeFolders(FpSession *session, FpText *error) {
  char *top = fpFolderCreateTemporary(error);
  if (!top)
    return false;
  session->link = fpFormat("%s/%s", top, FP_AGENT_LINK);
  session->folder = fpFolderOfLink(session->link);
  bool made = mkdir(session->folder, 0700) == 0 && chmod(top, 0711) == 0;
  fpFree(top);
  return made || fail(session, "a folder", error);
}

bool fpSessionOpen(FpSession *session, FpText *error) {
  session->socket = session->sharedFile = -1;
  session->inspected = json_object();
  fillClosedStreams();
  fpNoteDescendants(getpid(), &session->inherited);
  bool hasOutput = fpKeptStreamOpen(session->options->output);
  if (!fpKeptStreamOpen(session->options->log) || !hasOutput) {
    fpTextFormat(error, "cannot make a pipe: %s", strerror(errno));
    return false;
  }
  return makeFolders(session, error) && linkAgent(session, error) &&
         makeSharedMemory(session, error) &&
         (listenAt(&session->socket, fpSocketAddress(session->folder)) ||
          fail(session, "a socket", error));
}

void fpSessionProcesses(const FpSession *session, FpProcesses *processes) {
  fpListDescendants(session->interpreter ? session->interpreter : getpid(),
                    &session->inherited, processes);
}

/// A process that outlives us hands LD_PRELOAD on, so the link stays for it.
static void removeFolders(const FpSession *session) {
  FpProcesses survivors = {0};
  fpSessionProcesses(session, &survivors);
  char *top = fpCopy(session->link);
  fpFolderRemove(survivors.count ? session->folder : dirname(top));
  fpFree(top);
  FP_RELEASE(survivors);
}

void fpSessionClose(FpSession *session) {
  fpKeptStreamClose(session->options->output);
  fpKeptStreamClose(session->options->log);
  if (session->shared) {
    session->shared->closed = true;
    munmap(session->shared, session->sharedSize);
  }
  if (session->sharedFile >= 0)
    close(session->sharedFile);
  if (session->socket >= 0)
    close(session->socket);
  if (session->link)
    removeFolders(session);
  fpFree(session->link);
  fpFree(session->folder);
  json_decref(session->inspected);
  fpMapRelease(&session->announced);
  fpHostFilesRelease(&session->hostFiles);
  FP_RELEASE(session->unwatched.hosts);
  fpMapRelease(&session->unwatched.hostNumbers);
  fpMapRelease(&session->inherited);
  fpMapRelease(&session->explained);
  fpMapRelease(&session->printed);
  fpMapRelease(&session->seenHere);
  fpMapRelease(&session->suspected);
  fpMapRelease(&session->toClear);
}

json_t *fpSessionInspect(FpSession *session, const char *path) {
  struct stat status;
  if (!path || stat(path, &status) != 0)
    return json_false();
  uint64_t identity = fpFileIdentity(&status);
  char *key = fpFormat("%" PRIx64, identity);
  json_t *object = json_object_get(session->inspected, key);
  if (!object) {
    object = fpHostSymbolsCached(path, &status);
    json_object_set_new(session->inspected, key, object);
  }
  fpFree(key);
  _Atomic uint64_t *entry = fpPlainFileEntry(session->shared, identity);
  if (entry && json_is_null(object))
    *entry = identity;
  return object;
}

const char *fpSessionHostPath(const FpSession *session, uint32_t number) {
  FP_EACH (path, session->result->report.hosts)
    if (fpHostNumber(*path) == number)
      return *path;
  return NULL;
}

static char *describeCommand(const FpStrings *arguments) {
  const size_t longest = 300;
  FpText text = {0};
  FpStrings shown = fpHideSecrets(arguments, FpAudienceAnyone);
  fpStringsJoin(&shown, " ", &text);
  fpStringsRelease(&shown);
  if (text.length > longest) {
    fpTextTruncate(&text, longest);
    fpTextAdd(&text, "...");
  }
  return fpTextTake(&text);
}

void fpSessionAddUnwatched(FpSession *session, const char *path,
                           const char *cause, pid_t process) {
  FpStrings *unwatched = &session->result->report.unwatched;
  size_t before = unwatched->count;
  char *entry = fpFormat("%s: %s", path, cause);
  fpStringsAddOnce(unwatched, entry);
  if (unwatched->count > before && !session->options->trial) {
    FpStrings arguments = {0};
    fpProcessArguments(process, &arguments);
    char *command = describeCommand(&arguments);
    fpWarning("in process %d (%s): cannot watch %s", process, command, entry);
    fpFree(command);
    fpStringsRelease(&arguments);
  }
  fpFree(entry);
}

/// A process that is stuck or dead cannot send its IR, so it is left in files.
static char *readCapture(const FpSession *session, pid_t process,
                         const char *part) {
  char *path = fpCapturePath(session->folder, process, part);
  FpText text = {0}, error = {0};
  fpFileRead(path, SIZE_MAX, &text, &error);
  // Such a one belongs to one finding.
  if (session->options->capture == FpCaptureAtLoop)
    unlink(path);
  fpTextRelease(&error);
  fpFree(path);
  if (!text.length)
    fpTextRelease(&text);
  return text.data;
}

void fpSessionAdd(FpSession *session, FpFinding *finding, pid_t process) {
  FpHit hit = {.function = fpCopy(finding->function),
               .process = process,
               .inCommand = process == session->child};
  fpProcessArguments(process, &hit.arguments);
  if (session->options->trial)
    fpListCodeFiles(process, &hit.files);
  fpFindingSetCommand(finding, session->options, session->options->command,
                      NULL);
  if (hit.arguments.count && !session->options->trial)
    FP_PUSH(finding->inputs, describeCommand(&hit.arguments));
  if (session->options->capture != FpCaptureNone) {
    hit.ir = readCapture(session, process, "ir");
    hit.pipeline = readCapture(session, process, "pipeline");
  }
  hit.finding = fpReportAdd(&session->result->report, finding);
  FP_PUSH(session->result->hits, hit);
  const FpWatchOptions *options = session->options;
  session->hasEnough |= options->onHit && options->onHit(&hit, options->user);
}

void fpSessionRender(const FpSession *session, const FpFinding *finding,
                     pid_t process, bool colour, FpText *text) {
  FpFinding *shown = fpFindingCopy(finding);
  fpFindingSetCommand(shown, session->options, session->options->command, NULL);
  char *folder = process ? fpFormat("/proc/%d/cwd", process) : NULL;
  fpRenderWithSource(
      shown, folder,
      (FpTextStyle){.colour = colour, .diffs = session->options->diffs}, text);
  fpFree(folder);
  fpFindingDestroy(shown);
}

void fpSessionPrint(FpSession *session, const FpFinding *finding,
                    pid_t process) {
  if (session->options->trial || session->options->printsNoFinding)
    return;
  FpText text = {0};
  if (process) {
    fpSessionRender(session, finding, process, false, &text);
    fpProcessWriteError(process, &text);
    fpTextTruncate(&text, 0);
  }
  fpSessionRender(session, finding, process, fpWantColour(STDERR_FILENO),
                  &text);
  fpWriteAll(STDERR_FILENO, text.data, text.length);
  fpTextRelease(&text);
  fpMapAt(&session->seenHere, fpFindingKey(finding));
}

void fpSessionJudge(const FpSession *session, FpFinding *finding) {
  finding->accepted = fpFindingIsAccepted(finding, &session->options->accepted);
  bool mayBeCut = fpKindIsLoop(finding->kind) && !finding->cutsFailed;
  finding->endsCompile =
      !session->options->trial && fpFindingStatus(finding) && !mayBeCut;
}

void fpSessionAnnounce(FpSession *session, FpFinding *finding, pid_t process,
                       bool alive) {
  fpAddOrigin(session, finding, process, 0);
  fpSessionJudge(session, finding);
  fpSessionPrint(session, finding, alive ? process : 0);
  fpSessionAdd(session, finding, process);
}
