// A whole report in each format. Each function adds a complete document.
#ifndef FP_REPORT_FORMATS_H
#define FP_REPORT_FORMATS_H

#include "finding/finding.h"

typedef struct FpFormatOptions {
  bool diffs;  ///< Show IR diffs where they are optional.
  bool colour; ///< For text only.
} FpFormatOptions;

typedef void FpFormat(const FpReport *report, const FpFormatOptions *options,
                      FpText *out);

FpFormat fpFormatJson;

#endif
