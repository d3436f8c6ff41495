// The guards of a watched command, as its agents will number them.
#ifndef FP_WATCH_GUARDS_H
#define FP_WATCH_GUARDS_H

#include "guard/guard.h"
#include "watch/watch.h"

/// The sources must be valid.
FpGuards *fpGuardsFromSources(const FpGuardSources *sources);

#endif
