#include "finding/kind.h"

#include <stdlib.h>

// A switch with no default, so that a kind without its row does not compile.
// The sentences in src/report are chosen in the same way.
FpKindFacts fpKindFacts(FpKind kind) {
  switch (kind) {
  case FpKindCycle:
    return (FpKindFacts){
        "cycle", FpClassLoop, "Endless rewrite loop",
        "Rewrites bring the IR back to an earlier state, so the "
        "driver never ends."};
  case FpKindGrowth:
    return (FpKindFacts){
        "growth", FpClassLoop, "Endless rewrite loop that grows the IR",
        "Each lap of rewrites leaves its own start behind, plus "
        "more ops, more functions or deeper types."};
  case FpKindNoProgress:
    return (FpKindFacts){"no-progress", FpClassLoop,
                         "Endless loop in which no rewrite succeeds",
                         "A pattern changes the IR and then reports failure, "
                         "so the driver tries it again for ever."};
  case FpKindStuck:
    return (FpKindFacts){
        "stuck", FpClassLimit, "Pattern that does not return",
        "One pattern or fold had not returned at the time limit. "
        "This is no proof that it never would."};
  case FpKindOverBudget:
    return (FpKindFacts){"over-budget", FpClassLimit, "Stopped at a limit",
                         "A driver run or a pass went over its limit on "
                         "steps, time or memory. This is no proof of a loop."};
  case FpKindIterationLimit:
    return (FpKindFacts){"iteration-limit", FpClassWarning,
                         "Driver gave up at its cap",
                         "The driver reached its own cap before the IR "
                         "settled, which may hide a loop."};
  case FpKindCrash:
    return (FpKindFacts){"crash", FpClassCrash, "Compiler crash",
                         "The compiler died while it was watched."};
  case FpKindTimeout:
    return (FpKindFacts){"timeout", FpClassWarning, "Command took too long",
                         "The whole command was stopped, by a time limit or a "
                         "signal. This is no proof of a loop."};
  case FpKindPassCycle:
    return (FpKindFacts){"pass-cycle", FpClassWarning,
                         "Passes that undo each other",
                         "A fixed-point pipeline came back to the same IR "
                         "without converging."};
  case FpKindInspection:
    return (FpKindFacts){"inspection", FpClassRemark,
                         "What the compiler is doing",
                         "Samples of a running process. This is no proof of "
                         "a loop."};
  case FpKindCount:
    break;
  }
  abort();
}
