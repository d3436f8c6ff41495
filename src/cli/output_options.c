// The options of every command that writes a report.
#include "cli/options.h"

#include "support/command.h"
#include "support/file.h"

#include <string.h>

void fpAddOutputOptions(FpCommandLine *line, FpOutputs *outputs) {
  static const char *const helps[FpOutputFileCount] = {
      [FpOutputJson] = "Save the report as JSON, which 'report' reads.",
      [FpOutputSarif] = "Save it as SARIF 2.1.0, for code scanning.",
      [FpOutputJunit] = "Save it as JUnit XML.",
      [FpOutputMarkdown] = "Save it as Markdown, to paste into an issue.",
      [FpOutputHtml] = "Save it as one self-contained HTML page.",
  };
  for (FpOutputFile file = 0; file < FpOutputFileCount; ++file)
    FP_PUSH(line->options, (FpOption){.name = fpOutputName(file),
                                      .value = "FILE",
                                      .help = helps[file],
                                      .string = &outputs->paths[file]});
  const FpOption options[] = {
      {.name = "github",
       .help = "Print annotations for GitHub Actions.",
       .flag = &outputs->github},
      {.name = "diffs",
       .help = "Show the IR diff of each step of a loop.",
       .flag = &outputs->diffs},
      {.name = "baseline",
       .value = "FILE",
       .help = "Accept the known findings that FILE lists.",
       .string = &outputs->baseline.path},
      {.name = "update-baseline",
       .help = "Make the baseline accept what is found now, and drop what this "
               "check no longer meets.",
       .flag = &outputs->baseline.update},
  };
  fpCommandLineAdd(line, options, FP_LENGTH(options));
}

void fpProtectNamedFiles(const FpCommandLine *line, const FpStrings *guards,
                         FpOutputs *outputs) {
  fpStringsAddAll(&outputs->inUse, &line->operands);
  fpStringsAddAll(&outputs->inUse, guards);
  const char *output =
      line->command ? fpCommandParse(line->command, NULL).output : NULL;
  if (output)
    fpStringsAdd(&outputs->inUse, output);
  // Another word of the command need not be a file, so only those count that
  // are.
  for (char **word = line->command; word && *word; ++word) {
    const char *equals = strchr(*word, '=');
    const char *paths[] = {*word, equals ? equals + 1 : *word};
    for (size_t i = 0; i < FP_LENGTH(paths); ++i)
      if (!fpIsAbsent(paths[i]))
        fpStringsAddOnce(&outputs->inUse, paths[i]);
  }
}
