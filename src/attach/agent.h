// The agent's state for the whole process, and its line to `run`.
//
// The agent starts no thread, sets no signal handler and keeps no descriptor.
#ifndef FP_ATTACH_AGENT_H
#define FP_ATTACH_AGENT_H

#include "attach/board.h"
#include "attach/protocol.h"
#include "guard/guard.h"

/// What `run` was asked for; see FpWatchOptions. Fixed before any hook is set.
typedef struct FpSettings {
  bool keepGoing, everyStep, diffs, tally, captures, capturesFirstOnly;
  uint64_t maxSteps;
  char *timeLimit, *memoryLimit; ///< Phrases for reports.
  FpGuards *guards;              ///< Null if there are none.
  FpStrings declined, accepted;
} FpSettings;

typedef struct FpAgent {
  char folder[sizeof(struct sockaddr_un)];
  FpBoard *board;
  FpSettings settings;
  /// Whether patterns must be known by name as they are tried.
  bool needsRoster;
} FpAgent;

extern FpAgent fpAgent;

/// Reads the settings of an "inspect" reply, the first time only.
void fpAgentConfigure(const json_t *json);

/// fpAskAt for our own `run`. It leaves errno alone.
json_t *fpAsk(json_t *request);

/// Tells `run` that the MLIR in `path` goes unwatched.
void fpAgentRefuse(const char *path, const char *cause);

/// One recursive lock for all that is rare. It is safe across fork.
void fpAgentLock(void);
void fpAgentUnlock(void);

#endif
