// Whole files in, whole files out.
//
// A call that fails returns false and adds one line, without a newline, to
// `error`: the path and the cause.
#ifndef FP_SUPPORT_FILE_H
#define FP_SUPPORT_FILE_H

#include "support/text.h"

/// The most that is read of a report or a test. Real ones are far smaller, and
/// parsing takes several times the size.
#define FP_LARGEST_FILE ((size_t)256 << 20)

/// Adds the file to `out`. Refuses one of more than `limit` bytes.
bool fpFileRead(const char *path, size_t limit, FpText *out, FpText *error);

/// Replaces the file whole, or leaves it untouched. Links are followed and
/// permissions kept. A device, a pipe or /dev/stdout is written to in place.
bool fpFileWrite(const char *path, const char *bytes, size_t length,
                 FpText *error);

/// Whether fpFileWrite has a chance, to ask before long work. Changes nothing.
bool fpFileCheckWritable(const char *path, FpText *error);

/// Waits until no other process holds the lock for `path`, and takes it. The
/// file need not exist. Returns a descriptor to close, or -1 if it has no lock.
int fpFileLock(const char *path);

/// The part of `path` after its last slash, or all of it.
const char *fpBaseName(const char *path);

/// Whether both name one regular file that exists.
bool fpIsSameFile(const char *a, const char *b);

/// Whether there is nothing at `path`, not even a link.
bool fpIsAbsent(const char *path);

/// Writes every byte to a descriptor. On failure errno has the cause.
bool fpWriteAll(int descriptor, const char *bytes, size_t length);

/// Makes the folder and its missing parents.
bool fpFolderCreate(const char *path, FpText *error);

/// Makes a private temporary folder, whose absolute path is short and free of
/// spaces and colons, so that it fits LD_PRELOAD and a socket address. Returns
/// the path, or null.
char *fpFolderCreateTemporary(FpText *error);

/// Removes the folder and all in it, following no links.
void fpFolderRemove(const char *path);

/// The lines of a list as people type it: trimmed, without a byte-order mark,
/// blank lines or lines that start with `#`.
void fpSplitList(const char *text, FpStrings *lines);

#endif
