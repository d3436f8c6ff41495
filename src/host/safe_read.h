// Reads of memory that may not be there, or may lie past the end of an object.
//
// The kernel does the reading. So a wrong pointer is no crash, and no error to
// valgrind or a sanitizer. Each read is a system call.
#ifndef FP_HOST_SAFE_READ_H
#define FP_HOST_SAFE_READ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <unistd.h>

static inline size_t fpPageSize(void) { return (size_t)getpagesize(); }

/// Copies up to a page of bytes. Returns whether all could be read.
bool fpPeek(void *copy, const void *address, size_t size);

/// The word at `address`, or 0 if it cannot be read.
uint64_t fpPeekWord(const void *address);

/// Whether the first and the last of these bytes can be read.
bool fpIsReadable(const void *address, size_t size);

#endif
