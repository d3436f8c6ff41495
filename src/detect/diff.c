#include "detect/diff.h"

#include "support/hash.h"

/// Lines read for one state, and lines shown on each side of one diff.
enum { MaxLines = 4096, MaxShown = 12 };

void fpDifferInvolve(FpDiffer *differ, MlirOperation op) {
  if (op.ptr)
    fpMapAt(&differ->involved, fpKey(op.ptr));
}

/// Adds the lines of `lines` that `others` lacks.
static void addMissing(char sign, const FpStrings *lines,
                       const FpStrings *others, FpText *out) {
  FpMap spare = {0};
  FP_EACH (line, *others)
    ++*fpMapAt(&spare, fpHashString(*line));
  size_t missing = 0;
  FP_EACH (line, *lines) {
    uint64_t *copies = fpMapAt(&spare, fpHashString(*line));
    if (*copies)
      --*copies;
    else if (++missing <= MaxShown)
      fpTextFormat(out, "%c %s\n", sign, *line);
  }
  if (missing > MaxShown)
    fpTextFormat(out, "%c ... and %zu more\n", sign, missing - MaxShown);
  fpMapRelease(&spare);
}

char *fpDifferAdvance(FpDiffer *differ, FpSymbols *symbols,
                      const FpScope *scope) {
  fpSnapshotTake(&differ->snapshot, symbols, scope);
  FpStrings lines = {0};
  FP_EACH (entry, differ->snapshot.entries)
    if (entry->name && entry->object && lines.count < MaxLines &&
        fpMapFind(&differ->involved, fpKey(entry->object)))
      FP_PUSH(lines, fpDescribeLine(differ->describer,
                                    (MlirOperation){(void *)entry->object}));
  FpText diff = {0};
  addMissing('-', &differ->lines, &lines, &diff);
  addMissing('+', &lines, &differ->lines, &diff);
  fpStringsRelease(&differ->lines);
  differ->lines = lines;
  return fpTextTake(&diff);
}

void fpDifferRelease(FpDiffer *differ) {
  fpMapRelease(&differ->involved);
  fpSnapshotRelease(&differ->snapshot);
  fpStringsRelease(&differ->lines);
}
