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

/// What the words of a command are, as far as they show it.
typedef struct FpCommandParts {
  size_t program;     ///< The index of the word after `env` and its settings.
  size_t input;       ///< That of the word which is the input file, or 0.
  bool namesOtherIr;  ///< Another word does, and the command may write to that.
  const char *output; ///< The file that its -o option names, or null.
} FpCommandParts;

/// A word that is `knownInput`, which may be null, is taken for the input.
FpCommandParts fpCommandParse(char *const *command, const char *knownInput);

/// Whether it has a shell run a script from a file.
bool fpCommandIsScriptFile(char *const *command);

/// A copy of `command` that writes to `path` what it would write to its output.
char **fpCommandRedirectOutput(char *const *command, const char *path);

/// Adds `command` as one would type it, quoted for a POSIX shell.
void fpCommandQuote(char *const *command, FpText *out);

#endif
