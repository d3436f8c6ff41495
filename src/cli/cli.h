// What the commands share: exit statuses, messages and progress.
#ifndef FP_CLI_CLI_H
#define FP_CLI_CLI_H

#include "watch/watch.h"

enum {
  FpExitMisuse = 125,
  FpExitCannotRun = 126,
  FpExitNotFound = 127,
};

/// Each takes the arguments from its own name on, and returns the exit status.
int fpCommandRun(int argc, char **argv);
int fpCommandFix(int argc, char **argv);
int fpCommandReduce(int argc, char **argv);
int fpCommandSweep(int argc, char **argv);
int fpCommandReport(int argc, char **argv);

/// Print "mlir-fixpoint: error: ..." and so on, as one line on stderr.
/// fpError returns FpExitMisuse.
FP_PRINTF(1, 2) int fpError(const char *format, ...);
FP_PRINTF(1, 2) void fpWarning(const char *format, ...);
FP_PRINTF(1, 2) void fpNote(const char *format, ...);

/// Overwrites a status line if stderr is a terminal. The next message, or
/// fpProgressClear, removes it.
FP_PRINTF(1, 2) void fpProgress(const char *format, ...);
void fpProgressClear(void);

/// Says why `command` could not be started, and returns 126 or 127.
int fpSpawnFailure(const char *command, int cause);

/// Says which hosts could not be watched, or that none was met. Returns whether
/// there was anything to say.
bool fpComplainUnwatched(const FpReport *report, bool allowed);

/// Ends this process by `signal`, as a command that died of it would.
_Noreturn void fpDieOf(int signal);

#endif
