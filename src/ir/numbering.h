// A number for each of many live ops and blocks.
//
// Ops that are near in the IR are mostly near in memory. A table for each page
// keeps that locality, where a hash map would miss the cache on every op.
#ifndef FP_IR_NUMBERING_H
#define FP_IR_NUMBERING_H

#include "support/alloc.h"
#include "support/map.h"

/// No op or block is smaller than a cell, so no two start in the same one.
enum { FpCellSize = 64, FpCellsInPage = 64 };

typedef struct FpNumberPage {
  uint32_t cells[FpCellsInPage];
} FpNumberPage;

/// All zeros is an empty one, in which every number is 0.
typedef struct FpNumbering {
  FpMap index; ///< From a page's number to its position, plus 1.
  FP_VECTOR(FpNumberPage) pages;
  /// The last two pages: one mostly holds the op, the other its operand.
  uint64_t recentKeys[2];
  size_t recentPositions[2];
} FpNumbering;

/// Makes `key` the first of the recent pages.
void fpNumberingTurnTo(FpNumbering *numbering, uint64_t key);

/// Valid until the next call.
static inline uint32_t *fpNumberOf(FpNumbering *numbering, const void *object) {
  uint64_t cell = fpKey(object) / FpCellSize, key = cell / FpCellsInPage + 1;
  size_t way = numbering->recentKeys[1] == key;
  if (numbering->recentKeys[way] != key)
    fpNumberingTurnTo(numbering, key);
  return &numbering->pages.items[numbering->recentPositions[way]]
              .cells[cell % FpCellsInPage];
}

/// For an object that has been freed, this may be the number of another.
uint32_t fpNumberingFind(const FpNumbering *numbering, const void *object);

/// Empties it and keeps its memory.
void fpNumberingClear(FpNumbering *numbering);
void fpNumberingRelease(FpNumbering *numbering);

#endif
