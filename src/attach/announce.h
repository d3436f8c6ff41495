// Tells `run` of a finding, prints it where the host's errors go, and ends the
// process if that is what was asked for.
#ifndef FP_ATTACH_ANNOUNCE_H
#define FP_ATTACH_ANNOUNCE_H

#include "attach/host.h"

/// Takes `finding`, and adds the pass and the host to it. Returns only for a
/// warning, or if the process is to keep going.
void fpAnnounce(const FpHost *host, FpFinding *finding);

#endif
