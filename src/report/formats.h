// A whole report in each format. Each function adds a complete document, and
// quotes source lines from the files that it finds from the current folder.
#ifndef FP_REPORT_FORMATS_H
#define FP_REPORT_FORMATS_H

#include "report/summary.h"

#include <jansson.h>

typedef struct FpFormatOptions {
  bool diffs;  ///< Show IR diffs where they are optional.
  bool colour; ///< For text only.
} FpFormatOptions;

typedef void FpFormat(const FpReport *report, const FpFormatOptions *options,
                      FpText *out);

FpFormat fpFormatText, fpFormatJson, fpFormatSarif, fpFormatJunit,
    fpFormatGithub, fpFormatMarkdown, fpFormatHtml;

// What the formats share. A function that returns a string returns a new one.

char *fpHeadline(const FpFinding *finding);
/// The whole diagnostic, without colour.
char *fpPlainText(const FpFinding *finding, bool diffs);
char *fpPrintable(const char *text);

/// Adds `text`, which ends with a newline, as a Markdown block that nothing in
/// it can close.
void fpAddFenced(const char *language, const char *text, FpText *out);

/// Adds `json` and a newline, and releases `json`.
void fpAddJson(json_t *json, size_t flags, FpText *out);
/// A JSON string of `text`, which is freed.
json_t *fpJsonTake(char *text);

#endif
