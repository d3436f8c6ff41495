// Whose compile it is: the compiler, and the line of Python that started it.
#ifndef FP_WATCH_ORIGIN_H
#define FP_WATCH_ORIGIN_H

#include "watch/session.h"

/// Sets the finding's `compiler`, `caller` and `startedAt`. `thread` has met
/// it, and may be 0.
void fpAddOrigin(const FpSession *session, FpFinding *finding, pid_t process,
                 pid_t thread);

#endif
