#include "protocol/serving.h"

#include "protocol/messages.h"

#include <errno.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

static const FpField requestFields[] = {
    FP_FIELD(FpServeRequest, text, fpStringSchema),
    FP_FIELD(FpServeRequest, driverOp, fpStringSchema),
    FP_FIELD(FpServeRequest, changesDeclined, fpFlagSchema),
    FP_FIELD(FpServeRequest, declined, fpStringsSchema),
    FP_FIELD(FpServeRequest, maxSteps, fpUint64Schema),
    FP_FIELD(FpServeRequest, seconds, fpRealSchema),
    FP_FIELD(FpServeRequest, printsSeed, fpFlagSchema),
    {0},
};
const FpSchema fpServeRequestSchema = FP_RECORD(FpServeRequest, requestFields);

static const FpSchema tallies = FP_LIST(fpTallySchema),
                      findings = FP_LIST(fpFindingPointerSchema);
static const FpField replyFields[] = {
    FP_FIELD(FpServeReply, isValid, fpFlagSchema),
    FP_FIELD(FpServeReply, errorLine, fpUint32Schema),
    FP_FIELD(FpServeReply, seed, fpStringSchema),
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

bool fpSendLine(int socket, json_t *message) {
  bool sent = fpSendJson(socket, message, "\n");
  json_decref(message);
  return sent;
}

bool fpReceiveLine(int socket, FpText *line) {
  fpTextTruncate(line, 0);
  while (!line->length || line->data[line->length - 1] != '\n') {
    char chunk[1 << 14];
    ssize_t got = TEMP_FAILURE_RETRY(recv(socket, chunk, sizeof chunk, 0));
    if (got <= 0)
      return false;
    fpTextAddBytes(line, chunk, (size_t)got);
  }
  return true;
}
