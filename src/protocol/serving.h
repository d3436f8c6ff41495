// How a sweep gives programs to a compiler that stays in one driver call.
//
// The *parked* process listens on a socket, and forks a *server* for each
// connection, so each starts from the same state. A request is a packet of JSON
// and the program, and the reply is one of JSON alone. A server that dies sends
// FP_DYING instead, if it can.
#ifndef FP_PROTOCOL_SERVING_H
#define FP_PROTOCOL_SERVING_H

#include "finding/finding.h"
#include "protocol/recording.h"

#include <jansson.h>
#include <sys/un.h>

/// A FIFO beside the socket. Parked processes end when nobody holds it open.
#define FP_LIFELINE "lifeline"

/// Starts a last line. The signal's number follows, then a space, and the
/// pattern or fold that was running. The signal is 0 if no driver was
/// running.
#define FP_DYING '!'

/// In place of the signal, if the server has gained all the memory that it may.
enum { FpOutOfMemory = 99, FpServerMiB = 1024 };

/// What a served program is called in its locations.
#define FP_SERVED_NAME "<served>"

/// Whether the server prints the program, as in FpSeedRecord.
typedef enum FpEcho {
  FpEchoNone,
  FpEchoAsParsed,
  FpEchoRewritten, ///< Unless it has a finding.
  FpEchoForPeople, ///< As parsed, but in custom form.
} FpEcho;

typedef struct FpServeRequest {
  char *driverOp; ///< As in FpPlacement.
  /// If set, `declined` holds from now on, as in FpWatchOptions.
  bool changesDeclined;
  FpStrings declined;
  uint64_t maxSteps;
  /// Of processor time. Then the server dies of SIGPROF, unless the driver
  /// still takes steps.
  double seconds;
  FpEcho echo;
} FpServeRequest;

typedef struct FpServeReply {
  bool isValid;
  char *error; ///< If it is not valid, as fpDiagnosticMessage gives it.
  char *echo;
  FP_VECTOR(FpTally) tallies; ///< One for each op that the driver ran on.
  FP_VECTOR(FpFinding *) findings;
} FpServeReply;

extern const FpSchema fpServeRequestSchema, fpServeReplySchema;

/// Adds the patterns and folds that fired, or that a finding names.
void fpListFired(const FpServeReply *reply, FpStrings *fired);

struct sockaddr_un fpServerAddress(const char *path);

/// Takes `message`, and sends it and then `text`, with its terminator.
bool fpSendPacket(int socket, json_t *message, const char *text);

/// Replaces `packet` by the next one. Nothing may follow it until it is
/// answered. Returns false at the end of the stream, or at the socket's time
/// limit.
bool fpReceivePacket(int socket, FpText *packet);

/// Its message, or null. `text` may be null.
json_t *fpPacketRead(const FpText *packet, const char **text);

#endif
