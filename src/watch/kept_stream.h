// A stream of the command that is read through a pipe, so that a flood of
// output takes no room on disk, and only so much memory.
#ifndef FP_WATCH_KEPT_STREAM_H
#define FP_WATCH_KEPT_STREAM_H

#include "support/text.h"

/// Set the first two fields, and zero the rest.
typedef struct FpKeptStream {
  size_t mostAtStart, mostAtEnd; ///< Bytes to keep.
  /// Once it is closed: the start, and after a gap, a newline and the end.
  FpText text;
  bool hasGap;

  FpText end;
  int reader, writer; ///< While it is open, the ends of the pipe; -1 for none.
} FpKeptStream;

// Each of these does nothing for a null `stream`.

/// On failure errno has the cause. Close it either way.
bool fpKeptStreamOpen(FpKeptStream *stream);
/// Takes what is waiting, and does not block.
void fpKeptStreamRead(FpKeptStream *stream);
/// `text` stays, for the caller to release.
void fpKeptStreamClose(FpKeptStream *stream);

#endif
