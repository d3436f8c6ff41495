// The commands. Each takes the arguments from its own name on, and returns the
// exit status.
#ifndef FP_CLI_COMMANDS_H
#define FP_CLI_COMMANDS_H

int fpCommandRun(int argc, char **argv);
int fpCommandInspect(int argc, char **argv);
int fpCommandFix(int argc, char **argv);
int fpCommandReduce(int argc, char **argv);
int fpCommandSweep(int argc, char **argv);
int fpCommandReport(int argc, char **argv);
/// The watcher of Python's `watch()`. It is no command for users.
int fpCommandServe(int argc, char **argv);
/// Nor is this, for `LoopError.save()`: `fix`, after a report and a reproducer.
int fpCommandFixSaved(int argc, char **argv);

#endif
