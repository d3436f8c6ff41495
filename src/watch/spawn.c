#include "watch/spawn.h"

#include "attach/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

void fpSignalsRestore(const FpSignalState *state) {
  sigaction(SIGCHLD, &state->onChild, NULL);
  sigprocmask(SIG_SETMASK, &state->mask, NULL);
}

/// ld.so splits LD_PRELOAD at spaces and colons.
static FpStrings listPreloads(void) {
  FpStrings paths = {0};
  char *copy = fpCopy(getenv("LD_PRELOAD")), *rest = NULL;
  for (char *path = copy ? strtok_r(copy, " :", &rest) : NULL; path;
       path = strtok_r(NULL, " :", &rest))
    fpStringsAdd(&paths, path);
  fpFree(copy);
  return paths;
}

char *fpEnclosingFolder(void) {
  FpStrings paths = listPreloads();
  char *folder = NULL;
  FP_EACH (path, paths)
    if (!folder && fpEndsWith(*path, "/" FP_AGENT_LINK))
      folder = fpCopyBytes(*path, strlen(*path) - sizeof FP_AGENT_LINK);
  fpStringsRelease(&paths);
  return folder;
}

/// Ours goes last, and replaces the agent of an enclosing `run`.
static void setEnvironment(const char *folder) {
  FpStrings paths = listPreloads();
  FpText preload = {0};
  FP_EACH (path, paths)
    if (!fpEndsWith(*path, "/" FP_AGENT_LINK))
      fpTextFormat(&preload, "%s:", *path);
  fpTextFormat(&preload, "%s/%s", folder, FP_AGENT_LINK);
  setenv("LD_PRELOAD", preload.data, 1);
  fpTextRelease(&preload);
  fpStringsRelease(&paths);

  // A shared ASan runtime refuses to start behind any preload, in case that
  // replaces malloc. The agent replaces nothing.
  const char *given = getenv("ASAN_OPTIONS");
  char *options = fpFormat("verify_asan_link_order=0%s%s", given ? ":" : "",
                           given ? given : "");
  setenv("ASAN_OPTIONS", options, 1);
  fpFree(options);
}

static bool redirect(int stream, const char *path, int flags) {
  int file = path ? open(path, flags, 0666) : stream;
  if (file < 0 || file == stream)
    return file >= 0;
  bool done = dup2(file, stream) >= 0;
  close(file);
  return done;
}

typedef struct Failure {
  int cause;
  bool ours;
} Failure;

static _Noreturn void becomeCommand(const FpSession *session,
                                    char *const *command,
                                    const FpSignalState *signals, int back) {
  const FpWatchOptions *options = session->options;
  // Killing `run` stands for killing the command.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (options->trial)
    setpgid(0, 0);
  const int writing = O_WRONLY | O_CREAT | O_TRUNC | O_APPEND;
  bool ready = redirect(STDIN_FILENO, options->stdinPath, O_RDONLY) &&
               redirect(STDOUT_FILENO, options->stdoutPath, writing) &&
               redirect(STDERR_FILENO, options->stderrPath, writing);
  if (ready) {
    setEnvironment(session->folder);
    fpSignalsRestore(signals);
    execvp(command[0], command);
  }
  Failure failure;
  memset(&failure, 0, sizeof failure);
  failure.cause = errno;
  failure.ours = !ready;
  _exit(write(back, &failure, sizeof failure) < 0);
}

pid_t fpSpawn(FpSession *session, char *const *command,
              const FpSignalState *signals, FpText *error) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) {
    fpTextFormat(error, "cannot make a pipe: %s", strerror(errno));
    return -1;
  }
  pid_t child = fork();
  if (child == 0)
    becomeCommand(session, command, signals, ends[1]);
  Failure failure = {errno, true};
  close(ends[1]);
  if (child > 0 &&
      TEMP_FAILURE_RETRY(read(ends[0], &failure, sizeof failure)) > 0) {
    waitpid(child, NULL, 0);
    child = -1;
  }
  close(ends[0]);
  if (child < 0 && failure.ours)
    fpTextFormat(error, "cannot start '%s': %s", command[0],
                 strerror(failure.cause));
  else if (child < 0)
    session->result->spawnError = failure.cause;
  return child;
}
