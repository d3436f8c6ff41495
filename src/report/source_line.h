// A finding as text for a terminal or a log, with its source line quoted.
#ifndef FP_REPORT_SOURCE_LINE_H
#define FP_REPORT_SOURCE_LINE_H

#include "report/text.h"

/// Whether to colour what goes to `descriptor`: a terminal, and no NO_COLOR.
bool fpWantColour(int descriptor);

/// The line at the finding's place, as a new string. Null unless the file is
/// source code by its extension, or has one of the finding's ops there. A
/// relative path starts at `folder`, or at ours if null.
char *fpSourceLine(const FpFinding *finding, const char *folder);

/// A compiler that was handed its IR as a string knows lines, but no file. If
/// exactly one argument of this process is a file that has one of the finding's
/// ops at that line and column, this makes it the file of the finding's place.
void fpSourceFindInput(FpFinding *finding);

/// Like fpRenderText, and quotes what fpSourceLine finds at the finding's
/// place.
void fpRenderWithSource(const FpFinding *finding, const char *folder,
                        FpTextStyle style, FpText *out);

#endif
