// Makes a host, and tells the watcher whether it is watched.
#ifndef FP_ATTACH_ANNOUNCE_HOST_H
#define FP_ATTACH_ANNOUNCE_HOST_H

#include "host/host.h"

/// Its getters may be used once it is sound.
FpHost *fpHostCreate(const char *path, uintptr_t base, uintptr_t codeStart,
                     FpImage image);

/// Tells the pinned session that the host is watched, or why it is not.
void fpHostAnnounce(FpHost *host);

#endif
