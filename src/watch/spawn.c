#include "watch/spawn.h"

#include "protocol/messages.h"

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
static FpStrings listPreloads(const char *list) {
  FpStrings paths = {0};
  char *copy = fpCopy(list), *rest = NULL;
  for (char *path = copy ? strtok_r(copy, " :", &rest) : NULL; path;
       path = strtok_r(NULL, " :", &rest))
    fpStringsAdd(&paths, path);
  fpFree(copy);
  return paths;
}

char *fpFolderInPreloads(const char *list) {
  FpStrings paths = listPreloads(list);
  char *folder = NULL;
  FP_EACH (path, paths)
    if (!folder)
      folder = fpFolderOfLink(*path);
  fpStringsRelease(&paths);
  return folder;
}

char *fpEnclosingFolder(void) {
  return fpFolderInPreloads(getenv("LD_PRELOAD"));
}

/// A new string. `link` goes last, and replaces the agent of an enclosing
/// `run`.
static char *preloadsWith(const char *link) {
  FpStrings paths = listPreloads(getenv("LD_PRELOAD"));
  FpText preload = {0};
  FP_EACH (path, paths)
    if (!fpEndsWith(*path, "/" FP_AGENT_LINK))
      fpTextFormat(&preload, "%s:", *path);
  fpTextAdd(&preload, link);
  fpStringsRelease(&paths);
  return fpTextTake(&preload);
}

void fpLeaveEnclosingRun(void) {
  char *preloads = preloadsWith("");
  setenv("LD_PRELOAD", preloads, 1);
  fpFree(preloads);
}

/// The command's, with a null at the end.
static FpStrings makeEnvironment(const char *link) {
  FpStrings variables = {0};
  for (char **variable = environ; variable && *variable; ++variable)
    if (!fpStartsWith(*variable, "LD_PRELOAD=") &&
        !fpStartsWith(*variable, "ASAN_OPTIONS="))
      fpStringsAdd(&variables, *variable);
  char *preloads = preloadsWith(link);
  FP_PUSH(variables, fpFormat("LD_PRELOAD=%s", preloads));
  fpFree(preloads);
  // The agent gives ASan this default too, but a host may have its own.
  const char *given = getenv("ASAN_OPTIONS");
  FP_PUSH(variables, fpFormat("ASAN_OPTIONS=" FP_ASAN_OPTION "%s%s",
                              given ? ":" : "", given ? given : ""));
  FP_PUSH(variables, NULL);
  return variables;
}

static bool redirect(int stream, const char *path, int flags) {
  int file = path ? open(path, flags) : stream;
  if (file < 0 || file == stream)
    return file >= 0;
  bool done = dup2(file, stream) >= 0;
  close(file);
  return done;
}

static bool connectOutput(int stream, const FpKeptStream *kept, bool trial) {
  if (kept)
    return dup2(kept->writer, stream) >= 0;
  return redirect(stream, trial ? "/dev/null" : NULL, O_WRONLY);
}

typedef struct Failure {
  int cause;
  bool ours;
} Failure;

/// It must not allocate: at the fork, another thread may have held the lock.
static _Noreturn void becomeCommand(const FpSession *session,
                                    char *const *command,
                                    char *const *environment,
                                    const FpSignalState *signals, int back) {
  const FpWatchOptions *options = session->options;
  // Killing `run` stands for killing the command.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (options->trial)
    setpgid(0, 0);
  bool ready = redirect(STDIN_FILENO, options->stdinPath, O_RDONLY) &&
               connectOutput(STDOUT_FILENO, options->output, options->trial) &&
               connectOutput(STDERR_FILENO, options->log, options->trial);
  if (ready) {
    fpSignalsRestore(signals);
    execvpe(command[0], command, environment);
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
  FpStrings environment = makeEnvironment(session->link);
  pid_t child = fork();
  if (child == 0)
    becomeCommand(session, command, environment.items, signals, ends[1]);
  Failure failure = {errno, true};
  fpStringsRelease(&environment);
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
