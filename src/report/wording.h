// The sentences about a finding, which every format shares.
//
// Each is one printable line, of a length that does not grow with the finding.
#ifndef FP_REPORT_WORDING_H
#define FP_REPORT_WORDING_H

#include "report/sentence_parts.h"
#include "report/text.h"

typedef enum FpSeverity {
  FpSeverityError,
  FpSeverityWarning, ///< It fails only a strict gate, if any.
  FpSeverityNote,    ///< It is accepted or caught, or only an inspection.
} FpSeverity;

FpSeverity fpFindingSeverity(const FpFinding *finding);

/// Whether the place names a file, as opposed to nothing or text from no file.
bool fpPlaceIsFile(const FpPlace *place);

/// The patterns or passes that are at fault only as a ring, or else null.
const FpStrings *fpFindingRing(const FpFinding *finding);
/// For a loop or a pass cycle: "A -> B", or what is wrong with each pattern.
void fpWordLoop(const FpFinding *finding, FpText *out);
/// Whether the driver's time went to simplifying regions.
bool fpIsSimplifyingRegions(const FpFinding *finding);
/// "pass 'inline'".
void fpWordPass(const FpFinding *finding, FpText *out);

/// The steps of its lap, or a step for each pass of a pass cycle. They borrow
/// their strings, so release only the vector.
FpLap fpLapToShow(const FpFinding *finding);
/// "Pattern on op", and what is wrong with how the step ended.
void fpWordStep(const FpLapStep *step, FpText *out);
/// "one lap of the loop takes 4 steps".
void fpWordLapStart(const FpFinding *finding, FpText *out);
/// "back at the start", and what was left over.
void fpWordLapEnd(const FpFinding *finding, FpText *out);
/// The function, the pass and how far the driver came. May add nothing.
void fpWordContext(const FpFinding *finding, FpText *out);

/// For a proven fault of a known compiler, a sentence that says so to someone
/// who knows nothing of patterns. Otherwise it adds nothing.
void fpWordBlame(const FpFinding *finding, FpText *out);
/// The line of Python that started the compile, if that is known.
void fpWordStart(const FpFinding *finding, FpStrings *notes);
/// Adds `sentence`, with its options spelt as the finding's caller gives them.
void fpWordOptions(const FpFinding *finding, const char *sentence, FpText *out);

/// What `run --fix` declined.
void fpWordCut(const FpFinding *finding, FpStrings *notes);
/// "@f, @g": where the cut declined. May add nothing.
void fpWordCutFunctions(const FpAppliedCut *cut, FpText *out);

/// For a compile that failed in spite of the cut.
void fpWordCutFailure(const FpAppliedCut *cut, FpText *out);

/// For a finding with a `base`: what each build does with its program.
void fpWordOnBase(const FpFinding *finding, FpText *out);

/// What else the reader should know, most important first.
void fpWordNotes(const FpFinding *finding, FpStrings *notes);
/// The last of those: its files, its own notes, and whether it counts.
void fpWordRemarks(const FpFinding *finding, FpStrings *notes);
/// The busiest patterns, and how the size of the IR has changed.
void fpWordWork(const FpFinding *finding, FpStrings *notes);
/// "pass 'inline' grew the IR most: from 10 to 900 ops".
void fpWordGrowth(const FpPassCost *cost, FpText *out);
/// What the pass was doing, if that is known.
void fpWordAccount(const FpFinding *finding, FpStrings *notes);

/// What to do next, for the reader that `style` describes. A line that holds a
/// command ends with it.
void fpWordAdvice(const FpFinding *finding, const FpTextStyle *style,
                  FpStrings *advice);
/// What a baseline needs in order to accept it: its id, and any words after it.
void fpWordBaselineEntry(const FpFinding *finding, FpText *out);
/// The word that narrows an entry to `reach`. Null for the furthest.
const char *fpReachWord(FpReach reach);

/// The first cut that a built-in guard fits, or null.
const FpCutPoint *fpPointWithBuiltin(const FpFinding *finding);

#endif
