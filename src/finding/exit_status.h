// Which exit status a finding or a report calls for.
#ifndef FP_FINDING_EXIT_STATUS_H
#define FP_FINDING_EXIT_STATUS_H

#include "finding/finding.h"

enum {
  FpExitLoop = 70,
  FpExitLimit = 71,
  FpExitMisuse = 125, ///< Also for a check that was not made.
  FpExitCannotRun = 126,
  FpExitNotFound = 127,
};

/// The status of a process that is stopped for it. 0 for a warning, such as a
/// loop that was cut, or a pass cycle that was not stopped.
int fpFindingStatus(const FpFinding *finding);

/// Whether it fails a gate that is not strict, unless a baseline accepts it.
/// Latent loops and those of self-use do so only under a focus, and a limit
/// that only a generated program passed does not.
bool fpFindingFails(const FpFinding *finding);

/// Whether it could fail a strict gate, and so has a place in a baseline. A
/// loop that the library caught, an unconfirmed finding, an interruption and an
/// inspection cannot.
bool fpFindingCanCount(const FpFinding *finding);

/// 70, 71 or 0, by the findings that no baseline accepts. Those that do not
/// fail count only if `strict`. A crash never does: the command's own status
/// tells of that.
int fpReportStatus(const FpReport *report, bool strict);

/// The same where there is no one command, so a crash counts if `strict`.
int fpGateStatus(const FpReport *report, bool strict);

#endif
