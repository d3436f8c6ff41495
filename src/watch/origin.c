// The interpreter may be in the compiler with its global lock held, so no
// Python code can be asked. Its faulthandler needs no lock, and writes on a
// signal.
#include "watch/origin.h"

#include "support/file.h"
#include "support/process_status.h"
#include "watch/package.h"
#include "watch/process.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/// The thread of the top-level pass that `thread` works for.
static pid_t findCaller(const FpSharedMemory *shared, pid_t thread) {
  for (uint32_t i = 0; i < fpPassRecordsUsed(shared); ++i) {
    const FpPassRecord *record = &shared->passRecords[i];
    if (record->claim.pid && record->claim.thread == thread)
      return fpTopLevelPass(shared, record)->claim.thread;
  }
  return thread;
}

/// Without a handler, the signal would kill it.
static bool catches(pid_t process, uint64_t signal) {
  return fpProcessStatus(process, "SigCgt:", 16) >> (signal - 1) & 1;
}

/// Until the pipe has been quiet for a moment.
static FpText readPipe(int pipe, int waitMilliseconds, int quietMilliseconds) {
  FpText text = {0};
  char bytes[4096];
  for (int wait = waitMilliseconds;
       poll(&(struct pollfd){pipe, POLLIN, 0}, 1, wait) > 0;
       wait = quietMilliseconds) {
    ssize_t length = read(pipe, bytes, sizeof bytes);
    if (length <= 0)
      break;
    fpTextAddBytes(&text, bytes, (size_t)length);
  }
  return text;
}

static FpText askForStack(const FpSession *session, pid_t thread) {
  const int waitMilliseconds = 200, quietMilliseconds = 10;
  const FpBlockOptions *block = &session->options->block;
  FpText late = readPipe((int)block->stacks, 0, 0);
  fpTextRelease(&late);
  if (!catches(session->interpreter, block->signal) ||
      syscall(SYS_tgkill, session->interpreter, thread, (int)block->signal))
    return (FpText){0};
  return readPipe((int)block->stacks, waitMilliseconds, quietMilliseconds);
}

static bool isLibrary(const char *file, const char *packages) {
  return strstr(file, "-packages/") || strstr(file, "/lib/python3") ||
         strstr(file, "/mlir_fixpoint/") || fpStartsWith(file, "<frozen") ||
         (*packages && fpStartsWith(file, packages));
}

/// The innermost line of `stack` that is the user's own.
static FpPlace findOwnLine(const char *stack, const char *packages) {
  const char *before = "  File \"", *between = "\", line ";
  for (const char *at = stack; (at = strstr(at, before));) {
    at += strlen(before);
    const char *end = strstr(at, between);
    if (!end)
      break;
    char *file = fpCopyBytes(at, (size_t)(end - at));
    if (!isLibrary(file, packages))
      return (FpPlace){file, (uint32_t)strtoul(end + strlen(between), NULL, 10),
                       0};
    fpFree(file);
  }
  return (FpPlace){0};
}

static FpPlace findPythonLine(const FpSession *session, pid_t caller,
                              const char *packages) {
  // A compile in another process, or on a native thread, is most likely what
  // the block's own thread waits for.
  const pid_t threads[] = {caller, (pid_t)session->options->block.thread};
  FpPlace place = {0};
  for (size_t i = 0; i < FP_LENGTH(threads) && !place.file; ++i) {
    FpText stack = threads[i] ? askForStack(session, threads[i]) : (FpText){0};
    place = findOwnLine(fpTextGet(&stack), packages);
    fpTextRelease(&stack);
  }
  return place;
}

/// A new string, for a compiler that is no package. A shared library's name
/// mostly has its version.
static char *nameProgram(pid_t process, const char *host) {
  char *link = fpFormat("/proc/%d/exe", process);
  char *program = realpath(link, NULL);
  bool isMlirItself = fpStartsWith(fpBaseName(host), "libMLIR");
  char *name = program && isMlirItself
                   ? fpFormat("%s (%s)", fpBaseName(program), fpBaseName(host))
                   : fpCopy(fpBaseName(host));
  free(program);
  fpFree(link);
  return name;
}

void fpAddOrigin(const FpSession *session, FpFinding *finding, pid_t process,
                 pid_t thread) {
  const FpWatchOptions *options = session->options;
  if (options->trial || options->printsNoFinding || finding->compiler)
    return;
  finding->caller = options->block.caller;
  FpPackage package = fpFindPackage(finding->host);
  finding->compiler = package.name;
  if (!package.name && finding->host)
    finding->compiler = nameProgram(process, finding->host);
  if (!session->interpreter || !options->block.signal)
    return;

  char *packages =
      fpCopyBytes(finding->host ? finding->host : "", package.rootLength);
  bool isInInterpreter = thread && process == session->interpreter;
  finding->startedAt = findPythonLine(
      session, isInInterpreter ? findCaller(session->shared, thread) : 0,
      packages);
  fpFree(packages);
}
