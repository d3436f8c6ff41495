#include "ir/extent.h"

/// Both this walk and MLIR's printer take stack for each level.
enum { DeepestPrinted = 2048, MostPrintedParts = 1 << 20 };

typedef struct Measuring {
  FpReader *reader;
  uint32_t level;
  FpExtent sum; ///< Of the parts so far.
} Measuring;

static uint64_t pack(FpExtent extent) {
  return (uint64_t)extent.nesting << 32 | extent.parts;
}

static void addPart(const void *part, bool isType, void *user);

static FpExtent measure(FpReader *reader, FpPart whole, uint32_t level) {
  const uint64_t *known = fpMapFind(&reader->extents, fpKey(whole.ptr));
  if (known)
    return (FpExtent){(uint32_t)(*known >> 32), (uint32_t)*known};
  if (level > DeepestPrinted)
    return (FpExtent){1, MostPrintedParts};

  // A type that holds itself is printed there by its name.
  *fpMapAt(&reader->extents, fpKey(whole.ptr)) = pack((FpExtent){1, 1});
  Measuring measuring = {reader, level + 1, {0, 0}};
  reader->getters->visitParts(reader->getters, whole, addPart, &measuring);

  FpExtent extent = {measuring.sum.nesting + 1, measuring.sum.parts + 1};
  *fpMapAt(&reader->extents, fpKey(whole.ptr)) = pack(extent);
  return extent;
}

static void addPart(const void *part, bool isType, void *user) {
  Measuring *measuring = user;
  if (!part)
    return;
  FpExtent extent =
      measure(measuring->reader, (FpPart){part, isType}, measuring->level);
  FpExtent *sum = &measuring->sum;
  sum->nesting = FP_MAX(sum->nesting, extent.nesting);
  sum->parts = FP_MIN(sum->parts + extent.parts, MostPrintedParts);
}

FpExtent fpReadExtent(FpReader *reader, FpPart whole) {
  return measure(reader, whole, 0);
}

bool fpExtentIsPrintable(FpExtent extent) {
  return extent.nesting <= DeepestPrinted && extent.parts < MostPrintedParts;
}
