#include "ir/numbering.h"

void fpNumberingTurnTo(FpNumbering *numbering, uint64_t key) {
  uint64_t *position = fpMapAt(&numbering->index, key);
  if (!*position) {
    FP_PUSH(numbering->pages, (FpNumberPage){{0}});
    *position = numbering->pages.count;
  }
  numbering->recentKeys[1] = numbering->recentKeys[0];
  numbering->recentPositions[1] = numbering->recentPositions[0];
  numbering->recentKeys[0] = key;
  numbering->recentPositions[0] = *position - 1;
}

uint32_t fpNumberingFind(const FpNumbering *numbering, const void *object) {
  uint64_t cell = fpKey(object) / FpCellSize;
  const uint64_t *position =
      fpMapFind(&numbering->index, cell / FpCellsInPage + 1);
  return position
             ? numbering->pages.items[*position - 1].cells[cell % FpCellsInPage]
             : 0;
}

void fpNumberingClear(FpNumbering *numbering) {
  fpMapClear(&numbering->index);
  numbering->pages.count = 0;
  numbering->recentKeys[0] = numbering->recentKeys[1] = 0;
}

void fpNumberingRelease(FpNumbering *numbering) {
  fpMapRelease(&numbering->index);
  FP_RELEASE(numbering->pages);
  fpNumberingClear(numbering);
}
