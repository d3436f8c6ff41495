// The state of one fpWatch call, which its parts share.
#ifndef FP_WATCH_SESSION_H
#define FP_WATCH_SESSION_H

#include "protocol/shared_memory.h"
#include "support/map.h"
#include "watch/host_files.h"
#include "watch/process_tree.h"
#include "watch/watch.h"

#include <jansson.h>

/// A host in a process, which no agent has announced yet.
typedef struct FpUnannouncedHost {
  uint64_t looks;
  double startSeconds; ///< The process's processor time at the first.
} FpUnannouncedHost;

/// What watch/unwatched.h remembers between looks.
typedef struct FpUnwatchedSearch {
  double nextLook, commandEnded;
  uint64_t looks;
  bool namedOlderProcess;
  FP_VECTOR(FpUnannouncedHost) hosts;
  FpMap hostNumbers; ///< By process and address: the index, plus 1.
} FpUnwatchedSearch;

typedef struct FpSession {
  const FpWatchOptions *options;
  FpWatchResult *result;
  struct FpMonitor *monitor;
  pid_t child;    ///< The command, or 0 once it has ended.
  bool hasEnough; ///< The options' `onHit` has asked to end the trial.
  char *link;     ///< To the agent, for LD_PRELOAD.
  char *folder;   ///< The private one, beside the link.
  FpSharedMemory *shared;
  size_t sharedSize, guardCount;
  int sharedFile, socket;
  /// The Python process whose block this is, or 0. It is no descendant of ours.
  pid_t interpreter;

  json_t *inspected; ///< From a file's identity to what fpHostSymbolsRead said.
  FpMap announced;   ///< The addresses of the hosts that agents have announced.
  FpHostFiles hostFiles;
  FpUnwatchedSearch unwatched;
  /// Children that we or the interpreter had before, such as the `tee` of
  /// `2> >(tee log)`.
  FpMap inherited;
  /// Processes whose death is explained: they reported, or we killed them.
  FpMap explained;
  /// By id and process: how often a finding was printed. By id alone: whether
  /// that was on our own stderr.
  FpMap printed, seenHere;
  /// By id: the suspicions that came, and the printed ones that still stand.
  FpMap suspected, toClear;
} FpSession;

/// Makes the agent's link, the shared memory and the socket. Close the session
/// either way.
bool fpSessionOpen(FpSession *session, FpText *error);
void fpSessionClose(FpSession *session);

/// Makes room for more activities, which `process` has asked for. If there is
/// none, it says that some go unwatched.
void fpSessionReserveActivities(FpSession *session, pid_t process);

/// Adds the processes that the command, or the block, has started and that are
/// still there.
void fpSessionProcesses(const FpSession *session, FpProcesses *processes);

/// What the file holds of MLIR; see FpSymbol. The session owns the answer.
json_t *fpSessionInspect(FpSession *session, const char *path);

/// Notes that the MLIR in `path` goes unwatched, and says so at once.
void fpSessionAddUnwatched(FpSession *session, const char *path,
                           const char *cause, pid_t process);

/// The path of the host that an activity names by `number`, or null.
const char *fpSessionHostPath(const FpSession *session, uint32_t number);

/// Takes a finding of `process`.
void fpSessionAdd(FpSession *session, FpFinding *finding, pid_t process);

/// Adds the report on a finding of `process`, which may be 0 or dead.
void fpSessionRender(const FpSession *session, const FpFinding *finding,
                     pid_t process, bool colour, FpText *text);

/// Prints on our stderr, unless this is a trial, and on that of `process` if
/// that is not 0.
void fpSessionPrint(FpSession *session, const FpFinding *finding,
                    pid_t process);

/// Sets the finding's `accepted` and `endsCompile`.
void fpSessionJudge(const FpSession *session, FpFinding *finding);

/// Takes a finding that the watcher made itself, judges it, and prints it, also
/// in `process` if that is `alive`.
void fpSessionAnnounce(FpSession *session, FpFinding *finding, pid_t process,
                       bool alive);

/// Answers those that are waiting.
void fpServe(FpSession *session);

#endif
