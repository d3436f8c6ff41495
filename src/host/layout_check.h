// Checks that a host lays out its objects as we expect, before anything is read
// from them. A host that fails is reported once and then left alone.
#ifndef FP_HOST_LAYOUT_CHECK_H
#define FP_HOST_LAYOUT_CHECK_H

#include "host/host.h"

/// Checks the host on `op` if that is still to do. False if it is refused, or
/// if `op` is in no block and so settles nothing.
bool fpLayoutCheckOp(FpHost *host, MlirOperation op);

/// The same, on an op found in or around `region`.
bool fpLayoutCheckRegion(FpHost *host, MlirRegion region);

/// The same, on an op found in the first region of `op`.
bool fpLayoutCheckInside(FpHost *host, MlirOperation op);

/// Checks patterns until it has seen one with a name.
bool fpLayoutCheckPattern(FpHost *host, const void *pattern);

/// Whether `address` holds a list of blocks, as a region does. Any address may
/// be asked about.
bool fpLooksLikeRegion(const void *address);

#endif
