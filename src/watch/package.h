// The Python package that a file belongs to.
#ifndef FP_WATCH_PACKAGE_H
#define FP_WATCH_PACKAGE_H

#include <stddef.h>

typedef struct FpPackage {
  char *name; ///< A new string with its version too, or null if there is none.
  /// How much of the file's path is the folder that packages are installed in.
  size_t rootLength;
} FpPackage;

/// `file` may be null.
FpPackage fpFindPackage(const char *file);

#endif
