// Says what a long pass, driver run or pattern is doing, and lets it go on. A
// notice comes again each time the age has doubled, and is in no report.
#ifndef FP_WATCH_NOTICES_H
#define FP_WATCH_NOTICES_H

#include "watch/timers.h"

/// Infinite if there will be none.
double fpSecondsToNotice(const FpMonitor *monitor, const FpTimer *timer);

/// Each gives a notice if one is due. A driver run is first asked for its own
/// account, which has the lap and the size of the IR.
void fpKeepPassNotices(FpMonitor *monitor, int32_t index);
void fpKeepDriverNotices(FpMonitor *monitor, int32_t index);

/// That account has come from the activity at `index`.
void fpNoticeAccount(FpMonitor *monitor, int32_t index, FpFinding *account);

/// A loop of `process` is suspected, or has ended after all.
void fpNoticeSuspicion(FpSession *session, FpFinding *suspect, pid_t process,
                       pid_t thread);
void fpNoticeAllClear(FpSession *session, const FpFinding *suspect);

/// `finding` has the seconds and the stack in its account.
void fpNoticeOutsideMlir(const FpSession *session, FpFinding *finding,
                         pid_t process, pid_t thread);

#endif
