#include "protocol/serving.h"

#include "protocol/messages.h"

#include <errno.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

static const FpField requestFields[] = {
    FP_FIELD(FpServeRequest, driverOp, fpStringSchema),
    FP_FIELD(FpServeRequest, changesDeclined, fpFlagSchema),
    FP_FIELD(FpServeRequest, declined, fpStringsSchema),
    FP_FIELD(FpServeRequest, maxSteps, fpUint64Schema),
    FP_FIELD(FpServeRequest, seconds, fpRealSchema),
    FP_FIELD(FpServeRequest, echo, fpUint32Schema),
    {0},
};
const FpSchema fpServeRequestSchema = FP_RECORD(FpServeRequest, requestFields);

static const FpSchema tallies = FP_LIST(fpTallySchema),
                      findings = FP_LIST(fpFindingPointerSchema);
static const FpField replyFields[] = {
    FP_FIELD(FpServeReply, isValid, fpFlagSchema),
    FP_FIELD(FpServeReply, error, fpStringSchema),
    FP_FIELD(FpServeReply, echo, fpStringSchema),
    FP_FIELD(FpServeReply, tallies, tallies),
    FP_FIELD(FpServeReply, findings, findings),
    {0},
};
const FpSchema fpServeReplySchema = FP_RECORD(FpServeReply, replyFields);

struct sockaddr_un fpServerAddress(const char *path) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
  return address;
}

bool fpSendPacket(int socket, json_t *message, const char *text) {
  bool sent = fpSendJson(socket, message, text, strlen(text) + 1);
  json_decref(message);
  return sent;
}

json_t *fpPacketRead(const FpText *packet, const char **text) {
  json_error_t end;
  json_t *message =
      json_loadb(packet->data, packet->length, JSON_DISABLE_EOF_CHECK, &end);
  if (message && text)
    *text = packet->data + end.position;
  return message;
}

bool fpReceivePacket(int socket, FpText *packet) {
  fpTextTruncate(packet, 0);
  while (!packet->length || packet->data[packet->length - 1]) {
    char chunk[1 << 14];
    ssize_t got = TEMP_FAILURE_RETRY(recv(socket, chunk, sizeof chunk, 0));
    if (got <= 0)
      return false;
    fpTextAddBytes(packet, chunk, (size_t)got);
  }
  return true;
}

void fpListFired(const FpServeReply *reply, FpStrings *fired) {
  FP_EACH (tally, reply->tallies)
    FP_EACH (pattern, tally->patterns)
      fpStringsAddOnce(fired, pattern->name);
  FP_EACH (finding, reply->findings)
    FP_EACH (name, (*finding)->patterns)
      fpStringsAddOnce(fired, *name);
}
