#include "watch/kept_stream.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/// Enough that a command seldom waits while we read symbols or take a stack.
enum { PipeBytes = 1 << 20 };

bool fpKeptStreamOpen(FpKeptStream *stream) {
  if (!stream)
    return true;
  int ends[2] = {-1, -1};
  bool opened =
      pipe2(ends, O_CLOEXEC) == 0 && fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0;
  stream->reader = ends[0];
  stream->writer = ends[1];
  if (opened)
    fcntl(stream->reader, F_SETPIPE_SZ, PipeBytes);
  return opened;
}

static void keep(FpKeptStream *stream, const char *bytes, size_t length) {
  size_t first = FP_MIN(length, stream->mostAtStart - stream->text.length);
  fpTextAddBytes(&stream->text, bytes, first);
  fpTextAddBytes(&stream->end, bytes + first, length - first);

  FpText *end = &stream->end;
  if (end->length <= stream->mostAtEnd)
    return;
  memmove(end->data, end->data + end->length - stream->mostAtEnd,
          stream->mostAtEnd);
  fpTextTruncate(end, stream->mostAtEnd);
  stream->hasGap = true;
}

// We hold the other end too, so the pipe never hangs up on those who poll it.
void fpKeptStreamRead(FpKeptStream *stream) {
  char chunk[1 << 16];
  for (size_t taken = 0; stream && taken < PipeBytes;) {
    ssize_t got = read(stream->reader, chunk, sizeof chunk);
    if (got <= 0)
      break;
    keep(stream, chunk, (size_t)got);
    taken += (size_t)got;
  }
}

void fpKeptStreamClose(FpKeptStream *stream) {
  if (!stream)
    return;
  if (stream->reader >= 0) {
    fpKeptStreamRead(stream);
    close(stream->reader);
    close(stream->writer);
  }
  fpTextAdd(&stream->text, stream->hasGap ? "\n" : "");
  fpTextAddBytes(&stream->text, fpTextGet(&stream->end), stream->end.length);
  fpTextRelease(&stream->end);
}
