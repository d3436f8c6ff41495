// A finding as a clang-style diagnostic. Needs no library, and opens no file.
#ifndef FP_REPORT_TEXT_H
#define FP_REPORT_TEXT_H

#include "finding/finding.h"

/// What a finding is of that is still running, and is left to.
typedef enum FpNotice {
  FpNoticeNone,
  FpNoticeInMlir, ///< The finding's kind says what it looks like.
  FpNoticeOutsideMlir,
} FpNotice;

typedef struct FpTextStyle {
  bool colour;
  bool diffs; ///< Show each step's IR diff too.
  /// The reader called the library, so advice names options, not commands.
  bool library;
  bool fixTried; ///< A guard was already looked for, so none is advised.
  bool fixed;    ///< One was found, so the finding is only a warning.
  bool reduced;  ///< Its input is already small, so no test case is advised.
  bool noAdvice; ///< The reader does not use mlir-fixpoint.
  FpNotice notice;
  const char *sourceLine; ///< The line at the finding's place, or null.
} FpTextStyle;

/// Adds the whole diagnostic, ending with a newline.
void fpRenderText(const FpFinding *finding, const FpTextStyle *style,
                  FpText *out);

/// Adds one line without a place, a severity or a newline: what happened, and
/// which patterns did it.
void fpRenderHeadline(const FpFinding *finding, FpText *out);

#endif
