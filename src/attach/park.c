#include "attach/park.h"

#include "attach/agent.h"
#include "attach/discard_writes.h"
#include "attach/serve.h"
#include "protocol/serving.h"
#include "support/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/// A test runner reads a pipe until all its writers are gone. The numbers stay
/// taken, in case the compiler writes to one.
static void dropDescriptors(int spared) {
  int sink = open("/dev/null", FP_OPEN_FOR_REAL);
  if (sink < 0)
    _exit(1);
  for (int stream = 0; stream <= STDERR_FILENO; ++stream)
    if (stream != spared)
      dup2(sink, stream);

  DIR *list = opendir("/proc/self/fd");
  for (const struct dirent *entry; list && (entry = readdir(list));) {
    int file = (int)strtol(entry->d_name, NULL, 10);
    if (file != spared && file != dirfd(list))
      dup2(sink, file);
  }
  if (list)
    closedir(list);
}

/// LLVM's handlers would remove the output file of the process that we copy.
static void dropSignalHandlers(void) {
  for (int signal = 1; signal < NSIG; ++signal)
    sigaction(signal, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

/// What the agent writes there from now on stays in this process.
static void leaveSharedMemory(void) {
  void *own = mmap(NULL, fpAgent.sharedSize, PROT_READ | PROT_WRITE,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (own == MAP_FAILED)
    _exit(1);
  munmap(fpAgent.shared, fpAgent.sharedSize);
  fpAgent.shared = own;
}

static int openLifeline(const char *socketPath) {
  char *path = fpFormat("%.*s" FP_LIFELINE,
                        (int)(fpBaseName(socketPath) - socketPath), socketPath);
  int lifeline = open(path, O_RDONLY | O_NONBLOCK);
  fpFree(path);
  return lifeline;
}

static int listenAt(const char *path) {
  struct sockaddr_un address = fpServerAddress(path);
  int listener = socket(AF_UNIX, SOCK_STREAM, 0);
  bool listens =
      listener >= 0 &&
      bind(listener, (struct sockaddr *)&address, sizeof address) == 0 &&
      listen(listener, SOMAXCONN) == 0;
  return listens ? listener : -1;
}

/// `ready` is closed once the watcher knows of us.
static _Noreturn void stayParked(const FpDriverCall *call, MlirOperation op,
                                 const char *path, int ready) {
  setsid();
  dropSignalHandlers();
  dropDescriptors(ready);
  struct pollfd sources[] = {{listenAt(path), POLLIN, 0},
                             {openLifeline(path), POLLIN, 0}};
  if (sources[0].fd < 0 || sources[1].fd < 0)
    _exit(1);
  json_decref(fpAsk(json_pack("{ss}", "ask", "parked")));
  close(ready);

  leaveSharedMemory();
  fpDiscardWrites();
  const int reapMilliseconds = 1000;
  bool hasChildren = false;
  while (poll(sources, FP_LENGTH(sources),
              hasChildren ? reapMilliseconds : -1) >= 0 &&
         !sources[1].revents) {
    int link = sources[0].revents ? accept(sources[0].fd, NULL, NULL) : -1;
    if (link >= 0 && fork() == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      fpServePrograms(call, op, link);
    }
    if (link >= 0)
      close(link);

    pid_t ended;
    while ((ended = waitpid(-1, NULL, WNOHANG)) > 0)
      continue;
    hasChildren = !ended;
  }
  _exit(0);
}

void fpPark(const FpDriverCall *call, MlirOperation op, const char *socket) {
  int ready[2];
  if (pipe2(ready, O_CLOEXEC) != 0)
    return;

  // Two forks, or the compiler could wait for the copy.
  pid_t child = fork();
  if (child == 0) {
    if (fork() == 0)
      stayParked(call, op, socket, ready[1]);
    _exit(0);
  }

  close(ready[1]);
  // A copy may be held up for good by a lock of a thread that it lacks.
  const int longestWaitMilliseconds = 20000;
  TEMP_FAILURE_RETRY(
      poll(&(struct pollfd){ready[0], POLLIN, 0}, 1, longestWaitMilliseconds));
  close(ready[0]);
  if (child > 0)
    TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
}
