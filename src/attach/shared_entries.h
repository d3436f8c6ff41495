// Claims entries of the shared memory's tables for the calling thread.
//
// A table is given by the claim of its first entry and the size of an entry.
#ifndef FP_ATTACH_SHARED_ENTRIES_H
#define FP_ATTACH_SHARED_ENTRIES_H

#include "protocol/shared_memory.h"

#include <string.h>

/// They are not if `run` would know this process by another number.
bool fpClaimsArePossible(void);

/// Claims the entry at `*index` if it is free, or else the first that is, and
/// leaves its index there. Raises `*used` past it. Returns false if the table
/// is full, or if no claim is possible.
bool fpClaimAny(FpClaim *first, size_t size, uint32_t count,
                _Atomic uint32_t *used, uint32_t *index);

/// Whether this process holds it. The child of a fork holds nothing.
bool fpClaimIsOurs(const FpClaim *claim);

void fpClaimsAfterFork(void);

/// Writes `status` into the entries that this process holds.
void fpClaimsAtExit(FpClaim *first, size_t size, uint32_t count, int status);

/// Frees the entries that this process held before an exec.
void fpClaimsAfterExec(FpClaim *first, size_t size, uint32_t count);

/// Copies as much of a text as fits into a field, and terminates it.
static inline void fpCopyField(char *field, size_t size, const char *text,
                               size_t length) {
  length = FP_MIN(length, size - 1);
  // Given a bound, gcc makes memcpy a `rep movs`, which is slow to start.
  __asm__("" : "+r"(length));
  if (text)
    memcpy(field, text, length);
  field[length] = '\0';
}

#endif
