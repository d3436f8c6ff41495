// What a slot on the board says that its thread is doing.
#ifndef FP_WATCH_ACTIVITY_H
#define FP_WATCH_ACTIVITY_H

#include "watch/session.h"

/// A finding of that kind with the slot's pass, function, op, steps and busiest
/// patterns. Its `patterns` hold the one that is running, if any.
FpFinding *fpActivityRead(FpSession *session, const FpSlot *slot, FpKind kind);

/// Adds lines on it for someone who has pressed Ctrl-C.
void fpActivityDescribe(const FpFinding *activity, pid_t process,
                        double seconds, FpText *out);

#endif
