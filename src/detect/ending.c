#include "detect/ending.h"

#include "detect/witness.h"

/// Most runs converge within a few iterations, and should pay for no snapshot.
enum { FirstUnusualIteration = 5, WatchedIterations = 5 };
/// Fewer comparisons cannot tell growth from a walk; see proof.c.
enum { MinGrown = 3 };
/// An iteration with more steps is summed up, not listed.
enum { MaxListedSteps = 64 };

bool fpEndingIsNear(uint64_t iteration, int64_t cap) {
  if (cap == FP_NO_CAP || iteration < 2)
    return false;
  return iteration == (uint64_t)cap ||
         (iteration >= FirstUnusualIteration &&
          iteration + WatchedIterations > (uint64_t)cap);
}

void fpEndingLook(FpEnding *ending, const FpDoors *doors, FpScope scope) {
  FpProof *proof = &ending->proof;
  ending->symbols.doors = doors;
  ending->trimmed |= !scope.table.ptr;
  if (ending->trimmed)
    scope.table.ptr = NULL;
  fpSnapshotTake(&proof->newer, &ending->symbols, &scope);
  FpFingerprint now = proof->newer.fingerprint;
  ending->repeated = ending->unchanged = false;
  FP_EACH (before, ending->seen) {
    ending->unchanged = fpFingerprintEqual(*before, now);
    ending->repeated |= ending->unchanged;
  }
  FP_PUSH(ending->seen, now);
  if (fpProofCompare(proof, NULL, 1) == FpComparisonGrows) {
    ++ending->grown;
  } else {
    ending->grown = 0;
    fpProofRestart(proof, NULL);
  }
}

static void listSteps(const FpEnding *ending, const FpTrace *trace,
                      size_t count, FpFinding *finding) {
  while (count--) {
    FpMove *move = fpTraceBack(trace, count);
    fpFindingAddStep(finding, trace, move);
    // Alone in an iteration that changed nothing, or unheard in one.
    bool alone = !count && finding->lap.count == 1;
    if (ending->unchanged && !move->failed && (alone || move->silent))
      finding->lap.items[finding->lap.count - 1].outcome = FpOutcomeNoChange;
  }
}

void fpEndingDescribe(const FpEnding *ending, const FpTrace *trace,
                      uint64_t since, FpFinding *finding) {
  bool grown = ending->grown >= MinGrown;
  if (ending->repeated || grown)
    finding->direction = FpDirectionRound;
  else if (ending->seen.count > 1)
    finding->direction = FpDirectionForward;
  if (grown)
    FP_EACH (entry, ending->proof.growth)
      fpCountsAdd(&finding->growth, entry->name, entry->count);
  uint64_t count = trace->length - since;
  if (finding->direction == FpDirectionRound && count <= MaxListedSteps)
    listSteps(ending, trace, count, finding);
  FP_EACH (move, trace->moves) {
    if (!move->root || move->lastEvent <= since)
      continue;
    fpStringsAddOnce(&finding->patterns, fpTraceName(trace, move));
    if (!finding->touched.count)
      fpReadPlaces(trace->options->doors, move->location, 1, &finding->touched);
    if (!finding->lap.count)
      FP_EACH (made, move->made)
        fpCountsAdd(&finding->made, *made, 1);
  }
}

void fpEndingRelease(FpEnding *ending) {
  fpProofRelease(&ending->proof);
  fpSymbolsRelease(&ending->symbols);
  FP_RELEASE(ending->seen);
}
