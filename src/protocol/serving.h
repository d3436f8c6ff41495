// How a sweep gives programs to a compiler that stays in one driver call.
//
// The *parked* process listens on a socket, and forks a *server* for each
// connection, so each starts from the same state. A request is a line of JSON,
// and so is the reply. A server that dies sends FP_DYING instead, if it can.
#ifndef FP_PROTOCOL_SERVING_H
#define FP_PROTOCOL_SERVING_H

#include "finding/finding.h"
#include "protocol/recording.h"

#include <jansson.h>
#include <sys/un.h>

/// A FIFO beside the socket. Parked processes end when nobody holds it open.
#define FP_LIFELINE "lifeline"

/// Starts a last line. The signal's number follows, then a space, and the
/// pattern or fold that was running. The signal is 0 if the program was not yet
/// parsed.
#define FP_DYING '!'

/// What a served program is called in its locations.
#define FP_SERVED_NAME "<served>"

typedef struct FpServeRequest {
  char *text;
  char *driverOp; ///< As in FpPlacement.
  /// If set, `declined` holds from now on, as in FpWatchOptions.
  bool changesDeclined;
  FpStrings declined;
  uint64_t maxSteps;
  double seconds;  ///< Of processor time. Then the server dies of SIGPROF.
  bool printsSeed; ///< Fill the reply's `seed`.
} FpServeRequest;

typedef struct FpServeReply {
  bool isValid;
  uint32_t errorLine;         ///< If it is not valid; 0 if that is unknown.
  char *seed;                 ///< The program as in FpSeedRecord.
  FP_VECTOR(FpTally) tallies; ///< One for each op that the driver ran on.
  FP_VECTOR(FpFinding *) findings;
} FpServeReply;

extern const FpSchema fpServeRequestSchema, fpServeReplySchema;

struct sockaddr_un fpServerAddress(const char *path);

/// Takes `message`, and sends it as a line.
bool fpSendLine(int socket, json_t *message);

/// Replaces `line` by the next one. Nothing may follow it until it is answered.
/// Returns false at the end of the stream, or at the socket's time limit.
bool fpReceiveLine(int socket, FpText *line);

#endif
