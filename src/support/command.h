// The words of a command: places left open in them, its output file, and
// quoting for a shell.
#ifndef FP_SUPPORT_COMMAND_H
#define FP_SUPPORT_COMMAND_H

#include "support/text.h"

/// Stands for the input file.
#define FP_INPUT_MARKER "{}"

/// Whether a word of `command`, which ends with null, holds `marker`.
bool fpCommandHas(char *const *command, const char *marker);

/// A copy of `command` with `value` for every `marker`, also inside words. Free
/// it with fpCommandDestroy.
char **fpCommandSubstitute(char *const *command, const char *marker,
                           const char *value);
void fpCommandDestroy(char **command);

/// Whether it has a shell run a script from a file.
bool fpCommandIsScriptFile(char *const *command);

/// The file that the command's -o option names, or null.
const char *fpCommandOutput(char *const *command);
/// A copy of `command` that writes to `path` what it would write to that file.
char **fpCommandRedirectOutput(char *const *command, const char *path);

/// Adds `command` as one would type it, quoted for a POSIX shell.
void fpCommandQuote(char *const *command, FpText *out);

#endif
