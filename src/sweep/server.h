// The sweep's side of protocol/serving.h: gives programs to a parked compiler.
#ifndef FP_SWEEP_SERVER_H
#define FP_SWEEP_SERVER_H

#include "protocol/serving.h"
#include "sweep/state.h"

/// Makes the file that parked processes live by. Returns its descriptor, or -1
/// with the sweep halted.
int fpLifelineOpen(FpSweep *sweep);

/// A new string, which no other process has used.
char *fpNewSocketPath(const FpSweep *sweep);

/// Ends the parked process at `*path`, if there is one, and frees that.
void fpDismiss(char **path);

/// Starts a compiler again, and leaves it parked at the set. With `larger`, a
/// set that includes it will do, and its record goes there. Returns a new
/// string with the socket, or null.
char *fpStartCompiler(FpSweep *sweep, const FpSweptSet *set,
                      FpSetRecord *larger);

typedef struct FpServer {
  const FpSweep *sweep;
  const FpSweptSet *set;
  const char *socket;
  int link; ///< -1 until the next program.
  uint64_t wear;
  FpStrings declined;
  bool knowsDeclined;
  bool isLost; ///< It cannot be reached any more.
} FpServer;

/// Connects to the set's parked process, or starts one. What is to be known of
/// that goes to `news`, which must outlive the server: its socket, or the cause
/// of a failure. Close it either way.
bool fpServerOpen(FpServer *server, FpSweep *sweep, const FpSweptSet *set,
                  FpSweptSet *news);
void fpServerClose(FpServer *server);

/// Takes `declined`, which holds for the programs that follow.
void fpServerDecline(FpServer *server, FpStrings declined);

/// Release the result with fpServeReplySchema. A program that crashes the
/// server, or takes too long, gets a finding, and the next gets a new server.
FpServeReply fpServerRun(FpServer *server, const char *text,
                         const FpPlacement *placement, FpEcho echo);

/// The same, but no driver runs.
FpServeReply fpServerParse(FpServer *server, const char *text, FpEcho echo);

#endif
