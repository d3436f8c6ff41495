// A finding as text for a terminal or a log, with its source line quoted.
#ifndef FP_REPORT_SOURCE_H
#define FP_REPORT_SOURCE_H

#include "finding/finding.h"

/// Whether to colour what goes to `descriptor`: a terminal, and no NO_COLOR.
bool fpWantColour(int descriptor);

/// Like fpRenderText, and quotes the line at the finding's place if that is in
/// a regular file. A relative path starts at `folder`, or at ours if null.
void fpRenderWithSource(const FpFinding *finding, const char *folder,
                        bool colour, bool diffs, FpText *out);

#endif
