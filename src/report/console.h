// The program's own lines on stderr: errors, warnings, notes and progress.
#ifndef FP_REPORT_CONSOLE_H
#define FP_REPORT_CONSOLE_H

#include "finding/exit_status.h"

/// Print "mlir-fixpoint: error: ..." and so on, as one line on stderr.
/// fpError returns FpExitMisuse.
FP_PRINTF(1, 2) int fpError(const char *format, ...);
FP_PRINTF(1, 2) void fpWarning(const char *format, ...);
FP_PRINTF(1, 2) void fpNote(const char *format, ...);

/// Writes `text` to a descriptor. A reader that has had enough, as `head` does,
/// is no failure. On one, errno has the cause.
bool fpPrintAll(int descriptor, const FpText *text);

/// Overwrites a status line if stderr is a terminal. The next message, or
/// fpProgressClear, removes it.
FP_PRINTF(1, 2) void fpProgress(const char *format, ...);
void fpProgressClear(void);

/// Says why `command` could not be started, and returns 126 or 127.
int fpSpawnFailure(const char *command, int cause);

void fpWarnNoDriverRan(void);

/// Says which hosts could not be watched, or that none was met. Returns whether
/// there was anything to say.
bool fpComplainUnwatched(const FpReport *report, bool allowed);

#endif
