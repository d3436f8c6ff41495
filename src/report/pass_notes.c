// What a pass was doing, in sentences.
#include "report/wording.h"

#include <inttypes.h>

/// "inline on builtin.module > canonicalize on func.func @f".
static void addNesting(const FpPassAccount *account, FpText *out) {
  const size_t mostShown = 6, count = account->nesting.count;
  size_t first = count > mostShown ? count - mostShown : 0;
  if (count)
    fpTextFormat(out, "running%s: %s", count > 1 ? ", outermost first" : "",
                 first ? "... > " : "");
  for (size_t i = first; i < count; ++i) {
    const FpRunningPass *pass = &account->nesting.items[i];
    fpTextAdd(out, i > first ? " > " : "");
    fpWordStep(&(FpLapStep){.pattern = pass->name, .root = pass->op}, out);
    if (pass->symbol) {
      fpTextAdd(out, " @");
      fpWordName(pass->symbol, out);
    }
  }
}

static void addCost(const FpPassAccount *account, FpText *out) {
  if (!account->seconds || (!account->nesting.count && !account->grownMiB))
    return;
  fpTextAdd(out, "the pass had run for ");
  fpWordSeconds(account->seconds, out);
  fpTextFormat(out, ", and the process had grown by %" PRIu64 " MiB",
               account->grownMiB);
}

static void addOps(const FpPassAccount *account, FpText *out) {
  if (!account->ops)
    return;
  fpTextAdd(out, account->passesSince ? "its IR had " : "it began with ");
  fpWordCount(account->ops, "op", out);
  if (account->passesSince)
    fpTextFormat(out,
                 " when they were last counted, %" PRIu64 " pass%s earlier",
                 account->passesSince, account->passesSince == 1 ? "" : "es");
  if (!account->grownBy.pass)
    fpTextAdd(out, "; no earlier pass was seen to add many");
}

void fpWordGrowth(const FpPassCost *cost, FpText *out) {
  fpTextAdd(out, "pass '");
  fpWordName(cost->pass, out);
  fpTextFormat(out, "'%s grew the IR most: from %" PRIu64 " to %" PRIu64 " ops",
               cost->isVague ? ", or one shortly before it," : "",
               cost->opsBefore, cost->opsAfter);
  if (cost->runs > 1)
    fpTextFormat(out, ", summed over %" PRIu64 " runs", cost->runs);
}

static void addEarlierGrowth(const FpPassAccount *account, FpText *out) {
  if (!account->grownBy.pass)
    return;
  fpTextAdd(out, "before that, ");
  fpWordGrowth(&account->grownBy, out);
}

/// Busy or blocked, and where.
static void addState(const FpPassAccount *account, FpText *out) {
  uint64_t samples = account->stackSamples, blocked = account->blockedSamples;
  if (!samples)
    return;
  bool isBlocked = 2 * blocked > samples;
  uint64_t count = isBlocked ? blocked : samples - blocked;
  fpTextAdd(out, isBlocked ? "it was blocked" : "it was busy");
  if (isBlocked && account->blockedIn) {
    fpTextAdd(out, " in ");
    fpWordName(account->blockedIn, out);
    fpTextAdd(out, ",");
  }
  if (count < samples)
    fpTextFormat(out, " in %" PRIu64 " of ", count);
  else
    fpTextAdd(out, samples > 1 ? " in all " : " in the ");
  fpWordCount(samples, "stack sample", out);
  if (account->sampledSeconds) {
    fpTextAdd(out, " over ");
    fpWordSeconds(account->sampledSeconds, out);
  }
  if (account->sharedFrame) {
    fpTextAdd(out, samples > 1 ? ", always inside " : ", inside ");
    fpWordName(account->sharedFrame, out);
  }
}

static void noteShares(const char *lead, const FpCounts *shares,
                       uint64_t samples, FpStrings *notes) {
  FpText text = {0};
  fpTextAdd(&text, shares->count ? lead : "");
  fpWordShares(shares, samples, &text);
  fpEndLine(&text, notes);
}

void fpWordAccount(const FpFinding *finding, FpStrings *notes) {
  const FpPassAccount *account = &finding->account;
  void (*const parts[])(const FpPassAccount *, FpText *) = {
      addNesting, addCost, addOps, addEarlierGrowth, addState};
  FpText text = {0};
  for (size_t i = 0; i < FP_LENGTH(parts); ++i) {
    parts[i](account, &text);
    fpEndLine(&text, notes);
  }
  uint64_t samples = account->stackSamples;
  noteShares("there it spends its time in: ", &account->timeIn, samples, notes);
  noteShares("passes: ", &account->passShares, samples, notes);
  noteShares("patterns and folds: ", &account->patternShares, samples, notes);
  if (fpIsSimplifyingRegions(finding))
    fpStringsAdd(notes, "the time goes to the driver's region simplification "
                        "(mlir::simplifyRegions), not to a pattern");
  if (finding->passAtFault && account->driverRuns > 1)
    FP_PUSH(*notes, fpFormat("the pass had started the greedy driver %" PRIu64
                             " times, so no one run or pattern is blamed",
                             account->driverRuns));
}
