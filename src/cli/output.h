// Where `run`, `sweep` and `report` write their reports, and the baseline that
// they are judged against.
#ifndef FP_CLI_OUTPUT_H
#define FP_CLI_OUTPUT_H

#include "cli/options.h"

typedef struct FpOutputs FpOutputs;

/// Adds --json, --sarif, --junit, --markdown, --html, --github, --diffs,
/// --baseline and --update-baseline to `line`.
FpOutputs *fpOutputsCreate(FpCommandLine *line);
void fpOutputsDestroy(FpOutputs *outputs);

/// After parsing and before long work: checks that the files can be written,
/// and reads the baseline. Prints the cause if it returns false.
bool fpOutputsPrepare(FpOutputs *outputs);

bool fpOutputsWantDiffs(const FpOutputs *outputs);

/// Whether the baseline is to be rewritten, for which all findings are needed.
bool fpOutputsUpdating(const FpOutputs *outputs);

/// Makes fpOutputsWrite print the report as text on stdout, unless another
/// format goes there.
void fpOutputsPrintText(FpOutputs *outputs);

/// The ids that the baseline accepts, after fpOutputsPrepare.
const FpStrings *fpOutputsAccepted(const FpOutputs *outputs);

/// Marks the findings that the baseline accepts, lists its entries that were
/// not hit or rewrites it, and writes every format that was asked for. A report
/// that is not `complete` never removes entries from the baseline. Prints the
/// cause if it returns false, having still written what it could.
bool fpOutputsWrite(FpOutputs *outputs, FpReport *report, bool complete);

/// 70, 71 or 0, by the findings that no baseline accepts. Warnings and latent
/// loops count only if `strict`. A crash never does: the command's own status
/// tells of that.
int fpReportStatus(const FpReport *report, bool strict);

/// The same where there is no one command, so a crash counts if `strict`.
int fpGateStatus(const FpReport *report, bool strict);

#endif
