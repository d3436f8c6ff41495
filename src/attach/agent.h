// The agent's side of a session: its options, its shared memory, and requests
// to the watcher, which is the `mlir-fixpoint` process that owns the session.
//
// A process has the session that it was preloaded for, and one more for each
// open `with watch():` block of Python. The newest is in force. A thread pins
// that one before it reads `fpAgent`, and keeps it for the whole driver run or
// pass, whatever blocks open or close meanwhile.
//
// The agent starts no thread and keeps no descriptor.
#ifndef FP_ATTACH_AGENT_H
#define FP_ATTACH_AGENT_H

#include "protocol/messages.h"
#include "protocol/options.h"
#include "protocol/shared_memory.h"
#include "support/map.h"

typedef struct FpAgentSession {
  char *folder;
  /// Null if there was no room to map it. No hook is set then.
  FpSharedMemory *shared;
  size_t sharedSize;
  /// Fixed before any hook uses the session.
  FpWatchOptions options;
  FpGuards *guards; ///< Null if there are none.
  FpRules rules;    ///< One for each of those.
  bool configured;
  /// Whether patterns must be known by name as they are tried.
  bool needsPatternTable;
  /// A Python block's: a loop fails its pass, and the process goes on.
  bool isBlock;
  /// Set in a process that serves programs, which has no watcher. It stands
  /// for fpAsk.
  json_t *(*answer)(json_t *request);
  FpMap timesSent; ///< How many of each id. Under the lock.

  pid_t tracer; ///< A watcher that is no ancestor of ours, or 0.

  size_t users;
  struct FpAgentSession *older;
} FpAgentSession;

/// The session that this thread has pinned. Like errno, it is per thread.
#define fpAgent (*fpPinnedSession)
extern _Thread_local FpAgentSession *fpPinnedSession;

typedef struct FpPin {
  FpAgentSession *before, *counted;
} FpPin;

/// Pins the session in force. Returns false, with nothing to unpin, if there is
/// none or its watcher has ended.
bool fpPinSession(FpPin *pin);
void fpUnpinSession(FpPin *pin);

// Call the next five under the agent's lock.

/// Opens the session that the agent's `link` belongs to, and pins it. Returns
/// false if it is gone or is not this user's.
bool fpSessionConnect(const char *link, bool isBlock, FpPin *pin);
/// Puts the pinned session in force.
void fpSessionPublish(void);
/// Pins the block's session of `link`, if there is one.
bool fpSessionFind(const char *link, FpPin *pin);
/// Pins the session that will be in force once the pinned one is withdrawn.
bool fpSessionSuccessor(FpPin *pin);
/// The pinned session is freed once no thread has it pinned.
void fpSessionWithdraw(void);

/// Fetches the options, unless they are there. Returns whether they are.
bool fpAgentConfigure(void);

/// Yama lets only ancestors take a stack, unless each process says otherwise.
void fpAgentAllowTracing(void);

/// fpAskAt for the pinned session. It leaves errno alone.
json_t *fpAsk(json_t *request);
/// The same for a request about hosts. If it fails, the watcher learns that
/// one may have gone unwatched.
json_t *fpAskAboutHosts(json_t *request);

/// Tells the watcher that the MLIR in `path` is watched or, with a `cause`, why
/// it is not. `code` is where the file's first executable segment is mapped.
/// Returns whether the watcher can read the file with that fpInodeIdentity.
bool fpAgentAnnounce(const char *path, uint64_t inode, uintptr_t code,
                     const char *cause);

/// One recursive lock for all that is rare. It is safe across fork.
void fpAgentLock(void);
void fpAgentUnlock(void);
/// For the child of a fork, which cannot unlock what its parent locked.
void fpAgentResetLock(void);

#endif
