// Command lines, parsed and explained from one table.
#ifndef FP_CLI_OPTIONS_H
#define FP_CLI_OPTIONS_H

#include "report/outputs.h"
#include "watch/watch.h"

/// Exactly one of the targets is set.
typedef struct FpOption {
  const char *name;  ///< Without the dashes.
  char letter;       ///< Its short form, or 0.
  const char *value; ///< "FILE", "N" and so on; null for a flag.
  const char *help;
  bool *flag;
  const char **string;
  FpStrings *list; ///< It may be given several times.
  uint64_t *count;
  double *seconds;
  bool shapesRun; ///< Advice must repeat it.
  bool given;     ///< Set by fpCommandLineParse.
} FpOption;

typedef struct FpCommandLine {
  const char *usage;   ///< "run [OPTIONS] -- COMMAND..."
  const char *about;   ///< A paragraph, with its own line breaks.
  const char *example; ///< Lines, each indented by two spaces.
  FP_VECTOR(FpOption) options;
  /// The command may follow the options without "--".
  bool bareCommand;

  // Filled by fpCommandLineParse.
  FpStrings operands; ///< Words before "--" that are no options.
  FpStrings runWords; ///< The options that shape a run, as "--name=value".
  char **command;     ///< Words after it, ending with null; null if none.
} FpCommandLine;

void fpCommandLineAdd(FpCommandLine *line, const FpOption *options,
                      size_t count);

/// Returns false when the command should end with `*status`: after printing
/// --help, or a one-line cause.
bool fpCommandLineParse(FpCommandLine *line, int argc, char **argv,
                        int *status);

/// Whether the user gave the option of that name.
bool fpCommandLineGave(const FpCommandLine *line, const char *name);

void fpCommandLineRelease(FpCommandLine *line);

/// The options of every command that watches: --guards, --every-step and the
/// limits.
void fpAddWatchOptions(FpCommandLine *line, FpWatchOptions *watch,
                       FpStrings *guardArguments);

/// The options of every command that writes a report: formats and baselines.
void fpAddOutputOptions(FpCommandLine *line, FpOutputs *outputs);

/// Keeps the formats from being written over the line's operands, its guard
/// files, or a file that its command names.
void fpProtectNamedFiles(const FpCommandLine *line, const FpStrings *guards,
                         FpOutputs *outputs);

/// Reads and checks what --guards named. Prints the cause if it returns false.
bool fpLoadGuards(const FpStrings *arguments, FpGuardSources *sources);

/// A limit of the user's takes the place of the last resort, and so does one
/// that they have turned off.
void fpAddLastResort(const FpCommandLine *line, FpLimits *limits);

#endif
