// Reads the names in the shared memory's activities and pass records.
#ifndef FP_WATCH_ACTIVITY_READER_H
#define FP_WATCH_ACTIVITY_READER_H

#include "watch/session.h"

/// A finding of that kind with the activity's pass, function, op, steps and
/// busiest patterns. Its `patterns` hold the one that is running, if any.
FpFinding *fpActivityRead(FpSession *session, const FpActivity *activity,
                          FpKind kind);

FpRunningPass fpPassRecordRead(const FpPassRecord *record);

/// Adds lines on a driver run for someone who has pressed Ctrl-C.
void fpActivityDescribe(const FpFinding *found, pid_t process, double seconds,
                        FpText *out);

#endif
