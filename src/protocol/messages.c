#include "protocol/messages.h"

#include "support/hash.h"

#include <errno.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

uint32_t fpHostNumber(const char *path) { return (uint32_t)fpHashString(path); }

char *fpFolderOfLink(const char *link) {
  if (!fpEndsWith(link, "/" FP_AGENT_LINK))
    return NULL;
  int length = (int)(strlen(link) - strlen(FP_AGENT_LINK));
  return fpFormat("%.*s" FP_PRIVATE_FOLDER, length, link);
}

uint64_t fpFileIdentity(const struct stat *status) {
  const uint64_t words[] = {status->st_dev,
                            status->st_ino,
                            (uint64_t)status->st_size,
                            (uint64_t)status->st_ctim.tv_sec,
                            (uint64_t)status->st_ctim.tv_nsec,
                            (uint64_t)status->st_mtim.tv_sec,
                            (uint64_t)status->st_mtim.tv_nsec};
  return XXH3_64bits(words, sizeof words) | 1;
}

uint64_t fpInodeIdentity(const struct stat *status) {
  return fpHashMix(status->st_dev, status->st_ino) / 2;
}

uint64_t fpStreamIdentity(int descriptor) {
  struct stat status;
  return fstat(descriptor, &status) == 0 ? fpInodeIdentity(&status) : 0;
}

char *fpCapturePath(const char *folder, pid_t process, const char *part) {
  return fpFormat("%s/%d.%s", folder, process, part);
}

struct sockaddr_un fpSocketAddress(const char *folder) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "%s/socket", folder);
  return address;
}

static int addPiece(const char *bytes, size_t length, void *text) {
  fpTextAddBytes(text, bytes, length);
  return 0;
}

bool fpSendJson(int socket, const json_t *message, const char *ending,
                size_t length) {
  FpText text = {0};
  json_dump_callback(message, addPiece, &text, JSON_COMPACT);
  fpTextAddBytes(&text, ending, length);
  size_t sent = 0;
  while (sent < text.length) {
    ssize_t more =
        send(socket, text.data + sent, text.length - sent, MSG_NOSIGNAL);
    if (more < 0 && errno != EINTR)
      break;
    sent += more > 0 ? (size_t)more : 0;
  }
  bool whole = sent == text.length;
  fpTextRelease(&text);
  return whole;
}

bool fpSendMessage(int socket, const json_t *message) {
  return fpSendJson(socket, message, "", 0) && shutdown(socket, SHUT_WR) == 0;
}

json_t *fpReceiveMessage(int socket) {
  FpText text = {0};
  char chunk[1 << 12];
  for (ssize_t got; (got = recv(socket, chunk, sizeof chunk, 0)) != 0;) {
    if (got > 0)
      fpTextAddBytes(&text, chunk, (size_t)got);
    else if (errno != EINTR)
      break;
  }
  json_t *message = json_loadb(fpTextGet(&text), text.length, 0, NULL);
  fpTextRelease(&text);
  return message;
}

json_t *fpAskAt(const char *folder, json_t *request) {
  struct sockaddr_un address = fpSocketAddress(folder);
  json_t *reply = NULL;
  int link = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (link >= 0) {
    if (TEMP_FAILURE_RETRY(
            connect(link, (struct sockaddr *)&address, sizeof address)) == 0 &&
        fpSendMessage(link, request))
      reply = fpReceiveMessage(link);
    close(link);
  }
  json_decref(request);
  return reply;
}

// Paths and symbols need not be UTF-8, which a JSON string must be.
json_t *fpBytesToJson(const char *bytes) {
  if (!bytes)
    return json_null();
  json_t *json = json_string(bytes);
  if (json)
    return json;
  json = json_array();
  for (; *bytes; ++bytes)
    json_array_append_new(json, json_integer(*bytes));
  return json;
}

char *fpBytesFromJson(const json_t *json) {
  if (!json_is_array(json))
    return fpCopy(json_string_value(json));
  char *bytes = fpAllocate(json_array_size(json) + 1, 1);
  for (size_t i = 0; i < json_array_size(json); ++i)
    bytes[i] = (char)json_integer_value(json_array_get(json, i));
  return bytes;
}
