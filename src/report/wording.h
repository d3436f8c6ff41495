// The sentences about a finding, which every format shares.
//
// Each is one printable line, of a length that does not grow with the finding.
#ifndef FP_REPORT_WORDING_H
#define FP_REPORT_WORDING_H

#include "report/text.h"

/// Whether it is shown as a warning: an iteration limit, a timeout, or a
/// finding that is latent or accepted. The rest are errors.
bool fpFindingIsWarning(const FpFinding *finding);

/// Whether the place names a file, as opposed to nothing or text from no file.
bool fpPlaceIsFile(const FpPlace *place);

/// "" for 1, otherwise "s".
const char *fpPlural(uint64_t count);

/// A pattern's or an op's name, shortened.
void fpWordName(const char *name, FpText *out);
/// "file:line:column", or as much of it as is known. Needs a file.
void fpWordPlace(const FpPlace *place, FpText *out);
/// "Pattern on op", and what is wrong with how the step ended.
void fpWordStep(const FpLapStep *step, FpText *out);
/// "A (12 steps), B (3 steps)": the first few.
void fpWordStepCounts(const FpCounts *counts, FpText *out);
/// "one lap of the loop takes 4 steps".
void fpWordLapStart(const FpFinding *finding, FpText *out);
/// "back at the start", and what was left over.
void fpWordLapEnd(const FpFinding *finding, FpText *out);
/// The function, the pass and how far the driver came. May add nothing.
void fpWordContext(const FpFinding *finding, FpText *out);

/// What else the reader should know, most important first.
void fpWordNotes(const FpFinding *finding, FpStrings *notes);

/// What to do next, for the reader that `style` describes.
void fpWordAdvice(const FpFinding *finding, const FpTextStyle *style,
                  FpStrings *advice);

/// The first cut that a built-in guard fits, or null.
const FpCut *fpBuiltinCut(const FpFinding *finding);

#endif
