#include "watch/session.h"

#include "attach/protocol.h"
#include "report/source.h"
#include "support/file.h"
#include "support/hash.h"
#include "watch/guards.h"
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
  char *link = fpFormat("%s/%s", session->folder, FP_AGENT_LINK);
  bool found = access(agent, R_OK) == 0;
  if (!found)
    fpTextFormat(error, "cannot read the agent '%s': %s", agent,
                 strerror(errno));
  bool linked =
      found && (symlink(agent, link) == 0 || fail(session, "a link", error));
  free(program);
  fpFree(agent);
  fpFree(link);
  return linked;
}

/// The board is sparse, and on a full disk a write to it would be a SIGBUS in a
/// host. So reserve all but the slots that few runs will reach.
static bool reserve(int file, size_t size) {
  const size_t usualSlots = 32, end = offsetof(FpBoard, guards);
  int cause = posix_fallocate(
      file, 0, (off_t)(offsetof(FpBoard, slots) + usualSlots * sizeof(FpSlot)));
  errno = cause
              ? cause
              : posix_fallocate(file, (off_t)end - 1, (off_t)(size - end) + 1);
  return !errno;
}

static bool makeBoard(FpSession *session, FpText *error) {
  FpGuards *guards = fpGuardsFromSources(&session->options->guards);
  session->guardCount = fpGuardsCount(guards);
  fpGuardsDestroy(guards);
  session->boardSize =
      sizeof(FpBoard) + session->guardCount * sizeof(FpGuardCounter);
  char *path = fpFormat("%s/%s", session->folder, FP_BOARD_FILE);
  int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  fpFree(path);
  void *board = MAP_FAILED;
  if (file >= 0 && reserve(file, session->boardSize))
    board = mmap(NULL, session->boardSize, PROT_READ | PROT_WRITE, MAP_SHARED,
                 file, 0);
  if (file >= 0)
    close(file);
  if (board == MAP_FAILED)
    return fail(session, "a file", error);
  session->board = board;
  struct stat space;
  if (stat("/proc/self/ns/pid", &space) == 0)
    session->board->pidNamespace = space.st_ino;
  return true;
}

static bool listenAt(int *link, struct sockaddr_un address) {
  *link = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  return *link >= 0 &&
         bind(*link, (struct sockaddr *)&address, sizeof address) == 0 &&
         listen(*link, SOMAXCONN) == 0;
}

bool fpSessionOpen(FpSession *session, FpText *error) {
  session->socket = -1;
  session->inspected = json_object();
  fpListChildren(&session->inherited);
  session->folder = fpFolderCreateTemporary(error);
  return session->folder && linkAgent(session, error) &&
         makeBoard(session, error) &&
         (listenAt(&session->socket, fpSocketAddress(session->folder)) ||
          fail(session, "a socket", error));
}

void fpSessionClose(FpSession *session) {
  if (session->socket >= 0)
    close(session->socket);
  if (session->board)
    munmap(session->board, session->boardSize);
  if (session->folder)
    fpFolderRemove(session->folder);
  fpFree(session->folder);
  json_decref(session->inspected);
  fpMapRelease(&session->inherited);
  fpMapRelease(&session->doomed);
  fpMapRelease(&session->printed);
  fpMapRelease(&session->seenHere);
}

static char *describeCommand(const FpStrings *arguments) {
  const size_t longest = 300;
  FpText text = {0};
  fpStringsJoin(arguments, " ", &text);
  if (text.length > longest) {
    fpTextTruncate(&text, longest);
    fpTextAdd(&text, "...");
  }
  return fpTextTake(&text);
}

/// A process that is stuck or dead cannot send its IR, so it leaves it in
/// files.
static char *readCapture(const FpSession *session, pid_t process,
                         const char *part) {
  char *path = fpCapturePath(session->folder, process, part);
  FpText text = {0}, error = {0};
  fpFileRead(path, SIZE_MAX, &text, &error);
  fpTextRelease(&error);
  fpFree(path);
  return text.data;
}

void fpSessionAdd(FpSession *session, FpFinding *finding, pid_t process) {
  FpHit hit = {.function = fpCopy(finding->function)};
  fpProcessArguments(process, &hit.arguments);
  if (hit.arguments.count && !session->options->trial)
    FP_PUSH(finding->inputs, describeCommand(&hit.arguments));
  if (session->options->capture != FpCaptureNone) {
    hit.ir = readCapture(session, process, "ir");
    hit.pipeline = readCapture(session, process, "pipeline");
  }
  hit.finding = fpReportAdd(&session->result->report, finding);
  FP_PUSH(session->result->hits, hit);
}

void fpSessionPrint(FpSession *session, const FpFinding *finding,
                    pid_t process) {
  const FpWatchOptions *options = session->options;
  if (options->trial)
    return;
  FpText text = {0};
  if (process) {
    fpRenderWithSource(finding, NULL, false, options->diffs, &text);
    fpProcessWriteError(process, &text);
    fpTextTruncate(&text, 0);
  }
  fpRenderWithSource(finding, NULL, fpWantColour(STDERR_FILENO), options->diffs,
                     &text);
  fpWriteAll(STDERR_FILENO, text.data, text.length);
  fpTextRelease(&text);
  fpMapAt(&session->seenHere, fpHashString(fpFindingId(finding).text));
}

char *fpDescribeSeconds(const char *before, double seconds) {
  return fpFormat("%s%g second%s", before, seconds, seconds == 1 ? "" : "s");
}

char *fpDescribeLimit(const FpLimits *limits, FpRequest request) {
  return request == FpRequestMemory
             ? fpFormat("the limit of %" PRIu64 " MiB of memory",
                        limits->maxMemoryMiB)
             : fpDescribeSeconds("the limit of ", limits->maxSeconds);
}
