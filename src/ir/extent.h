// How large a type or an attribute is, found without printing it. Parts are
// shared, so a few rewrites can build one whose text would fill any memory.
#ifndef FP_IR_EXTENT_H
#define FP_IR_EXTENT_H

#include "ir/reader.h"

typedef struct FpExtent {
  uint32_t nesting; ///< 1 for what has no parts.
  uint32_t parts;   ///< Each counted as often as it would be printed.
} FpExtent;

/// The reader remembers the extent of each part.
FpExtent fpReadExtent(FpReader *reader, FpPart whole);

bool fpExtentIsPrintable(FpExtent extent);

#endif
