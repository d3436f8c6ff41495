#include "attach/park.h"

#include "attach/agent.h"
#include "attach/copy.h"
#include "attach/discard_writes.h"
#include "attach/serve.h"
#include "protocol/serving.h"
#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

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
  fpCopyBegin(ready);
  struct pollfd sources[] = {{listenAt(path), POLLIN, 0},
                             {openLifeline(path), POLLIN, 0}};
  if (sources[0].fd < 0 || sources[1].fd < 0)
    _exit(1);
  json_decref(fpAsk(json_pack("{ss}", "ask", "parked")));
  close(ready);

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
