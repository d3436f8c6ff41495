// Files whose names we choose, in a folder that may also hold the user's.
//
// Each ends in a comment with a hash of the rest. So we replace only a file
// that we wrote, and that nobody has changed since.
#ifndef FP_SUPPORT_OWN_FILE_H
#define FP_SUPPORT_OWN_FILE_H

#include "support/text.h"

/// Whether nothing is at `path`, or a file of ours.
bool fpOwnFileMayWrite(const char *path);

/// Like fpFileCheckWritable and fpFileWrite, but they refuse a file that is not
/// ours. The path's extension decides how the comment is written.
bool fpOwnFileCheck(const char *path, FpText *error);
bool fpOwnFileWrite(const char *path, const char *text, FpText *error);

/// A new string: the first that `isFree` of `stem`, "`stem`-2" and so on, each
/// with `extension`.
char *fpFirstFreePath(const char *stem, const char *extension,
                      bool (*isFree)(const char *path));

#endif
