#include "report/gate.h"

#include "report/console.h"
#include "report/coverage.h"
#include "report/sentence_parts.h"
#include "report/summary.h"

static void listFailures(const FpReport *report, FpGate gate,
                         FpStrings *causes) {
  FpText text = {0};
  if (report->incomplete) {
    fpTextAdd(&text, "the check is incomplete: ");
    fpWordIncomplete(report, &text);
    fpEndLine(&text, causes);
  }
  if (!gate.allowUnwatched &&
      (report->unwatched.count ||
       (fpCheckedNothing(report) && !report->incomplete)))
    FP_PUSH(*causes,
            fpFormat("%s; pass --allow-unwatched to accept that",
                     report->unwatched.count ? "a compiler could not be watched"
                                             : "no MLIR compiler was watched"));
  FP_EACH (name, report->focus)
    if (!report->shards.count && !fpStringsContain(&report->focusFired, *name))
      FP_PUSH(*causes,
              fpFormat("the focus '%s' never fired, so it was not checked; "
                       "check its spelling, or add an input on which it fires",
                       *name));
  if (!gate.strict)
    return;
  if (report->refused.count) {
    fpTextAdd(&text, "--strict needs every name, and the compiler refused ");
    fpWordList(&report->refused, ", ", fpWordSentence, &text);
    fpEndLine(&text, causes);
  }
  FP_EACH (finding, report->findings)
    if ((*finding)->unconfirmed && !(*finding)->accepted)
      FP_PUSH(*causes,
              fpFormat(
                  "--strict needs every finding settled, and %s is unconfirmed",
                  fpFindingId(*finding).text));
  size_t unsearched = fpCountUnsearched(report);
  if (unsearched)
    FP_PUSH(*causes, fpFormat("--strict needs every pattern set, and %zu of "
                              "%zu could not be searched",
                              unsearched, report->patternSets.count));
  FP_EACH (search, report->notSearched)
    FP_PUSH(*causes, fpFormat("--strict needs every search, and %s", *search));
}

int fpJudgeGate(const FpReport *report, FpGate gate) {
  int status = fpGateStatus(report, gate.strict);
  FpStrings causes = {0};
  if (!status)
    listFailures(report, gate, &causes);
  FP_EACH (cause, causes)
    status = fpError("%s", *cause);
  fpStringsRelease(&causes);
  return status;
}
