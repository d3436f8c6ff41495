#include "generate/turns.h"

enum { MostTargets = 8, ExamplesToCount = 3 };

uint64_t fpTurnKey(FpTurn turn) {
  return fpHashMix(fpHashString(turn.op) + (uint64_t)turn.at,
                   fpHashString(turn.kind->name)) >>
         12;
}

static void addTurns(FpTurns *turns, FpCorpus *corpus, const char *name,
                     bool onlyNew) {
  for (const FpEditKind *kind = fpEditKinds;
       kind < fpEditKinds + fpEditKindCount; ++kind) {
    intptr_t count = 0;
    for (size_t i = 0; i < ExamplesToCount; ++i) {
      intptr_t own =
          fpCountTargets(corpus, fpPickOp(corpus, name)->op, kind->target);
      count = FP_MAX(count, own);
    }
    for (FpTurn turn = {name, kind, 0}; turn.at < FP_MIN(count, MostTargets);
         ++turn.at)
      if (!onlyNew || !fpMapFind(&turns->given, fpTurnKey(turn)))
        FP_PUSH(turns->waiting, turn);
  }
}

/// Adds those of the names from `first` on that are preferred, or are not, in a
/// random order.
static void addRound(FpTurns *turns, FpCorpus *corpus, size_t first,
                     const FpMap *preferred, bool isPreferred, bool onlyNew) {
  size_t start = turns->waiting.count;
  for (size_t i = first; i < corpus->names.count; ++i)
    if ((!preferred->count ||
         fpMapFind(preferred, fpKey(corpus->names.items[i]))) == isPreferred)
      addTurns(turns, corpus, corpus->names.items[i], onlyNew);

  FpTurn *all = turns->waiting.items;
  for (size_t i = start + 1; i < turns->waiting.count; ++i) {
    size_t other = start + fpRandomBelow(&corpus->random, i - start + 1);
    FpTurn turn = all[i];
    all[i] = all[other];
    all[other] = turn;
  }
}

FpTurn fpNextTurn(FpTurns *turns, FpCorpus *corpus, const FpMap *preferred,
                  bool *isFirst) {
  addRound(turns, corpus, turns->listed, preferred, false, true);
  addRound(turns, corpus, turns->listed, preferred, true, true);
  turns->listed = corpus->names.count;
  if (!turns->waiting.count)
    addRound(turns, corpus, 0, preferred, true, false);
  if (!turns->waiting.count)
    return (FpTurn){0};

  FpTurn turn = turns->waiting.items[--turns->waiting.count];
  *isFirst = !(*fpMapAt(&turns->given, fpTurnKey(turn)))++;
  return turn;
}

void fpTurnsRelease(FpTurns *turns) {
  FP_RELEASE(turns->waiting);
  fpMapRelease(&turns->given);
}
