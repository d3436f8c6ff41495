// A copy of an op, which can be put back in its place.
//
// The host must have all that fpFindMissingForGoingBack asks for, and nothing
// inside the op may use a value from outside it.
#ifndef FP_HOST_BACKUP_H
#define FP_HOST_BACKUP_H

#include "host/host.h"

/// Erase it with fpHostErase, unless it is restored.
MlirOperation fpBackupCreate(const FpHost *host, MlirOperation op);

/// Gives `op` what `backup` holds. Since callers keep pointers to them, `op`
/// and the symbols directly in it stay at their addresses. What `op` held is
/// never freed: a loop may leave IR that is not safe to take apart.
void fpBackupRestore(const FpHost *host, MlirOperation op,
                     MlirOperation backup);

/// Runs the verifier, which reports what is wrong. True if the host has none.
bool fpHostVerify(const FpHost *host, MlirOperation op);

#endif
