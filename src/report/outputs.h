// Where `run`, `sweep` and `report` write their reports, and the baseline that
// they are judged against.
#ifndef FP_REPORT_OUTPUTS_H
#define FP_REPORT_OUTPUTS_H

#include "report/baseline_file.h"
#include "report/gate.h"

typedef enum FpOutputFile {
  FpOutputJson,
  FpOutputSarif,
  FpOutputJunit,
  FpOutputMarkdown,
  FpOutputHtml,
  FpOutputFileCount
} FpOutputFile;

typedef struct FpOutputs {
  const char *paths[FpOutputFileCount]; ///< Null for none, "-" for stdout.
  bool github, diffs;
  bool printText;          ///< On stdout, unless another format goes there.
  FpStrings inUse;         ///< Paths that no format may be written to.
  FpBaselineFile baseline; ///< fpOutputsPrepare reads its entries.
} FpOutputs;

/// The name of the format's option: "json".
const char *fpOutputName(FpOutputFile file);

/// Before long work: checks that the files can be written, and reads the
/// baseline. Prints the cause if it returns false.
bool fpOutputsPrepare(FpOutputs *outputs);

/// Applies the baseline, and writes every format that was asked for. Prints the
/// cause if it returns false, having still written what it could.
bool fpOutputsWrite(FpOutputs *outputs, FpReport *report);

void fpOutputsRelease(FpOutputs *outputs);

/// A path of "-" is stdin. Returns the exit status. Without a `gate`, that does
/// not depend on what the reports hold.
int fpShowSavedReports(const FpStrings *paths, FpOutputs *outputs,
                       const FpGate *gate);

/// Merges the file into `report`. Prints the cause if it returns false.
bool fpReportLoad(const char *path, FpReport *report);

#endif
