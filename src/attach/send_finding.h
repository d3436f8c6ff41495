// Tells the watcher of a finding, and ends the process or fails the pass if the
// finding calls for that. Only a process that ends prints the report itself.
#ifndef FP_ATTACH_SEND_FINDING_H
#define FP_ATTACH_SEND_FINDING_H

#include "detect/detector.h"
#include "host/host.h"

/// Passes on what the detector says of a run that goes on.
void fpSendNews(FpNews news, FpFinding *finding);

/// Whether it is a loop that --fix or the baseline wants cut.
bool fpIsToBeCut(const FpFinding *finding);

/// Takes `finding`, and adds the pass and the host, which may be null. Returns
/// unless the process is to end. A loop that is to be cut goes to this thread's
/// attempt instead.
void fpSendFinding(const FpHost *host, FpFinding *finding);
/// For one that has been through that.
void fpSendAsItIs(FpFinding *finding);

/// `cause` is a clause.
void fpNoteCutFailed(FpFinding *loop, const char *cause);

/// A count that goes up when the passes that this thread is in must fail.
uint64_t fpPassFailures(void);

/// Call it at load. A file that is opened later must not pass for stderr.
void fpNoteClosedStderr(void);

#endif
