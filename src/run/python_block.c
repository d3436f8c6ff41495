// `serve`: watches the Python process that started us, for one block.
//
// stdin is a socket. We send LD_PRELOAD and ASAN_OPTIONS on it, a line each,
// and the interpreter joins the session. The block ends when a line comes back,
// or the socket is closed.
//
// What must be said during the block goes to our stdout. What is said before
// and after it goes to stderr, for the interpreter to put in an exception.
#include "run/run.h"

#include "report/console.h"
#include "reproduce/reproducers.h"
#include "watch/spawn.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

int fpServeBlock(FpRunOptions *options) {
  // A command that lasts as long as the block makes this a watch like any
  // other.
  static char *const standIn[] = {
      "/bin/sh", "-c",
      "printf '%s\\n' \"$LD_PRELOAD\" \"$ASAN_OPTIONS\" >&0; read -r line",
      NULL};
  // What a block raises is for its caller to handle.
  fpLeaveEnclosingRun();
  FpWatchOptions *watch = &options->watch;
  watch->block.caller = options->isPytest ? FpCallerPytest : FpCallerPython;
  if (options->irFolder) {
    watch->capture = FpCaptureAtLoop;
    watch->onHit = fpSaveReproducerAtOnce;
    watch->user = (void *)options->irFolder;
  }
  FpWatchResult result;
  FpText error = {0};
  int ownStderr = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  dup2(STDOUT_FILENO, STDERR_FILENO);
  bool watched = fpWatch(&options->watch, standIn, &result, &error);
  dup2(ownStderr, STDERR_FILENO);
  close(ownStderr);
  int status = FpExitMisuse;
  if (!watched)
    fpError("%s", fpTextGet(&error));
  else if (result.spawnError)
    fpSpawnFailure(standIn[0], result.spawnError);
  else if (result.interrupt || (result.status && !result.killed))
    fpError("the watcher was stopped before the block ended");
  else if (fpOutputsWrite(&options->outputs, &result.report))
    status = fpReportStatus(&result.report, options->strict);
  fpTextRelease(&error);
  fpWatchResultRelease(&result);
  // An interpreter that ignores SIGCHLD never learns our exit status.
  send(STDIN_FILENO, &(unsigned char){(unsigned char)status}, 1, MSG_NOSIGNAL);
  return status;
}
