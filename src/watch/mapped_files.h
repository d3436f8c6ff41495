// The files that another process has mapped, from /proc/PID/maps.
#ifndef FP_WATCH_MAPPED_FILES_H
#define FP_WATCH_MAPPED_FILES_H

#include "support/text.h"

#include <stdint.h>
#include <sys/types.h>

/// One load of one file: a row of mappings at rising offsets.
typedef struct FpMappedFile {
  char *path;    ///< As the kernel gives it, perhaps with " (deleted)".
  uint64_t code; ///< Where the first executable one starts; 0 if none is.
  uint64_t codeEnd;
  /// The file offsets of the first writable one above the code, if any.
  uint64_t dataStart, dataEnd;
} FpMappedFile;
typedef FP_VECTOR(FpMappedFile) FpMappedFiles;

/// Empty if the process is gone, or may not be read.
FpMappedFiles fpReadMappedFiles(pid_t process);
void fpMappedFilesRelease(FpMappedFiles *files);

/// Adds its program and libraries, unless `paths` has them.
void fpListCodeFiles(pid_t process, FpStrings *paths);

#endif
