// The state of one fpWatch call, which its parts share.
#ifndef FP_WATCH_SESSION_H
#define FP_WATCH_SESSION_H

#include "attach/board.h"
#include "support/map.h"
#include "watch/watch.h"

#include <jansson.h>

typedef struct FpSession {
  const FpWatchOptions *options;
  FpWatchResult *result;
  char *folder;
  FpBoard *board;
  size_t boardSize, guardCount;
  int socket;

  json_t *inspected; ///< From a file's identity to what fpInspect said.
  /// Children that we had before, such as the `tee` of `2> >(tee log)`.
  FpMap inherited;
  /// Processes whose death is explained: they reported, or we killed them.
  FpMap doomed;
  /// By id and process: how often a finding was printed. By id alone: whether
  /// that was on our own stderr.
  FpMap printed, seenHere;
} FpSession;

/// Makes the folder, with the agent's link, the board and the socket in it.
/// Close the session either way.
bool fpSessionOpen(FpSession *session, FpText *error);
void fpSessionClose(FpSession *session);

/// Takes a finding of `process`.
void fpSessionAdd(FpSession *session, FpFinding *finding, pid_t process);

/// Prints on our stderr, unless this is a trial, and on that of `process` if
/// that is not 0.
void fpSessionPrint(FpSession *session, const FpFinding *finding,
                    pid_t process);

/// Phrases for FpFinding's `limit`, as new strings.
char *fpDescribeSeconds(const char *before, double seconds);
char *fpDescribeLimit(const FpLimits *limits, FpRequest request);

#endif
