// Reads MLIR's objects in another process. Any address may be asked about.
//
// Each string is a new one, and null unless there is text at that place.
#ifndef FP_HOST_REMOTE_OBJECTS_H
#define FP_HOST_REMOTE_OBJECTS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/// Returns how many bytes could be read.
size_t fpRemoteRead(pid_t process, uint64_t address, void *copy, size_t size);

char *fpRemoteOpName(pid_t process, uint64_t op);

/// Whether it is a pass that was started from the frame at `low` to `high`.
bool fpRemoteIsPass(pid_t process, uint64_t pass, uint64_t low, uint64_t high);
/// Its name on a command line, that of its class, and that of its op.
char *fpRemotePassArgument(pid_t process, uint64_t pass);
char *fpRemotePassName(pid_t process, uint64_t pass);
char *fpRemotePassOp(pid_t process, uint64_t pass);

bool fpRemoteIsPattern(pid_t process, uint64_t pattern);
char *fpRemotePatternName(pid_t process, uint64_t pattern);
/// The function that it wraps, if it is of that kind.
uint64_t fpRemotePatternFunction(pid_t process, uint64_t pattern);
/// The start of the object that the pattern is a base of.
uint64_t fpWholePattern(uint64_t pattern);

/// Whether `function` is one of the object's first virtual functions.
bool fpRemoteHasMethod(pid_t process, uint64_t object, uint64_t function);

#endif
